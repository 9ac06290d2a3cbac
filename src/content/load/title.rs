//! What to call a ruleset, so that nobody takes it for another.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{built_in::Library, loader::Loader};
use crate::content::spec::{ENABLED, FileKind, RulesetSpec};
use crate::content::values::value_text;

/// More differences than this would not fit a table's heading.
const MOST_IN_A_TITLE: usize = 2;

impl RulesetSpec {
    /// Its name. If that is a built-in ruleset's and it plays otherwise, what differs follows.
    pub fn title(&self) -> String {
        let library = Library::standard();
        // Only a built-in is opened, since a stranger may have chosen the name.
        let built_in = library.built_in(FileKind::Ruleset, &self.name);
        let stock = built_in.and_then(|file| Loader::new(&library).rules(file.name).ok());
        let differences = stock.map(|stock| self.unlike(&stock)).unwrap_or_default();
        with_differences(&self.name, &differences)
    }

    /// Each way in which it plays otherwise than `other`: `stamina.drop_on=2`, `with when.swing`.
    pub fn unlike(&self, other: &Self) -> Vec<String> {
        let tables = |rules: &Self| -> Vec<String> {
            rules.house_table_names().map(|(kind, name)| format!("{kind}.{name}")).collect()
        };
        let own_tables = tables(self);
        let other_tables = tables(other);
        let added: Vec<_> = own_tables.iter().filter(|own| !other_tables.contains(own)).collect();
        let removed: Vec<_> =
            other_tables.iter().filter(|table| !own_tables.contains(table)).collect();

        let [own, others] = [self, other].map(Self::values_by_key);
        let is_in_play = |key: &str| {
            let rule = key.split('.').next().unwrap_or_default();
            let mut one_sided = added.iter().chain(&removed);
            (self.is_on(rule) || key.ends_with(ENABLED))
                && !one_sided.any(|table| key.starts_with(&format!("{table}.")))
        };
        let keys = own.keys().chain(others.keys().filter(|&key| !own.contains_key(key)));
        let changed = keys.filter(|&key| own.get(key) != others.get(key) && is_in_play(key));
        let changed = changed.map(|key| {
            format!("{key}={}", value_text(own.get(key).copied().unwrap_or(&Value::Null)))
        });

        let added = added.iter().map(|table| format!("with {table}"));
        let removed = removed.iter().map(|table| format!("without {table}"));
        added.chain(removed).chain(changed).collect()
    }

    fn values_by_key(&self) -> BTreeMap<String, &Value> {
        let mut values = BTreeMap::new();
        let mut unread: Vec<_> =
            self.tables.iter().map(|(key, value)| (key.clone(), value)).collect();
        while let Some((key, value)) = unread.pop() {
            if let Value::Object(table) = value {
                unread.extend(table.iter().map(|(inner, value)| (format!("{key}.{inner}"), value)));
            } else {
                values.insert(key, value);
            }
        }
        values
    }
}

/// `name`, with the first few of its `differences` in brackets.
pub fn with_differences(name: &str, differences: &[String]) -> String {
    match differences.len() {
        0 => name.to_owned(),
        1..=MOST_IN_A_TITLE => format!("{name} ({})", differences.join(", ")),
        count => format!("{name} ({} and {} more changes)", differences[0], count - 1),
    }
}
