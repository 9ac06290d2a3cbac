//! The right-hand panel: settings above, verdict below.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{
    self, Align, Button, Layout, PopupCloseBehavior, ScrollArea, TextEdit, Ui, UiBuilder,
};
use egui_phosphor::regular as icons;

use super::{setting_list, what_if};
use crate::combat::Host;
use crate::game::bout::CurrentBout;
use crate::game::goals::{LiveGoals, show_goals};
use crate::game::lab_tab::{OpenScorecard, ReportOnChanges};
use crate::game::ui::{PanelDrawer, PanelSlot, WindowLayout, in_bout, theme, widgets};
use crate::game::verdict::{LiveVerdict, pick_measure, show_verdict};
use crate::game::workbench::{Workbench, WorkbenchWriter};

pub(super) fn plugin(app: &mut App) {
    let is_out = in_bout.and_then(|layout: Res<WindowLayout>| layout.open.tuning);
    app.init_resource::<SearchText>()
        .add_systems(EguiPrimaryContextPass, show_tuning_panel.run_if(is_out));
}

/// What has been typed to find a setting.
#[derive(Resource, Default)]
struct SearchText(String);

/// What the panel shows and changes.
#[derive(SystemParam)]
pub struct TuningPanel<'w, 's> {
    search: ResMut<'w, SearchText>,
    bench: WorkbenchWriter<'w, 's>,
    bout: ResMut<'w, CurrentBout>,
    verdict: Res<'w, LiveVerdict>,
    goals: Res<'w, LiveGoals>,
    commands: Commands<'w, 's>,
}

fn show_tuning_panel(mut panels: PanelDrawer, mut panel: TuningPanel) -> Result {
    panels.show(PanelSlot::Right, |ui| panel.show(ui))
}

impl TuningPanel<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let whole = ui.available_rect_before_wrap();
        // A d20 verdict has two more rows: its measure, and the ruling on defence.
        let least = if self.bench.host() == Host::D20 { 340.0 } else { 300.0 };
        let verdict_height = (whole.height() * 0.45).clamp(least, 370.0);
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - verdict_height);
        self.show_settings(&mut ui.new_child(UiBuilder::new().id_salt("settings").max_rect(above)));
        self.show_verdict(&mut ui.new_child(UiBuilder::new().id_salt("verdict").max_rect(below)));
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(theme::heading("Tuning"));
            widgets::right_aligned(ui, |ui| {
                self.show_undo_buttons(ui);
                let hint = "Say what you want of the rule, and have Winded find the numbers.";
                if ui.small_button("Set goals…").on_hover_text(hint).clicked() {
                    self.commands.trigger(OpenScorecard);
                }
            });
        });
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let menu = MenuButton::new("What if…")
                .config(config.style(egui::style::StyleModifier::default()));
            menu.ui(ui, |ui| what_if::show(ui, &mut self.bout, &self.bench, &mut self.commands));
            let search = TextEdit::singleline(&mut self.search.0).hint_text("Find a setting");
            ui.add(search.margin(egui::vec2(8.0, 5.0)).desired_width(f32::INFINITY));
        });
        widgets::reserve_scroll_bar(ui);
        // The goals stay in view while he moves a slider further down.
        let goals =
            ScrollArea::vertical().id_salt("goals").max_height(ui.available_height() * 0.45);
        if !self.bench.goals().is_empty() {
            goals.min_scrolled_height(0.0).auto_shrink([false, true]).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                show_goals(ui, &self.bench, &self.goals);
            });
        }
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show(ui, |ui| setting_list::show(ui, &mut self.bench, &self.search.0));
    }

    fn show_undo_buttons(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 7.0;
        if icon_button(ui, icons::ARROW_U_UP_RIGHT, "Redo", self.bench.history().can_redo()) {
            self.bench.edit(Workbench::redo);
        }
        if icon_button(ui, icons::ARROW_U_UP_LEFT, "Undo", self.bench.history().can_undo()) {
            self.bench.edit(Workbench::undo);
        }
    }

    fn show_measure_picker(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding.y = 3.0;
        let caption = ui.label(theme::muted("Measure")).id;
        if let Some(measure) = pick_measure(ui, self.bench.design().scenario(), caption) {
            self.bench.edit(|bench| {
                bench.edit_fight(|design| design.scenario_mut().measure = measure);
                bench.end_gesture();
            });
        }
    }

    fn show_verdict(&mut self, ui: &mut Ui) {
        let whole = ui.max_rect();
        let (figures, footer) = whole.split_top_bottom_at_y(whole.bottom() - 28.0);
        let figures = figures.with_max_y(figures.bottom() - 8.0);
        let body = &mut ui.new_child(UiBuilder::new().max_rect(figures));
        body.separator();
        if self.bench.host() == Host::D20 {
            body.horizontal(|ui| self.show_measure_picker(ui));
        }
        if let Some(example) = show_verdict(body, &self.verdict) {
            self.commands.trigger(example);
        }

        let layout = Layout::left_to_right(Align::Center);
        let footer = &mut ui.new_child(UiBuilder::new().max_rect(footer).layout(layout));
        let can_pin = self.bench.baseline_design() != self.bench.design();
        let pin = footer.add_enabled(can_pin, Button::new("Pin as before"));
        if pin.on_hover_text("Measure further changes from the settings as they are now.").clicked()
        {
            self.bench.edit(Workbench::pin_baseline);
        }
        let report = Button::new("Open the full report").fill(theme::SELECTED);
        if footer.add_sized(footer.available_size(), report).clicked() {
            self.commands.trigger(ReportOnChanges);
        }
    }
}

fn icon_button(ui: &mut Ui, icon: &str, name: &str, enabled: bool) -> bool {
    let response = ui.add_enabled(enabled, Button::new(theme::icon(icon).size(18.0)).frame(false));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, enabled, name));
    response.on_hover_text(name).clicked()
}
