//! The state of the bout as a whole, and the ways in which a fatigue rule may act on it.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Dilemma, Ending, Event, FighterId, Label, LogEntry, Note, Presence, Question, SideId,
    fatigue::{Listening, NoteWording, QueuedMessage},
    resolve::{Step, TurnInProgress},
};
use crate::table::{FatigueState, FatigueTable, TrackId};

/// How a bout ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<SideId>,
    pub ending: Ending,
    /// How long it took; a last, partial round counts as one.
    pub rounds: u32,
}

/// How far a bout has got.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BoutProgress {
    /// Counted from 1, and on through every stage.
    pub round: u32,
    /// Counted from 0.
    pub stage: usize,
    /// False before, between and after fights.
    pub in_combat: bool,
    /// The round in which this fight began.
    pub fight_began: u32,
    /// The latest round in which anybody attacked, or in which this fight began.
    pub last_attack: u32,
    /// The order of play, the fallen included.
    pub order: Vec<FighterId>,
    /// Whose turn it is, as a place in the order.
    pub turn: usize,
    /// Each side's touches.
    pub scores: Vec<u32>,
    /// Set once the bout is over.
    pub outcome: Option<Outcome>,
}

impl BoutProgress {
    /// Rounds since anybody attacked.
    pub fn quiet_rounds(&self) -> u32 {
        self.round - self.last_attack
    }

    pub(super) fn entry(&self, event: Event) -> LogEntry {
        LogEntry { round: self.round, event }
    }

    /// Whose turn it is, during a fight.
    pub fn acting(&self) -> Option<FighterId> {
        self.order.get(self.turn).copied().filter(|_| self.in_combat)
    }
}

/// The bout's progress, its log, and what is still to be resolved.
///
/// What a rule asks for here happens in the order asked, and before the host's next step.
#[derive(Resource, Debug, Clone, Default)]
pub struct Bout {
    pub(super) progress: BoutProgress,
    pub(super) log: Vec<LogEntry>,
    pub(super) question: Option<Question>,
    /// The steps still to resolve, as a stack: the next is on top.
    pub(super) steps: Vec<Step>,
    pub(super) current_turn: TurnInProgress,
    /// What the fatigue rules have yet to hear, oldest first. No step is resolved until they have.
    pub(super) messages: VecDeque<QueuedMessage>,
    pub(super) listening: Listening,
    /// One for each rule of the ruleset.
    pub(super) wordings: Vec<NoteWording>,
    /// Requests from the rules since the last step, oldest first.
    pub(super) requests: Vec<Step>,
}

impl Bout {
    /// The round, the order of play and the score.
    pub fn progress(&self) -> &BoutProgress {
        &self.progress
    }

    /// Writes a rule's own event in the log.
    pub fn note(&mut self, note: Note) {
        self.record(Event::Note(note));
    }

    /// Gives or takes fatigue points, with all that follows from it.
    pub fn change_fp(&mut self, who: impl Into<FighterId>, change: i32, cause: impl Into<Label>) {
        self.requests.push(Step::ChangeFp { who: who.into(), change, cause: cause.into() });
    }

    /// Gives or takes hit points. A loss is no wound: it brings no shock and no stun.
    pub fn change_hp(&mut self, who: impl Into<FighterId>, change: i32, cause: impl Into<Label>) {
        self.requests.push(Step::ChangeHp { who: who.into(), change, cause: cause.into() });
    }

    /// Makes in `state` the changes to his HP and FP that the host has been asked for and has not
    /// yet made. A transition goes by what those before it have done.
    pub(super) fn add_requested_changes(
        &self,
        fighter: FighterId,
        table: &FatigueTable,
        state: &mut FatigueState,
    ) {
        for request in &self.requests {
            match *request {
                Step::ChangeFp { who, change, .. } if who == fighter => {
                    table.move_by(TrackId::Fp, change, state);
                }
                Step::ChangeHp { who, change, .. } if who == fighter => {
                    table.move_by(TrackId::Hp, change, state);
                }
                _ => {}
            }
        }
    }

    pub(super) fn collapse(&mut self, who: FighterId) {
        self.requests.push(Step::Fall { who, presence: Presence::Collapsed, by: None });
    }

    /// Takes minutes out of a fighter's rest between fights.
    pub fn spend_minutes(&mut self, who: impl Into<FighterId>, minutes: u32) {
        self.requests.push(Step::SpendMinutes(who.into(), minutes));
    }

    /// Puts a choice to a fighter. The answer comes back as an [`Answered`](super::Answered).
    pub fn ask(&mut self, dilemma: Dilemma) {
        self.requests.push(Step::Ask(Box::new(dilemma)));
    }

    pub(super) fn record(&mut self, event: Event) {
        self.log.push(self.progress.entry(event));
    }

    /// Has these steps resolved next, in this order.
    pub(super) fn then<const N: usize>(&mut self, steps: [Step; N]) {
        self.steps.extend(steps.into_iter().rev());
    }
}
