//! The way from the top of a file down to one of its values.

use std::sync::Arc;

use super::spelling::fold;

/// No format goes this deep, or has a key this long. Every value of a file has a trail, so without
/// these a small file could fill the memory.
const MOST_STEPS: usize = 12;
const LONGEST_KEY: usize = 80;

/// Keys and list positions, folded so that a key as typed and as the schema has it are one trail.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Trail(Vec<Arc<str>>);

impl Trail {
    pub fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    /// A trail that leads into no file, and only lends its name to a message.
    pub fn named(name: &str) -> Self {
        Self(vec![name.into()])
    }

    pub fn key(&self, key: &str) -> Self {
        let mut steps = self.0.clone();
        if steps.len() < MOST_STEPS {
            steps.push(fold(&key[..key.floor_char_boundary(LONGEST_KEY)]).into());
        }
        Self(steps)
    }

    pub fn item(&self, index: usize) -> Self {
        self.key(&index.to_string())
    }

    pub fn last(&self) -> Option<&str> {
        self.0.last().map(AsRef::as_ref)
    }

    /// This trail, then each shorter one down to the empty trail.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).rev().map(|length| Self(self.0[..length].to_vec()))
    }

    /// The last key, passing over list positions, for use in a sentence.
    pub fn subject(&self) -> String {
        let key = self.0.iter().rfind(|step| step.parse::<usize>().is_err());
        key.map_or_else(|| "this file".to_owned(), |key| format!("`{key}`"))
    }
}
