//! A sheet's attacks and shield, as far as the host can play them.

use std::cmp::Reverse;

use super::{
    ImportNotes,
    notation::{self, Ammunition},
    sheet::{CharacterSheet, SheetEntry, SheetList, WeaponUse},
    traits,
};
use crate::combat::{ArmourDivisor, Shield, Weapon, WeaponReach};
use crate::content::values::MAX_ENTRIES;

/// The range of a missile whose sheet says only "Jet" or "Sight", or nothing.
const UNSTATED_RANGE: i32 = 10;

/// Each entry that may be a weapon or a shield. Spells are read apart, because they cost FP.
fn armaments(sheet: &CharacterSheet) -> impl Iterator<Item = (SheetList, &SheetEntry)> {
    let lists = [SheetList::Traits, SheetList::Equipment, SheetList::Skills].into_iter();
    lists.flat_map(|list| sheet.entries_in_use(list).into_iter().map(move |entry| (list, entry)))
}

/// Every playable attack: melee before missiles, and the most skilful first. `parry_bonus` is what
/// a shield adds to the parries that GCS calculated.
pub fn weapons(sheet: &CharacterSheet, parry_bonus: i32, notes: &mut ImportNotes) -> Vec<Weapon> {
    let mut weapons = Vec::new();
    let mut attacks = armaments(sheet)
        .flat_map(|(list, entry)| entry.visible_weapons().map(move |weapon| (list, entry, weapon)));
    for (list, entry, attack) in attacks.by_ref().take(MAX_ENTRIES) {
        let name = attack_name(list, entry, attack);
        match weapon(&name, entry, attack, parry_bonus, notes) {
            Ok(mut weapon) => {
                // A trait's uses may be different limbs, as Punch and Kick are.
                let is_one_object =
                    list == SheetList::Equipment || weapon.unbalanced || weapon.thrown;
                weapon.item = is_one_object
                    .then(|| super::one_line(entry.title()))
                    .filter(|name| !name.is_empty());
                weapon.natural = list != SheetList::Equipment && !is_one_object;
                weapon.unready_after_attack = is_too_heavy_to_recover(sheet, attack);
                if weapon.thrown {
                    weapon.count = count_carried(sheet, entry.title(), notes);
                }
                if !weapons.contains(&weapon) {
                    weapons.push(weapon);
                }
            }
            Err(why) => notes.add(format!("{name} is left out: {why}")),
        }
    }
    if attacks.next().is_some() {
        notes.add(format!("attacks after the first {MAX_ENTRIES} are left out"));
    }
    weapons.sort_by_key(|weapon| {
        (weapon.is_missile(), Reverse((weapon.skill, (weapon.damage.dice.mean() * 2.0) as i32)))
    });
    number_duplicate_names(&mut weapons);
    for Weapon { name, item, .. } in &mut weapons {
        // A file need not give a weapon's name twice.
        item.take_if(|item| item == name && !name.contains('('));
    }
    weapons
}

/// Whether the attack's ST is marked ‡, and he has less than one and a half times that ST.
fn is_too_heavy_to_recover(sheet: &CharacterSheet, attack: &WeaponUse) -> bool {
    let marked = attack.calculated_or_typed("strength").filter(|written| written.contains('‡'));
    let strength = sheet.attribute("st").unwrap_or(0.0) + sheet.calc.lifting_st_bonus;
    !attack.is_missile() && number(marked).is_some_and(|needed| strength < 1.5 * f64::from(needed))
}

/// How many of the weapon called `title` he has in all.
fn count_carried(sheet: &CharacterSheet, title: &str, notes: &mut ImportNotes) -> u8 {
    // The skill of using it may have the same name.
    let alike = armaments(sheet)
        .filter(|(_, armament)| armament.title() == title && !armament.weapons.is_empty());
    let count: f64 = alike.map(|(_, entry)| entry.quantity.unwrap_or(1.0)).sum();
    notes.clamp(&format!("{title}: the quantity"), count as i32, 1..=100) as u8
}

