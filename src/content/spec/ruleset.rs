//! A ruleset with every setting filled in.

use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::combat::{CombatRules, FpRules, HostRules, Ruleset};
use crate::content::values::{
    FieldSchema, KeyPath, Problems, ValueKind, ValueSchema, ValueTable, built_in_table, from_value,
    into_table, merge, normalized, take_text,
};
use crate::fatigue::Rulebook;

/// The key that switches a fatigue rule on.
pub const ENABLED: &str = "enabled";

static RULEBOOK: OnceLock<Rulebook> = OnceLock::new();

/// Makes files, flags and sliders use the rules of `rulebook`, in place of the standard three.
///
/// # Panics
///
/// If anything has been loaded already: call it once, first thing in `main`.
pub fn use_rulebook(rulebook: Rulebook) {
    assert!(RULEBOOK.set(rulebook).is_ok(), "the rulebook must be chosen before it is first used");
}

fn rulebook() -> &'static Rulebook {
    RULEBOOK.get_or_init(Rulebook::standard)
}

/// Every table at its defaults, with every fatigue rule off.
pub static RULESET_DEFAULTS: LazyLock<ValueTable> = LazyLock::new(|| {
    let fatigue = rulebook().kinds().iter().map(|rule| (rule.key, rule.defaults));
    let texts = fatigue.chain([("fp", FpRules::DEFAULTS), ("combat", CombatRules::DEFAULTS)]);
    let tables = texts.map(|(key, text)| (key, built_in_table(text))).collect();
    let tables = normalized(&tables, &RULESET_SCHEMA, &KeyPath::default());
    into_table(tables.expect("the built-in defaults are valid"))
});

/// A table for each fatigue rule, then the host game's two.
pub static RULESET_SCHEMA: LazyLock<ValueSchema> = LazyLock::new(|| {
    let table = |key: &str, title: &str, schema| {
        let schema = ValueSchema { title: Some(title.to_owned()), ..schema };
        FieldSchema { key: key.to_owned(), required: false, schema }
    };
    let rules = rulebook().kinds().iter();
    let fatigue = rules.map(|it| table(it.key, it.title, ValueSchema::generated(it.schema)));
    let host = [
        table("fp", "Fatigue points", ValueSchema::of::<FpRules>()),
        table("combat", "Combat", ValueSchema::of::<CombatRules>()),
    ];
    ValueSchema::new(ValueKind::Table(fatigue.chain(host).collect()))
});

/// A whole ruleset. A rule that is off keeps its settings, ready for when it is switched on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RulesetSpec {
    /// Its name.
    pub name: String,
    /// What it is for.
    #[serde(default)]
    pub description: String,
    #[serde(deserialize_with = "deserialize_over_defaults")]
    pub(crate) tables: ValueTable,
}

/// A ruleset stored before some setting existed gets that setting's default.
fn deserialize_over_defaults<'de, D: serde::Deserializer<'de>>(
    stored: D,
) -> Result<ValueTable, D::Error> {
    Ok(RulesetSpec::from_changes(ValueTable::deserialize(stored)?).tables)
}

impl RulesetSpec {
    /// The defaults, with what a file says laid over them.
    pub(crate) fn from_changes(mut changes: ValueTable) -> Self {
        let name = take_text(&mut changes, "name").unwrap_or_default();
        let description = take_text(&mut changes, "description").unwrap_or_default();
        let mut tables = RULESET_DEFAULTS.clone();
        merge(&mut tables, changes);
        Self { name, description, tables }
    }

    /// Switches on each rule that has a table in `changes`, unless the table says otherwise.
    pub(crate) fn enable_mentioned_rules(changes: &mut ValueTable) {
        for rule in rulebook().kinds() {
            if let Some(Value::Object(table)) = changes.get_mut(rule.key) {
                table.entry(ENABLED).or_insert(true.into());
            }
        }
    }

    /// Whether the table with this key, such as `stamina`, is in play.
    pub fn is_on(&self, key: &str) -> bool {
        self.tables.get(key).is_some_and(|table| table[ENABLED] != false)
    }

    /// The ruleset as the engine takes it.
    pub fn ruleset(&self) -> Result<Ruleset, Problems> {
        let mut tables = into_table(normalized(
            &self.tables.clone().into(),
            &RULESET_SCHEMA,
            &KeyPath::default(),
        )?);
        let mut problems = Problems::default();
        let mut fatigue = Vec::new();
        for rule in rulebook().kinds() {
            let settings = tables.shift_remove(rule.key).unwrap_or_default();
            if self.is_on(rule.key) {
                let parsed = (rule.parse)(settings)
                    .map_err(|error| Problems::new(format!("in `{}`: {error}", rule.key)));
                fatigue.extend(problems.keep_at(&KeyPath::of(rule.key), parsed));
            }
        }
        let host: HostRules = from_value(tables)?;
        problems.into_result(Ruleset { name: self.name.clone(), host, fatigue })
    }

    pub(crate) fn with_table(&self, key: &str, table: Value) -> Result<Self, Problems> {
        let mut rules = self.clone();
        rules.tables.insert(key.to_owned(), table);
        rules.ruleset().map(|_| rules)
    }
}
