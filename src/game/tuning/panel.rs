//! The right-hand panel: ruleset and settings above, verdict below.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{
    self, Align, Button, Layout, PopupCloseBehavior, ScrollArea, TextEdit, Ui, UiBuilder,
};
use egui_phosphor::regular as icons;

use super::notices::show_design_status;
use super::tweak_drafts::TweakDrafts;
use super::{notices, setting_list, what_if};
use crate::content::FileKind;
use crate::game::bout::{AdvanceBout, CurrentBout, DesignStatus, HumanSides};
use crate::game::design::{DesignWriter, SaveScope, TunedDesign};
use crate::game::input::{Controls, InputAction};
use crate::game::lab_tab::ReportOnChanges;
use crate::game::rule_editor::{EditorRequest, RuleEditor, TEMPLATES};
use crate::game::ui::{
    FileChooser, PanelDrawer, PanelSlot, Toast, UserLibrary, in_bout, theme, widgets,
};
use crate::game::verdict::{LiveVerdict, show_verdict};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TuningPanelState>()
        .add_systems(Update, read_tuning_keys.run_if(in_bout).before(AdvanceBout))
        .add_systems(EguiPrimaryContextPass, show_tuning_panel.run_if(in_bout));
}

/// What the panel remembers between frames.
#[derive(Resource, Default)]
struct TuningPanelState {
    search: String,
    open_ruleset: Option<FileChooser<()>>,
    save_as: Option<FileChooser<SaveScope>>,
    rule_editor: Option<RuleEditor>,
}

/// What the panel shows and changes.
#[derive(SystemParam)]
pub struct TuningPanel<'w, 's> {
    state: ResMut<'w, TuningPanelState>,
    tuned: DesignWriter<'w, 's>,
    drafts: ResMut<'w, TweakDrafts>,
    bout: ResMut<'w, CurrentBout>,
    status: Res<'w, DesignStatus>,
    verdict: Res<'w, LiveVerdict>,
    commands: Commands<'w, 's>,
}

fn read_tuning_keys(controls: Controls, mut panel: TuningPanel) {
    if controls.just_pressed(InputAction::Undo) {
        panel.tuned.edit(TunedDesign::undo);
    } else if controls.just_pressed(InputAction::Redo) {
        panel.tuned.edit(TunedDesign::redo);
    } else if controls.just_pressed(InputAction::Save) {
        panel.save();
    }
}

fn show_tuning_panel(mut panels: PanelDrawer, mut panel: TuningPanel) -> Result {
    if panels.layout.open.tuning {
        panels.show(PanelSlot::Right, |ui| panel.show(ui))
    } else {
        // Its keys work while it is folded away.
        panel.show_file_choosers(&panels.context()?);
        Ok(())
    }
}

