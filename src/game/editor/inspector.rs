//! The panel on the right: the scenario's sides and ending, or the selected fighter's numbers.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, ComboBox, RichText, ScrollArea, TextEdit, Ui};
use strum::VariantArray;

use super::caption::caption;
use super::fight_editor::{FightEditor, FighterSlot};
use super::{orders_controls, victory_controls, victory_controls::optional_checkbox};
use crate::combat::{Shield, Weapon};
use crate::content::{
    Design, FileKind, HeadlineMeasure, Problems, Setting, SettingSection, same_name,
};
use crate::game::ui::{
    PanelDrawer, PanelSlot, Screen, Toast, UserLibrary, override_picker, section, setting_row,
    theme, widgets,
};
use crate::game::workbench::LIBRARY;
use crate::lab::Measure;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_inspector.run_if(in_state(Screen::Edit)));
}

fn show_inspector(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut editor: FightEditor,
) -> Result {
    panels.show(PanelSlot::Right, |ui| {
        widgets::reserve_scroll_bar(ui);
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show(ui, &mut editor));
        if let Some(refusal) = shown.inner {
            commands.insert_resource(Toast::new(refusal.in_words()));
        }
    })
}

/// Returns why a change was refused, if one was.
pub fn show(ui: &mut Ui, editor: &mut FightEditor) -> Option<Problems> {
    let mut inspector = Inspector { editor, refusal: None };
    match inspector.editor.selected() {
        Some(slot) => inspector.show_fighter(ui, slot),
        None => inspector.show_scenario(ui),
    }
    inspector.refusal
}

struct Inspector<'a, 'w, 's> {
    editor: &'a mut FightEditor<'w, 's>,
    refusal: Option<Problems>,
}

