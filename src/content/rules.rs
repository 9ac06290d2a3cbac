//! A ruleset with every setting filled in.

use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Problem, Problems,
    conform::conformed,
    document::{Document, Table, from_value, into_table, merge, take_text},
    formats::RULES,
    shape::{Field, Kind, Shape},
    trail::Trail,
};
use crate::{
    combat::{CombatRules, FpRules, HostRules, Ruleset},
    fatigue::Rulebook,
};

/// The key that switches a fatigue rule on.
pub(super) const ENABLED: &str = "enabled";

static RULEBOOK: OnceLock<Rulebook> = OnceLock::new();

/// Has files, flags and sliders know the rules of `rulebook`, in place of the standard three.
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
pub(super) static DEFAULTS: LazyLock<Table> = LazyLock::new(|| {
    let parse = |key, text| {
        Document::parse(key, text).expect("the built-in defaults are TOML").into_table()
    };
    let mut tables = Table::new();
    for rule in rulebook().kinds() {
        tables.insert(rule.key.to_owned(), parse(rule.key, rule.defaults).into());
    }
    tables.insert("fp".to_owned(), parse("fp", FpRules::DEFAULTS).into());
    tables.insert("combat".to_owned(), parse("combat", CombatRules::DEFAULTS).into());
    into_table(
        conformed(&tables.into(), &RULES, &Trail::default())
            .expect("the built-in defaults are valid"),
    )
});

/// A table for each fatigue rule, then the host game's two.
pub(super) fn rules_shape() -> Shape {
    let table =
        |key, title: &str, shape| Field::new(key, Shape { title: Some(title.to_owned()), ..shape });
    let fatigue = rulebook()
        .kinds()
        .iter()
        .map(|rule| table(rule.key, rule.title, Shape::generated(rule.schema)));
    let host = [
        table("fp", "Fatigue points", Shape::of::<FpRules>()),
        table("combat", "Combat", Shape::of::<CombatRules>()),
    ];
    Shape::new(Kind::Table(fatigue.chain(host).collect()), "")
}

/// A whole ruleset. A rule that is off keeps its settings, ready for when it is switched on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RulesetSpec {
    /// Its name.
    pub name: String,
    /// What it is for.
    #[serde(default)]
    pub description: String,
    #[serde(deserialize_with = "over_defaults")]
    tables: Table,
}

/// A ruleset stored before some setting existed gets that setting's default.
fn over_defaults<'de, D: serde::Deserializer<'de>>(stored: D) -> Result<Table, D::Error> {
    let mut tables = DEFAULTS.clone();
    merge(&mut tables, Table::deserialize(stored)?);
    Ok(tables)
}

impl RulesetSpec {
    /// The defaults, with what a file says laid over them.
    pub(super) fn from_changes(mut changes: Table) -> Self {
        let name = take_text(&mut changes, "name").unwrap_or_default();
        let description = take_text(&mut changes, "description").unwrap_or_default();
        let mut tables = DEFAULTS.clone();
        merge(&mut tables, changes);
        Self { name, description, tables }
    }

    /// Nobody writes out a rule's settings meaning them to be ignored.
    pub(super) fn switch_on_what_is_mentioned(changes: &mut Table) {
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
        let mut tables =
            into_table(conformed(&self.tables.clone().into(), &RULES, &Trail::default())?);
        let mut problems = Problems::default();
        let mut fatigue = Vec::new();
        for rule in rulebook().kinds() {
            let settings = tables.shift_remove(rule.key).unwrap_or_default();
            if self.is_on(rule.key) {
                let blame = |error| {
                    Problem::new(format!("in `{}`: {error}", rule.key)).at(&Trail::of(rule.key))
                };
                fatigue.extend(problems.keep((rule.parse)(settings).map_err(blame)));
            }
        }
        let host: HostRules = from_value(tables)?;
        problems.or(Ruleset { name: self.name.clone(), host, fatigue })
    }

    pub(super) fn tables(&self) -> &Table {
        &self.tables
    }

    pub(super) fn with_table(&self, key: &str, table: Value) -> Result<Self, Problems> {
        let mut rules = self.clone();
        rules.tables.insert(key.to_owned(), table);
        rules.ruleset().map(|_| rules)
    }
}
