//! A sheet's attack and healing spells, each at the greatest strength that one turn allows.

use super::{
    ImportNotes, attacks, notation,
    sheet::{CharacterSheet, SheetEntry, SheetList, WeaponUse, text_of},
    traits,
};
use crate::{combat::Spell, content::values::MAX_ENTRIES};

/// Each healing spell, with the most FP that it takes, and the HP that each FP heals.
const HEALING_SPELLS: [(&str, i32, i32); 2] = [("minor healing", 3, 1), ("major healing", 4, 2)];
/// From this skill up a spell costs 1 FP less, and 1 less again for each further step of skill.
const DISCOUNT_SKILL: i32 = 15;
const DISCOUNT_STEP: i32 = 5;

/// What limits the FP that go into one casting.
struct Caster {
    fp: i32,
    magery: i32,
}

/// Every playable spell of a fighter who has `fp` fatigue points.
pub fn spells(sheet: &CharacterSheet, fp: i32, notes: &mut ImportNotes) -> Vec<Spell> {
    let magery = traits::levels(sheet, "magery").max(traits::levels(sheet, "power investiture"));
    // One with no FP never tires, so he casts for nothing, at any strength.
    let caster = Caster { fp: if fp == 0 { 100 } else { fp.min(100) }, magery: magery.max(1) };
    let mut spells = Vec::<Spell>::new();
    let mut unplayed = Vec::new();
    for entry in sheet.items(SheetList::Spells) {
        let name = super::one_line(entry.title());
        let healing = HEALING_SPELLS.iter().find(|(known, ..)| traits::is_one_of(entry, known));
        let spell = match (healing, entry.visible_weapons().next()) {
            _ if spells.iter().any(|known| known.name == name) => continue,
            _ if spells.len() == MAX_ENTRIES => Err(format!("{MAX_ENTRIES} spells are the limit")),
            (Some(&(_, most, hp)), _) => healing_spell(entry, most.min(caster.fp), hp, notes),
            (None, Some(attack)) => attack_spell(entry, attack, &caster, notes),
            (None, None) => {
                unplayed.push(name);
                continue;
            }
        };
        match spell {
            Ok(spell) => spells.push(Spell { cost: if fp == 0 { 0 } else { spell.cost }, ..spell }),
            Err(why) => notes.add(format!("{name} is left out: {why}")),
        }
    }
    if !unplayed.is_empty() {
        notes.add(format!(
            "spells that neither attack nor heal are left out: {}",
            unplayed.join(", ")
        ));
    }
    spells
}

/// A spell that is cast by touch and has no effect yet. `energy` is its cost before any discount.
fn base_spell(entry: &SheetEntry, energy: i32, notes: &mut ImportNotes) -> Result<Spell, String> {
    let name = super::one_line(entry.title());
    let skill = attacks::skill(&name, entry.calc.text("level"), notes)?;
    let discount = (1 + (skill - DISCOUNT_SKILL).div_euclid(DISCOUNT_STEP)).max(0);
    let cost = notes.clamp(&format!("{name}: the cost"), (energy - discount).max(0), 0..=100);
    let time = text_of(&entry.casting_time).unwrap_or_default();
    if notation::leading_number(&time)
        .is_some_and(|(count, unit)| count > 1 || !unit.contains("sec"))
    {
        notes.add(format!("{name}: it takes one turn to cast, not {time}"));
    }
    Ok(Spell {
        name,
        skill,
        cost,
        range: 1,
        psionic: false,
        damage: None,
        heals: None,
        shoves: None,
    })
}

fn healing_spell(
    entry: &SheetEntry,
    energy: i32,
    hp_per_fp: i32,
    notes: &mut ImportNotes,
) -> Result<Spell, String> {
    let spell = base_spell(entry, energy, notes)?;
    let name = &spell.name;
    let cost = spell.cost;
    let hp = energy * hp_per_fp;
    notes.add(format!("{name}: it is always cast by touch, at {cost} FP for {hp} HP"));
    Ok(Spell { heals: hp.to_string().parse().ok(), ..spell })
}

fn attack_spell(
    entry: &SheetEntry,
    attack: &WeaponUse,
    caster: &Caster,
    notes: &mut ImportNotes,
) -> Result<Spell, String> {
    let written = attack.calculated("damage").ok_or("it lists no damage")?;
    // A touch spell lists the punch that delivers it first, as in `1d-1 cr +1d/point`.
    let written = match written.split_once(" +") {
        Some((punch, own)) if !attack.is_missile() && !punch.contains("point") => own.trim(),
        _ => &written,
    };
    let (dice, fp_per_roll) = notation::damage_per_fp(written);
    let listed_cost = text_of(&entry.casting_cost).unwrap_or_default();
    let cost_range = notation::casting_cost(&listed_cost, caster.magery);
    let (least, most) = cost_range.unwrap_or((1, 1));
    let rolls = fp_per_roll.map_or(1, |fp| (most.min(caster.fp) / fp).max(1));
    let playable = notation::damage(&dice, rolls)?;
    let energy = fp_per_roll.map_or(least, |fp| least.max(fp * rolls));

    let mut spell = base_spell(entry, energy, notes)?;
    let name = &spell.name;
    // GURPS rolls once to cast and once to hit, and the host rolls only once.
    spell.skill = spell
        .skill
        .min(attacks::skill(name, attack.calculated("level"), notes).unwrap_or(spell.skill));
    spell.range = if attack.is_missile() {
        attacks::range(name, attack, notes)
    } else {
        let hexes = attacks::reach(name, attack, notes).farthest;
        if is_jet(entry, attack) { hexes * energy.clamp(1, 100) } else { hexes }
    };
    let cost = spell.cost;
    let skill = spell.skill;
    let damage = playable.damage;
    notes.add(format!("{name}: it is one roll at {skill}, always at {cost} FP for {damage}"));
    if cost_range.is_none() {
        notes.add(format!("{name}: its listed cost, `{listed_cost}`, is not a number"));
    }
    playable
        .approximations
        .iter()
        .for_each(|approximation| notes.add(format!("{name}: {approximation}")));
    Ok(Spell { damage: Some(damage), ..spell })
}

/// Whether its listed reach is for each point of energy.
fn is_jet(entry: &SheetEntry, attack: &WeaponUse) -> bool {
    let [reach, usage] =
        ["reach", "usage"].map(|key| attack.calculated_or_typed(key).unwrap_or_default());
    let names = format!("{} {usage}", entry.title()).to_lowercase();
    reach.contains("point")
        || names.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "jet")
}