/// The shield that blocks best, and the part of its bonus that GCS left out of every defence.
pub fn shield(sheet: &CharacterSheet, notes: &mut ImportNotes) -> Option<(Shield, i32)> {
    let blocks = armaments(sheet).filter(|(_, entry)| is_shield(entry)).flat_map(|(_, entry)| {
        let uncounted = entry.conditional_defence_bonus().clamp(0, 10);
        let bonus = entry.calculated_defence_bonus().saturating_add(uncounted);
        // A player may hide a shield's bash, and still carry the shield.
        let uses = entry.weapons.iter().filter(move |usage| bonus > 0 || !usage.is_hidden());
        uses.filter_map(move |usage| {
            let block = number(usage.calculated("block"))?.saturating_add(uncounted);
            Some((block, bonus, uncounted, entry.title(), number(usage.calculated("level"))))
        })
    });
    let (block, bonus, uncounted, name, skill) = blocks.max()?;
    let mut clamp = |what, value, max| notes.clamp(&format!("{name}: {what}"), value, 0..=max);
    let skill = clamp("skill", skill.unwrap_or(0), 100);
    let block = clamp("Block", block, 100);
    Some((
        Shield { skill, bonus: clamp("the defence bonus", bonus, 10), block: Some(block) },
        uncounted,
    ))
}

/// GCS gives a Block to any weapon whose Block was left at 0, a nunchaku or a fist included.
fn is_shield(entry: &SheetEntry) -> bool {
    let title = entry.title().to_lowercase();
    entry.calculated_defence_bonus() > 0
        || entry.conditional_defence_bonus() > 0
        || entry.has_tag("Shield")
        || ["shield", "buckler", "cloak"].iter().any(|kind| title.contains(kind))
}

/// Why the attack cannot be made by itself, if it cannot. GCS lists it with a range all the same.
fn needs_a_carrier(entry: &SheetEntry, attack: &WeaponUse) -> Option<&'static str> {
    let usage = attack.calculated_or_typed("usage").unwrap_or_default().to_lowercase();
    // On teeth or claws, the modifier tells of a venom that the attack itself delivers.
    let is_the_venom =
        attack.is_missile() || traits::is_one_of(entry, "innate attack; toxic attack");
    if usage.starts_with("follow")
        || (is_the_venom && entry.modifier("follow-up; follow up").is_some())
    {
        Some("it only follows another attack's hit")
    } else {
        entry.modifier("aura").map(|_| "it only strikes those who touch him")
    }
}

/// The number in a modifier's name or its notes, as in `Armor Divisor (2)`.
fn number_of_modifier(entry: &SheetEntry, names: &str) -> Option<String> {
    let modifier = entry.modifier(names)?;
    let text = format!("{} {}", modifier.title(), modifier.notes());
    let mut words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    words.find(|word| word.parse::<f64>().is_ok()).map(str::to_owned)
}

/// A trait's attack is named after its use, as "Bite" is, and a weapon's after the weapon.
fn attack_name(list: SheetList, entry: &SheetEntry, attack: &WeaponUse) -> String {
    let name = match (attack.calculated_or_typed("usage"), entry.title()) {
        (None, "") => "Attack".to_owned(),
        (Some(usage), title) if list == SheetList::Traits || title.is_empty() => usage,
        (Some(usage), title) if entry.visible_weapons().nth(1).is_some() => {
            format!("{title} ({usage})")
        }
        (_, title) => title.to_owned(),
    };
    super::one_line(&name)
}

