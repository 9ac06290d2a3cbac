//! Sends each trait and action to what can read it, and lists those that nothing can.

use super::{
    attacks, features,
    layout::{Entry, Section, has_attack_roll},
    multiattack,
    pattern::pattern,
    terms::quoted,
    traits,
};
use crate::combat::d20::{Circumstance, Feature, PartOfTurn};
use crate::content::{import_notes::ImportNotes, spec::D20Numbers};

const SECTION_TITLES: [(Section, &str); 5] = [
    (Section::Traits, "traits"),
    (Section::Actions, "actions"),
    (Section::BonusActions, "bonus actions"),
    (Section::Reactions, "reactions"),
    (Section::Legendary, "legendary and lair actions"),
];

/// Adds to `numbers` whatever of `entries` is played.
pub fn read(entries: &[Entry], numbers: &mut D20Numbers, notes: &mut ImportNotes) {
    let entries = with_shared_limits(entries, notes);
    // The rest refer to the attacks, wherever those stand.
    let (attacks, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| is_attack(entry));
    let attack_names = names_of_plain_attacks(&attacks);
    let mut left_out = Vec::new();
    for entry in attacks {
        if !add_attack(entry, &attack_names, numbers, notes) {
            left_out.push(entry);
        }
    }
    for entry in others {
        if !add_other(entry, numbers, notes) {
            left_out.push(entry);
        }
    }
    for (section, title) in SECTION_TITLES {
        let entries = left_out.iter().filter(|entry| entry.section == section);
        let names: Vec<_> = entries.map(|entry| entry.name.as_str()).collect();
        if !names.is_empty() {
            notes.add(format!("{title} that are left out: {}", names.join(", ")));
        }
    }
}

/// An action that offers a choice of breaths gives its limit to the first that deals damage.
fn with_shared_limits(entries: &[Entry], notes: &mut ImportNotes) -> Vec<Entry> {
    let mut kept = Vec::new();
    let mut entries = entries.iter().cloned().peekable();
    while let Some(entry) = entries.next() {
        let is_breath = |next: &Entry| next.limit.is_empty() && next.name.ends_with("Breath");
        if !pattern!("one of the following").is_match(&entry.text)
            || !entries.peek().is_some_and(is_breath)
        {
            kept.push(entry);
            continue;
        }
        let mut limit = Some(entry.limit);
        while let Some(breath) = entries.next_if(is_breath) {
            match limit.take_if(|_| pattern!(r"\) \w+ damage").is_match(&breath.text)) {
                Some(limit) => kept.push(Entry { limit, ..breath }),
                None => notes.add(format!("{}: {} is left out", entry.name, breath.name)),
            }
        }
    }
    kept
}

/// A copy that has lost its headings has its actions among its traits.
fn may_be_action(entry: &Entry) -> bool {
    matches!(entry.section, Section::Actions | Section::Traits)
}

fn is_attack(entry: &Entry) -> bool {
    let opens_with_roll =
        pattern!(r"^ (?:Melee|Ranged|(?:Weapon )?Attack|[-+] \d)").is_match(&entry.text);
    may_be_action(entry) && opens_with_roll && has_attack_roll(&entry.text)
}

fn names_of_plain_attacks(entries: &[&Entry]) -> Vec<String> {
    let mut unused = ImportNotes::default();
    let plain = entries.iter().filter_map(|entry| {
        let is_limited = features::limited(entry, &mut unused).is_some();
        Some(attacks::read(entry, &[], &mut unused).filter(|_| !is_limited)?.name)
    });
    plain.collect()
}

fn add_attack(
    entry: &Entry,
    names: &[String],
    numbers: &mut D20Numbers,
    notes: &mut ImportNotes,
) -> bool {
    let Some(mut attack) = attacks::read(entry, names, notes) else { return false };
    if let Some(limits) = features::limited(entry, notes) {
        return add(&mut numbers.features, features::from_attack(attack, limits, notes));
    }
    note_ignored_limit(entry, notes);
    let is_taken = |name: &str| {
        numbers.attacks.iter().flatten().any(|known| known.name.eq_ignore_ascii_case(name))
    };
    if is_taken(&attack.name) {
        attack.name = format!("{} ({})", attack.name, entry.limit.replace('+', "plus"));
    }
    let is_distinct =
        attack.name == entry.name || !(entry.limit.is_empty() || is_taken(&attack.name));
    add(&mut numbers.attacks, is_distinct.then_some(attack))
}

/// Whether `entry` is played, or has had a note of its own.
fn add_other(entry: &Entry, numbers: &mut D20Numbers, notes: &mut ImportNotes) -> bool {
    match entry.section {
        Section::Legendary | Section::Lore => false,
        Section::Reactions => {
            let is_played = add(&mut numbers.reactions, traits::reaction(entry, notes));
            if is_played {
                note_ignored_limit(entry, notes);
            }
            is_played
        }
        _ if pattern!("^Multi-? attack").is_match(&entry.name) => {
            add_multiattack(entry, numbers, notes)
        }
        Section::Actions => add(&mut numbers.features, features::from_save(entry, notes)),
        Section::BonusActions => {
            add_trait(entry, numbers, notes) || {
                let feature = features::from_save(entry, notes);
                add(
                    &mut numbers.features,
                    feature.map(|it| Feature { takes: PartOfTurn::BonusAction, ..it }),
                )
            }
        }
        Section::Traits => {
            let is_in_the_numbers =
                pattern!(r"included in (?:the|its) attack").is_match(&entry.text);
            if is_in_the_numbers {
                notes.add(format!("{} counts only as the damage of its attacks", entry.name));
            }
            is_in_the_numbers || add_trait(entry, numbers, notes)
        }
    }
}

fn add_multiattack(entry: &Entry, numbers: &mut D20Numbers, notes: &mut ImportNotes) -> bool {
    if numbers.multiattack.is_some() {
        return false;
    }
    note_ignored_limit(entry, notes);
    let attacks = numbers.attacks.as_deref().unwrap_or_default();
    let mut routines = multiattack::read(&entry.text, attacks, notes).into_iter();
    numbers.multiattack = routines.next();
    for names in routines {
        add(&mut numbers.other_multiattacks, Some(names.join(" + ")));
    }
    true
}

fn add_trait(entry: &Entry, numbers: &mut D20Numbers, notes: &mut ImportNotes) -> bool {
    let own = traits::read(entry, notes);
    if own.as_ref().is_some_and(|own| own.when == Some(Circumstance::Active)) {
        let start = Feature { takes: PartOfTurn::Nothing, ..features::named(&entry.name) };
        add(&mut numbers.features, Some(start));
    }
    let is_played = add(&mut numbers.traits, own)
        || attacks::add_charge(entry, numbers.attacks.as_deref_mut().unwrap_or_default(), notes);
    if is_played {
        note_ignored_limit(entry, notes);
    }
    is_played
}

fn note_ignored_limit(entry: &Entry, notes: &mut ImportNotes) {
    if !entry.limit.is_empty() && !pattern!("^1 / Turn$").is_match(&entry.limit) {
        notes.add(format!("{}: {} is left out", entry.name, quoted(&entry.limit)));
    }
}

/// Whether there was an `item` to add.
fn add<T>(list: &mut Option<Vec<T>>, item: Option<T>) -> bool {
    item.map(|item| list.get_or_insert_default().push(item)).is_some()
}
