//! The controls for a 3d6 fighter's shield and weapons.

use bevy_egui::egui::{CollapsingHeader, TextEdit, Ui};

use super::fight_editor::{FightEditor, FighterSlot};
use super::{fields::setting_field, victory_controls::optional_checkbox};
use crate::combat::{Shield, Weapon};
use crate::content::{GurpsNumbers, Setting};
use crate::game::ui::section;

/// `settings` are those of all his attacks.
pub fn show(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot, settings: &[Setting]) {
    let numbers = editor.fighter(slot).and_then(|fighter| fighter.numbers.gurps());
    let Some(numbers) = numbers.cloned() else { return };
    let mut shield = numbers.shield;
    let usual = Shield { skill: numbers.dx, bonus: 2, block: None };
    optional_checkbox(ui, "Carries a shield", &mut shield, usual);
    if shield != numbers.shield {
        change_numbers(editor, slot, |numbers| numbers.shield = shield);
    }
    section(ui, "Weapons");
    show_weapons(ui, editor, slot, &numbers.attacks, settings);
    if let (true, Ok(damage)) = (ui.button("Add an attack").clicked(), "1d cr".parse()) {
        let name = format!("Attack {}", numbers.attacks.len() + 1);
        let attack = Weapon::melee(name, numbers.dx, damage);
        change_numbers(editor, slot, |numbers| numbers.attacks.push(attack));
    }
}

fn change_numbers(
    editor: &mut FightEditor,
    slot: FighterSlot,
    change: impl FnOnce(&mut GurpsNumbers),
) {
    editor.change_fighter(slot, |fighter| _ = fighter.numbers.gurps_mut().map(change));
}

/// A fold for each weapon, holding each way of using it.
fn show_weapons(
    ui: &mut Ui,
    editor: &mut FightEditor,
    slot: FighterSlot,
    attacks: &[Weapon],
    settings: &[Setting],
) {
    let table = |setting: &Setting| setting.key.rsplit_once('.').map(|(table, _)| table.to_owned());
    let settings: Vec<_> = settings.chunk_by(|a, b| table(a) == table(b)).collect();
    let weapon_of = |index: usize| attacks[index].item.as_ref().unwrap_or(&attacks[index].name);
    let uses_of = |first: usize| {
        (0..attacks.len()).filter(move |&attack| weapon_of(attack) == weapon_of(first))
    };
    for first in (0..attacks.len()).filter(|&attack| uses_of(attack).next() == Some(attack)) {
        let fold =
            CollapsingHeader::new(weapon_of(first)).id_salt(first).default_open(attacks.len() == 1);
        fold.show(ui, |ui| {
            for index in uses_of(first) {
                show_attack_name(ui, editor, slot, index, &attacks[index].name);
                for setting in settings.get(index).copied().unwrap_or_default() {
                    let label = setting.title.rsplit(": ").next().unwrap_or_default();
                    setting_field(ui, editor, setting, label);
                }
            }
        });
    }
}

fn show_attack_name(
    ui: &mut Ui,
    editor: &mut FightEditor,
    slot: FighterSlot,
    index: usize,
    name: &str,
) {
    ui.horizontal(|ui| {
        let mut name = name.to_owned();
        if ui.add(TextEdit::singleline(&mut name).desired_width(160.0)).changed() {
            editor.change_attacks(slot, |attacks| attacks[index].name = name);
        }
        if ui.button("Discard").clicked() {
            editor.change_attacks(slot, |attacks| _ = attacks.remove(index));
        }
    });
}
