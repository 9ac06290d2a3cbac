//! The four kinds of TOML file, and the keys that each may have.

use std::sync::LazyLock;

use enum_map::EnumMap;
use strum::{IntoEnumIterator, VariantArray};

use super::{
    D20Numbers, GOALS, Goal, GurpsNumbers, HOST, fighter::FighterSpec, overrides::OVERRIDE_FIELDS,
    ruleset::RULESET_SCHEMA, scenario::Scenario,
};
use crate::ai::Doctrine;
use crate::combat::Host;
use crate::content::values::{
    FieldSchema, TOML_FORMAT, TomlDocument, ValueKind, ValueSchema, into_table, to_value,
    toml_writer,
};

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    /// Who fights whom, and where.
    Scenario,
    /// Which fatigue rules are on, and every rule's numbers.
    Ruleset,
    /// How the AI likes to fight.
    Doctrine,
    /// One fighter, for scenarios to take in.
    Fighter,
}

// What each type holds once every reference to another file has been followed.
pub static SCENARIO_SCHEMAS: LazyLock<EnumMap<Host, ValueSchema>> =
    LazyLock::new(|| EnumMap::from_fn(scenario_schema));
pub static FIGHTER_SCHEMAS: LazyLock<EnumMap<Host, ValueSchema>> =
    LazyLock::new(|| EnumMap::from_fn(fighter_schema));
pub static DOCTRINE_SCHEMA: LazyLock<ValueSchema> = LazyLock::new(ValueSchema::of::<Doctrine>);

/// The keys that every fighter has, with those of `host` and those of the rules.
fn fighter_schema(host: Host) -> ValueSchema {
    let numbers = match host {
        Host::ThreeD6 => ValueSchema::of::<GurpsNumbers>(),
        Host::D20 => ValueSchema::of::<D20Numbers>(),
    };
    let doc = "The game that he is of. If left out, it goes by his other keys.";
    let own_host = FieldSchema::new(HOST, ValueKind::Choice(vec![host.to_string()]), doc);
    let mut schema = ValueSchema::of::<FighterSpec>();
    let fields = schema.fields_at(&[]);
    let before_looks = fields.len() - 1;
    fields.splice(before_looks..before_looks, numbers.fields().iter().cloned());
    fields.insert(0, own_host);
    fields.extend(OVERRIDE_FIELDS.iter().cloned());
    schema
}

fn scenario_schema(host: Host) -> ValueSchema {
    let mut schema = ValueSchema::of::<Scenario>();
    let fighter = schema.fields_at(&["sides", "fighters"]);
    *fighter = FIGHTER_SCHEMAS[host].fields().to_vec();
    // A scenario's own fighters need not repeat its host.
    fighter[0].schema.default = host.to_string().into();
    schema
}

impl FileKind {
    /// The folder that such files are kept in.
    pub fn folder(self) -> String {
        format!("{self}s")
    }

