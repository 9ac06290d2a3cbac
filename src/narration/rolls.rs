//! Putting a success roll into words.

use super::{Faces, Line, Narrator, signed, spaced};
use crate::combat::{DefenceKind, Event, Purpose, Roll, RolledWith};

impl Narrator<'_> {
    /// What a roll's own heading says he does, if it is not part of the deed above it.
    pub(super) fn occasion(self, roll: &Roll, entry: usize) -> Option<String> {
        let verb = match roll.using? {
            RolledWith::Defence(DefenceKind::Dodge) => "dodges",
            RolledWith::Defence(DefenceKind::Parry) => "parries",
            RolledWith::Defence(DefenceKind::Block) => "blocks",
            RolledWith::Trial(trial) => {
                return Some(format!("tries: {}", self.trial(trial, entry)?));
            }
            RolledWith::Weapon(_) | RolledWith::Spell(_) => return None,
        };
        Some(if roll.success {
            verb.to_owned()
        } else {
            format!("tries to {}", defence(roll)?.name())
        })
    }

    fn trial(&self, trial: usize, entry: usize) -> Option<&str> {
        let stage = self.log[..entry].iter().rev().find_map(|earlier| match earlier.event {
            Event::Stage { stage } => Some(stage),
            _ => None,
        });
        Some(&self.setup.stages.get(stage?)?.trials.get(trial)?.name)
    }

    pub(super) fn roll(roll: &Roll) -> Line {
        let (subject, passed, failed) = wording(roll);
        let subject = subject.map(|subject| format!("{subject}, ")).unwrap_or_default();
        let outcome = if roll.success { passed } else { failed };
        let critical = if roll.critical { ", critical" } else { "" };
        let text = format!(
            "{subject}{} against {}, {outcome}{critical}",
            roll.result.total(),
            roll.result.target
        );
        let line = Line::detail(roll.who, text)
            .showing(Faces::Check(roll.result.dice))
            .loaded(roll.forced);
        Line { workings: workings(roll), ..line }
    }
}

fn defence(roll: &Roll) -> Option<DefenceKind> {
    match roll.using? {
        RolledWith::Defence(kind) => Some(kind),
        _ => None,
    }
}

/// What the roll is called, unless its heading says; then the words for a success and a failure.
fn wording(roll: &Roll) -> (Option<String>, &'static str, &'static str) {
    let (subject, passed, failed) = match &roll.purpose {
        Purpose::Attack => (None, "a hit", "a miss"),
        Purpose::Defence => match defence(roll) {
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
        Purpose::Rule(purpose) => return (Some(spaced(purpose)), "passed", "failed"),
    };
    (subject.map(str::to_owned), passed, failed)
}

fn workings(roll: &Roll) -> Option<String> {
    let modifiers = roll
        .sum
        .modifiers
        .iter()
        .map(|modifier| format!("{} {}", spaced(&modifier.source), signed(modifier.value)));
    let terms: Vec<_> = std::iter::once(roll.sum.base.to_string()).chain(modifiers).collect();
    (terms.len() > 1).then(|| terms.join(", "))
}
