//! A house rule: a fatigue rule written as tables in a ruleset. `docs/house-rules.md` has the format.
//!
//! It keeps no component of its own. Its tracks are all in each fighter's `FatigueStatus`.

mod compile;
mod events;
mod notation;
mod note;
mod spec;
mod systems;
pub mod words;

use bevy_ecs::prelude::*;
use serde_json::{Value, json};

pub use self::{
    events::HouseEvent,
    notation::{AmountSpec, AmountText, LevelSpec, NumberOr, PoolFormula, PoolSize, TestDice},
    spec::{
        ConditionSpec, Forbidden, HouseRule, MaySpec, NamedTables, PaySpec, ShowsSpec, Takes,
        TrackDie, TrackKind, TrackSpec, WhenSpec, WhileSpec,
    },
};
use crate::combat::{ActiveRule, Happened, HostRules, OptionTaken, RuleSystems, Sheet};
use crate::table::FatigueTable;

impl HouseRule {
    pub const KEY: &'static str = "house_rule";
    /// The keys of a ruleset that it is written under.
    pub const TABLES: [&'static str; 4] = ["tracks", "when", "while", "may"];
}

impl ActiveRule for HouseRule {
    fn key(&self) -> &'static str {
        Self::KEY
    }

    fn title(&self) -> &'static str {
        "House rule"
    }

    fn settings(&self) -> Value {
        json!(self)
    }

    fn words(&self) -> String {
        words::paragraphs(self).join("\n")
    }

    fn compile(&self, sheet: &Sheet, _: &HostRules, table: &mut FatigueTable) {
        compile::add_house_rule(self, sheet, table);
    }

    fn add_systems(&self, _: &mut World, systems: &mut RuleSystems) {
        systems
            .on::<Happened, _>(systems::play_when_tables)
            .on::<OptionTaken, _>(systems::play_may_table);
    }
}