    /// The key with which such a file names another to start from.
    pub(crate) fn parent_key(self) -> &'static str {
        if self == Self::Fighter { "from" } else { "extends" }
    }

    /// The keys that such a file may have, if it is of `host`. A ruleset or a doctrine is of none.
    pub(crate) fn schema(self, host: Host) -> &'static ValueSchema {
        static SCHEMAS: LazyLock<EnumMap<Host, Vec<ValueSchema>>> = LazyLock::new(|| {
            let versions = ValueKind::Integer { min: 1, max: TOML_FORMAT.into() };
            let format = FieldSchema::new("format", versions, "The version of the file format.");
            let with_format = |mut schema: ValueSchema| {
                schema.fields_at(&[]).insert(0, format.clone());
                schema
            };
            EnumMap::from_fn(|host| {
                let mut schemas: Vec<_> =
                    FileKind::iter().map(|kind| with_format(kind.table_schema(host))).collect();
                // Goals are for a ruleset's own file. One that is inside a scenario has none.
                schemas[FileKind::Ruleset as usize].fields_at(&[]).push(goals_field());
                schemas
            })
        });
        &SCHEMAS[host][self as usize]
    }

    /// The keys of such a table, whether it is a file of its own or part of a scenario.
    fn table_schema(self, host: Host) -> ValueSchema {
        let text = |key, doc| FieldSchema::new(key, ValueKind::Text { format: None }, doc);
        let from = text(
            "from",
            "A fighter to start from: a built-in name, or the path of a fighter file, a `.gcs` sheet or a stat block.",
        );
        let mut schema = match self {
            Self::Scenario => SCENARIO_SCHEMAS[host].clone(),
            Self::Ruleset => RULESET_SCHEMA.clone(),
            Self::Doctrine => DOCTRINE_SCHEMA.clone(),
            Self::Fighter => FIGHTER_SCHEMAS[host].clone(),
        };
        let fields = schema.fields_at(&[]);
        match self {
            Self::Ruleset => drop(fields.splice(
                ..0,
                [
                    text("name", "Its title. The file's name if left out."),
                    text("description", "What it is for, in a line."),
                    text(
                        "extends",
                        "A ruleset to start from, by name or path. `none` if left out.",
                    ),
                ],
            )),
            Self::Doctrine => {
                fields.insert(0, text("extends", "A doctrine to start from, by name or path."));
            }
            Self::Fighter => {
                fields.retain(|field| field.key != "at");
                fields.insert(0, from);
            }
            Self::Scenario => {
                let rules =
                    ValueKind::Either(vec![text("", "").schema, Self::Ruleset.table_schema(host)]);
                let doctrines = ValueKind::Dictionary(Box::new(Self::Doctrine.table_schema(host)));
                fields.insert(2, FieldSchema::new("rules", rules.clone(), "Its ruleset: a name, a path, or a table with a ruleset's keys. `stamina-die` if left out."));
                fields.push(FieldSchema::new(
                    "doctrines",
                    doctrines,
                    "Doctrines of its own, as `[doctrines.NAME]` tables with a doctrine's keys.",
                ));
                fields.push(playtest_field(rules));
                schema.fields_at(&["sides", "fighters"]).insert(0, from);
            }
        }
        schema
    }

    /// How many keys at the top of `document` this kind of file does not have under any host.
    pub(crate) fn count_unknown_keys(self, document: &TomlDocument) -> usize {
        let is_known =
            |key| Host::VARIANTS.iter().any(|&host| self.schema(host).field(key).is_some());
        document.top_keys().filter(|key| !is_known(key)).count()
    }

    /// The kind whose keys suit `document` best; the first such, on a tie.
    pub(crate) fn of(document: &TomlDocument) -> Self {
        Self::iter().min_by_key(|kind| kind.count_unknown_keys(document)).unwrap_or(Self::Scenario)
    }
}

fn goals_field() -> FieldSchema {
    let list = ValueKind::List { item: Box::new(ValueSchema::of::<Goal>()), length: None };
    let doc = "What its designer wants of it, for `scorecard` to check. They are not inherited.";
    let mut field = FieldSchema::new(GOALS, list, doc);
    field.schema.default = serde_json::json!([]);
    field
}

fn playtest_field(rules: ValueKind) -> FieldSchema {
    let text = ValueKind::Text { format: None };
    let fields = vec![
        FieldSchema::new("note", text.clone(), "What its players read before the fight."),
        FieldSchema::new("side", text, "The side that they command. The first if left out."),
        FieldSchema::new(
            "other_rules",
            rules,
            "A second ruleset, given as `rules` is. Players get the two in random order.",
        ),
    ];
    let doc =
        "Makes it a playtest: a player is shown the rule first, and asked about it afterwards.";
    FieldSchema::new("playtest", ValueKind::Table(fields), doc)
}

impl FighterSpec {
    /// A fighter file.
    pub fn to_toml(&self) -> String {
        let values = into_table(to_value(&Self { at: None, ..self.clone() }));
        toml_writer::to_toml(&values, FileKind::Fighter.schema(self.host()))
    }
}