fn weapon(
    name: &str,
    entry: &SheetEntry,
    attack: &WeaponUse,
    parry_bonus: i32,
    notes: &mut ImportNotes,
) -> Result<Weapon, String> {
    needs_a_carrier(entry, attack).map_or(Ok(()), Err)?;
    let playable = notation::damage(&attack.calculated("damage").ok_or("it lists no damage")?, 1)?;
    let mut weapon =
        Weapon::melee(name, skill(name, attack.calculated("level"), notes)?, playable.damage);
    if let Some(written) = number_of_modifier(entry, "armor divisor; armour divisor")
        && weapon.damage.divisor == ArmourDivisor::NONE
    {
        weapon.damage.divisor = notation::armour_divisor(&written).unwrap_or(ArmourDivisor::NONE);
    }
    if attack.is_missile() && entry.modifier("melee attack").is_none() {
        read_missile_stats(&mut weapon, attack, notes);
        if let Some(uses) = number(number_of_modifier(entry, "limited use")) {
            weapon.shots = Some(notes.clamp(&format!("{name}: the uses"), uses, 1..=1000) as u16);
            weapon.reload = 0;
        }
    } else {
        weapon.reach = reach(name, attack, notes);
        read_parry(&mut weapon, attack, parry_bonus, notes);
    }
    // GURPS marks the ST of a weapon that needs both hands with a dagger.
    let is_marked = attack
        .calculated_or_typed("strength")
        .is_some_and(|strength| strength.contains(['†', '‡']));
    let lowercase = name.to_lowercase();
    let mut words = lowercase.split(|c: char| !c.is_alphabetic());
    let is_bow = weapon.is_two_handed()
        && words.any(|word| word.ends_with("bow"))
        && !lowercase.contains("pistol");
    // The host takes any missile that is not thrown for a bow, so a sling must say that it is not.
    if is_marked || weapon.is_two_handed() {
        weapon.two_handed = Some(is_marked || is_bow);
    }
    playable
        .approximations
        .iter()
        .for_each(|approximation| notes.add(format!("{name}: {approximation}")));
    // A remark with a number in it is a rule, such as a poison's; one without only names a grip.
    let remark = attack.calculated_or_typed("usage_notes");
    if let Some(remark) = remark.filter(|remark| remark.contains(|c: char| c.is_ascii_digit())) {
        notes.add(format!("{name}: `{remark}` is left out"));
    }
    Ok(weapon)
}

pub fn skill(name: &str, level: Option<String>, notes: &mut ImportNotes) -> Result<i32, String> {
    let level = number(level).filter(|level| *level > 0).ok_or("it has no skill level")?;
    Ok(notes.clamp(&format!("{name}: skill"), level, 0..=100))
}

pub fn reach(name: &str, attack: &WeaponUse, notes: &mut ImportNotes) -> WeaponReach {
    let written = attack.calculated_or_typed("reach").unwrap_or_default();
    let (nearest, farthest) = notation::reach(&written);
    let farthest = notes.clamp(&format!("{name}: reach"), farthest, 1..=10);
    WeaponReach { nearest: nearest.min(farthest), farthest }
}

pub fn range(name: &str, attack: &WeaponUse, notes: &mut ImportNotes) -> i32 {
    let yards = attack.calculated_or_typed("range").and_then(|range| notation::range(&range));
    if yards.is_none() {
        notes.add(format!("{name}: its range is not in yards, and is played as {UNSTATED_RANGE}"));
    }
    notes.clamp(&format!("{name}: range"), yards.unwrap_or(UNSTATED_RANGE), 1..=10_000)
}

fn read_parry(weapon: &mut Weapon, attack: &WeaponUse, bonus: i32, notes: &mut ImportNotes) {
    let name = &weapon.name;
    let written = attack.calculated("parry").unwrap_or_default();
    let parry = notation::leading_number(&written);
    let total = parry.map(|(parry, _)| parry.saturating_add(bonus));
    weapon.parry = total.map(|total| notes.clamp(&format!("{name}: Parry"), total, 0..=100));
    weapon.parries = parry.is_some();
    weapon.unbalanced = parry.is_some_and(|(_, marks)| marks.contains('U'));
    if parry.is_some_and(|(_, marks)| marks.contains('F')) {
        notes.add(format!("{name}: a fencing parry is played as a plain one"));
    }
}

fn read_missile_stats(weapon: &mut Weapon, attack: &WeaponUse, notes: &mut ImportNotes) {
    let name = &weapon.name;
    weapon.range = Some(range(name, attack, notes));
    let accuracy = number(attack.calculated_or_typed("accuracy")).unwrap_or(0);
    weapon.accuracy = notes.clamp(&format!("{name}: Accuracy"), accuracy, 0..=20);
    let reload = match notation::shots(&attack.calculated_or_typed("shots").unwrap_or_default()) {
        Ammunition::Endless => 0,
        Ammunition::Loaded { shots: 1, reload: Some(reload) } => reload,
        Ammunition::Loaded { shots, reload } => {
            weapon.shots = Some(notes.clamp(&format!("{name}: the shots"), shots, 1..=1000) as u16);
            reload.map_or(0, |turns| turns.max(1))
        }
        Ammunition::Thrown => {
            weapon.thrown = true;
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
        let name = rest[0].name.clone();
        let mut copy = 1;
        while earlier.iter().any(|other| other.name.eq_ignore_ascii_case(&rest[0].name)) {
            copy += 1;
            rest[0].name = format!("{name} {copy}");
        }
    }
}
