//! The tabs, the bout's name and round, and the menus.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{self, Align, PopupCloseBehavior, RichText};
use strum::VariantArray;

use super::{folding::show_switches, menus::Menus};
use crate::game::bout::{ShownBout, SwitchTab};
use crate::game::input::{Controls, InputAction, KeyList};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, in_bout, on_phone, theme, widgets};

/// With less room than this, the bar gives only the round.
const WIDTH_FOR_NAME: f32 = 160.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (show_tabs, show_bout_name.run_if(in_bout), show_menus);
    app.add_systems(EguiPrimaryContextPass, systems.chain().run_if(not(on_phone)));
}

fn show_tabs(
    mut panels: PanelDrawer,
    controls: Controls,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) -> Result {
    panels.show(PanelSlot::Top, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(theme::heading("Winded"));
            ui.add_space(6.0);
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = egui::vec2(12.0, 6.0);
            for (number, &tab) in (0..).zip(Screen::VARIANTS) {
                let is_open = *screen.get() == tab;
                let colour = if is_open { theme::TEXT } else { theme::MUTED };
                let text = RichText::new(tab.to_string()).color(colour);
                let button = ui.add(egui::Button::selectable(is_open, text));
                if button.clicked() || controls.just_pressed(InputAction::Tab(number)) {
                    commands.trigger(SwitchTab(tab));
                    ui.ctx().request_repaint();
                }
            }
        });
    })
}

fn show_bout_name(mut panels: PanelDrawer, bout: ShownBout) -> Result {
    let bar = panels.layout.rect(PanelSlot::Top);
    // Between the tabs and the menus, centred in the window where there is room.
    let room = bar.with_min_x(430.0).with_max_x(bar.right() - 510.0);
    let painter = panels
        .context()?
        .layer_painter(egui::LayerId::new(egui::Order::Middle, "bout name".into()));
    let width = room.width().max(0.0);
    let round = format!("Round {}", bout.round());
    let name =
        if width < WIDTH_FOR_NAME { round } else { format!("{} · {round}", bout.setup().name) };
    let text = widgets::truncated_text(&painter, &name, theme::font(14.0), theme::TEXT, width);
    let left = (bar.center().x - text.size().x / 2.0).max(room.left());
    painter.galley(egui::pos2(left, bar.center().y - text.size().y / 2.0), text, theme::TEXT);
    Ok(())
}

fn show_menus(mut panels: PanelDrawer, controls: Controls, mut menus: Menus) -> Result {
    let bar = panels.layout.rect(PanelSlot::Top);
    let area = egui::Area::new("menus".into()).fade_in(false).pivot(egui::Align2::RIGHT_CENTER);
    area.fixed_pos(bar.right_center() - egui::vec2(12.0, 0.0)).show(&panels.context()?, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let quiet = &mut ui.visuals_mut().widgets.inactive;
        quiet.weak_bg_fill = theme::PANEL;
        quiet.bg_stroke.color = theme::PANEL;
        let layout = egui::Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(egui::vec2(0.0, 28.0), layout, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            show_switches(ui, &controls, **menus.screen, &mut menus.preferences);
            menus.show_share_button(ui);
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            for (title, show) in Menus::ALL {
                MenuButton::new(theme::muted(title))
                    .config(config.clone())
                    .ui(ui, |ui| show(&mut menus, ui));
            }
            if ui.button(theme::muted("? Keys")).clicked() {
                menus.commands.insert_resource(KeyList::Open);
            }
        });
    });
    Ok(())
}
