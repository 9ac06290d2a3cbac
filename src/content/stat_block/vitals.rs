//! The fields above the traits: armour, hit points, speed, and what harms the monster.

use super::{
    abilities,
    error::StatBlockError,
    layout::{Label, StatBlock},
    pattern::{number, number_in, pattern, text_in},
    terms::{damage_types_in, quoted, size_at_start, words},
};
use crate::combat::{
    Condition,
    d20::{Ability, DamageType, Size},
};
use crate::content::{import_notes::ImportNotes, spec::D20Numbers};

/// One that walks no faster than this lives in the air or the water.
const CRAWLING_FEET: i32 = 10;

/// All the numbers that do not come from a trait or an action.
pub fn read(block: &StatBlock, notes: &mut ImportNotes) -> Result<D20Numbers, StatBlockError> {
    let ac = armour_class(&block.field(Label::ArmourClass), notes)?;
    let hit_points = block.field(Label::HitPoints);
    let hp = number_in(pattern!(r"^(\d+(?:,\d{3})*)(?:$|[^d\d])"), &hit_points).ok_or(
        StatBlockError::Missing { what: "Hit Points", example: "Hit Points 11 (2d8 + 2)" },
    )?;
    let hit_dice = text_in(pattern!(r"\( (\d+ d \d+(?: [-+] \d+)?) \)"), &hit_points);
    let speed = speed(&block.field(Label::Speed), notes)?;
    let scores = abilities::read(block, notes)?;
    let initiative = number_in(pattern!(r"^([-+]? \d+)"), &block.field(Label::Initiative))
        .filter(|&bonus| bonus != Ability::modifier(scores.score(Ability::Dex)));
    let size = size_at_start(&block.kind);
    match size {
        Some(size) if size > Size::Medium => notes.add(format!("it is {size}, and takes one hex")),
        Some(_) => {}
        None => notes.add("no size is given, so it is Medium"),
    }
    Ok(D20Numbers {
        ac: Some(ac),
        hp: Some(notes.clamp("HP", hp, 1..=10_000)),
        hit_dice: hit_dice.and_then(|dice| dice.parse().ok()),
        speed: Some(notes.clamp("Speed", speed, 0..=500)),
        initiative: initiative.map(|bonus| notes.clamp("Initiative", bonus, -20..=40)),
        size,
        resistances: damage_types("resistance", &block.field(Label::Resistances), notes),
        vulnerabilities: damage_types("vulnerability", &block.field(Label::Vulnerabilities), notes),
        immunities: damage_types("immunity", &block.field(Label::Immunities), notes),
        condition_immunities: conditions(&block.field(Label::Immunities)),
        ..scores
    })
}

pub fn is_immune_to_exhaustion(block: &StatBlock) -> bool {
    pattern!("exhaust").is_match(&block.field(Label::Immunities))
}

fn armour_class(text: &str, notes: &mut ImportNotes) -> Result<i32, StatBlockError> {
    let ac = number_in(pattern!(r"^(\d+)"), text)
        .ok_or(StatBlockError::Missing { what: "Armor Class", example: "Armor Class 13" })?;
    if pattern!(r"^\d+\D+\d|^\d+ \+").is_match(text) {
        notes.add(format!("Armor Class {} is played as {ac}", quoted(text)));
    }
    Ok(notes.clamp("AC", ac, 0..=40))
}

fn speed(text: &str, notes: &mut ImportNotes) -> Result<i32, StatBlockError> {
    let one_speed = pattern!(r"(burrow|climb|fly|swim)?[a-z]* (\d+) (?:FEET|'|$|,)");
    let speeds: Vec<_> = one_speed
        .captures_iter(text)
        .filter_map(|found| Some((found.get(1).is_none(), number(&found[2])?)))
        .collect();
    let fastest = speeds.iter().map(|&(_, feet)| feet).max();
    let fastest =
        fastest.ok_or(StatBlockError::Missing { what: "Speed", example: "Speed 30 ft." })?;
    let walking = speeds.iter().find(|&&(is_walking, _)| is_walking).map(|&(_, feet)| feet);
    let feet = walking.filter(|&feet| feet > CRAWLING_FEET).unwrap_or(fastest);
    if speeds.len() > 1 || walking.is_none() {
        notes.add(format!("Speed {} is played as {feet} feet on the ground", quoted(text)));
    }
    Ok(feet)
}

/// No weapon in a bout is magical, so what holds against the nonmagical holds always.
fn damage_types(what: &str, text: &str, notes: &mut ImportNotes) -> Option<Vec<DamageType>> {
    let mut kept = String::new();
    for part in text.split(';') {
        let is_physical = pattern!("bludgeoning|piercing|slashing").is_match(part);
        if pattern!("non-? magic").is_match(part) && is_physical {
            notes.add(format!("the {what} to {} counts against every attack", quoted(part)));
        } else if pattern!(r"\b(?:from|while|by|except|spells?|damage)\b").is_match(part) {
            notes.add(format!("the {what} to {} is left out", quoted(part)));
            continue;
        }
        kept.extend([part, " "]);
    }
    Some(damage_types_in(&kept)).filter(|types| !types.is_empty())
}

/// Nothing in a bout gives the other conditions, so immunity to them needs no note.
fn conditions(text: &str) -> Option<Vec<Condition>> {
    let played = [
        ("poisoned", Condition::Poisoned),
        ("prone", Condition::Prone),
        ("stunned", Condition::Stunned),
    ];
    let is_listed = |name: &str| words(text).any(|word| word.eq_ignore_ascii_case(name));
    let listed = played.into_iter().filter(|(name, _)| is_listed(name));
    Some(listed.map(|(_, condition)| condition).collect::<Vec<_>>()).filter(|all| !all.is_empty())
}
