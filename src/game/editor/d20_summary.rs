//! A d20 fighter's numbers as they will be played, in a stat block's terms.

use crate::combat::Sheet;
use crate::combat::d20::{Attack, FEET_A_HEX, Feature};

/// "+5 to hit, reach 5 ft., 1d12+3 slashing", of an attack whose bonuses have been added in.
pub fn describe_attack(attack: &Attack) -> String {
    let reach = attack.melee_reach() * FEET_A_HEX;
    let reach = (reach > 0).then(|| format!("reach {reach} ft."));
    let range = attack.range.map(|range| match attack.long_range {
        Some(long) => format!("range {range}/{long} ft."),
        None => format!("range {range} ft."),
    });
    let distances: Vec<_> = reach.into_iter().chain(range).collect();
    let more = if attack.riders.is_empty() { "" } else { ", and more on a hit" };
    let to_hit = attack.to_hit.unwrap_or_default();
    format!("{to_hit:+} to hit, {}, {}{more}", distances.join(" or "), attack.damage)
}

/// "Fire Breath: DC 14 Dex save, 7d6 fire", of a feature that harms those who fail a save.
fn describe_save(feature: &Feature) -> Option<String> {
    let (save, damage) = (feature.save?.title(), feature.damage.as_ref()?);
    Some(format!("{}: DC {} {save} save, {damage}", feature.name, feature.dc))
}

/// Lines for his defences, one for each attack, and one that names all else that he can do.
pub fn describe_creature(sheet: &Sheet) -> Vec<String> {
    let Some(creature) = &sheet.creature else { return Vec::new() };
    let speed = sheet.movement * FEET_A_HEX;
    let mut lines = vec![format!("AC {}, {} HP, speed {speed} ft.", creature.ac, sheet.hp)];
    for (title, types) in [
        ("Resists", &creature.resistances),
        ("Immune to", &creature.immunities),
        ("Vulnerable to", &creature.vulnerabilities),
    ] {
        let types: Vec<_> = types.iter().map(ToString::to_string).collect();
        lines.extend((!types.is_empty()).then(|| format!("{title} {}", types.join(", "))));
    }
    for attack in &creature.attacks {
        lines.push(format!("{}: {}", attack.name, describe_attack(attack)));
    }
    let in_words = |set: &Vec<u8>| {
        let names: Vec<_> = set.iter().map(|&index| &*creature.attack(index).name).collect();
        names.join(" + ")
    };
    let sets: Vec<_> = creature.multiattacks.iter().map(in_words).collect();
    lines.extend((!sets.is_empty()).then(|| format!("Multiattack: {}", sets.join(", or "))));
    let mut others: Vec<&str> = Vec::new();
    for feature in &creature.features {
        match describe_save(feature) {
            Some(line) => lines.push(line),
            None => others.push(&feature.name),
        }
    }
    let traits = creature.traits.iter().map(|own| &*own.name);
    for name in traits.chain(creature.reactions.iter().map(|own| &*own.name)) {
        if !others.contains(&name) {
            others.push(name);
        }
    }
    lines.extend((!others.is_empty()).then(|| format!("Also played: {}", others.join(", "))));
    lines
}
