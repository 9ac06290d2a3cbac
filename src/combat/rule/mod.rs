//! The interface between the host game and a fatigue rule.

mod erased;
mod exertion;
pub(super) mod messages;
mod note;
mod status;
mod track;

use std::fmt::Debug;

use bevy_ecs::{
    component::Mutable, prelude::*, schedule::SingleThreadedExecutor, system::ScheduleSystem,
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

pub use self::{
    erased::ActiveRule,
    exertion::{Exertion, RestKind},
    note::{EventText, Note, RuleEvent, Tone},
    status::{FatigueStatus, RuleStatus, TrackState},
    track::{FatigueEffects, FpRefill, Level, MovementCost, Track, Transition},
};
use super::{CombatMessage, HostRules, Sheet};

/// A fatigue rule. The type is the rule's settings, and its systems read it as a resource.
///
/// Its schema gives the rule its validation, `--set` keys, sliders and tooltips. Its [`Track`]
/// gives it previews, badges and an AI that plays it well.
pub trait FatigueRule:
    Resource + Debug + Clone + Serialize + DeserializeOwned + JsonSchema
{
    /// The name of its table in a ruleset, and the source of its modifiers.
    const KEY: &'static str;
    /// Its name.
    const TITLE: &'static str;
    /// Every setting's default, as TOML. It must have an `enabled` switch.
    const DEFAULTS: &'static str;

    /// What it keeps on each fighter who tires.
    type State: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned;

    /// A fresh fighter's state. After a change of settings or of his numbers, `before` is his
    /// state until now, to be kept as far as it still makes sense.
    fn equip(&self, sheet: &Sheet, before: Option<Self::State>) -> Self::State;

    /// The levels of fatigue that this fighter can be at, and what each act costs there.
    fn ladder(&self, sheet: &Sheet, host: &HostRules) -> Track;

    /// Where a fighter in this state is on his track.
    fn read(&self, state: &Self::State, track: &Track) -> TrackState;

    /// The rule as these settings have it, in a few sentences, for a report.
    fn in_words(&self) -> String {
        format!("{} is on.", Self::TITLE)
    }

    /// Adds the systems that play the rule.
    fn plugin(&self, systems: &mut RuleSystems);
}

/// A rule's systems, by the message that runs them.
#[derive(Default)]
pub struct RuleSystems {
    pub(super) schedules: [Option<Schedule>; messages::CHANNELS],
    message_setups: Vec<fn(&mut World)>,
}

/// The systems that a rule's `plugin` added.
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
}
