//! The interface between the host game and a fatigue rule.

mod event;
pub(super) mod messages;
mod note;
mod roller;
mod state;
mod status;

use std::fmt::Debug;

use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor, system::ScheduleSystem};
use serde_json::Value;

pub use self::{
    event::{Exertion, FatigueEvent, RestKind},
    note::{EventText, Note, RuleEvent, Tone},
    roller::{Played, TableRoller},
    state::StateAccess,
    status::FatigueStatus,
};
use super::{CombatMessage, HostRules, Sheet};
use crate::table::FatigueTable;

/// A fatigue rule that is on. The value is its settings.
pub trait ActiveRule: Debug + Send + Sync {
    /// The name of its table in a ruleset.
    fn key(&self) -> &'static str;

    fn title(&self) -> &'static str;

    fn settings(&self) -> Value;

    /// The rule as these settings have it, in plain sentences. A line break starts a paragraph.
    fn words(&self) -> String;

    /// Adds its tracks, transitions, effects and options to the table of the fighter on `sheet`.
    fn compile(&self, sheet: &Sheet, host: &HostRules, table: &mut FatigueTable);

    /// Adds the systems that play it.
    fn add_systems(&self, world: &mut World, systems: &mut RuleSystems);

    /// The component that it keeps on each fighter, if it needs more than his [`FatigueStatus`].
    fn state(&self) -> Option<StateAccess> {
        None
    }

    /// Gives a fighter that component, and brings his status into line with it. After a change of
    /// settings, `keep` asks for what he had to be carried over as far as it still makes sense.
    fn equip(&self, _fighter: &mut EntityWorldMut, _: &Sheet, _: &HostRules, _keep: bool) {}
}

impl PartialEq for dyn ActiveRule {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.settings() == other.settings()
    }
}

/// A rule's systems, by the message that runs them.
#[derive(Default)]
pub struct RuleSystems {
    pub(super) schedules: [Option<Schedule>; messages::CHANNELS],
    message_setups: Vec<fn(&mut World)>,
}

/// The systems that were added with [`RuleSystems::on`].
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
struct RuleSystemSet;

impl RuleSystems {
    /// Runs `systems` whenever the host sends an `M`. Several are to be given as one chain.
    pub fn on<M: CombatMessage, Marker>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> &mut Self {
        let schedule = self.schedules[M::CHANNEL].get_or_insert_with(Schedule::default);
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .add_systems(systems.in_set(RuleSystemSet));
        self.message_setups.push(|world| {
            world.init_resource::<Messages<M>>();
        });
        self
    }

    /// Runs `first` before the systems of each message, and `last` after them.
    pub(crate) fn surround<A, B>(
        &mut self,
        first: impl IntoScheduleConfigs<ScheduleSystem, A> + Copy,
        last: impl IntoScheduleConfigs<ScheduleSystem, B> + Copy,
    ) {
        for schedule in self.schedules.iter_mut().flatten() {
            schedule.add_systems((first.before(RuleSystemSet), last.after(RuleSystemSet)));
        }
    }

    /// The systems that any of these versions of one rule needs. A fighter's own settings may call
    /// for a message that the ruleset's do not.
    pub(super) fn of<'a>(
        versions: impl Iterator<Item = &'a dyn ActiveRule>,
        world: &mut World,
    ) -> Self {
        let mut all = Self::default();
        for rule in versions {
            let mut own = Self::default();
            rule.add_systems(world, &mut own);
            own.message_setups.iter().for_each(|set_up_message| set_up_message(world));
            for (kept, schedule) in all.schedules.iter_mut().zip(own.schedules) {
                *kept = kept.take().or(schedule);
            }
        }
        all
    }
}
