//! Fatigue in play: the components that hold it, and the one chain of systems that changes it.
//!
//! When something happens to a fighter, the host looks it up in his table. Each transition that it
//! sets off goes through the [`FatigueChain`], whichever rule it came from.

mod cascade;
mod components;
mod event;
mod fighter;
mod level_log;
mod messages;
mod note;
mod penalties;
mod roll;
mod rule;
mod rule_systems;
mod stored;
mod table;
mod track_note;

use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor, system::BoxedSystem};

use self::{
    cascade::cascade,
    level_log::log_levels,
    penalties::{apply_penalties, schedule_forced_rests},
    roll::roll,
};
pub use self::{
    components::{Debt, Fatigue, FighterTable, ForcedRest, Penalties, RestOwed, Stamina},
    event::{Exertion, FatigueEvent, RestKind},
    fighter::is_fatigue_modifier,
    messages::{Answered, Declared, FighterRef, Happened, RestIncurred, TurnBegan, WaitTriggered},
    note::{EventText, Note, RuleEvent, Tone},
    rule::{ActiveRule, Dice, FatigueRule, Settings},
    rule_systems::RuleSystems,
    table::compile_table,
    track_note::TrackNote,
};
pub(super) use self::{
    fighter::{FROM_BEING_SPENT, FROM_LOST_FP},
    level_log::{LoggedLevels, level_changed},
    messages::{QueuedMessage, TransitionDue},
    rule_systems::Listening,
    stored::StoredFatigue,
    track_note::NoteWording,
};

/// The systems that play every fatigue rule.
pub(super) struct FatigueChain {
    roll_and_cascade: BoxedSystem<In<TransitionDue>, bool>,
    /// These go by change detection, so they follow whatever has changed a fighter's components.
    consequences: Schedule,
}

impl FatigueChain {
    pub fn new(world: &mut World) -> Self {
        let mut roll_and_cascade = IntoSystem::into_system(roll.pipe(cascade));
        roll_and_cascade.initialize(world);

        let mut consequences = Schedule::default();
        // A bout is strictly one thing after another. It is whole bouts that run side by side.
        consequences.set_executor(SingleThreadedExecutor::new()).add_systems(
            (apply_penalties, schedule_forced_rests, log_levels).chain_ignore_deferred(),
        );
        Self { roll_and_cascade: Box::new(roll_and_cascade), consequences }
    }

    /// Plays one transition to the end, so that the next sees all that it has done.
    pub fn play(&mut self, due: TransitionDue, world: &mut World) {
        let played = self.roll_and_cascade.run_without_applying_deferred(due, world);
        let has_moved_him = played.expect("the engine holds all that the chain needs");
        if has_moved_him {
            self.follow_changes(world);
        }
    }

    /// Brings penalties, forced rests and the log up to date with each fighter's components.
    pub fn follow_changes(&mut self, world: &mut World) {
        self.consequences.run(world);
    }
}
