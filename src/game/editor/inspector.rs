//! The panel on the right: the scenario's sides and ending, or the selected fighter's numbers.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, ComboBox, RichText, ScrollArea, TextEdit, Ui};
use strum::VariantArray;

use super::draft::{FighterSlot, ScenarioDraft};
use super::{victory_controls, victory_controls::optional_checkbox};
use crate::combat::{Shield, Weapon};
use crate::content::{
    Design, FileKind, HeadlineMeasure, Problems, Setting, SettingSection, same_name,
};
use crate::game::design::LIBRARY;
use crate::game::ui::{
    PanelDrawer, PanelSlot, Screen, Toast, override_picker, section, setting_row, theme, widgets,
};
use crate::lab::Measure;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_inspector.run_if(in_state(Screen::Edit)));
}

fn show_inspector(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut draft: ResMut<ScenarioDraft>,
) -> Result {
    panels.show(PanelSlot::Right, |ui| {
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show(ui, &mut draft));
        if let Some(refusal) = shown.inner {
            commands.insert_resource(Toast::new(refusal));
        }
    })
}

/// Returns why a change was refused, if one was.
pub fn show(ui: &mut Ui, draft: &mut ScenarioDraft) -> Option<Problems> {
    let mut inspector = Inspector { draft, refusal: None };
    match inspector.draft.selected {
        Some(slot) => inspector.show_fighter(ui, slot),
        None => inspector.show_scenario(ui),
    }
    inspector.refusal
}

struct Inspector<'a> {
    draft: &'a mut ScenarioDraft,
    refusal: Option<Problems>,
}

impl Inspector<'_> {
    fn show_scenario(&mut self, ui: &mut Ui) {
        ui.label(theme::heading("Scenario"));
        if let Some(name) = text_field(ui, "Title", &self.draft.scenario().name) {
            self.draft.change(|design| design.scenario_mut().name = name);
        }
        if let Some(question) = text_field(ui, "Question", &self.draft.scenario().question) {
            self.draft.change(|design| design.scenario_mut().question = question);
        }
        let measure = measure_picker(ui, self.draft.scenario().measure);
        if measure != self.draft.scenario().measure {
            self.draft.change(|design| design.scenario_mut().measure = measure);
        }
        if let Some(rules) =
            built_in_picker(ui, "Rules", FileKind::Ruleset, &self.draft.design().rules().name)
        {
            self.try_change(|design| {
                design.with_rules(&LIBRARY, rules).map(|changed| *design = changed)
            });
        }
        for side in 0..self.draft.scenario().sides.len() {
            ui.separator();
            ui.push_id(side, |ui| self.show_side(ui, side));
        }
        if ui.button("Add a side").clicked() {
            self.draft.add_side();
        }
        ui.separator();
        let mut victory = self.draft.scenario().victory.clone();
        victory_controls::show(ui, &mut victory, &self.side_names());
        if victory != self.draft.scenario().victory {
            self.draft.change(|design| design.scenario_mut().victory = victory);
        }
    }

    fn side_names(&self) -> Vec<String> {
        self.draft.scenario().sides.iter().map(|side| side.name.clone()).collect()
    }

    fn show_side(&mut self, ui: &mut Ui, index: usize) {
        let Some(side) = self.draft.scenario().sides.get(index).cloned() else { return };
        let label = RichText::new(format!("Side {}", index + 1)).color(theme::side(index));
        if let Some(name) = text_field(ui, label, &side.name) {
            self.draft.rename_side(index, &name);
        }
        if let Some(doctrine) = built_in_picker(ui, "Doctrine", FileKind::Doctrine, &side.ai) {
            self.try_change(|design| {
                doctrine.clone_into(&mut design.scenario_mut().sides[index].ai);
                design.load_missing_doctrines(&LIBRARY)
            });
        }
        ui.horizontal_wrapped(|ui| {
            for (entry, fighter) in side.fighters.iter().enumerate() {
                let label = if fighter.count == 1 {
                    fighter.name.clone()
                } else {
                    format!("{} × {}", fighter.name, fighter.count)
                };
                if ui.button(label).clicked() {
                    self.draft.selected = Some(FighterSlot { side: index, entry });
                }
            }
            if self.draft.scenario().sides.len() > 2
                && ui.button(theme::muted("Remove the side")).clicked()
            {
                self.draft.remove_side(index);
            }
        });
    }

    fn show_fighter(&mut self, ui: &mut Ui, slot: FighterSlot) {
        let Some(fighter) = self.draft.fighter(slot).cloned() else { return };
        if ui.link("‹ Scenario").clicked() {
            self.draft.selected = None;
        }
        if let Some(name) = text_field(ui, "Name", &fighter.name) {
            self.draft.change_fighter(slot, |fighter| fighter.name = name);
        }
        let sides = self.side_names();
        let mut side = slot.side;
        ui.horizontal(|ui| {
            let label = caption(ui, "Side");
            ComboBox::from_id_salt("side")
                .show_index(ui, &mut side, sides.len(), |index| &sides[index])
                .labelled_by(label);
        });
        if side != slot.side {
            return self.draft.move_to_side(slot, side);
        }
        ui.horizontal_wrapped(|ui| {
            for (label, sides) in [("Turn left", -1), ("Turn right", 1)] {
                if ui.button(label).clicked() {
                    self.draft.turn(slot, sides);
                }
            }
            if ui.button("Clone").clicked() {
                self.draft.clone_fighter(slot);
            }
            if ui.button("Remove").clicked() {
                self.draft.remove_fighter(slot);
            }
        });
        ui.separator();
        // Settings are found by name, so they are hidden while this one is empty or shared.
        let namesakes =
            self.draft.slots().filter(|(_, other)| same_name(&other.name, &fighter.name)).count();
        if namesakes == 1 && !fighter.name.trim().is_empty() {
            self.show_fighter_settings(ui, &fighter.name);
        }
        ui.separator();
        let mut shield = fighter.shield;
        let usual = Shield { skill: fighter.dx, bonus: 2, block: None };
        optional_checkbox(ui, "Carries a shield", &mut shield, usual);
        if shield != fighter.shield {
            self.draft.change_fighter(slot, |fighter| fighter.shield = shield);
        }
        self.show_attacks(ui, slot, &fighter.attacks);
    }

    fn show_attacks(&mut self, ui: &mut Ui, slot: FighterSlot, attacks: &[Weapon]) {
        section(ui, "Attacks");
        for (index, weapon) in attacks.iter().enumerate() {
            ui.horizontal(|ui| {
                let mut name = weapon.name.clone();
                if ui.add(TextEdit::singleline(&mut name).desired_width(170.0)).changed() {
                    self.draft.change_fighter(slot, |fighter| fighter.attacks[index].name = name);
                }
                if ui.button("Discard").clicked() {
                    self.draft.change_fighter(slot, |fighter| {
                        fighter.attacks.remove(index);
                    });
                }
            });
        }
        if let (true, Ok(damage)) = (ui.button("Add an attack").clicked(), "1d cr".parse()) {
            let name = format!("Attack {}", attacks.len() + 1);
            self.draft.change_fighter(slot, |fighter| {
                fighter.attacks.push(Weapon::melee(name, fighter.dx, damage));
            });
        }
    }

    /// The controls come from the settings' own types, as those of the tuning panel do.
    fn show_fighter_settings(&mut self, ui: &mut Ui, name: &str) {
        let is_own = |setting: &&Setting| {
            setting.section == SettingSection::Fighter && setting.group == name
        };
        let own = self.draft.settings().iter().filter(is_own);
        let inputs = own
            .filter_map(|it| Some((it.key.clone(), setting_row::show(ui, it, &it.title, None)?)));
        let mut inputs: Vec<_> = inputs.collect();
        inputs.extend(override_picker::show(ui, self.draft.design(), self.draft.settings(), name));
        for (key, input) in inputs {
            self.try_change(|design| input.apply_to(design, &key));
        }
    }

    fn try_change(&mut self, change: impl FnOnce(&mut Design) -> Result<(), Problems>) {
        self.refusal = self.draft.change(change).err().or(self.refusal.take());
    }
}

