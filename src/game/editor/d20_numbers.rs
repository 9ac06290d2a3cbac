//! The controls for a d20 fighter's numbers. Those of a stat block come first, and the rest are folded.

use bevy_egui::egui::{CollapsingHeader, DragValue, Ui, vec2};

use super::d20_roster::show_class_and_level;
use super::d20_summary::describe_attack;
use super::fields::{caption, setting_field};
use super::fight_editor::{FightEditor, FighterSlot};
use crate::combat::d20::Attack;
use crate::content::{D20Numbers, Setting, same_name};
use crate::game::ui::{Toast, section, theme, widgets};

const FIRST_KEYS: [&str; 10] =
    ["count", "ac", "hp", "speed", "str", "dex", "con", "int", "wis", "cha"];
/// These have controls of their own.
const HIDDEN_KEYS: [&str; 4] = ["class", "level", "multiattack", "attacks"];
const MOST_IN_A_MULTIATTACK: usize = 12;

/// One of his settings, and its key from his name on.
struct OwnSetting<'a> {
    key: &'a str,
    setting: &'a Setting,
}

impl OwnSetting<'_> {
    /// `attacks`, of `attacks.Bite.damage`.
    fn first_key(&self) -> &str {
        self.key.split('.').next().unwrap_or_default()
    }
}

/// `settings` are all of his.
pub fn show(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot, settings: &[Setting]) {
    let Some(fighter) = editor.fighter(slot).cloned() else { return };
    let (Some(own), Some(creature)) = (fighter.numbers.d20(), fighter.sheet().creature) else {
        return;
    };
    let prefix = format!("fighters.{}.", fighter.name);
    let settings = settings.iter().filter_map(|setting| {
        Some(OwnSetting { key: setting.key.strip_prefix(&prefix)?, setting })
    });
    let settings: Vec<_> = settings.collect();
    if own.class.is_some() {
        show_class(ui, editor, slot, own);
    }
    for key in FIRST_KEYS {
        for OwnSetting { setting, .. } in settings.iter().filter(|own| own.key == key) {
            setting_field(ui, editor, setting, &setting.title);
        }
    }
    ui.separator();
    section(ui, "Attacks");
    let names: Vec<_> = creature.attacks.iter().map(|attack| attack.name.as_str()).collect();
    for (index, attack) in creature.attacks.iter().enumerate() {
        // When one is discarded, the next must not open in its place, under the pointer.
        let fold = CollapsingHeader::new(&attack.name).id_salt(("attack", index, names.len()));
        fold.show(ui, |ui| {
            show_attack(ui, editor, slot, index, &creature.attacks);
            show_item_settings(ui, editor, &settings, "attacks", &names, index);
        });
        ui.label(theme::muted(describe_attack(attack)));
    }
    if ui.button("Add an attack").clicked() {
        editor.add_d20_attack(slot);
    }
    let lists: [(_, _, Vec<&str>); 3] = [
        (
            "features",
            "Spells and features",
            creature.features.iter().map(|own| &*own.name).collect(),
        ),
        ("traits", "Traits", creature.traits.iter().map(|own| &*own.name).collect()),
        ("reactions", "Reactions", creature.reactions.iter().map(|own| &*own.name).collect()),
    ];
    for (list, title, names) in lists.iter().filter(|(.., names)| !names.is_empty()) {
        section(ui, title);
        for (index, name) in names.iter().enumerate() {
            let fold = CollapsingHeader::new(*name).id_salt((list, index));
            fold.show(ui, |ui| show_item_settings(ui, editor, &settings, list, names, index));
        }
    }
    ui.separator();
    let is_shown_above = |key: &str| {
        FIRST_KEYS.contains(&key)
            || HIDDEN_KEYS.contains(&key)
            || lists.iter().any(|(list, ..)| *list == key)
    };
    ui.collapsing("Saves, resistances and the rest", |ui| {
        for own in settings.iter().filter(|own| !is_shown_above(own.first_key())) {
            setting_field(ui, editor, own.setting, &own.setting.title);
        }
    });
}

fn show_class(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot, own: &D20Numbers) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(5.0, 3.0);
        ui.spacing_mut().interact_size.y = 24.0;
        caption(ui, "Class");
        show_class_and_level(ui, editor, slot);
    });
    let plain = D20Numbers { class: own.class, level: own.level, ..D20Numbers::default() };
    if *own != plain {
        ui.label(theme::muted("What you have changed no longer follows his class and level."));
        if ui.button("Back to the class's numbers").clicked() {
            editor.change_d20_numbers(slot, |numbers| *numbers = plain);
        }
    }
}

/// Its name, and its part in his Multiattack.
fn show_attack(
    ui: &mut Ui,
    editor: &mut FightEditor,
    slot: FighterSlot,
    index: usize,
    attacks: &[Attack],
) {
    let name = &attacks[index].name;
    ui.horizontal(|ui| {
        if let Some(typed) = widgets::name_field(ui, name, 150.0) {
            let mut others = attacks.iter().enumerate().filter(|&(other, _)| other != index);
            let typed = typed.trim();
            if typed.is_empty() || others.any(|(_, other)| same_name(&other.name, typed)) {
                Toast::new("Each attack needs a name of its own.").show_from(ui.ctx());
            } else {
                editor.rename_d20_attack(slot, index, Some(typed));
            }
        }
        if ui.button("Discard").clicked() {
            editor.rename_d20_attack(slot, index, None);
        }
    });
    let multiattack = editor.d20_numbers(slot).and_then(|numbers| numbers.multiattack.as_ref());
    let mut times = multiattack.into_iter().flatten().filter(|own| same_name(own, name)).count();
    ui.horizontal(|ui| {
        let label = ui.label("Times in a Multiattack");
        let field = DragValue::new(&mut times).range(0..=MOST_IN_A_MULTIATTACK).speed(0.05);
        if ui.add(field.update_while_editing(false)).labelled_by(label.id).changed() {
            editor.set_multiattack(slot, name, times);
        }
    });
}

/// The settings of one item of a `list`, whose items have these `names`.
fn show_item_settings(
    ui: &mut Ui,
    editor: &mut FightEditor,
    settings: &[OwnSetting],
    list: &str,
    names: &[&str],
    index: usize,
) {
    // A key has an item's number in place of a name that does not tell it from the others.
    let name = names[index];
    let namesakes = names.iter().filter(|other| other.eq_ignore_ascii_case(name)).count();
    let item = if name.is_empty() || namesakes > 1 { (index + 1).to_string() } else { name.into() };
    let (key_prefix, title_prefix) = (format!("{list}.{item}."), format!("{item}: "));
    for OwnSetting { key, setting } in settings {
        let Some(key) = key.strip_prefix(&key_prefix) else { continue };
        let title = setting.title.strip_prefix(&title_prefix).unwrap_or(&setting.title);
        let opening = if key.starts_with("riders.") { "Rider " } else { "" };
        setting_field(ui, editor, setting, &format!("{opening}{title}"));
        if key == "ability" && !setting.value.is_null() {
            ui.label(theme::muted("His bonuses from it are added to the numbers here.").size(12.0));
        }
    }
}
