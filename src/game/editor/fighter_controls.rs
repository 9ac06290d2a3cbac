//! The controls for the selected fighter. His game decides which numbers follow his name and place.

use bevy_egui::egui::{ComboBox, Ui};

use super::fields::{caption, setting_field, text_field, try_change};
use super::fight_editor::{FightEditor, FighterSlot};
use super::{d20_numbers, orders_controls, stage_controls, weapon_controls};
use crate::combat::Host;
use crate::content::{FighterSpec, Setting, SettingSection, same_name};
use crate::game::ui::override_picker;

pub fn show(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot) {
    if ui.link("‹ The whole fight").clicked() {
        editor.select(None);
    }
    show_name_and_place(ui, editor, slot);
    // He may have been taken out, or moved to another side.
    let Some(fighter) = editor.fighter(slot).filter(|_| editor.selected() == Some(slot)).cloned()
    else {
        return;
    };
    ui.separator();
    let settings = own_settings(editor, &fighter);
    match fighter.host() {
        Host::ThreeD6 => {
            show_orders(ui, editor, slot);
            ui.separator();
            let (of_attacks, others): (Vec<_>, Vec<_>) =
                settings.into_iter().partition(|setting| setting.key.contains(".attacks."));
            show_notes(ui, editor, slot, &fighter);
            for setting in &others {
                setting_field(ui, editor, setting, &setting.title);
            }
            if !others.is_empty() {
                show_override_picker(ui, editor, &fighter);
            }
            ui.separator();
            weapon_controls::show(ui, editor, slot, &of_attacks);
        }
        Host::D20 => {
            // A field that is being typed in must not pass to the next fighter who is selected.
            ui.push_id((slot.side, slot.entry), |ui| {
                d20_numbers::show(ui, editor, slot, &settings);
            });
            if !settings.is_empty() {
                show_override_picker(ui, editor, &fighter);
            }
            ui.separator();
            show_orders(ui, editor, slot);
            show_notes(ui, editor, slot, &fighter);
        }
    }
}

fn show_name_and_place(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot) {
    let Some(fighter) = editor.fighter(slot).cloned() else { return };
    if let Some(name) = text_field(ui, "Name", &fighter.name) {
        editor.rename_fighter(slot, &name);
    }
    let sides = editor.side_names();
    let mut side = slot.side;
    ui.horizontal(|ui| {
        let label = caption(ui, "Side");
        ComboBox::from_id_salt("side")
            .show_index(ui, &mut side, sides.len(), |index| &sides[index])
            .labelled_by(label);
    });
    if side != slot.side {
        return editor.move_to_side(slot, side);
    }
    stage_controls::pick_stage_of_fighter(ui, editor, slot);
    ui.horizontal_wrapped(|ui| {
        for (label, sides) in [("Turn left", -1), ("Turn right", 1)] {
            if editor.has_facing() && ui.button(label).clicked() {
                editor.turn(slot, sides);
            }
        }
        if ui.button("Clone").clicked() {
            editor.clone_fighter(slot);
        }
        if ui.button("Remove").clicked() {
            editor.remove_fighter(slot);
        }
    });
}

/// Those of his settings that have no control of their own. Settings are found by name, so he has
/// none while his is empty or shared.
fn own_settings(editor: &FightEditor, fighter: &FighterSpec) -> Vec<Setting> {
    if editor.slots().filter(|(_, other)| same_name(&other.name, &fighter.name)).count() != 1 {
        return Vec::new();
    }
    let is_own = |setting: &&Setting| {
        setting.section == SettingSection::Fighter && setting.group == fighter.name
    };
    let has_own_control = |setting: &&Setting| {
        ["Notes", "Role", "Stage"].contains(&setting.title.as_str())
            || setting.key.contains(".orders.")
    };
    let own = editor.bench.settings().iter().filter(is_own);
    own.filter(|setting| !has_own_control(setting)).cloned().collect()
}

fn show_orders(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot) {
    let Some(mut ordered) = editor.fighter(slot).cloned() else { return };
    orders_controls::show(ui, &mut ordered, slot, editor.scenario());
    if Some(&ordered) != editor.fighter(slot) {
        editor.change_fighter(slot, |fighter| *fighter = ordered);
    }
}

fn show_notes(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot, fighter: &FighterSpec) {
    if let Some(notes) = text_field(ui, "Notes", &fighter.notes) {
        editor.change_fighter(slot, |fighter| fighter.notes = notes);
    }
}

fn show_override_picker(ui: &mut Ui, editor: &mut FightEditor, fighter: &FighterSpec) {
    let picked = override_picker::show(ui, editor.design(), editor.bench.settings(), &fighter.name);
    if let Some((key, input)) = picked {
        try_change(ui, editor, |design| input.apply_to(design, &key));
    }
}
