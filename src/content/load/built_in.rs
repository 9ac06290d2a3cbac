//! The files of `assets`, compiled in.

use crate::ai::Doctrine;
use crate::combat::Host;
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

/// What is only for the d20 host. Each name begins with `d20-`.
const D20: Library = Library {
    scenarios: include_files!("d20/scenarios": "d20-duel", "d20-pack", "d20-day", "d20-party", "d20-armour", "d20-chase"),
    rulesets: include_files!("d20/rulesets": "d20-exhaustion-at-zero", "d20-exhaustion-2014", "d20-exhaustion-2024", "d20-natural-one"),
    doctrines: &[],
    fighters: include_files!("d20/fighters": "d20-fighter", "d20-barbarian", "d20-rogue", "d20-cleric", "d20-wizard",
        "d20-goblin", "d20-orc", "d20-veteran", "d20-owlbear", "d20-ogre", "d20-wolf",
        "d20-kobold", "d20-hobgoblin", "d20-bugbear", "d20-troll", "d20-bandit", "d20-bandit-captain", "d20-berserker",
        "d20-skeleton", "d20-zombie", "d20-boar", "d20-dire-wolf", "d20-lion", "d20-giant-spider", "d20-hell-hound", "d20-red-dragon-wyrmling"),
};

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
            scenarios: include_files!("scenarios": "duel", "champion", "cave-lion", "gauntlet", "warband", "bridge", "tortoise-and-hare", "cellar", "deadly-duel", "plate-and-leather"),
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
        const CHALLENGES: NamesAndTexts = include_files!("challenges": "outlast", "door", "pack", "lion", "rest-or-pay", "d20-ogre");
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

    /// Those of them that can be played under `host`.
    pub fn list_for(&self, kind: FileKind, host: Host) -> Vec<BuiltInSummary> {
        let mut listed = self.list(kind);
        listed.retain(|&BuiltInSummary { name, .. }| {
            let is_only_for_d20 = name.starts_with("d20-");
            match kind {
                FileKind::Doctrine => true,
                FileKind::Ruleset if host == Host::D20 => {
                    self.rules(name).is_ok_and(|rules| rules.check_fits(host).is_ok())
                }
                _ => is_only_for_d20 == (host == Host::D20),
            }
        });
        listed
    }

    pub(crate) fn built_in_files(&self, kind: FileKind) -> impl Iterator<Item = BuiltInFile> {
        let files_of = |library: &Self| match kind {
            FileKind::Scenario => library.scenarios,
            FileKind::Ruleset => library.rulesets,
            FileKind::Doctrine => library.doctrines,
            FileKind::Fighter => library.fighters,
        };
        files_of(self).iter().chain(files_of(&D20)).map(|&(name, text)| BuiltInFile { name, text })
    }

    pub(crate) fn built_in(&self, kind: FileKind, name: &str) -> Option<BuiltInFile> {
        self.built_in_files(kind).find(|file| same_name(file.name, name))
    }
}
