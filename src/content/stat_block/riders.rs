//! The sentences that say what else a hit does: a save, more damage, a condition, a charge.

use super::{
    damage::DamageReader,
    pattern::{number_in, pattern, text_in},
    terms::{largest_size_in, mentions, quoted, save_in, sentences},
};
use crate::combat::{
    Condition,
    d20::{DamageType, Rider},
};
use crate::content::import_notes::ImportNotes;

const MOST_RIDERS: usize = 4;
const MOST_ROUNDS: i32 = 100;
/// How long a condition lasts, on average, if an even save ends it at the end of each turn.
const ROUNDS_WITH_REPEATED_SAVES: u8 = 2;

const NO_EFFECT: Rider = Rider {
    save: None,
    dc: 10,
    damage: None,
    half_on_success: false,
    condition: None,
    rounds: 1,
    largest: None,
    after_moving: 0,
    bonus_attack: None,
};

/// Reads the effects of one trait or action.
pub struct RiderReader<'a> {
    /// The name of the trait or action.
    pub owner: &'a str,
    /// The type of damage that is given none.
    pub usual_type: Option<DamageType>,
    /// The attacks that may follow as a bonus action.
    pub attack_names: &'a [String],
    pub notes: &'a mut ImportNotes,
}

impl RiderReader<'_> {
    /// The riders in `text`. Each sentence of rules that gives none is named in a note.
    pub fn read(&mut self, text: &str) -> Vec<Rider> {
        let mut riders: Vec<Rider> = Vec::new();
        let mut left_out = Vec::new();
        for sentence in sentences(text) {
            let count = riders.len();
            if count < MOST_RIDERS && has_no_unplayed_condition(sentence) {
                riders.extend(self.riders_in(sentence));
            }
            let amends = riders.last_mut().is_some_and(|last| self.amend(last, sentence));
            if riders.len() > count {
                self.note_unplayed_effects(sentence);
            } else if !amends && is_rules(sentence) {
                left_out.push(sentence);
            }
        }
        if !left_out.is_empty() {
            self.notes.add(format!("{}: {} is left out", self.owner, quoted(&left_out.join(" "))));
        }
        if riders.iter().any(|rider| i32::from(rider.rounds) == MOST_ROUNDS) {
            self.notes.add(format!("{}: its condition lasts {MOST_ROUNDS} rounds", self.owner));
        }
        // All that follows from a charge needs the charge, though only its first sentence says so.
        let mut feet = 0;
        for rider in &mut riders {
            feet = feet.max(rider.after_moving);
            rider.after_moving = feet;
        }
        riders
    }

    fn riders_in(&mut self, sentence: &str) -> Vec<Rider> {
        let save = save_in(sentence);
        let feet = feet_of_charge(sentence).unwrap_or(0);
        let certain = Rider {
            largest: largest_size_in(sentence),
            after_moving: self.notes.clamp("a charge's distance", feet, 0..=200),
            ..NO_EFFECT
        };
        // A save avoids the whole of a rider, so what comes before the save is another.
        let (before, after) = sentence.split_at(save.map_or(sentence.len(), |save| save.position));
        let avoidable = save.map(|save| Rider {
            save: Some(save.ability),
            dc: self.notes.clamp("DC", save.dc, 0..=40),
            half_on_success: pattern!(r"half (?:as much|damage|the damage)").is_match(after),
            ..certain.clone()
        });
        let certain = self.with_effects(certain, before);
        let avoidable = avoidable.and_then(|rider| self.with_effects(rider, after));
        certain.into_iter().chain(avoidable).collect()
    }

    /// `rider` with the damage and the condition in `clause`, if it has either.
    fn with_effects(&mut self, mut rider: Rider, clause: &str) -> Option<Rider> {
        // What follows these words is not what a plain failure does at once.
        let later = pattern!(r"Success :|Second Failure|Failure by|Failure or Success|, and while");
        let clause = later.find(clause).map_or(clause, |later| &clause[..later.start()]);
        let is_ongoing = pattern!(r"damage (?:at the (?:start|end)|every|each|for every)");
        let amount = pattern!(r"(?:takes?|taking|Failure :) (?:an (?:extra|additional) )?(\d.*)");
        if let Some(mut rest) = text_in(amount, clause).filter(|_| !is_ongoing.is_match(clause)) {
            let Self { owner, usual_type, .. } = *self;
            rider.damage = DamageReader { owner, usual_type, notes: self.notes }.take(&mut rest);
        }
        let mut conditions = conditions_in(clause);
        rider.condition = conditions.next();
        if conditions.next().is_some() {
            self.notes.add(format!("{}: only one of its conditions is played", self.owner));
        }
        if rider.condition.is_some_and(|condition| condition != Condition::Prone) {
            rider.rounds = rounds(clause);
        }
        (rider.damage.is_some() || rider.condition.is_some()).then_some(rider)
    }

    /// Changes `rider` if `sentence` says more about it.
    fn amend(&mut self, rider: &mut Rider, sentence: &str) -> bool {
        let follows = text_in(pattern!(r"can make (?:one|an?|another) (.*)"), sentence);
        let attack =
            follows.and_then(|text| self.attack_names.iter().find(|name| mentions(text, name)));
        if attack.is_some() && rider.condition == Some(Condition::Prone) {
            rider.bonus_attack = attack.cloned();
            return true;
        }
        let repeats = pattern!(r"repeats? the sav[a-z\s]* at the end of each").is_match(sentence);
        if repeats && rider.rounds > ROUNDS_WITH_REPEATED_SAVES {
            rider.rounds = ROUNDS_WITH_REPEATED_SAVES;
            let note = format!(
                "the save is not repeated, and its condition lasts {} rounds",
                rider.rounds
            );
            self.notes.add(format!("{}: {note}", self.owner));
            return true;
        }
        false
    }

    fn note_unplayed_effects(&mut self, sentence: &str) {
        let unplayed = pattern!(
            r"blinded|charmed|deafened|frightened|grappled|incapacitated|paraly[sz]ed|petrified|restrained|unconscious|exhaustion|pushed|pulled|cursed|disease|disadvantage|hit point maximum|regains?|speed|reactions?|other than (?:an? )?\w+(?: or (?:an? )?\w+)?|isn't an? \w+|Failure by \d+|Second Failure|damage at the \w+ of"
        );
        let mut found: Vec<_> =
            unplayed.find_iter(sentence).map(|it| quoted(it.as_str())).collect();
        found.dedup();
        if !found.is_empty() {
            self.notes.add(format!("{} is played without {}", self.owner, found.join(", ")));
        }
    }
}

