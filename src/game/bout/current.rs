//! The bout that every panel shows, and the events that say it has been replaced.

use bevy::prelude::*;

use crate::combat::{BoutView, Event, FighterId, LogEntry, Question, SideId};
use crate::{ai::Decision, replay::Playthrough};

#[derive(Resource, Deref, DerefMut)]
pub struct CurrentBout(pub Playthrough);

/// Another scenario has been opened. [`LogReplaced`] follows.
#[derive(Event)]
pub struct ScenarioOpened {
    pub is_playtest: bool,
}

/// The log is another bout's, or has been cut short, so whatever was built from it is stale.
#[derive(Event)]
pub struct LogReplaced;

/// Present once the user has forced a roll. The tutorial forces some too, and those are not announced.
#[derive(Resource)]
pub struct UserForcesRolls;

/// An observer that puts resource `R` back to its default on each event `E`.
pub fn reset_on<E: bevy::prelude::Event, R: Resource + Default>(_: On<E>, mut commands: Commands) {
    commands.insert_resource(R::default());
}

impl CurrentBout {
    pub fn view(&self) -> BoutView<'_> {
        self.engine().view()
    }

    pub fn winner(&self) -> Option<SideId> {
        self.engine().outcome()?.winner
    }

    /// Whether the open question is the first of somebody's turn.
    pub fn is_between_turns(&self) -> bool {
        let Some(&Question::Maneuver(who)) = self.engine().question() else { return false };
        !self.view().fighter(who).creature_state.turn.has_begun
    }

    /// Who takes the first turn, or does the first act of one, at or after this entry of the log.
    pub fn next_to_act_from(&self, entry: usize) -> Option<FighterId> {
        self.log().iter().skip(entry).find_map(|entry| match entry.event {
            Event::Turn { who, .. } | Event::Act { who, .. } => Some(who),
            _ => None,
        })
    }

    /// The AI's decision that led straight to this entry of the log, if one did.
    pub fn decision_behind(&self, entry: usize) -> Option<&Decision> {
        let (first, decision) = self.decisions().rev().find(|&(first, _)| first <= entry)?;
        let is_action = |entry: &LogEntry| {
            matches!(
                entry.event,
                Event::Turn { .. }
                    | Event::Act { .. }
                    | Event::Reacted { .. }
                    | Event::Roll(_)
                    | Event::Undefended { .. }
            )
        };
        (!self.log()[first..entry].iter().any(is_action)).then_some(decision)
    }
}
