//! Loads, checks, changes and saves scenarios, rulesets, doctrines and fighters.
//!
//! A [`Library`] turns a name or a path into a [`Design`], and [`Design::matchup`] turns that into
//! something the engine can play. Each module here imports only from those listed above it.

// TOML as plain values that remember their lines, checked against the schema of a Rust type.
mod values;

// What files describe: fighters, maps, scenarios, rulesets, and the design that holds them all.
mod spec;

// What an import has left out or approximated.
mod import_notes;

// GURPS Character Sheet files, read as fighters.
mod gcs;

// Monsters' stat blocks, read as fighters.
mod stat_block;

// A fighter from either of those.
mod import;

// A file's text, packed into an address.
mod link;

// Following `from`, `extends` and other references between files.
mod load;

// Whether a design can be played, and where its fighters start.
mod validate;

// The loading functions that the rest of Winded calls.
mod library;

// One value of a design at a time, by dotted key.
mod settings;

// Writing: saved files, the starter folder, JSON Schemas and the reference page.
mod output;

pub use import::Import;
pub use link::{Link, LinkKind};
pub use load::{Library, with_differences};
pub use output::key_reference_page;
pub use settings::{
    Setting, SettingDifference, SettingKind, SettingSection, is_house_rule_key, value_in_words,
};
pub use spec::{
    Cause, Class, D20Numbers, DEFAULT_DOCTRINE, Design, FIRST_SCENARIO, FighterSpec, FileKind,
    Goal, GurpsNumbers, HeadlineMeasure, MAX_GOALS, MapSpec, Numbers, Playtest, RulesetSpec,
    Scenario, ScoredMeasure, Side, TERRAIN_SYMBOLS, check_table_size, use_rulebook,
};
pub use validate::{house_rule_warnings, scenario_warnings};
pub use values::{Problem, Problems, same_name, value_text, without_keys};
