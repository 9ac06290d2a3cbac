//! Every table of a ruleset as plain data, for a test to change.

use std::sync::Arc;

use serde_json::{Map, Value};
use toml_edit::{DocumentMut, TableLike};
use winded::internals::combat::d20::D20Rules;
use winded::internals::{
    combat::{CombatRules, FpRules, HostRules, Ruleset},
    content::Library,
    rulebook::{HouseRule, Rulebook},
};

#[derive(Debug, Clone)]
pub struct Settings(Value, HouseRule);

impl Default for Settings {
    /// The shipped defaults, with every fatigue rule off.
    fn default() -> Self {
        let rulebook = Rulebook::standard();
        let rules = rulebook.kinds().iter().map(|kind| (kind.key, kind.defaults));
        let tables = [
            ("combat", CombatRules::DEFAULTS),
            ("fp", FpRules::DEFAULTS),
            ("d20", D20Rules::DEFAULTS),
        ];
        let read = |text: &str| to_json(text.parse::<DocumentMut>().unwrap().as_table());
        Self(
            tables.into_iter().chain(rules).map(|(key, text)| (key, read(text))).collect(),
            HouseRule::default(),
        )
    }
}

impl Settings {
    /// Changes one setting, named as `--set` names it.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let place = self.0.pointer_mut(&format!("/{}", key.replace('.', "/")));
        *place.unwrap_or_else(|| panic!("there is no setting {key}")) = value.into();
    }

    /// Takes the house rule of a ruleset file.
    pub fn set_house_rule(&mut self, toml: &str) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rules.toml");
        std::fs::write(&path, format!("extends = 'none'\n{toml}")).unwrap();
        self.1 = Library::standard().rules(path.to_str().unwrap()).unwrap().house_rule().unwrap();
    }

    pub fn ruleset(&self) -> Ruleset {
        let table = |key: &str| self.0[key].clone();
        let rulebook = Rulebook::standard();
        let on = rulebook.kinds().iter().filter(|kind| self.0[kind.key]["enabled"] == true);
        Ruleset {
            name: "test".into(),
            host: HostRules {
                combat: serde_json::from_value(table("combat")).unwrap(),
                fp: serde_json::from_value(table("fp")).unwrap(),
                d20: serde_json::from_value(table("d20")).unwrap(),
            },
            fatigue: on
                .map(|kind| (kind.parse)(table(kind.key)).unwrap())
                .chain((!self.1.is_empty()).then(|| Arc::new(self.1.clone()) as _))
                .collect(),
        }
    }
}

fn to_json(table: &dyn TableLike) -> Value {
    let entries = table.iter().map(|(key, item)| {
        let value = (item.as_table_like().map(to_json))
            .or_else(|| item.as_bool().map(Value::from))
            .or_else(|| item.as_integer().map(Value::from))
            .or_else(|| item.as_str().map(Value::from));
        (key.to_owned(), value.expect("defaults are tables, switches, numbers and words"))
    });
    Value::Object(entries.collect::<Map<_, _>>())
}
