//! One fighter's own values for the settings of the fatigue rules.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ruleset::{ENABLED, RULESET_SCHEMA, RulesetSpec, rulebook};
use crate::combat::ActiveRule;
use crate::content::values::{FieldSchema, Problems, ValueTable, merge, same_name};
use crate::rulebook::HouseRule;

/// The keys that a fighter has for this: those of a ruleset, with every one optional.
pub static OVERRIDE_FIELDS: LazyLock<Vec<FieldSchema>> = LazyLock::new(|| {
    let fields = RULESET_SCHEMA.fields().iter().filter(|field| Overrides::has_key(&field.key));
    let own = fields.map(|field| {
        let mut schema = field.schema.clone().all_optional();
        schema.doc = format!(
            "His own values for the ruleset's `{}` settings. They never switch a rule on.",
            field.key
        );
        FieldSchema { key: field.key.clone(), required: false, schema }
    });
    own.collect()
});

/// Part of a ruleset's tables.
#[derive(Debug, Clone, PartialEq, Default, Serialize)]
#[serde(transparent)]
pub struct Overrides(ValueTable);

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        fn drop_empty(table: &mut ValueTable) {
            table.values_mut().filter_map(Value::as_object_mut).for_each(drop_empty);
            table.retain(|_, value| {
                !value.is_null() && value.as_object().is_none_or(|table| !table.is_empty())
            });
        }
        let mut tables = ValueTable::deserialize(deserializer)?;
        // The rest are his numbers, which refuse any key that they do not know.
        tables.retain(|key, _| Self::has_key(key));
        drop_empty(&mut tables);
        Ok(Self(tables))
    }
}

impl Overrides {
    pub fn has_key(key: &str) -> bool {
        rulebook().kinds().iter().any(|rule| rule.key == key) || HouseRule::TABLES.contains(&key)
    }

    pub(super) fn add(&mut self, other: &Self) {
        merge(&mut self.0, other.0.clone());
    }

    /// The fatigue rules of `rules` as he has them; `None` if he has no settings of his own.
    pub(crate) fn applied_to(
        &self,
        rules: &RulesetSpec,
    ) -> Result<Option<Vec<Arc<dyn ActiveRule>>>, Problems> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let mut own = rules.clone();
        for (key, values) in self.parts() {
            let table = match key {
                (rule, None) if rules.is_on(rule) => own.tables.get_mut(rule),
                (kind, Some(name)) => {
                    own.tables.get_mut(kind).and_then(|tables| entry_named(tables, name))
                }
                _ => None,
            };
            if let Some((Value::Object(table), values)) = table.zip(values.as_object()) {
                let is_off = table.get(ENABLED) == Some(&false.into());
                merge(table, if is_off { ValueTable::new() } else { values.clone() });
            }
        }
        Ok(Some(own.ruleset()?.fatigue))
    }

    /// The keys of his that name a table which the house rule of `rules` lacks.
    pub(crate) fn unknown_tables(&self, rules: &RulesetSpec) -> impl Iterator<Item = String> {
        let named = self.parts().filter_map(|((kind, name), _)| Some((kind, name?)));
        let is_known = |kind, name| {
            rules.house_table_names().any(|known| known.0 == kind && same_name(known.1, name))
        };
        named
            .filter(move |&(kind, name)| !is_known(kind, name))
            .map(|(kind, name)| format!("{kind}.{name}"))
    }

    /// His values for each rule of the rulebook, and for each named table of a house rule.
    fn parts(&self) -> impl Iterator<Item = ((&str, Option<&str>), &Value)> {
        self.0.iter().flat_map(|(key, values)| match values.as_object() {
            Some(named) if HouseRule::TABLES.contains(&key.as_str()) => {
                named.iter().map(|(name, values)| ((&**key, Some(&**name)), values)).collect()
            }
            _ => vec![((&**key, None), values)],
        })
    }
}

fn entry_named<'a>(tables: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    tables
        .as_object_mut()?
        .iter_mut()
        .find(|(known, _)| same_name(known, name))
        .map(|(_, table)| table)
}
