//! The files of `assets`, compiled in.

use crate::ai::Doctrine;
use crate::content::{spec::FileKind, values::same_name};

/// A file that is compiled in.
#[derive(Debug, Clone, Copy)]
pub struct BuiltInFile {
    pub name: &'static str,
    pub text: &'static str,
}

type NamesAndTexts = &'static [(&'static str, &'static str)];

macro_rules! include_files {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../../assets/", $folder, "/", $name, ".toml")))),+]
    };
}

/// Loads content by built-in name or by path.
#[derive(Debug, Clone)]
pub struct Library {
    scenarios: NamesAndTexts,
    rulesets: NamesAndTexts,
    doctrines: NamesAndTexts,
    fighters: NamesAndTexts,
}

/// A built-in file, as a menu lists it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BuiltInSummary {
    /// The name that loads it.
    pub name: &'static str,
    /// What it is, or what it asks, in a line.
    pub summary: String,
}

impl Library {
    /// The library of everything that ships with Winded.
    pub const fn standard() -> Self {
        Self {
            scenarios: include_files!("scenarios": "duel", "champion", "cave-lion", "gauntlet", "warband", "bridge", "tortoise-and-hare", "cellar", "deadly-duel"),
            rulesets: include_files!("rulesets": "none", "stamina-die", "stamina-brutal", "triples", "both", "action-points", "by-the-book",
                "house-pool", "house-exhaustion", "house-usage-die", "house-second-wind", "house-armour", "house-rally",
                "house-clock", "house-push", "house-soak", "house-endurance", "house-rising-strain",
                "house-deep-reserve", "house-stamina-die", "house-action-points", "house-full-action-points"),
            doctrines: &Doctrine::BUILT_IN,
            fighters: include_files!("fighters": "fi-tor", "sellsword", "spearman", "archer", "hedge-mage", "psi", "goblin", "orc", "warlord", "cave-lion", "clay-golem"),
        }
    }

    /// The challenges, in the order in which they are best played. Each is a scenario's file.
    pub fn challenges() -> impl Iterator<Item = BuiltInFile> {
        const CHALLENGES: NamesAndTexts =
            include_files!("challenges": "outlast", "door", "pack", "lion", "rest-or-pay");
        CHALLENGES.iter().map(|&(name, text)| BuiltInFile { name, text })
    }

    /// What is built in, of one kind.
    pub fn list(&self, kind: FileKind) -> Vec<BuiltInSummary> {
        let summarize = |BuiltInFile { name, text }| {
            let document = toml_edit::Document::parse(text).expect("built-in files are TOML");
            let mut keys = ["question", "description", "notes"].into_iter();
            let summary = keys.find_map(|key| document.get(key)?.as_str());
            BuiltInSummary { name, summary: summary.unwrap_or_default().to_owned() }
        };
        self.built_in_files(kind).map(summarize).collect()
    }

    pub(crate) fn built_in_files(&self, kind: FileKind) -> impl Iterator<Item = BuiltInFile> {
        let files = match kind {
            FileKind::Scenario => self.scenarios,
            FileKind::Ruleset => self.rulesets,
            FileKind::Doctrine => self.doctrines,
            FileKind::Fighter => self.fighters,
        };
        files.iter().map(|&(name, text)| BuiltInFile { name, text })
    }

    pub(crate) fn built_in(&self, kind: FileKind, name: &str) -> Option<BuiltInFile> {
        self.built_in_files(kind).find(|file| same_name(file.name, name))
    }
}
