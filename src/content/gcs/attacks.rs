//! A sheet's attacks and shield, as far as the host can play them.

use std::cmp::Reverse;

use super::{
    ImportNotes,
    notation::{self, Ammunition},
    sheet::{CharacterSheet, SheetEntry, SheetList, WeaponUse},
};
use crate::combat::{Shield, Weapon, WeaponReach};
use crate::content::values::MAX_ENTRIES;

/// The range of a missile whose sheet says only "Jet" or "Sight", or nothing.
const UNSTATED_RANGE: i32 = 10;

/// Every playable attack: melee before missiles, and the most skilful first.
pub fn weapons(sheet: &CharacterSheet, notes: &mut ImportNotes) -> Vec<Weapon> {
    let mut weapons = Vec::new();
    let mut attacks = sheet.weapon_uses();
    for (list, entry, attack) in attacks.by_ref().take(MAX_ENTRIES) {
        let name = attack_name(list, entry, attack);
        match weapon(&name, attack, notes) {
            Ok(weapon) if weapons.contains(&weapon) => {}
            Ok(weapon) => {
                if list == SheetList::Spells {
                    notes
                        .add(format!("{name}: the spell is played as a weapon, which costs no FP"));
                }
                weapons.push(weapon);
            }
            Err(why) => notes.add(format!("{name} is left out: {why}")),
        }
    }
    if attacks.next().is_some() {
        notes.add(format!("attacks after the first {MAX_ENTRIES} are left out"));
    }
    weapons.sort_by_key(|it| {
        (it.is_missile(), Reverse((it.skill, (it.damage.dice.mean() * 2.0) as i32)))
    });
    number_duplicate_names(&mut weapons);
    weapons
}

/// The shield that blocks best.
pub fn shield(sheet: &CharacterSheet, notes: &mut ImportNotes) -> Option<Shield> {
    let blocks = sheet.weapon_uses().filter_map(|(_, entry, attack)| {
        Some((number(attack.calculated("block"))?, entry, attack))
    });
    let (block, entry, attack) = blocks.max_by_key(|(block, ..)| *block)?;
    let mut clamp =
        |what, value, max| notes.clamp(&format!("{}: {what}", entry.title()), value, 0..=max);
    Some(Shield {
        skill: clamp("skill", number(attack.calculated("level")).unwrap_or(0), 100),
        bonus: clamp("the defence bonus", entry.block_bonus() as i32, 10),
        block: Some(clamp("Block", block, 100)),
    })
}

/// A trait's attack is named after its use, as "Bite" is, and a weapon's after the weapon.
fn attack_name(list: SheetList, entry: &SheetEntry, attack: &WeaponUse) -> String {
    let name = match (attack.calculated_or_typed("usage"), entry.title()) {
        (None, "") => "Attack".to_owned(),
        (Some(usage), title) if list == SheetList::Traits || title.is_empty() => usage,
        (Some(usage), title) if entry.weapons.len() > 1 => format!("{title} ({usage})"),
        (_, title) => title.to_owned(),
    };
    super::one_line(&name)
}

fn weapon(name: &str, attack: &WeaponUse, notes: &mut ImportNotes) -> Result<Weapon, String> {
    let written = attack.calculated("damage").ok_or("it lists no damage")?;
    let playable = notation::damage(&written)?;
    let damage = playable.damage.parse().map_err(|error| format!("{error}"))?;
    let level = number(attack.calculated("level"))
        .filter(|level| *level > 0)
        .ok_or("it has no skill level")?;
    let mut weapon =
        Weapon::melee(name, notes.clamp(&format!("{name}: skill"), level, 0..=100), damage);
    if attack.is_missile() {
        read_missile_stats(&mut weapon, attack, notes);
    } else {
        read_melee_stats(&mut weapon, attack, notes);
    }
    for approximation in playable.approximations {
        notes.add(format!("{name}: {approximation}"));
    }
    Ok(weapon)
}

fn read_melee_stats(weapon: &mut Weapon, attack: &WeaponUse, notes: &mut ImportNotes) {
    let name = &weapon.name;
    let (nearest, farthest) =
        notation::reach(&attack.calculated_or_typed("reach").unwrap_or_default());
    let farthest = notes.clamp(&format!("{name}: reach"), farthest, 1..=10);
    weapon.reach = WeaponReach { nearest: nearest.min(farthest), farthest };

    let written = attack.calculated("parry").unwrap_or_default();
    let parry = notation::leading_number(&written);
    weapon.parry = parry.map(|(parry, _)| notes.clamp(&format!("{name}: Parry"), parry, 0..=100));
    weapon.parries = parry.is_some();
    weapon.unbalanced = parry.is_some_and(|(_, marks)| marks.contains('U'));
    if parry.is_some_and(|(_, marks)| marks.contains('F')) {
        notes.add(format!("{name}: a fencing parry is played as a plain one"));
    }
}

fn read_missile_stats(weapon: &mut Weapon, attack: &WeaponUse, notes: &mut ImportNotes) {
    let name = &weapon.name;
    let range = attack
        .calculated_or_typed("range")
        .and_then(|range| notation::range(&range))
        .unwrap_or_else(|| {
            notes.add(format!(
                "{name}: its range is not in yards, and is played as {UNSTATED_RANGE}"
            ));
            UNSTATED_RANGE
        });
    weapon.range = Some(notes.clamp(&format!("{name}: range"), range, 1..=10_000));
    let accuracy = number(attack.calculated_or_typed("accuracy")).unwrap_or(0);
    weapon.accuracy = notes.clamp(&format!("{name}: Accuracy"), accuracy, 0..=20);
    let reload = match notation::shots(&attack.calculated_or_typed("shots").unwrap_or_default()) {
        Ammunition::Endless => 0,
        Ammunition::Loaded { shots: ..=1, reload } => reload,
        Ammunition::Loaded { shots, .. } => {
            notes.add(format!("{name}: its {shots} shots never run out"));
            0
        }
        Ammunition::Thrown => {
            notes.add(format!("{name}: after each throw, a turn of Ready draws another"));
            1
        }
    };
    weapon.reload = notes.clamp(&format!("{name}: the reload time"), reload, 0..=100) as u8;
    if let Some(rate @ 2..) = number(attack.calculated_or_typed("rate_of_fire")) {
        notes.add(format!("{name}: it fires one shot a turn, not {rate}"));
    }
}

fn number(written: Option<String>) -> Option<i32> {
    notation::leading_number(written?.trim_start_matches('+')).map(|(number, _)| number)
}

/// Numbers the second and later attacks that share a name.
fn number_duplicate_names(weapons: &mut [Weapon]) {
    for at in 1..weapons.len() {
        let (earlier, rest) = weapons.split_at_mut(at);
        let (name, mut copy) = (rest[0].name.clone(), 1);
        while earlier.iter().any(|other| other.name.eq_ignore_ascii_case(&rest[0].name)) {
            copy += 1;
            rest[0].name = format!("{name} {copy}");
        }
    }
}
