//! Picks a fighter's pictures from the sheet, so that an imported one needs no art of its own.

use crate::combat::{Sheet, Weapon};

#[derive(bevy::prelude::Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub body: &'static str,
    pub head: &'static str,
    pub weapon: Option<&'static str>,
    pub shield: bool,
}

impl Appearance {
    pub fn of(sheet: &Sheet) -> Self {
        let weapon = sheet.attacks.iter().find_map(weapon_picture);
        let (body, head) = if !sheet.tires() && sheet.dr > 0 {
            ("golem-body", "golem-head")
        } else if !sheet.spells.is_empty() {
            ("caster-body", "caster-head")
        } else if weapon.is_none() && sheet.iq < 7 {
            ("beast-body", "beast-head")
        } else if mentions(&sheet.name, &["goblin", "orc", "kobold", "troll", "ogre"]) {
            ("goblin-body", "goblin-head")
        } else {
            ("warrior-body", "warrior-head")
        };
        Self { body, head, weapon, shield: sheet.shield.is_some() }
    }
}

/// `None` for teeth, claws and fists.
fn weapon_picture(weapon: &Weapon) -> Option<&'static str> {
    const NATURAL: &[&str] = &[
        "bite", "claw", "talon", "fang", "teeth", "horns", "gore", "punch", "kick", "fist", "slam",
        "paw", "sting",
    ];
    const KINDS: [(&str, &[&str]); 5] = [
        ("axe", &["axe", "hatchet", "halberd"]),
        ("spear", &["spear", "pike", "lance", "javelin", "glaive"]),
        ("staff", &["staff", "wand"]),
        ("club", &["club", "mace", "hammer", "maul", "flail", "cudgel"]),
        ("knife", &["knife", "dagger"]),
    ];
    let named = KINDS.iter().find(|(_, words)| mentions(&weapon.name, words));
    match named {
        Some((picture, _)) => Some(picture),
        None if mentions(&weapon.name, NATURAL) => None,
        None if weapon.is_missile() => Some("bow"),
        None => Some("sword"),
    }
}

fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}
