//! Putting a success roll into words.

use super::{NarrationLine, Narrator, RolledDice, key_as_words, signed};
use crate::combat::{BonusOffer, DefenceKind, Event, Purpose, Roll, RolledWith, shortfall};

impl Narrator<'_> {
    /// The heading of a defence or a trial. Other rolls come under their turn's heading.
    pub(super) fn roll_heading(self, roll: &Roll, entry: usize) -> Option<String> {
        let verb = match roll.using? {
            RolledWith::Defence(DefenceKind::Dodge) => "dodges",
            RolledWith::Defence(DefenceKind::Parry) => "parries",
            RolledWith::Defence(DefenceKind::Block) => "blocks",
            RolledWith::Trial(trial) => {
                return Some(format!("tries: {}", self.trial_name(trial, entry)?));
            }
            RolledWith::Weapon(_) | RolledWith::Spell(_) | RolledWith::Ability(_) => return None,
        };
        Some(if roll.result.success {
            verb.to_owned()
        } else {
            format!("tries to {}", defence_kind(roll)?.name())
        })
    }

    fn trial_name(&self, trial: usize, entry: usize) -> Option<&str> {
        let stage = self.log[..entry].iter().rev().find_map(|earlier| match earlier.event {
            Event::Stage { stage } => Some(stage),
            _ => None,
        });
        Some(&self.setup.stages.get(stage?)?.trials.get(trial)?.name)
    }

    /// The line for dice that he has thrown, and may yet pay to make good. They are not in the log yet.
    pub fn line_for_thrown_dice(self, offer: &BonusOffer) -> Option<NarrationLine> {
        let roll = offer.thrown()?;
        let (text, dice) = match *roll.dice {
            [kept] => {
                (format!("misses by {}", shortfall(roll)?), RolledDice::D20 { kept, dropped: None })
            }
            _ => {
                (format!("{} against {}", roll.total(), roll.target), RolledDice::Check(roll.dice))
            }
        };
        let line = NarrationLine::detail(offer.who(), text).with_dice(dice);
        Some(NarrationLine { entry: self.log.len(), ..line })
    }

    pub(super) fn roll_line(roll: &Roll) -> NarrationLine {
        if let Some(versus) = &roll.versus {
            return super::d20::roll_line(roll, versus);
        }
        let (subject, passed, failed) = roll_words(roll);
        let subject = subject.map(|subject| format!("{subject}, ")).unwrap_or_default();
        let outcome = if roll.result.success { passed } else { failed };
        let critical = match (roll.result.critical, roll.result.success) {
            (true, true) => ", critical",
            (true, false) => ", a critical failure",
            (false, _) => "",
        };
        let text = format!(
            "{subject}{} against {}, {outcome}{critical}",
            roll.result.total(),
            roll.result.target
        );
        let line = NarrationLine::detail(roll.who, text)
            .with_dice(RolledDice::Check(roll.result.dice))
            .marked_if_forced(roll.forced);
        NarrationLine { modifiers: describe_modifiers(roll), ..line }
    }
}

fn defence_kind(roll: &Roll) -> Option<DefenceKind> {
    match roll.using? {
        RolledWith::Defence(kind) => Some(kind),
        _ => None,
    }
}

/// What the roll is called, unless its heading says; then the words for a success and a failure.
fn roll_words(roll: &Roll) -> (Option<String>, &'static str, &'static str) {
    let (subject, passed, failed) = match &roll.purpose {
        Purpose::Attack => (None, "a hit", "a miss"),
        Purpose::Defence => match defence_kind(roll) {
            Some(DefenceKind::Parry) => (None, "parried", "too slow"),
            Some(DefenceKind::Block) => (None, "blocked", "too slow"),
            _ => (None, "dodged", "too slow"),
        },
        Purpose::Feint => (None, "well sold", "clumsy"),
        Purpose::Cast => (None, "it works", "it fizzles"),
        Purpose::Trial => (None, "done", "failed"),
        Purpose::ResistFeint => (Some("reading the feint"), "passed", "failed"),
        Purpose::ResistShove => (Some("DX against the shove"), "stands firm", "thrown"),
        Purpose::Climb => (Some("the climb"), "up", "slips"),
        Purpose::MajorWound => (Some("HT for a major wound"), "bears it", "failed"),
        Purpose::RecoverFromStun => (Some("HT to recover"), "passed", "still stunned"),
        Purpose::StayUp => (Some("HT to stay up"), "still standing", "failed"),
        Purpose::Death => (Some("HT against death"), "still alive", "failed"),
        Purpose::KeepGoing => (Some("Will to keep going"), "goes on", "failed"),
        Purpose::Sprint => (Some("HT to keep sprinting"), "passed", "failed"),
        Purpose::Save => (Some("the save"), "passed", "failed"),
        Purpose::Rule(purpose) => return (Some(key_as_words(purpose)), "passed", "failed"),
    };
    (subject.map(str::to_owned), passed, failed)
}

fn describe_modifiers(roll: &Roll) -> Option<String> {
    let modifiers =
        roll.sum.modifiers.iter().map(|modifier| {
            format!("{} {}", key_as_words(&modifier.source), signed(modifier.value))
        });
    let terms: Vec<_> = std::iter::once(roll.sum.base.to_string()).chain(modifiers).collect();
    (terms.len() > 1).then(|| terms.join(", "))
}
