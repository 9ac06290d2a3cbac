//! Actions that are no plain attack: a breath, a burst, a rock that must be found again.

use super::{
    layout::Entry,
    pattern::{number_in, pattern},
    riders::RiderReader,
    terms::{save_in, sentences},
};
use crate::combat::d20::{AreaShape, Attack, Feature, PartOfTurn};
use crate::content::import_notes::ImportNotes;

/// A feature that takes an action and does nothing yet.
pub fn named(name: &str) -> Feature {
    Feature {
        name: name.to_owned(),
        takes: PartOfTurn::Action,
        spell_level: None,
        uses: None,
        short_rest_regains: 0,
        recharge: None,
        range: 0,
        area: None,
        size: 0,
        ability: None,
        to_hit: None,
        save: None,
        dc: 8,
        damage: None,
        half_on_success: false,
        rays: 1,
        condition: None,
        rounds: 1,
        marks: false,
        heals: None,
        extra_action: false,
        higher_slots_add: 0,
    }
}

/// A feature that can be used as often as the brackets after the name of `entry` say, if they do.
pub fn limited(entry: &Entry, notes: &mut ImportNotes) -> Option<Feature> {
    let mut feature = named(&entry.name);
    if let Some(face) = number_in(pattern!(r"Recharges? (?:on )?(\d)"), &entry.limit) {
        feature.recharge = Some(notes.clamp("Recharge", face, 2..=6) as u8);
    } else if let Some(uses) = number_in(pattern!(r"(\d+) / Day"), &entry.limit) {
        feature.uses = Some(notes.clamp("uses a day", uses, 0..=20) as u8);
    } else if pattern!(r"\bRest\b").is_match(&entry.limit) {
        feature.uses = Some(1);
        feature.short_rest_regains = pattern!("Short").is_match(&entry.limit).into();
    } else {
        return None;
    }
    Some(feature)
}

/// A missile with limited uses. Only a feature can run out, and its attack is always a ranged one.
pub fn from_attack(attack: Attack, limits: Feature, notes: &mut ImportNotes) -> Option<Feature> {
    let range = attack.range?;
    if attack.long_range.is_some() || !attack.riders.is_empty() {
        notes.add(format!("{}: only its damage is played, to {range} feet", attack.name));
    }
    Some(Feature { range, to_hit: attack.to_hit, damage: Some(attack.damage), ..limits })
}

/// The feature in `entry`, if it calls for a save against damage or a condition that is played.
pub fn from_save(entry: &Entry, notes: &mut ImportNotes) -> Option<Feature> {
    let sentences = sentences(&entry.text);
    let first_effect = sentences.iter().position(|sentence| save_in(sentence).is_some())?;
    let aim = sentences[..=first_effect].join(" ");
    let aim = pattern!("Failure :").split(&aim).next()?;
    let needs_more =
        pattern!(r"grappl|swallow|engulf|\bspace\b|frightened|charmed|has the Prone|\bcasts?\b");
    if needs_more.is_match(aim) {
        return None;
    }
    let within = number_in(pattern!(r"within (\d+) FEET"), aim);
    let (area, size, range) = match area(aim) {
        Some((AreaShape::Sphere, size)) if pattern!("point").is_match(aim) => {
            (Some(AreaShape::Sphere), size, within?)
        }
        Some((shape, size)) => (Some(shape), size, 0),
        None => (None, 0, within.filter(|&feet| feet > 0)?),
    };
    let mut own_notes = ImportNotes::default();
    let mut reader = RiderReader {
        owner: &entry.name,
        usual_type: None,
        attack_names: &[],
        notes: &mut own_notes,
    };
    let mut effects = reader.read(&sentences[first_effect..].join(" "));
    let effect = effects.remove(effects.iter().position(|effect| effect.save.is_some())?);
    own_notes.into_lines().into_iter().for_each(|note| notes.add(note));
    if !effects.is_empty() || effect.largest.is_some() {
        notes
            .add(format!("{}: only what its first save avoids is played, on any size", entry.name));
    }
    Some(Feature {
        range: notes.clamp("a range", range, 0..=5000),
        area,
        size: if area.is_some() { notes.clamp("an area's size", size, 5..=200) } else { 0 },
        save: effect.save,
        dc: effect.dc,
        damage: effect.damage,
        half_on_success: effect.half_on_success || pattern!("Success : Half").is_match(&entry.text),
        condition: effect.condition,
        rounds: effect.rounds,
        ..limited(entry, notes).unwrap_or_else(|| named(&entry.name))
    })
}

fn area(aim: &str) -> Option<(AreaShape, i32)> {
    let shapes = [
        (AreaShape::Cone, pattern!(r"(\d+) -? FEET -? cone")),
        (AreaShape::Line, pattern!(r"(\d+) -? FEET -? (?:line|long)")),
        (AreaShape::Sphere, pattern!(r"(\d+) -? FEET -? (?:radius|emanation|sphere)")),
        (AreaShape::Sphere, pattern!(r"each [a-z\s'-]*?within (\d+) FEET")),
    ];
    shapes.into_iter().find_map(|(shape, size)| Some((shape, number_in(size, aim)?)))
}