impl TuningPanel<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let whole = ui.available_rect_before_wrap();
        let verdict_height = (whole.height() * 0.45).clamp(300.0, 370.0);
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - verdict_height);
        self.show_settings(&mut ui.new_child(UiBuilder::new().id_salt("settings").max_rect(above)));
        self.show_verdict(&mut ui.new_child(UiBuilder::new().id_salt("verdict").max_rect(below)));

        self.show_rule_editor(ui);
        self.show_file_choosers(ui.ctx());
    }

    fn show_file_choosers(&mut self, context: &egui::Context) {
        let save = |scope, path: &Path| self.tuned.edit(|tuned| tuned.save_as(scope, path));
        self.state.save_as =
            self.state.save_as.take().and_then(|chooser| chooser.show(context, save));
        let open = |(), path: &Path| {
            self.tuned.edit(|tuned| {
                tuned.choose_ruleset(&path.to_string_lossy());
                tuned.refusal.take().map_or(Ok(()), Err)
            })
        };
        self.state.open_ruleset =
            self.state.open_ruleset.take().and_then(|chooser| chooser.show(context, open));
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(theme::heading("Tuning"));
            widgets::right_aligned(ui, |ui| self.show_toolbar(ui));
        });
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.menu_button("Write a rule", |ui| self.show_rule_menu(ui));
            self.show_ruleset_picker(ui);
        });

        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let menu = MenuButton::new("What if…")
                .config(config.style(egui::style::StyleModifier::default()));
            menu.ui(ui, |ui| what_if::show(ui, &mut self.bout, &self.tuned, &mut self.commands));
            let search = TextEdit::singleline(&mut self.state.search).hint_text("Find a setting");
            ui.add(search.margin(egui::vec2(8.0, 5.0)).desired_width(f32::INFINITY));
        });
        notices::show(ui, &mut self.tuned, &mut self.drafts);
        if let Some(restart) = show_design_status(ui, *self.status, &self.bout, &self.tuned) {
            self.commands.trigger(restart);
        }

        // The scroll bar is always in view, to show that there is more below.
        let scroll = &mut ui.spacing_mut().scroll;
        (scroll.floating_allocated_width, scroll.bar_width) = (8.0, 6.0);
        (scroll.dormant_handle_opacity, scroll.floating_width) = (0.6, 4.0);
        // The id is fixed so that a notice appearing above does not interrupt a drag.
        ui.scope_builder(UiBuilder::new().id(egui::Id::new("setting list")), |ui| {
            let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
            list.show(ui, |ui| setting_list::show(ui, &mut self.tuned, &self.state.search));
        });
    }

    fn show_rule_menu(&mut self, ui: &mut Ui) {
        let has_rule = self.tuned.design().rules().house_rule().is_ok_and(|rule| !rule.is_empty());
        let mut opens = ui
            .button(if has_rule { "Edit this house rule" } else { "Add to these rules" })
            .clicked();
        ui.separator();
        widgets::section(ui, "New rule");
        for (label, ruleset) in TEMPLATES {
            if ui.button(label).clicked() {
                self.tuned.edit(|tuned| tuned.choose_ruleset(ruleset));
                opens = true;
            }
        }
        if opens {
            self.state.rule_editor = Some(RuleEditor::default());
        }
    }

    /// It lies over the board, so that the verdict stays in view.
    fn show_rule_editor(&mut self, panel: &Ui) {
        let Some(editor) = &mut self.state.rule_editor else { return };
        let room = panel.clip_rect().with_min_x(0.0).with_max_x(panel.clip_rect().left());
        match editor.show(panel.ctx(), room, &mut self.tuned) {
            Some(EditorRequest::Close) => self.state.rule_editor = None,
            Some(EditorRequest::Save) if self.tuned.saved().files().is_empty() => {
                self.open_save_as();
            }
            Some(EditorRequest::Save) => self.save(),
            None => {}
        }
    }

    fn show_toolbar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 7.0;
        if icon_button(ui, icons::FLOPPY_DISK, "Save as…", true) {
            self.open_save_as();
        }
        if icon_button(ui, icons::ARROW_U_UP_RIGHT, "Redo", self.tuned.history().can_redo()) {
            self.tuned.edit(TunedDesign::redo);
        }
        if icon_button(ui, icons::ARROW_U_UP_LEFT, "Undo", self.tuned.history().can_undo()) {
            self.tuned.edit(TunedDesign::undo);
        }
        let changes = self.tuned.changes().len();
        if changes > 0 {
            let count = format!("{changes} {}", if changes == 1 { "change" } else { "changes" });
            let button = Button::new(theme::muted(count).color(theme::TIRED)).small();
            MenuButton::from_button(button).ui(ui, |ui| self.show_changes(ui));
        }
    }

    fn show_changes(&mut self, ui: &mut Ui) {
        ui.set_max_width(420.0);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for change in self.tuned.changes() {
                ui.label(theme::muted(change.to_string()));
            }
        });
        ui.separator();
        if ui.button("Save").clicked() {
            self.save();
        }
        if ui.button("Reset them all").clicked() {
            self.tuned.edit(TunedDesign::reset);
        }
    }

    /// Asks for a file if some changes have none to go to.
    fn save(&mut self) {
        self.tuned.edit(|tuned| tuned.refusal = tuned.save().err());
        let saved = self.tuned.saved();
        match (&self.tuned.refusal, saved.rules_file().or(saved.scenario_file())) {
            (Some(problems), _) => self.commands.insert_resource(Toast::new(problems)),
            (None, Some(file)) if self.tuned.changes().is_empty() => {
                self.commands.insert_resource(Toast::saved(file));
            }
            (None, _) => self.open_save_as(),
        }
    }

    fn open_save_as(&mut self) {
        let scope = self.tuned.scope_of_changes();
        let path = if scope == SaveScope::Scenario { "my-scenario.toml" } else { "my-rules.toml" };
        self.state.save_as =
            Some(FileChooser::to_write(scope, "Save as", path, &["toml"]).with_choices(&[
                (SaveScope::Ruleset, "A ruleset, for any scenario"),
                (SaveScope::Scenario, "A scenario, with its fighters, rules and doctrines"),
            ]));
    }

    fn show_ruleset_picker(&mut self, ui: &mut Ui) {
        let rules = self.tuned.design().rules().clone();
        let picker = widgets::drop_down("ruleset", &rules.name, ui.available_width()).height(400.0);
        let picker = picker.show_ui(ui, |ui| {
            if let Some(source) = UserLibrary::pick(ui, FileKind::Ruleset, &rules.name) {
                self.tuned.edit(|tuned| tuned.choose_ruleset(&source));
            }
            if ui.button("From a file…").clicked() {
                self.state.open_ruleset =
                    Some(FileChooser::to_read((), "Open a ruleset", &["toml"]));
            }
        });
        if !rules.description.is_empty() {
            picker.response.on_hover_text(rules.description);
        }
    }

    fn show_verdict(&mut self, ui: &mut Ui) {
        let whole = ui.max_rect();
        let (figures, footer) = whole.split_top_bottom_at_y(whole.bottom() - 28.0);
        let figures = figures.with_max_y(figures.bottom() - 8.0);
        let body = &mut ui.new_child(UiBuilder::new().max_rect(figures));
        body.separator();
        if let Some(restart) = show_verdict(body, &self.verdict) {
            // The doctrines play every side, as they did in the count.
            self.commands.insert_resource(HumanSides::default());
            self.commands.trigger(restart);
        }

        let layout = Layout::left_to_right(Align::Center);
        let footer = &mut ui.new_child(UiBuilder::new().max_rect(footer).layout(layout));
        let can_pin = self.tuned.baseline() != self.tuned.design();
        let pin = footer.add_enabled(can_pin, Button::new("Pin as before"));
        if pin.on_hover_text("Measure further changes from the settings as they are now.").clicked()
        {
            self.tuned.edit(TunedDesign::pin_baseline);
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
