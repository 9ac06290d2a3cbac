//! The traits and reactions that are played. One is known by its name, or else by its key words.

use super::{
    layout::{Entry, Section},
    pattern::{number_in, pattern, text_in},
    terms::{damage_types_in, sentences},
};
use crate::combat::d20::{BasicAction, Circumstance, DamageDice, Reaction, RollKind, Trait};
use crate::content::import_notes::ImportNotes;

/// The trait in `entry`, if it is one that is played.
pub fn read(entry: &Entry, notes: &mut ImportNotes) -> Option<Trait> {
    let readers = [advantage, extra_damage, bonus_actions, regeneration, staying_up];
    let effects = readers.into_iter().find_map(|read| read(entry, notes))?;
    Some(Trait { name: entry.name.clone().into(), ..effects })
}

fn advantage(entry: &Entry, _: &mut ImportNotes) -> Option<Trait> {
    let Entry { name, text, .. } = entry;
    let mut own = Trait { advantage: vec![RollKind::Attack], ..Trait::default() };
    let with_ally = pattern!(r"\badvantage on [\w\s]*attack.* all(?:y|ies) .*within 5 FEET");
    if pattern!("^Pack Tactics$").is_match(name) || with_ally.is_match(text) {
        own.when = Some(Circumstance::AllyNearTarget);
    } else if pattern!("^Reckless(?: Attack)?$").is_match(name) {
        own.when = Some(Circumstance::Active);
        own.exposed = true;
    } else if pattern!(r"While Bloodied.*\badvantage on [\w\s]*attack|\badvantage on [\w\s]*attack[\w\s]* while (?:it is )?Bloodied").is_match(text) {
        own.when = Some(Circumstance::Bloodied);
        own.advantage.extend(pattern!(r"saving throws|\bsaves").is_match(text).then_some(RollKind::Checks));
    } else {
        return None;
    }
    own.melee_only = pattern!("melee").is_match(text);
    Some(own)
}

fn extra_damage(entry: &Entry, _: &mut ImportNotes) -> Option<Trait> {
    let Entry { name, limit, text, .. } = entry;
    let when = if pattern!("^Sneak Attack$").is_match(name) {
        Circumstance::AdvantageOrAlly
    } else if pattern!("^Martial Advantage$").is_match(name)
        || pattern!("extra.*damage.*within 5 FEET of an ally").is_match(text)
    {
        Circumstance::AllyNearTarget
    } else {
        return None;
    };
    let dice: DamageDice = text_in(pattern!(r"(\d+ d \d+(?: [-+] \d+)?)"), text)?.parse().ok()?;
    let once = pattern!(r"once (?:per|a|each) turn|1 / Turn");
    Some(Trait {
        when: Some(when),
        extra_damage: Some(dice),
        once_a_turn: once.is_match(text) || once.is_match(limit),
        melee_only: pattern!("melee").is_match(text),
        ..Trait::default()
    })
}

fn bonus_actions(entry: &Entry, notes: &mut ImportNotes) -> Option<Trait> {
    let Entry { name, text, .. } = entry;
    if pattern!("^Aggressive$").is_match(name) {
        notes.add(format!("{name} is played as a Dash in any direction, for a bonus action"));
        return Some(Trait { bonus_actions: vec![BasicAction::Dash], ..Trait::default() });
    }
    let is_bonus =
        entry.section == Section::BonusActions || pattern!("bonus action").is_match(text);
    let is_conditional = pattern!(r"\b(?:while|if|when)\b").is_match(text);
    let actions = [
        (BasicAction::Dash, pattern!(r"\bDash")),
        (BasicAction::Disengage, pattern!("Disengage")),
        (BasicAction::Dodge, pattern!(r"\bDodge")),
    ];
    let named = actions.into_iter().filter(|(_, word)| word.is_match(text));
    let bonus_actions: Vec<_> = named.map(|(action, _)| action).collect();
    if !is_bonus || is_conditional || bonus_actions.is_empty() {
        return None;
    }
    if pattern!(r"\bHide\b").is_match(text) {
        notes.add(format!("{name} is played without hiding"));
    }
    Some(Trait { bonus_actions, ..Trait::default() })
}

fn regeneration(entry: &Entry, notes: &mut ImportNotes) -> Option<Trait> {
    let Entry { name, text, .. } = entry;
    let hp = number_in(pattern!(r"regains (\d+) hit points at the start"), text)?;
    if pattern!(r"dies only|destroyed only").is_match(text) {
        notes.add(format!("{name} does not bring it back from 0 HP"));
    }
    if pattern!(r"sunlight|water|silver|moon").is_match(text) {
        notes.add(format!("{name} is stopped only by types of damage"));
    }
    let stops = sentences(text).into_iter().filter(|sentence| pattern!("takes").is_match(sentence));
    Some(Trait {
        regenerates: notes.clamp(name, hp, 0..=1000),
        stopped_by: damage_types_in(&stops.collect::<String>()),
        ..Trait::default()
    })
}

fn staying_up(entry: &Entry, notes: &mut ImportNotes) -> Option<Trait> {
    let Entry { name, text, .. } = entry;
    let dc = number_in(pattern!(r"DC (?:of |equal to )?(\d+) (?:\+|plus) (?:the )?damage"), text)?;
    pattern!("0 hit points|0 HP").is_match(text).then(|| Trait {
        stays_up_dc: Some(notes.clamp(&format!("{name}: DC"), dc, 0..=40)),
        stopped_by: damage_types_in(text),
        ..Trait::default()
    })
}

/// The reaction in `entry`, if it raises his own AC against a hit or halves its damage.
pub fn reaction(entry: &Entry, notes: &mut ImportNotes) -> Option<Reaction> {
    let Entry { name, text, .. } = entry;
    let ac_bonus =
        number_in(pattern!(r"adds \+?(\d+) to (?:its|his|her|their) (?:AC|Armou?r)"), text);
    let halves_damage = pattern!(r"halves (?:the|that) (?:attack's )?damage").is_match(text);
    if (ac_bonus.is_none() && !halves_damage) || pattern!("ranged").is_match(text) {
        return None;
    }
    if pattern!(r"\bmakes? (?:one|an?)\b").is_match(text) {
        notes.add(format!("{name} is played without its own attack"));
    }
    Some(Reaction {
        name: name.clone().into(),
        ac_bonus: notes.clamp(name, ac_bonus.unwrap_or(0), 0..=20),
        halves_damage,
        melee_only: pattern!("melee").is_match(text),
        ..Reaction::default()
    })
}
