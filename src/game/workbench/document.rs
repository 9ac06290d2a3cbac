//! One rule or fight: what it was when it was last saved, and what it is now.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::content::Problems;

/// Which rule or fight something is, whatever it is called.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    BuiltIn(String),
    File(PathBuf),
    /// His own, and so far only a draft. The text names the draft's file.
    Unsaved(String),
    /// One that came with a bout, a link or a command line, and is in no list.
    Visitor,
}

impl Source {
    pub fn is_own(&self) -> bool {
        matches!(self, Self::File(_) | Self::Unsaved(_))
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// What a command line would call it.
    pub fn argument(&self) -> Option<String> {
        match self {
            Self::BuiltIn(name) => Some(name.clone()),
            Self::File(path) => Some(path.to_string_lossy().into_owned()),
            Self::Unsaved(_) | Self::Visitor => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document<T> {
    pub source: Source,
    /// The saved version or, if there is none, what it was made from.
    pub base: T,
    pub work: T,
    /// Set while its file has changed something that he had changed too: the work with his values.
    pub overruled: Option<T>,
    /// What is wrong with its file. The last good values stay meanwhile.
    #[serde(skip)]
    pub problems: Option<Problems>,
}

impl<T: Clone + PartialEq> Document<T> {
    pub fn unchanged(source: Source, work: T) -> Self {
        Self { source, base: work.clone(), work, overruled: None, problems: None }
    }

    /// Whether it holds anything that no file does.
    pub fn is_draft(&self) -> bool {
        matches!(self.source, Source::Unsaved(_))
            || self.work != self.base
            || self.overruled.is_some()
    }
}
