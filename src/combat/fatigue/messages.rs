//! What the host tells the fatigue rules, and in what order they hear it.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::FatigueEvent;
use crate::combat::{Alternative, Bout, FighterId, Label, ManeuverKind, resolve::Step};
use crate::dice::SuccessRoll;
use crate::table::{FatigueTable, Occasion, OwnRoll, Test, Transition};

/// The fighter that a message is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FighterRef {
    /// His number in the log.
    pub id: FighterId,
    /// The entity that has his components.
    pub entity: Entity,
}

impl From<FighterRef> for FighterId {
    fn from(fighter: FighterRef) -> Self {
        fighter.id
    }
}

/// He has done or undergone something that a rule may make tiring, or restful.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Happened {
    /// Whom it is about.
    pub who: FighterRef,
    /// What it was.
    pub event: FatigueEvent,
    /// Its particulars.
    pub occasion: Occasion,
    /// If it is the roll of a check that another roll called for: how many such it makes in a row.
    pub(crate) checks_in_a_row: i32,
}

/// His turn has come, and he has not yet chosen what to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnBegan {
    /// Whom it is about.
    pub who: FighterRef,
    /// He will have no choice: he is stunned, or must rest.
    pub forced: bool,
}

/// He has chosen his maneuver, or had Do Nothing forced on him.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declared {
    /// Whom it is about.
    pub who: FighterRef,
    /// The maneuver.
    pub maneuver: ManeuverKind,
}

/// His Wait has triggered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaitTriggered {
    /// Whom it is about.
    pub who: FighterRef,
}

/// He has answered a [`Dilemma`](crate::combat::Dilemma) of this rule's.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Answered {
    /// Whom it is about.
    pub who: FighterRef,
    /// The key of the rule that asked.
    pub rule: Label,
    /// The dilemma's topic.
    pub topic: &'static str,
    /// The place of the alternative that he picked.
    pub pick: usize,
    /// That alternative.
    pub picked: Alternative,
}

/// A roll has left him owing rest, of a length that is still to be found.
#[derive(Debug, Clone, Copy)]
pub struct RestIncurred {
    pub who: FighterRef,
    /// Whether that roll was a physical one.
    pub physical: bool,
}

/// One transition of a fighter's table is to be played. This is what the chain takes in.
#[derive(Debug, Clone)]
pub(in crate::combat) struct TransitionDue {
    pub who: FighterRef,
    pub transition: Arc<Transition>,
    /// What set it off, if an event did.
    pub event: Option<FatigueEvent>,
    pub occasion: Occasion,
    pub checks_in_a_row: i32,
}

/// Something on its way from the host to the chain, or to the rules' own systems.
#[derive(Debug, Clone)]
pub(in crate::combat) enum QueuedMessage {
    TransitionDue(TransitionDue),
    /// Somebody's HP or FP have changed, and his penalties depend on them.
    PointsChanged,
    /// A step for the host, to follow whatever the messages before this one ask of it.
    Request(Step),
    Happened(Happened),
    TurnBegan(TurnBegan),
    Declared(Declared),
    WaitTriggered(WaitTriggered),
    Answered(Box<Answered>),
    RestIncurred(RestIncurred),
}

impl Happened {
    pub(in crate::combat) fn new(who: FighterRef, event: FatigueEvent, occasion: Occasion) -> Self {
        Self { who, event, occasion, checks_in_a_row: 0 }
    }

    /// The transitions of `table` that it may set off. His state is looked at only as each is played.
    fn transitions<'a>(
        &'a self,
        table: &'a FatigueTable,
    ) -> impl Iterator<Item = &'a Arc<Transition>> {
        table.set_off_by_the_act(self.event.into(), &self.occasion)
    }

    /// A check that a roll calls for waits until the host has taken what the roll itself cost.
    fn must_wait(&self, transition: &Transition) -> bool {
        self.event.is_roll() && matches!(transition.test, Test::Check(_))
    }

    fn due(&self, transition: &Arc<Transition>) -> QueuedMessage {
        QueuedMessage::TransitionDue(TransitionDue {
            who: self.who,
            transition: transition.clone(),
            event: Some(self.event),
            occasion: self.occasion,
            checks_in_a_row: self.checks_in_a_row,
        })
    }
}

impl Bout {
    /// Queues each transition that `happened` sets off, and then tells any system that listens for it.
    pub(in crate::combat) fn announce(&mut self, happened: Happened, table: &FatigueTable) {
        let mut any_waits = false;
        for transition in happened.transitions(table) {
            if happened.must_wait(transition) {
                any_waits = true;
            } else {
                self.messages.push_back(happened.due(transition));
            }
        }
        if any_waits {
            let step = Step::MakeWaitingChecks(Box::new(happened));
            self.messages.push_back(QueuedMessage::Request(step));
        }
        if self.listening.events.contains(happened.event) {
            self.messages.push_back(QueuedMessage::Happened(happened));
        }
    }

    /// Queues the transitions that [`Self::announce`] left waiting.
    pub(in crate::combat) fn queue_waiting_checks(
        &mut self,
        happened: Happened,
        table: &FatigueTable,
    ) {
        let checks = happened.transitions(table).filter(|check| happened.must_wait(check));
        self.messages.extend(checks.map(|check| happened.due(check)));
    }

    /// Announces the roll of a check that a table has called for.
    pub(super) fn announce_check(
        &mut self,
        who: FighterRef,
        table: &FatigueTable,
        roll: SuccessRoll,
        checks_in_a_row: i32,
    ) {
        let occasion = Occasion { roll: OwnRoll::Made(roll), ..Occasion::default() };
        let event = FatigueEvent::PhysicalRoll;
        self.announce(Happened { who, event, occasion, checks_in_a_row }, table);
    }

    /// Queues a transition that no event has set off, such as that of an option.
    pub(in crate::combat) fn queue_transition(
        &mut self,
        who: FighterRef,
        transition: Arc<Transition>,
    ) {
        self.messages.push_back(QueuedMessage::TransitionDue(TransitionDue {
            who,
            transition,
            event: None,
            occasion: Occasion::default(),
            checks_in_a_row: 0,
        }));
    }
}