/// How far he must have come, if `text` is of a charge.
pub fn feet_of_charge(text: &str) -> Option<i32> {
    number_in(
        pattern!(
            r"move[sd] (?:at least )?(\d+)\+? FEET (?:or more )?(?:straight|toward|in a straight)"
        ),
        text,
    )
}

/// Whether `sentence` holds always, or for a size of target, or after a charge.
fn has_no_unplayed_condition(sentence: &str) -> bool {
    let is_conditional = pattern!(
        r"^(?:If|While|Until|When|Whenever|At the|As an|Every|After|On a critical)\b|^(?:The|A) (?:poisoned|grappled|swallowed|cursed)|(?:damage|prone|condition) if\b"
    );
    let is_played = pattern!(
        r"^If the target is (?:an? )?(?:creature|\w+ or smaller)(?: creature)?(?:,| other than| that isn't)"
    );
    !is_conditional.is_match(sentence)
        || is_played.is_match(sentence)
        || feet_of_charge(sentence).is_some()
}

/// How long the condition in `clause` lasts, up to the most that a file allows.
fn rounds(clause: &str) -> u8 {
    let minutes = number_in(pattern!(r"for (\d+) minute"), clause);
    number_in(pattern!(r"for (\d+) round"), clause)
        .or(minutes.map(|minutes| minutes.saturating_mul(10)))
        .or(pattern!("next turn").is_match(clause).then_some(1))
        .filter(|rounds| (1..=MOST_ROUNDS).contains(rounds))
        .unwrap_or(MOST_ROUNDS) as u8
}

fn conditions_in(clause: &str) -> impl Iterator<Item = Condition> {
    let conditions = [
        (Condition::Stunned, pattern!(r"(?:be|is|becomes?|and) stunned|has the Stunned")),
        (Condition::Poisoned, pattern!(r"(?:be|is|becomes?|and) poisoned|has the Poisoned")),
        (Condition::Prone, pattern!(r"(?:knocked|falls?) prone|ha(?:s|ve) the Prone")),
    ];
    let given = conditions.into_iter().filter(|(_, pattern)| pattern.is_match(clause));
    given.map(|(condition, _)| condition)
}

/// The story that follows a monster's last attack has none of these words.
fn is_rules(sentence: &str) -> bool {
    pattern!(r"\d|target|creature|damage|attack|\bsav(?:e|ing)|condition|hit point|\bturn|action")
        .is_match(sentence)
}