/// A label in the column that the fields line up against.
fn caption(ui: &mut Ui, label: impl Into<RichText>) -> egui::Id {
    let size = egui::vec2(62.0, 26.0);
    let cell =
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(label.into()).id
        });
    cell.inner
}

/// A text field, and its new text if it was typed in.
fn text_field(ui: &mut Ui, label: impl Into<RichText>, now: &str) -> Option<String> {
    let mut text = now.to_owned();
    let field = ui.horizontal(|ui| {
        let label = caption(ui, label);
        // It grows to show all of a long text, but takes no line breaks.
        let field = TextEdit::multiline(&mut text).desired_rows(1).return_key(None);
        ui.add(field.margin(4).desired_width(f32::INFINITY)).labelled_by(label)
    });
    field.inner.changed().then_some(text)
}

/// Which figure answers the scenario's question.
fn measure_picker(ui: &mut Ui, mut chosen: HeadlineMeasure) -> HeadlineMeasure {
    ui.horizontal(|ui| {
        let caption = caption(ui, "Measure");
        let list =
            widgets::drop_down("measure", Measure::from(chosen).title(), ui.available_width());
        let list = list.show_ui(ui, |ui| {
            for &option in HeadlineMeasure::VARIANTS {
                let measure = Measure::from(option);
                ui.selectable_value(&mut chosen, option, measure.title())
                    .on_hover_text(measure.meaning());
            }
        });
        list.response.labelled_by(caption).on_hover_text("The figure that a verdict gives first.");
    });
    chosen
}

/// A list of what is built in, and the name that was picked from it.
fn built_in_picker(
    ui: &mut Ui,
    label: &str,
    category: FileKind,
    now: &str,
) -> Option<&'static str> {
    let row = ui.horizontal(|ui| {
        let caption = caption(ui, label);
        let list = widgets::drop_down(label, now, ui.available_width());
        let list = list.show_ui(ui, |ui| widgets::pick_built_in(ui, &LIBRARY.list(category), now));
        list.response.labelled_by(caption);
        list.inner
    });
    row.inner.flatten()
}
