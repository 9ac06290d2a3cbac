//! A sheet's traits: those that the host plays, and a note of the others that bear on a fight.

use super::{
    ImportNotes,
    sheet::{CharacterSheet, SheetEntry, SheetList},
};
use crate::combat::Fitness;

/// Traits that become keys of the fighter.
const PLAYED: &str = "extra attack; extra attacks; fit; hard to kill; hard to subdue; \
    high pain threshold; unfit; very fit; very unfit";

/// Traits whose effect on a bout is already in the numbers that GCS calculated.
const CALCULATED: &str = "arm st; combat reflexes; damage resistance; decreased*; enhanced block; \
    enhanced dodge; enhanced parry; extra fatigue points; extra hit points; increased*; lifting st; \
    magery; natural attacks; power investiture; size modifier; striking st";

/// Mundane traits of the mind that bear on a fight. The rest, such as Greed, do not.
const MENTAL_IN_A_FIGHT: &str = "berserk; bloodlust; combat paralysis; confused; cowardice; \
    danger sense; daredevil; enhanced time sense; epilepsy; extraordinary luck; flashbacks; \
    gunslinger; heroic archer; indecisive; luck; on the edge; pacifism; post-combat shakes; \
    ridiculous luck; serendipity; slave mentality; trained by a master; unluckiness; weapon master";

/// Traits of the body, and supernatural ones, that do not bear on a fight in a lit arena. Any other,
/// a home-made one included, is taken to.
const IRRELEVANT_TO_A_FIGHT: &str = "acute*; alcohol tolerance; appearance; attractive; beautiful; \
    bestial; cannot speak; colorblindness; dark vision; deep sleeper; detect*; digital mind; \
    discriminatory*; disturbing voice; doesn't eat or drink; doesn't sleep; extended lifespan; \
    handsome; hard of hearing; hidebound; hyperspectral vision; infravision; less sleep; \
    light sleeper; longevity; mute; night vision; no sense of humor; no sense of smell*; \
    odious personal habit*; payload; pressure support; protected sense; rapid healing; \
    reprogrammable; resistant to disease; restricted diet; scanning sense; sealed; short lifespan; \
    taboo trait; telecommunication; temperature tolerance; ugly; unaging; unattractive; \
    unnatural features; vacuum support; very rapid healing; voice; vow";

/// Whether the entry has one of `names`, which have `; ` between them. A level or a qualifier after
/// the name is ignored, as in "Extra Attack 2 (Claws)". A name that ends in `*` is a prefix.
pub fn is_one_of(entry: &SheetEntry, names: &str) -> bool {
    let title = entry.title().to_lowercase().replace('’', "'");
    names.split("; ").any(|name| match name.strip_suffix('*') {
        Some(prefix) => title.starts_with(prefix),
        None => title
            .strip_prefix(name)
            .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic)),
    })
}

/// Whether the character has a trait with any of `names`.
pub fn has(sheet: &CharacterSheet, names: &str) -> bool {
    sheet.items(SheetList::Traits).any(|entry| is_one_of(entry, names))
}

/// The total levels of the traits with any of `names`.
pub fn levels(sheet: &CharacterSheet, names: &str) -> i32 {
    let traits = sheet.items(SheetList::Traits).filter(|entry| is_one_of(entry, names));
    traits.map(SheetEntry::levels).sum::<f64>() as i32
}

pub fn fitness(sheet: &CharacterSheet) -> Fitness {
    // A race may be Fit and one of its members Very Fit besides, so the extremes come first.
    let by_name = [
        ("very fit; fit, very", Fitness::VeryFit),
        ("very unfit; unfit, very", Fitness::VeryUnfit),
        ("fit", Fitness::Fit),
        ("unfit", Fitness::Unfit),
    ];
    by_name.into_iter().find(|(names, _)| has(sheet, names)).unwrap_or_default().1
}

/// Notes each trait, and each modifier of a trait, that would bear on a fight and is not played.
pub fn note_unplayed(sheet: &CharacterSheet, notes: &mut ImportNotes) {
    let mut unplayed = Vec::new();
    for entry in sheet.items(SheetList::Traits) {
        let title = entry.title();
        let modifiers = entry.modifier_names().join(", ");
        if is_one_of(entry, PLAYED) || !entry.weapons.is_empty() {
            if !modifiers.is_empty() {
                notes.add(format!(
                    "{title}: its modifiers count only through its numbers: {modifiers}"
                ));
            }
        } else if bears_on_a_fight(entry) {
            let is_plain = modifiers.is_empty();
            unplayed.push(if is_plain { title.into() } else { format!("{title} ({modifiers})") });
        }
    }
    unplayed.sort();
    unplayed.dedup();
    if !unplayed.is_empty() {
        notes.add(format!("traits that bear on a fight are left out: {}", unplayed.join("; ")));
    }
}

fn bears_on_a_fight(entry: &SheetEntry) -> bool {
    let has_tag = |tags: &[&str]| tags.iter().any(|tag| entry.has_tag(tag));
    let is_mundane_mental = has_tag(&["Mental"]) && !has_tag(&["Exotic", "Supernatural"]);
    let is_exempt = is_mundane_mental
        || has_tag(&["Attribute", "Language", "Quirk", "Social", "Talent"])
        || is_one_of(entry, CALCULATED)
        || entry.only_changes_calculated_numbers()
        || is_one_of(entry, IRRELEVANT_TO_A_FIGHT);
    !entry.title().is_empty() && (is_one_of(entry, MENTAL_IN_A_FIGHT) || !is_exempt)
}
