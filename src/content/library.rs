//! The built-in content, and the way in to everyone else's.

use std::path::Path;

use super::{
    Design, FighterSpec, FileKind, Problems, RulesetSpec,
    design::Step,
    disk::read_text,
    document::{Document, MAX_TOML_BYTES},
    loader::Loader,
    spelling::same_name,
};
use crate::ai::Doctrine;

/// A file that is compiled in.
#[derive(Debug, Clone, Copy)]
pub(super) struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

/// The names and texts of the built-in files of one kind.
type Shelf = &'static [(&'static str, &'static str)];

macro_rules! built_in {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../assets/", $folder, "/", $name, ".toml")))),+]
    };
}

/// Loads content by built-in name or by path.
#[derive(Debug, Clone)]
pub struct Library {
    scenarios: Shelf,
    rulesets: Shelf,
    doctrines: Shelf,
    fighters: Shelf,
}

/// Something built in.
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
            scenarios: built_in!("scenarios": "duel", "champion", "cave-lion", "gauntlet", "warband", "bridge", "tortoise-and-hare"),
            rulesets: built_in!("rulesets": "none", "stamina-die", "stamina-brutal", "triples", "both", "action-points", "by-the-book"),
            doctrines: &Doctrine::BUILT_IN,
            fighters: built_in!("fighters": "fi-tor", "sellsword", "spearman", "archer", "hedge-mage", "psi", "goblin", "orc", "warlord", "cave-lion", "clay-golem"),
        }
    }

    /// A scenario that can be played, with its ruleset and doctrines.
    pub fn scenario(&self, name: &str) -> Result<Design, Problems> {
        Loader::new(self).scenario(name)
    }

    /// A scenario from TOML in hand. Paths in it are relative to the current folder.
    pub fn scenario_from_text(&self, text: &str) -> Result<Design, Problems> {
        Loader::new(self).scenario_from_text(text)
    }

    /// A scenario file for an editor to mend: it must be well formed, but need not be playable.
    pub fn scenario_draft(&self, path: &Path) -> Result<Design, Problems> {
        Loader::new(self).draft(&read_text(path, MAX_TOML_BYTES)?, path)
    }

    /// A ruleset, with every setting that it leaves out filled in.
    pub fn rules(&self, name: &str) -> Result<RulesetSpec, Problems> {
        Loader::new(self).rules(name)
    }

    /// A doctrine.
    pub fn doctrine(&self, name: &str) -> Result<Doctrine, Problems> {
        Loader::new(self).doctrine(name)
    }

    /// A fighter, from the roster, a fighter file or a character sheet.
    pub fn fighter(&self, name: &str) -> Result<FighterSpec, Problems> {
        Loader::new(self).fighter(name)
    }

    /// `design` as its files now have it. What was changed since it was loaded is not kept.
    pub fn reload(&self, design: &Design) -> Result<Design, Problems> {
        design.origin.steps.iter().try_fold(design.clone(), |design, step| match step {
            Step::Scenario(name) => self.scenario(name),
            Step::Rules(name) => design.with_rules(self, name),
            Step::Ai { side, doctrine } => design.with_ai(self, side, doctrine),
            Step::Fighter { name, file } => design.with_fighter(self, name, file),
        })
    }

    /// Which kind of file is at `path`, going by its keys.
    pub fn file_kind(path: &Path) -> Result<FileKind, Problems> {
        if super::gcs::is_sheet(path) {
            return Ok(FileKind::Fighter);
        }
        let text = read_text(path, MAX_TOML_BYTES)?;
        Ok(FileKind::of(&Document::parse(&path.display().to_string(), &text)?))
    }

    /// What is built in, of one kind.
    pub fn list(&self, category: FileKind) -> Vec<BuiltInSummary> {
        let summary = |text: &str| {
            let document = toml_edit::Document::parse(text).ok()?;
            let summary = ["question", "description", "notes"]
                .into_iter()
                .find_map(|key| document.get(key)?.as_str());
            summary.map(str::to_owned)
        };
        let listing = |file: BuiltIn| BuiltInSummary {
            name: file.name,
            summary: summary(file.text).unwrap_or_default(),
        };
        self.shelf(category).map(listing).collect()
    }

    /// Whether `name` is built in, and means exactly `doctrine`.
    pub(super) fn has_doctrine(&self, name: &str, doctrine: &Doctrine) -> bool {
        self.built_in(FileKind::Doctrine, name).is_some()
            && self.doctrine(name).is_ok_and(|known| known == *doctrine)
    }

    pub(super) fn shelf(&self, category: FileKind) -> impl Iterator<Item = BuiltIn> {
        let files = match category {
            FileKind::Scenario => self.scenarios,
            FileKind::Ruleset => self.rulesets,
            FileKind::Doctrine => self.doctrines,
            FileKind::Fighter => self.fighters,
        };
        files.iter().map(|&(name, text)| BuiltIn { name, text })
    }

    pub(super) fn built_in(&self, category: FileKind, name: &str) -> Option<BuiltIn> {
        self.shelf(category).find(|file| same_name(file.name, name))
    }
}
