//! Loads, checks, changes and saves scenarios, rulesets, doctrines and fighters.
//!
//! A [`Library`] turns a name or a path into a [`Design`], and [`Design::matchup`] turns that into
//! something the engine can play. On the way in, a file is parsed into plain values that remember
//! their lines (`document`), put into one spelling against the schema of its Rust type (`shape`,
//! `conform`), and joined to the files it names (`loader`). Only then does serde see it.

mod cautions;
mod conform;
mod design;
mod disk;
mod document;
mod fighter;
mod formats;
pub mod gcs;
mod knobs;
mod library;
mod loader;
mod map_plan;
mod muster;
mod placement;
mod problem;
mod reference;
mod rules;
mod save;
mod scenario;
mod settings;
mod shape;
mod spelling;
mod starter;
mod trail;
mod writer;

pub use cautions::scenario_warnings;
pub use design::Design;
pub use disk::{read_text, write_atomically};
pub use document::{FORMAT, MAX_TOML_BYTES};
pub use fighter::FighterSpec;
pub use formats::FileKind;
pub use knobs::{Setting, SettingDifference, SettingKind, SettingSection, value_text};
pub use library::{BuiltInSummary, Library};
pub use map_plan::{MapSpec, TERRAIN_SYMBOLS};
pub use problem::{Problem, Problems};
pub use reference::key_reference_page;
pub use rules::{RulesetSpec, use_rulebook};
pub use scenario::{DEFAULT_DOCTRINE, Scenario, Side};
pub use spelling::{nearest, same_name, suggest};
