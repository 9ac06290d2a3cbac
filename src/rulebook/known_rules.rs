//! The fatigue rules that a ruleset may turn on.

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ActionPointsRule, HouseRule, StaminaRule, TriplesRule};
use crate::combat::{ActiveRule, FatigueRule};

/// A rule's table shares a file, and the names that `--set` takes, with these.
const TAKEN_KEYS: [&str; 17] = [
    "combat",
    "d20",
    "host",
    "description",
    "doctrines",
    "extends",
    "fighters",
    "format",
    "fp",
    "map",
    "name",
    "question",
    "rules",
    "sides",
    "stages",
    "victory",
    HouseRule::KEY,
];

/// What files, flags and sliders need to know about one rule.
#[derive(Debug, Clone, Copy)]
pub struct RuleKind {
    /// The name of its table in a ruleset.
    pub key: &'static str,
    /// Its name.
    pub title: &'static str,
    /// Every setting's default, as TOML. Its `enabled` switch says whether the rule is on.
    pub defaults: &'static str,
    /// Describes its settings.
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    /// Makes the rule from a complete table of settings.
    pub parse: fn(Value) -> Result<Arc<dyn ActiveRule>, serde_json::Error>,
}

/// The known fatigue rules, in the order in which they act.
#[derive(Debug, Clone)]
pub struct Rulebook {
    kinds: Vec<RuleKind>,
}

impl Rulebook {
    /// The stamina die, triples and action points.
    pub fn standard() -> Self {
        let empty = Self { kinds: Vec::new() };
        empty.with::<StaminaRule>().with::<TriplesRule>().with::<ActionPointsRule>()
    }

    /// Adds a rule, in place of any with the same key. It acts after those before it.
    ///
    /// # Panics
    ///
    /// If its key is one that rulesets or scenarios already use, such as `fp`.
    pub fn with<R: FatigueRule + DeserializeOwned + JsonSchema>(mut self) -> Self {
        let is_taken = TAKEN_KEYS.iter().chain(&HouseRule::TABLES).any(|key| *key == R::KEY);
        assert!(!is_taken, "`{}` cannot be a fatigue rule's key", R::KEY);
        self.kinds.retain(|kind| kind.key != R::KEY);
        self.kinds.push(RuleKind {
            key: R::KEY,
            title: R::TITLE,
            defaults: R::DEFAULTS,
            schema: R::json_schema,
            parse: |settings| Ok(Arc::new(serde_json::from_value::<R>(settings)?)),
        });
        self
    }

    /// Every rule.
    #[doc(hidden)]
    pub fn kinds(&self) -> &[RuleKind] {
        &self.kinds
    }
}
