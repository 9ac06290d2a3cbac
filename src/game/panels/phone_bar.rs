//! The top bar on a phone, where the tabs and menus fold into one.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{self, PopupCloseBehavior, Ui};
use strum::VariantArray;

use super::menus::Menus;
use crate::game::bout::{ShownBout, SwitchTab};
use crate::game::ui::{OpenPanels, PanelDrawer, PanelSlot, Screen, on_phone, theme, widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_phone_bar.run_if(on_phone));
}

/// The menus change some of what the title is read from, so the two take turns.
fn show_phone_bar(
    mut panels: PanelDrawer,
    mut bout_or_menus: ParamSet<(ShownBout, Menus)>,
) -> Result {
    let bout = bout_or_menus.p0();
    let title = format!("Round {} · {}", bout.round(), bout.setup().name);
    let mut menus = bout_or_menus.p1();
    let is_in_bout = **menus.screen != Screen::Start;
    let title = if is_in_bout { title } else { "Winded".to_owned() };
    let page = panels.layout.rect(PanelSlot::Page);
    panels.show(PanelSlot::Top, |ui| {
        widgets::right_aligned(ui, |ui| {
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Menu").config(config).ui(ui, |ui| {
                ui.set_width(page.width() - 40.0);
                let list = egui::ScrollArea::vertical().max_height(page.height() - 40.0);
                list.min_scrolled_height(page.height() - 40.0)
                    .show(ui, |ui| show_menu(ui, &mut menus, is_in_bout));
            });
            if is_in_bout {
                let open = &mut menus.preferences.panels_on_phone;
                let is_covered = open.log || open.tuning;
                if ui.button(if is_covered { "Board" } else { "Log" }).clicked() {
                    *open = OpenPanels { log: !is_covered, ..OpenPanels::NONE };
                }
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(theme::bold(title)).truncate());
            });
        });
    })
}

fn show_menu(ui: &mut Ui, menus: &mut Menus, is_in_bout: bool) {
    for &tab in Screen::VARIANTS {
        if ui.selectable_label(**menus.screen == tab, tab.to_string()).clicked() {
            menus.commands.trigger(SwitchTab(tab));
            ui.close();
        }
    }
    ui.separator();
    if is_in_bout && ui.button("Tune").clicked() {
        menus.preferences.panels_on_phone = OpenPanels::TUNING;
        ui.close();
    }
    if menus.show_share_button(ui) {
        ui.close();
    }
    for (title, show) in Menus::ALL {
        ui.collapsing(title, |ui| show(menus, ui));
    }
}
