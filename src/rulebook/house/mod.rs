//! A house rule: a fatigue rule written as tables in a ruleset. `docs/house-rules.md` has the format.

mod checked_attribute;
mod compile;
mod events;
mod mentions;
mod notation;
mod spec;
mod sum;
mod track_kind;
pub mod words;

use serde_json::Value;

pub use self::{
    checked_attribute::CheckedAttribute,
    events::HouseEvent,
    notation::{
        AmountSpec, AmountText, LevelSpec, MoveSpec, NumberOr, PoolSize, ScaledMove, TestDice,
    },
    spec::{
        AlsoSpec, BurnSpec, ConditionSpec, Forbidden, HouseRule, MaySpec, NamedTables, PaySpec,
        RollPattern, RollTotals, ShowsSpec, Takes, TestOutcome, TrackDie, TrackSpec, WhenSpec,
        WhileSpec,
    },
    sum::{Meaning, Sum, SumScope, Term},
    track_kind::TrackKind,
};
use super::{ActionPointsRule, StaminaRule};
use crate::combat::{FatigueRule, Sheet, TrackNote};
use crate::table::TableBuilder;

impl HouseRule {
    /// The keys of a ruleset that it is written under.
    pub const TABLES: [&'static str; 4] = ["tracks", "when", "while", "may"];
}

impl FatigueRule for HouseRule {
    const KEY: &'static str = "house_rule";
    const TITLE: &'static str = "House rule";
    /// It has no settings but its tables, and is on whenever there are any.
    const DEFAULTS: &'static str = "";

    fn build_table(&self, sheet: &Sheet, table: &mut TableBuilder) {
        compile::add_house_rule(self, sheet, table);
    }

    fn in_words(&self) -> String {
        words::paragraphs(self).join("\n")
    }

    /// A built-in rule's track is logged under that rule's own events, so that a script can follow it.
    fn note_fields(note: &TrackNote) -> Value {
        let mut fields = note.plain_fields();
        let event = match note.track().rule {
            StaminaRule::KEY if note.face_of_own_die().is_some() => "stamina_roll",
            StaminaRule::KEY if note.to < note.from => "stamina_dropped",
            StaminaRule::KEY if note.to > note.from => "stamina_restored",
            ActionPointsRule::KEY if note.to != note.from => ActionPointsRule::KEY,
            _ => return fields,
        };
        fields["event"] = event.into();
        fields
    }
}
