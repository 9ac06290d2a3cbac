//! The state of the bout as a whole, and the ways in which a fatigue rule may act on it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    CombatMessage, Dilemma, Ending, Event, FighterId, FighterRef, Label, LogEntry, Note, Presence,
    Purpose, Question, Roll, RollTarget, Rolled, SideId,
    resolve::{Check, Step, TurnInProgress},
    rule::messages::QueuedMessage,
};
use crate::dice::SuccessRoll;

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
    /// Messages that the rules have yet to be given.
    pub(super) queued_messages: Vec<QueuedMessage>,
    /// For each channel of messages, whether any rule listens to it.
    pub(super) has_listener: [bool; super::rule::messages::CHANNELS],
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

    /// Has a fighter roll HT plus `bonus`. The result comes back as a [`Rolled`](super::Rolled)
    /// with this `purpose` and `token`.
    pub fn check(
        &mut self,
        who: impl Into<FighterId>,
        purpose: &'static str,
        bonus: i32,
        token: i32,
    ) {
        self.requests.push(Step::Check(who.into(), Check::Rule { purpose, bonus, token }));
    }

    /// Gives or takes fatigue points, with all that follows from it.
    pub fn change_fp(&mut self, who: impl Into<FighterId>, change: i32, cause: &'static str) {
        self.change_fp_for(who, change, cause.into());
    }

    pub(crate) fn change_fp_for(&mut self, who: impl Into<FighterId>, change: i32, cause: Label) {
        self.requests.push(Step::ChangeFp { who: who.into(), change, cause });
    }

    /// Gives or takes hit points. A loss is no wound: it brings no shock and no stun.
    pub(crate) fn change_hp(&mut self, who: impl Into<FighterId>, change: i32, cause: Label) {
        self.requests.push(Step::ChangeHp { who: who.into(), change, cause });
    }

    pub(super) fn collapse(&mut self, who: FighterId) {
        self.requests.push(Step::Fall { who, presence: Presence::Collapsed, by: None });
    }

    /// Logs a check that a table has called for, and tells the rules of it as of any other roll.
    pub(super) fn record_check(
        &mut self,
        who: FighterRef,
        purpose: Purpose,
        result: SuccessRoll,
        sum: RollTarget,
        forced: bool,
    ) {
        if self.has_listener[Rolled::CHANNEL] {
            let rolled = Rolled { who, purpose: purpose.clone(), physical: true, result, token: 0 };
            self.queued_messages.push(rolled.into());
        }
        self.record(Event::Roll(Roll { forced, ..Roll::new(who.id, purpose, result, sum) }));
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
