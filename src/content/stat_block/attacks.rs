//! Actions that roll to hit, and the traits that make a charge of one.

use super::{
    damage::DamageReader,
    layout::Entry,
    pattern::{number, number_in, pattern, take, text_in},
    riders::{RiderReader, feet_of_charge},
    terms::{mentions, quoted},
};
use crate::combat::d20::{Attack, Damage, FEET_A_HEX};
use crate::content::import_notes::ImportNotes;

/// The attack in `entry`, if it has a bonus to hit and deals damage. `attack_names` are all of his.
pub fn read(entry: &Entry, attack_names: &[String], notes: &mut ImportNotes) -> Option<Attack> {
    let name = entry.name.as_str();
    let (roll, mut rest) = roll_and_hit(&entry.text)?;
    let to_hit = number_in(pattern!(r"^[^(]*?([-+] \d+)|(\d+) to hit"), roll)?;
    let mut reader = DamageReader { owner: name, usual_type: None, notes };
    let damage = reader.take(&mut rest)?;
    let (damage, damage_at_range) = take_alternatives(damage, &mut rest, &mut reader);
    let usual_type = Some(damage.main_type());
    let riders = RiderReader { owner: name, usual_type, attack_names, notes }.read(rest);
    if let Some(limit) =
        text_in(pattern!(r"(\(.*\)|one [^.]*(?:grappled|prone|willing|space)[^.]*)"), roll)
    {
        notes.add(format!("{name}: {} is left out", quoted(limit)));
    }
    let (reach, range, long_range) = distances(name, roll, notes)?;
    Some(Attack {
        name: name.to_owned(),
        to_hit: Some(notes.clamp(&format!("{name}: the bonus to hit"), to_hit, -20..=40)),
        ability: None,
        damage,
        reach,
        range,
        long_range,
        damage_at_range,
        riders,
    })
}

/// What is said of the roll, and what a hit does. Some copies have lost the `Hit:` between them.
fn roll_and_hit(text: &str) -> Option<(&str, &str)> {
    let marked = pattern!(r"^(.*?)(?:Hit :|[.,] Hit\b :?) (.*)");
    let unmarked = pattern!(r"^(.*?(?:FEET|[a-z][.,])) (\d+ (?:\(|d\d|\w+ damage).*)");
    let found = marked.captures(text).or_else(|| unmarked.captures(text))?;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
}

/// Takes each "or" that follows `damage`. Gives the whole damage, and that at range if it differs.
fn take_alternatives(
    mut damage: Damage,
    rest: &mut &str,
    reader: &mut DamageReader,
) -> (Damage, Option<Damage>) {
    let mut at_range = None;
    loop {
        let mut after = *rest;
        take(pattern!(r"^(?:in melee)?,? (?:or)?"), &mut after);
        let Some(other) = reader.take(&mut after) else { break };
        let when = take(pattern!(r"^[^.,]*"), &mut after).map(|found| found[0].to_owned());
        let when = when.unwrap_or_default();
        if pattern!(r"^(?:at range|(?:if|when) thrown)").is_match(&when) {
            at_range = Some(other);
        } else {
            let other = quoted(&format!("{other} {when}"));
            reader.notes.add(format!("{}: {other} is left out", reader.owner));
        }
        let mut for_range = after;
        at_range = at_range.map(|damage| reader.take_additions(damage, &mut for_range));
        damage = reader.take_additions(damage, &mut after);
        *rest = after;
    }
    (damage, at_range)
}

/// Its `reach`, `range` and `long_range`. There are none for a missile whose range cannot be read.
fn distances(
    name: &str,
    roll: &str,
    notes: &mut ImportNotes,
) -> Option<(Option<i32>, Option<i32>, Option<i32>)> {
    let ranges = pattern!(r"ranged?:? (\d+)(?: FEET)?(?: / (\d+))?").captures(roll);
    let range_at = |group| number(ranges.as_ref()?.get(group)?.as_str());
    let range = range_at(1).map(|feet| notes.clamp(&format!("{name}: the range"), feet, 5..=5000));
    let long_range = range
        .zip(range_at(2))
        .map(|(range, feet)| notes.clamp(&format!("{name}: the long range"), feet, range..=5000));
    let mut reach = number_in(pattern!(r"reach:? (\d+)"), roll);
    if reach.is_none() && range.is_none() && pattern!("^Ranged").is_match(roll.trim()) {
        return None;
    }
    if reach.is_none() && (range.is_none() || pattern!("Melee or").is_match(roll)) {
        notes.add(format!("{name}: no reach is given, so it is {FEET_A_HEX} feet"));
        reach = Some(FEET_A_HEX);
    }
    let reach = reach.map(|feet| notes.clamp(&format!("{name}: the reach"), feet, 5..=50));
    Some((reach.filter(|&feet| feet != FEET_A_HEX || range.is_some()), range, long_range))
}

/// If `entry` is a trait such as Charge or Pounce, gives its riders to the attack that it names.
pub fn add_charge(entry: &Entry, attacks: &mut [Attack], notes: &mut ImportNotes) -> bool {
    let weapon = text_in(pattern!(r"hits (?:it|that \w+) with ([^,.]*)"), &entry.text);
    let Some((weapon, feet)) = weapon.zip(feet_of_charge(&entry.text)) else { return false };
    let attack_names: Vec<_> = attacks.iter().map(|attack| attack.name.clone()).collect();
    let is_any_melee = pattern!(r"^an? (?:melee )?(?:weapon )?attack").is_match(weapon);
    let mut is_played = false;
    for attack in attacks {
        if mentions(weapon, &attack.name) || (is_any_melee && attack.melee_reach() > 0) {
            let usual_type = Some(attack.damage.main_type());
            let mut reader =
                RiderReader { owner: &entry.name, usual_type, attack_names: &attack_names, notes };
            for mut rider in reader.read(&entry.text) {
                rider.after_moving = feet.min(200);
                attack.riders.push(rider);
                is_played = true;
            }
        }
    }
    is_played
}
