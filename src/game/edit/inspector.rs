//! The panel on the right: the scenario's sides and ending, or the selected fighter's numbers.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, ComboBox, RichText, ScrollArea, TextEdit, Ui},
};

use super::{Draft, Seat, ending};
use crate::{
    combat::{Shield, Weapon},
    content::{Design, FileKind, Problems, Setting, SettingSection, same_name},
    game::{
        Screen,
        layout::{Panels, Slot},
        notice::Notice,
        theme,
        tuning::{LIBRARY, knob},
        widgets::section,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, panel.run_if(in_state(Screen::Edit)));
}

fn panel(mut panels: Panels, mut draft: ResMut<Draft>, mut notice: ResMut<Notice>) -> Result {
    panels.show(Slot::Right, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show(ui, &mut draft, &mut notice));
    })
}

pub fn show(ui: &mut Ui, draft: &mut Draft, notice: &mut Notice) {
    let mut inspector = Inspector { draft, notice };
    match inspector.draft.selected {
        Some(seat) => inspector.fighter(ui, seat),
        None => inspector.scenario(ui),
    }
}

struct Inspector<'a> {
    draft: &'a mut Draft,
    notice: &'a mut Notice,
}

impl Inspector<'_> {
    fn scenario(&mut self, ui: &mut Ui) {
        ui.label(theme::heading("Scenario"));
        if let Some(name) = text(ui, "Title", &self.draft.scenario().name) {
            self.draft.change(|design| design.scenario_mut().name = name);
        }
        if let Some(question) = text(ui, "Question", &self.draft.scenario().question) {
            self.draft.change(|design| design.scenario_mut().question = question);
        }
        if let Some(rules) =
            built_in(ui, "Rules", FileKind::Ruleset, &self.draft.design().rules().name)
        {
            self.try_to(|design| {
                design.with_rules(&LIBRARY, rules).map(|changed| *design = changed)
            });
        }
        for side in 0..self.draft.scenario().sides.len() {
            ui.separator();
            ui.push_id(side, |ui| self.side(ui, side));
        }
        if ui.button("Add a side").clicked() {
            self.draft.add_side();
        }
        ui.separator();
        let mut victory = self.draft.scenario().victory.clone();
        ending::show(ui, &mut victory, &self.side_names());
        if victory != self.draft.scenario().victory {
            self.draft.change(|design| design.scenario_mut().victory = victory);
        }
    }

    fn side_names(&self) -> Vec<String> {
        self.draft.scenario().sides.iter().map(|side| side.name.clone()).collect()
    }

    fn side(&mut self, ui: &mut Ui, index: usize) {
        let Some(side) = self.draft.scenario().sides.get(index).cloned() else { return };
        if let Some(name) = text(
            ui,
            RichText::new(format!("Side {}", index + 1)).color(theme::side(index)),
            &side.name,
        ) {
            self.draft.rename_side(index, &name);
        }
        if let Some(doctrine) = built_in(ui, "Doctrine", FileKind::Doctrine, &side.ai) {
            self.try_to(|design| {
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
                    self.draft.selected = Some(Seat { side: index, entry });
                }
            }
            if self.draft.scenario().sides.len() > 2
                && ui.button(theme::muted("Remove the side")).clicked()
            {
                self.draft.remove_side(index);
            }
        });
    }

    fn fighter(&mut self, ui: &mut Ui, seat: Seat) {
        let Some(fighter) = self.draft.fighter(seat).cloned() else { return };
        if ui.link("‹ Scenario").clicked() {
            self.draft.selected = None;
        }
        if let Some(name) = text(ui, "Name", &fighter.name) {
            self.draft.change_fighter(seat, |fighter| fighter.name = name);
        }
        let sides = self.side_names();
        let mut side = seat.side;
        ui.horizontal(|ui| {
            let label = caption(ui, "Side");
            ComboBox::from_id_salt("side")
                .show_index(ui, &mut side, sides.len(), |index| &sides[index])
                .labelled_by(label);
        });
        if side != seat.side {
            return self.draft.transfer(seat, side);
        }
        ui.horizontal_wrapped(|ui| {
            for (label, sides) in [("Turn left", -1), ("Turn right", 1)] {
                if ui.button(label).clicked() {
                    self.draft.turn(seat, sides);
                }
            }
            if ui.button("Clone").clicked() {
                self.draft.clone_fighter(seat);
            }
            if ui.button("Remove").clicked() {
                self.draft.dismiss(seat);
            }
        });
        ui.separator();
        // Settings are found by name, so they have to wait while his is in doubt.
        let namesakes =
            self.draft.seats().filter(|(_, other)| same_name(&other.name, &fighter.name)).count();
        if namesakes == 1 && !fighter.name.trim().is_empty() {
            self.knobs(ui, |knob| {
                knob.section == SettingSection::Fighter && knob.group == fighter.name
            });
        }
        ui.separator();
        let mut shield = fighter.shield;
        ending::optional(
            ui,
            "Carries a shield",
            &mut shield,
            Shield { skill: fighter.dx, bonus: 2, block: None },
        );
        if shield != fighter.shield {
            self.draft.change_fighter(seat, |fighter| fighter.shield = shield);
        }
        self.attacks(ui, seat, &fighter.attacks);
    }

    fn attacks(&mut self, ui: &mut Ui, seat: Seat, attacks: &[Weapon]) {
        section(ui, "Attacks");
        for (index, weapon) in attacks.iter().enumerate() {
            ui.horizontal(|ui| {
                let mut name = weapon.name.clone();
                if ui.add(TextEdit::singleline(&mut name).desired_width(170.0)).changed() {
                    self.draft.change_fighter(seat, |fighter| fighter.attacks[index].name = name);
                }
                if ui.button("Discard").clicked() {
                    self.draft.change_fighter(seat, |fighter| {
                        fighter.attacks.remove(index);
                    });
                }
            });
        }
        if let (true, Ok(damage)) = (ui.button("Add an attack").clicked(), "1d cr".parse()) {
            let name = format!("Attack {}", attacks.len() + 1);
            self.draft.change_fighter(seat, |fighter| {
                fighter.attacks.push(Weapon::melee(name, fighter.dx, damage));
            });
        }
    }

    /// The controls come from the settings' own types, as those of the tuning panel do.
    fn knobs(&mut self, ui: &mut Ui, wanted: impl Fn(&Setting) -> bool) {
        let entries = self
            .draft
            .settings()
            .iter()
            .filter(|knob| wanted(knob))
            .filter_map(|it| Some((it.key.clone(), knob::show(ui, it, &it.title, None)?)));
        for (key, entry) in entries.collect::<Vec<_>>() {
            self.try_to(|design| match entry {
                knob::Entry::Value(value) => design.set_value(&key, value),
                knob::Entry::Text(text) => design.set(&key, &text),
            });
        }
    }

    fn try_to(&mut self, change: impl FnOnce(&mut Design) -> Result<(), Problems>) {
        if let Err(problems) = self.draft.change(change) {
            self.notice.warn(problems.to_string());
        }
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
fn text(ui: &mut Ui, label: impl Into<RichText>, now: &str) -> Option<String> {
    let mut text = now.to_owned();
    let field = ui.horizontal(|ui| {
        let label = caption(ui, label);
        // It grows to show all of a long text, but takes no line breaks.
        let field = TextEdit::multiline(&mut text).desired_rows(1).return_key(None);
        ui.add(field.margin(4).desired_width(f32::INFINITY)).labelled_by(label)
    });
    field.inner.changed().then_some(text)
}

/// A list of what is built in, and the name that was picked from it.
fn built_in(ui: &mut Ui, label: &str, category: FileKind, now: &str) -> Option<&'static str> {
    let mut picked = None;
    ui.horizontal(|ui| {
        let caption = caption(ui, label);
        let list = ComboBox::from_id_salt(label)
            .width(ui.available_width())
            .truncate()
            .selected_text(now)
            .show_ui(ui, |ui| {
                for listing in LIBRARY.list(category) {
                    if ui
                        .selectable_label(listing.name == now, listing.name)
                        .on_hover_text(listing.summary)
                        .clicked()
                    {
                        picked = Some(listing.name);
                    }
                }
            });
        list.response.labelled_by(caption);
    });
    picked
}
