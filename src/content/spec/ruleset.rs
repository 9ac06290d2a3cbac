//! A ruleset with every setting filled in.

use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{house_check::check_house_rule, house_size::check_table_size};
use crate::combat::{CombatRules, FpRules, HostRules, Ruleset, Sheet, d20::D20Rules};
use crate::content::values::{
    FieldSchema, KeyPath, Problems, ValueKind, ValueSchema, ValueTable, built_in_table, drop_nulls,
    from_value, into_table, merge, normalized, take_text,
};
use crate::rulebook::house::{MaySpec, TrackSpec, WhenSpec, WhileSpec};
use crate::rulebook::{HouseRule, Rulebook};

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

pub(super) fn rulebook() -> &'static Rulebook {
    RULEBOOK.get_or_init(Rulebook::standard)
}

/// Every table at its defaults, with every fatigue rule off.
pub static RULESET_DEFAULTS: LazyLock<ValueTable> = LazyLock::new(|| {
    let fatigue = rulebook().kinds().iter().map(|rule| (rule.key, rule.defaults));
    let texts = fatigue.chain([
        ("fp", FpRules::DEFAULTS),
        ("combat", CombatRules::DEFAULTS),
        ("d20", D20Rules::DEFAULTS),
    ]);
    let house = HouseRule::TABLES.map(|key| (key, ValueTable::new()));
    let tables = texts.map(|(key, text)| (key, built_in_table(text))).chain(house).collect();
    let tables = normalized(&tables, &RULESET_SCHEMA, &KeyPath::default());
    into_table(tables.expect("the built-in defaults are valid"))
});

/// A table for each fatigue rule, then a house rule's four, then the host games' own.
pub static RULESET_SCHEMA: LazyLock<ValueSchema> = LazyLock::new(|| {
    let table = |key: &str, title: &str, schema| {
        let schema = ValueSchema { title: Some(title.to_owned()), ..schema };
        FieldSchema { key: key.to_owned(), required: false, schema }
    };
    let rules = rulebook().kinds().iter();
    let fatigue =
        rules.map(|rule| table(rule.key, rule.title, ValueSchema::generated(rule.schema)));
    let host = [
        table("fp", "Fatigue points", ValueSchema::of::<FpRules>()),
        table("combat", "Combat", ValueSchema::of::<CombatRules>()),
        table("d20", "d20 rulings", ValueSchema::of::<D20Rules>()),
    ];
    let named = |key, title, schema: ValueSchema| {
        let doc = schema.doc.clone();
        table(
            key,
            title,
            ValueSchema { doc, ..ValueSchema::new(ValueKind::Dictionary(Box::new(schema))) },
        )
    };
    let house = [
        named("tracks", "Tracks", ValueSchema::of::<TrackSpec>()),
        named("when", "When", ValueSchema::of::<WhenSpec>()),
        named("while", "While", ValueSchema::of::<WhileSpec>()),
        named("may", "May", ValueSchema::of::<MaySpec>()),
    ];
    ValueSchema::new(ValueKind::Table(fatigue.chain(house).chain(host).collect()))
});

/// A whole ruleset. A rule that is off keeps its settings, ready for when it is switched on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RulesetSpec {
    /// Its name.
    pub name: String,
    /// What it is for.
    #[serde(default)]
    pub description: String,
    #[serde(deserialize_with = "deserialize_over_defaults")]
    pub(crate) tables: ValueTable,
}

impl PartialEq for RulesetSpec {
    fn eq(&self, other: &Self) -> bool {
        // Tables are equal in any order, but a house rule's act in theirs.
        (&self.name, &self.description, &self.tables)
            == (&other.name, &other.description, &other.tables)
            && self.house_table_names().eq(other.house_table_names())
    }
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
        changes.shift_remove(super::GOALS);
        let mut tables = RULESET_DEFAULTS.clone();
        merge(&mut tables, changes);
        Self { name, description, tables }.tidied()
    }

    /// A key of a house rule that is set to nothing is the same as one that is left out.
    fn tidied(mut self) -> Self {
        let house =
            self.tables.iter_mut().filter(|(key, _)| HouseRule::TABLES.contains(&key.as_str()));
        house.filter_map(|(_, tables)| tables.as_object_mut()).for_each(drop_nulls);
        self
    }

    /// The kind and the name of each of its house rule's tables, in order.
    pub(crate) fn house_table_names(&self) -> impl Iterator<Item = (&'static str, &String)> {
        HouseRule::TABLES.into_iter().flat_map(|kind| {
            let tables = self.tables.get(kind).and_then(Value::as_object).into_iter().flatten();
            tables.map(move |(name, _)| (kind, name))
        })
    }

    /// The four kinds of table of its house rule, as they were written.
    pub(crate) fn house_tables(&self) -> ValueTable {
        HouseRule::TABLES
            .into_iter()
            .map(|key| (key.to_owned(), self.tables[key].clone()))
            .collect()
    }

    /// Its house rule, which is empty if it has none.
    pub fn house_rule(&self) -> Result<HouseRule, Problems> {
        let tables = normalized(&self.house_tables().into(), &RULESET_SCHEMA, &KeyPath::default())?;
        let rule_keys = rulebook().kinds().iter().map(|rule| rule.key);
        let rule_keys: Vec<_> = rule_keys.filter(|key| self.is_on(key)).collect();
        check_house_rule(from_value(tables)?, &rule_keys)
    }

    /// The same ruleset with other house rule tables, which are given as [`HouseRule`] serialises.
    pub fn with_house_tables(&self, tables: &Value) -> Result<Self, Problems> {
        let mut rules = self.clone();
        for key in HouseRule::TABLES {
            rules.tables.insert(key.to_owned(), into_table(tables[key].clone()).into());
        }
        rules.tidied().checked()
    }

    /// An average fighter with every tag, on whom to try a ruleset that has no scenario.
    pub(crate) fn trial_fighter(&self) -> Sheet {
        let tags = self.house_rule().unwrap_or_default().tags().map(str::to_owned).collect();
        Sheet { tags, ..Sheet::new("an average fighter", 10, 10, 10, 10) }
    }

    /// Itself, if it can be played.
    pub(crate) fn checked(self) -> Result<Self, Problems> {
        let ruleset = self.ruleset()?;
        let sheet = self.trial_fighter();
        check_table_size(&ruleset.fatigue_table(&sheet), &sheet.name).map(|()| self)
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
        if let Some(house) = problems.keep(self.house_rule()).filter(|house| !house.is_empty()) {
            fatigue.push(Arc::new(house));
        }
        tables.retain(|key, _| !HouseRule::TABLES.contains(&key.as_str()));
        let host: HostRules = from_value(tables)?;
        problems.into_result(Ruleset { name: self.name.clone(), host, fatigue })
    }

    pub(crate) fn with_table(&self, key: &str, table: Value) -> Result<Self, Problems> {
        let mut rules = self.clone();
        rules.tables.insert(key.to_owned(), table);
        rules.tidied().checked()
    }
}
