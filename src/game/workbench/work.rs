//! What rules and fights have in common, as things in a designer's library.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::document::{Document, Source};
use crate::content::{Design, FileKind, Goal, Library, Problems};

pub const LIBRARY: Library = Library::standard();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum WorkKind {
    Rule,
    Fight,
}

impl WorkKind {
    pub const ALL: [Self; 2] = [Self::Rule, Self::Fight];

    pub fn file_kind(self) -> FileKind {
        match self {
            Self::Rule => FileKind::Ruleset,
            Self::Fight => FileKind::Scenario,
        }
    }
}

/// One rule or fight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub kind: WorkKind,
    pub source: Source,
}

/// A rule or a fight, as it is being worked on.
pub trait Work: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: WorkKind;
    /// The built-in one that is opened in place of one that has been deleted.
    const USUAL: &str;

    fn built_in() -> &'static [Document<Self>];

    /// What a built-in name or a path loads as, and every file that went into it.
    fn load(name: &str) -> Result<(Self, Vec<PathBuf>), Problems>;

    fn part_of(design: &Design) -> Self;

    /// One that would not load again is refused.
    fn save(&self, path: &Path) -> Result<(), Problems>;

    /// A file that stands alone.
    fn to_toml(&self) -> String;

    fn name(&self) -> &str;

    fn set_name(&mut self, name: &str);

    /// What it is, in a line.
    fn summary(&self) -> &str;

    /// Whether a bout could have been played with either.
    fn is_same_as(&self, other: &Self) -> bool;

    /// A line for each way in which it differs from `base`.
    fn changes_from(&self, base: &Self) -> Vec<String>;

    /// Makes it whole again after it has been read from a draft or merged. `None` if it cannot be.
    fn settled(self, base: &Self) -> Option<Self>;

    fn goals(&self) -> &[Goal] {
        &[]
    }

    /// Drops whatever was said of it that a change could make untrue.
    fn drop_description(&mut self) {}

    fn named(&self, name: &str) -> Self {
        let mut renamed = self.clone();
        renamed.set_name(name);
        renamed
    }
}

pub fn load_built_in<T: Work>() -> Vec<Document<T>> {
    let load = |name: &str| {
        let (work, _) = T::load(name).expect("built-in files are valid");
        Document::unchanged(Source::BuiltIn(name.into()), work)
    };
    LIBRARY.list(T::KIND.file_kind()).iter().map(|file| load(file.name)).collect()
}
