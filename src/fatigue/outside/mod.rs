//! A rule written in Rust against `winded::rule`.
//!
//! Its own systems play it. Its summary of itself goes into each fighter's table, for previews and
//! the AI to read.

mod convert;
mod summary;

use std::fmt::Debug;

use bevy_ecs::{component::Mutable, prelude::*};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub use self::summary::{
    LevelEffects, LevelSummary, MeanChange, RuleStatus, RuleStatuses, TrackState, TrackSummary,
};
use crate::combat::{
    ActiveRule, Bout, FatigueStatus, FighterId, HostRules, RuleSystems, Sheet, StateAccess,
};
use crate::table::FatigueTable;

/// A fatigue rule. The type is the rule's settings, and its systems read it as a resource.
///
/// Its schema gives the rule its validation, `--set` keys, sliders and tooltips. Its [`TrackSummary`]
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
    fn ladder(&self, sheet: &Sheet, host: &HostRules) -> TrackSummary;

    /// Where a fighter in this state is on his track.
    fn read(&self, state: &Self::State, track: &TrackSummary) -> TrackState;

    /// The rule as these settings have it, in a few sentences, for a report.
    fn in_words(&self) -> String {
        format!("{} is on.", Self::TITLE)
    }

    /// Adds the systems that play the rule.
    fn plugin(&self, systems: &mut RuleSystems);
}

#[derive(Debug)]
pub(super) struct OutsideRule<R>(pub R);

impl<R: FatigueRule> ActiveRule for OutsideRule<R> {
    fn key(&self) -> &'static str {
        R::KEY
    }

    fn title(&self) -> &'static str {
        R::TITLE
    }

    fn settings(&self) -> Value {
        serde_json::to_value(&self.0).unwrap_or_default()
    }

    fn words(&self) -> String {
        self.0.in_words()
    }

    fn compile(&self, sheet: &Sheet, host: &HostRules, table: &mut FatigueTable) {
        convert::add_to_table(R::KEY, R::TITLE, &self.0.ladder(sheet, host), table);
    }

    fn add_systems(&self, world: &mut World, systems: &mut RuleSystems) {
        world.insert_resource(self.0.clone());
        self.0.plugin(systems);
        systems.surround(read_statuses, report_state::<R>);
    }

    fn state(&self) -> Option<StateAccess> {
        Some(StateAccess::of::<R::State>())
    }

    fn equip(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, host: &HostRules, keep: bool) {
        let state = self.0.equip(sheet, fighter.get::<R::State>().filter(|_| keep).cloned());
        let mut statuses = fighter
            .get_mut::<RuleStatuses>()
            .map(|it| std::mem::take(it.into_inner()))
            .unwrap_or_default();
        if let Some(mut fatigue) = fighter.get_mut::<FatigueStatus>() {
            // A new bout has the tracks of the last.
            if keep {
                let own = (R::KEY, self.0.ladder(sheet, host));
                statuses = convert::statuses(fatigue.table(), own, statuses);
            }
            if let Some(own) = statuses.gauges.iter_mut().find(|status| status.rule == R::KEY) {
                own.now = self.0.read(&state, &own.ladder);
                convert::report(own, &mut fatigue);
            }
        }
        fighter.insert((state, statuses));
    }
}

/// Shows an outside rule's systems where each fighter now stands under every rule.
fn read_statuses(mut fighters: Query<(&FatigueStatus, &mut RuleStatuses), Changed<FatigueStatus>>) {
    for (fatigue, mut statuses) in &mut fighters {
        statuses.gauges.iter_mut().for_each(|status| convert::read(status, fatigue));
    }
}

/// Tells each fighter's status what the rule's systems have made of his state.
fn report_state<R: FatigueRule>(
    rule: Res<R>,
    mut fighters: Query<
        (&FighterId, &R::State, &mut RuleStatuses, &mut FatigueStatus),
        Changed<R::State>,
    >,
    mut bout: ResMut<Bout>,
) {
    for (&who, state, mut statuses, mut fatigue) in &mut fighters {
        let own = statuses.gauges.iter_mut().find(|status| status.rule == R::KEY);
        if let Some((own, track)) = own.zip(fatigue.table().track_named(R::KEY)) {
            own.now = rule.read(state, &own.ladder);
            fatigue.update(who, track, &mut bout, |fatigue| convert::report(own, fatigue));
        }
    }
}
