//! What a d20 creature's numbers say of its looks.

use crate::combat::d20::{Ability, Attack, Creature, Size};
use crate::combat::{ArmourLook, Build};

/// The most Int that a beast has.
const BEAST_INT: i32 = 4;

/// The parts of a body that stat blocks attack with, beyond those that any sheet names.
pub fn is_natural(attack: &Attack) -> bool {
    const PARTS: [&str; 10] = [
        "beak",
        "rend",
        "tail",
        "tusk",
        "hoof",
        "hooves",
        "tentacle",
        "touch",
        "pseudopod",
        "unarmed",
    ];
    let name = attack.name.to_lowercase();
    name == "ram" || PARTS.iter().any(|part| name.contains(part))
}

pub fn build_of(creature: &Creature, is_armed: bool) -> Build {
    let bites = creature.attacks.iter().any(|attack| {
        let name = attack.name.to_lowercase();
        !["slam", "fist", "punch"].iter().any(|blow| name.contains(blow))
    });
    match creature.size {
        _ if !is_armed && bites && creature.scores[Ability::Int] <= BEAST_INT => Build::FourLegged,
        Size::Tiny | Size::Small => Build::Small,
        Size::Medium => Build::Human,
        Size::Large | Size::Huge | Size::Gargantuan => Build::Large,
    }
}

/// The part of his AC that his Dex does not account for.
fn armour_bonus(creature: &Creature) -> i32 {
    creature.ac - 10 - Ability::modifier(creature.scores[Ability::Dex]).max(0)
}

/// One who holds no weapon has his AC from his hide.
pub fn armour_of(creature: &Creature, is_armed: bool) -> ArmourLook {
    match armour_bonus(creature) {
        _ if !is_armed => ArmourLook::None,
        ..=0 => ArmourLook::None,
        1..=4 => ArmourLook::Leather,
        _ => ArmourLook::Metal,
    }
}

/// A stat block's AC does not say how it is made up, so the best armoured are given one.
pub fn has_shield(creature: &Creature, is_armed: bool) -> bool {
    let needs_both_hands = |name: &str| name.to_lowercase().starts_with("great");
    is_armed
        && armour_bonus(creature) >= 5
        && !creature.attacks.first().is_some_and(|attack| needs_both_hands(&attack.name))
}

pub fn casts_spells(creature: &Creature) -> bool {
    creature.features.iter().any(|feature| feature.spell_level.is_some())
}