impl Inspector<'_, '_, '_> {
    fn show_scenario(&mut self, ui: &mut Ui) {
        ui.label(theme::heading("Fight"));
        if let Some(name) = text_field(ui, "Title", &self.editor.scenario().name) {
            self.editor.change(|design| design.scenario_mut().name = name);
        }
        if let Some(question) = text_field(ui, "Question", &self.editor.scenario().question) {
            self.editor.change(|design| design.scenario_mut().question = question);
        }
        let measure = measure_picker(ui, self.editor.scenario().measure);
        if measure != self.editor.scenario().measure {
            self.editor.change(|design| design.scenario_mut().measure = measure);
        }
        for side in 0..self.editor.scenario().sides.len() {
            ui.separator();
            ui.push_id(side, |ui| self.show_side(ui, side));
        }
        if ui.button("Add a side").clicked() {
            self.editor.add_side();
        }
        ui.separator();
        let mut victory = self.editor.scenario().victory.clone();
        victory_controls::show(ui, &mut victory, &self.side_names());
        if victory != self.editor.scenario().victory {
            self.editor.change(|design| design.scenario_mut().victory = victory);
        }
    }

    fn side_names(&self) -> Vec<String> {
        self.editor.scenario().sides.iter().map(|side| side.name.clone()).collect()
    }

    fn show_side(&mut self, ui: &mut Ui, index: usize) {
        let Some(side) = self.editor.scenario().sides.get(index).cloned() else { return };
        let label = RichText::new(format!("Side {}", index + 1)).color(theme::side(index));
        if let Some(name) = text_field(ui, label, &side.name) {
            self.editor.rename_side(index, &name);
        }
        if let Some(doctrine) = file_picker(ui, "Doctrine", FileKind::Doctrine, &side.ai) {
            self.try_change(|design| {
                design.with_ai(&LIBRARY, &side.name, &doctrine).map(|changed| *design = changed)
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
                    self.editor.select(Some(FighterSlot { side: index, entry }));
                }
            }
            if self.editor.scenario().sides.len() > 2
                && ui.button(theme::muted("Remove the side")).clicked()
            {
                self.editor.remove_side(index);
            }
        });
    }

    fn show_fighter(&mut self, ui: &mut Ui, slot: FighterSlot) {
        let Some(fighter) = self.editor.fighter(slot).cloned() else { return };
        if ui.link("‹ The whole fight").clicked() {
            self.editor.select(None);
        }
        if let Some(name) = text_field(ui, "Name", &fighter.name) {
            self.editor.rename_fighter(slot, &name);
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
            return self.editor.move_to_side(slot, side);
        }
        ui.horizontal_wrapped(|ui| {
            for (label, sides) in [("Turn left", -1), ("Turn right", 1)] {
                if ui.button(label).clicked() {
                    self.editor.turn(slot, sides);
                }
            }
            if ui.button("Clone").clicked() {
                self.editor.clone_fighter(slot);
            }
            if ui.button("Remove").clicked() {
                self.editor.remove_fighter(slot);
            }
        });
        ui.separator();
        let mut ordered = fighter.clone();
        orders_controls::show(ui, &mut ordered, slot, self.editor.scenario());
        if ordered != fighter {
            self.editor.change_fighter(slot, |fighter| *fighter = ordered);
        }
        ui.separator();
        // Settings are found by name, so they are hidden while this one is empty or shared.
        let namesakes =
            self.editor.slots().filter(|(_, other)| same_name(&other.name, &fighter.name)).count();
        let is_own = |setting: &&Setting| {
            setting.section == SettingSection::Fighter
                && setting.group == fighter.name
                && namesakes == 1
        };
        let has_own_control = |setting: &Setting| {
            ["Notes", "Role"].contains(&setting.title.as_str()) || setting.key.contains(".orders.")
        };
        let own = self
            .editor
            .bench
            .settings()
            .iter()
            .filter(is_own)
            .filter(|setting| !has_own_control(setting));
        let (of_attacks, others): (Vec<_>, Vec<_>) =
            own.cloned().partition(|setting| setting.key.contains(".attacks."));
        if let Some(notes) = text_field(ui, "Notes", &fighter.notes) {
            self.editor.change_fighter(slot, |fighter| fighter.notes = notes);
        }
        self.show_settings(ui, &others, |setting| &setting.title);
        if !others.is_empty()
            && let Some((key, input)) = override_picker::show(
                ui,
                self.editor.design(),
                self.editor.bench.settings(),
                &fighter.name,
            )
        {
            self.try_change(|design| input.apply_to(design, &key));
        }
        ui.separator();
        let Some(fighter) = fighter.numbers.gurps() else { return };
        let mut shield = fighter.shield;
        let usual = Shield { skill: fighter.dx, bonus: 2, block: None };
        optional_checkbox(ui, "Carries a shield", &mut shield, usual);
        if shield != fighter.shield {
            self.editor.change_fighter(slot, |fighter| {
                if let Some(numbers) = fighter.numbers.gurps_mut() {
                    numbers.shield = shield;
                }
            });
        }
        self.show_weapons(ui, slot, &fighter.attacks, &of_attacks);
    }

    /// A fold for each weapon, holding each way of using it. `settings` are those of all his attacks.
    fn show_weapons(
        &mut self,
        ui: &mut Ui,
        slot: FighterSlot,
        attacks: &[Weapon],
        settings: &[Setting],
    ) {
        section(ui, "Weapons");
        let table =
            |setting: &Setting| setting.key.rsplit_once('.').map(|(table, _)| table.to_owned());
        let settings: Vec<_> = settings.chunk_by(|a, b| table(a) == table(b)).collect();
        let weapon_of = |index: usize| attacks[index].item.as_ref().unwrap_or(&attacks[index].name);
        let uses_of = |first: usize| {
            (0..attacks.len()).filter(move |&attack| weapon_of(attack) == weapon_of(first))
        };
        for first in (0..attacks.len()).filter(|&attack| uses_of(attack).next() == Some(attack)) {
            let fold = egui::CollapsingHeader::new(weapon_of(first))
                .id_salt(first)
                .default_open(attacks.len() == 1);
            fold.show(ui, |ui| {
                for index in uses_of(first) {
                    self.show_attack_name(ui, slot, index, &attacks[index].name);
                    let own = settings.get(index).copied().unwrap_or_default();
                    self.show_settings(ui, own, |setting| {
                        setting.title.rsplit(": ").next().unwrap_or_default()
                    });
                }
            });
        }
        if let (true, Ok(damage)) = (ui.button("Add an attack").clicked(), "1d cr".parse()) {
            let name = format!("Attack {}", attacks.len() + 1);
            self.editor.change_fighter(slot, |fighter| {
                if let Some(numbers) = fighter.numbers.gurps_mut() {
                    numbers.attacks.push(Weapon::melee(name, numbers.dx, damage));
                }
            });
        }
    }

    fn show_attack_name(&mut self, ui: &mut Ui, slot: FighterSlot, index: usize, name: &str) {
        ui.horizontal(|ui| {
            let mut name = name.to_owned();
            if ui.add(TextEdit::singleline(&mut name).desired_width(160.0)).changed() {
                self.editor.change_attacks(slot, |attacks| attacks[index].name = name);
            }
            if ui.button("Discard").clicked() {
                self.editor.change_attacks(slot, |attacks| _ = attacks.remove(index));
            }
        });
    }

    /// The controls come from the settings' own types, as those of the tuning panel do.
    fn show_settings(&mut self, ui: &mut Ui, settings: &[Setting], label: fn(&Setting) -> &str) {
        for setting in settings {
            if let Some(input) = setting_row::show(ui, setting, label(setting), None) {
                self.try_change(|design| input.apply_to(design, &setting.key));
            }
        }
    }

    fn try_change(&mut self, change: impl FnOnce(&mut Design) -> Result<(), Problems>) {
        self.refusal = self.editor.change(change).err().or(self.refusal.take());
    }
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

/// A list of the library, and what loads the one that was picked from it.
fn file_picker(ui: &mut Ui, label: &str, category: FileKind, now: &str) -> Option<String> {
    let row = ui.horizontal(|ui| {
        let caption = caption(ui, label);
        let list = widgets::drop_down(label, now, ui.available_width());
        let list = list.show_ui(ui, |ui| UserLibrary::pick(ui, category, now));
        list.response.labelled_by(caption);
        list.inner
    });
    row.inner.flatten()
}
