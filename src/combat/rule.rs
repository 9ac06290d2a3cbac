//! The seam that a fatigue rule plugs into.

use std::fmt::Debug;

use bevy_ecs::{
    component::Mutable, prelude::*, schedule::SingleThreadedExecutor, system::ScheduleSystem,
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Bout, Event, FighterId, Gauge, HostMessage, HostRules, Ladder, Outlook, Reading, Sheet,
    messages::CHANNELS,
};

/// A fatigue rule. The type is the rule's settings, and its systems read it as a resource.
///
/// Its schema gives the rule its validation, `--set` keys, sliders and tooltips. Its [`Ladder`]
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

    /// The levels of breath that this fighter can be at, and what each act costs there.
    fn ladder(&self, sheet: &Sheet, host: &HostRules) -> Ladder;

    /// Where a fighter in this state is on his ladder.
    fn read(&self, state: &Self::State, ladder: &Ladder) -> Reading;

    /// The rule as these settings have it, in a few sentences, for a report.
    fn in_words(&self) -> String {
        format!("{} is on.", Self::TITLE)
    }

    /// Adds the systems that play the rule.
    fn plugin(&self, reactions: &mut Reactions);
}

/// A rule's systems, by the message that sets them off.
#[derive(Default)]
pub struct Reactions {
    pub(super) schedules: [Option<Schedule>; CHANNELS],
    messages: Vec<fn(&mut World)>,
}

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
struct Reacting;

impl Reactions {
    /// Runs `systems` whenever the host sends an `M`. Several are to be given as one chain.
    pub fn on<M: HostMessage, Marker>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> &mut Self {
        let schedule = self.schedules[M::CHANNEL].get_or_insert_with(Schedule::default);
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems.in_set(Reacting));
        self.messages.push(|world| {
            world.init_resource::<Messages<M>>();
        });
        self
    }
}

/// Copies each changed state into its fighter's outlook, and logs it if his place has changed.
fn publish<R: FatigueRule>(
    rule: Res<R>,
    mut fighters: Query<(&FighterId, &R::State, &mut Outlook), Changed<R::State>>,
    mut bout: ResMut<Bout>,
) {
    for (&who, state, mut outlook) in &mut fighters {
        let Some((index, gauge)) =
            outlook.gauges.iter_mut().enumerate().find(|(_, gauge)| gauge.rule == R::KEY)
        else {
            continue;
        };
        let now = rule.read(state, &gauge.ladder);
        if (now.rung, now.owed) != (gauge.now.rung, gauge.now.owed) {
            bout.record(Event::Breath { who, gauge: index, rung: now.rung, owed: now.owed });
        }
        gauge.now = now;
    }
}

/// Any [`FatigueRule`], with its type forgotten so that a ruleset can list it.
pub trait ActiveRule: Debug + Send + Sync + erased::Operations {
    /// The name of its table in a ruleset.
    fn key(&self) -> &'static str;
    /// Its name.
    fn title(&self) -> &'static str;
    /// Its settings.
    fn settings(&self) -> Value;
    /// What [`FatigueRule::in_words`] says.
    fn words(&self) -> String;
    /// A fresh fighter's gauge under it.
    fn gauge(&self, sheet: &Sheet, host: &HostRules) -> Gauge;
}

impl<R: FatigueRule> ActiveRule for R {
    fn key(&self) -> &'static str {
        R::KEY
    }

    fn title(&self) -> &'static str {
        R::TITLE
    }

    fn settings(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn words(&self) -> String {
        self.in_words()
    }

    fn gauge(&self, sheet: &Sheet, host: &HostRules) -> Gauge {
        let ladder = self.ladder(sheet, host);
        let now = self.read(&self.equip(sheet, None), &ladder);
        Gauge { rule: R::KEY, title: R::TITLE, ladder, now }
    }
}

/// What the engine does to a rule's state without knowing its type.
pub(super) mod erased {
    use super::{
        EntityRef, EntityWorldMut, FatigueRule, IntoScheduleConfigs, Outlook, Reacting, Reactions,
        Sheet, Value, World, publish,
    };

    pub trait Operations {
        fn install(&self, world: &mut World) -> Reactions;
        /// Gives him the rule's state, keeping what he has if `keep`, and reads it into his outlook.
        fn fit(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, keep: bool);
        fn strip(&self, fighter: &mut EntityWorldMut);
        fn copy(&self, from: EntityRef, to: &mut EntityWorldMut);
        fn save(&self, fighter: EntityRef) -> Option<Value>;
        fn load(
            &self,
            fighter: &mut EntityWorldMut,
            saved: &Value,
        ) -> Result<(), serde_json::Error>;
    }

    impl<R: FatigueRule> Operations for R {
        fn install(&self, world: &mut World) -> Reactions {
            world.insert_resource(self.clone());
            let mut reactions = Reactions::default();
            self.plugin(&mut reactions);
            for register in reactions.messages.drain(..) {
                register(world);
            }
            for schedule in reactions.schedules.iter_mut().flatten() {
                schedule.add_systems(publish::<R>.after(Reacting));
            }
            reactions
        }

        fn fit(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, keep: bool) {
            let state = self.equip(sheet, fighter.get::<R::State>().filter(|_| keep).cloned());
            if let Some(mut outlook) = fighter.get_mut::<Outlook>()
                && let Some(gauge) = outlook.gauges.iter_mut().find(|gauge| gauge.rule == R::KEY)
            {
                gauge.now = self.read(&state, &gauge.ladder);
            }
            fighter.insert(state);
        }

        fn strip(&self, fighter: &mut EntityWorldMut) {
            fighter.remove::<R::State>();
        }

        fn copy(&self, from: EntityRef, to: &mut EntityWorldMut) {
            if let (Some(state), Some(mut copy)) =
                (from.get::<R::State>(), to.get_mut::<R::State>())
            {
                copy.clone_from(state);
            }
        }

        fn save(&self, fighter: EntityRef) -> Option<Value> {
            serde_json::to_value(fighter.get::<R::State>()?).ok()
        }

        fn load(
            &self,
            fighter: &mut EntityWorldMut,
            saved: &Value,
        ) -> Result<(), serde_json::Error> {
            fighter.insert(serde_json::from_value::<R::State>(saved.clone())?);
            Ok(())
        }
    }
}
