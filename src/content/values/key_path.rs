//! The keys that lead from the top of a file down to one of its values.

use std::sync::Arc;

use super::spelling::canonical_name;

/// No format nests this deep, or has a key this long. Every value of a file stores its path, so
/// without these limits a small file could fill the memory.
const MAX_DEPTH: usize = 12;
const MAX_KEY_LENGTH: usize = 80;

/// Keys and list positions. Keys are in their canonical spelling, so two spellings give one path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeyPath(Vec<Arc<str>>);

impl KeyPath {
    pub fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    /// A path that is in no file, and only gives messages a name to quote.
    pub fn named(name: &str) -> Self {
        Self(vec![name.into()])
    }

    pub fn key(&self, key: &str) -> Self {
        let mut steps = self.0.clone();
        if steps.len() < MAX_DEPTH {
            steps.push(canonical_name(&key[..key.floor_char_boundary(MAX_KEY_LENGTH)]).into());
        }
        Self(steps)
    }

    pub fn item(&self, index: usize) -> Self {
        self.key(&index.to_string())
    }

    /// This path, and then `rest`.
    pub fn join(&self, rest: &Self) -> Self {
        rest.0.iter().fold(self.clone(), |path, key| path.key(key))
    }

    pub fn first_two(&self) -> Option<[&str; 2]> {
        Some([self.0.first()?, self.0.get(1)?].map(AsRef::as_ref))
    }

    pub fn last(&self) -> Option<&str> {
        self.0.last().map(AsRef::as_ref)
    }

    /// This path, then each shorter one down to the empty path.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).rev().map(|length| Self(self.0[..length].to_vec()))
    }

    /// The last key, passing over list positions, for use in a sentence.
    pub fn quoted_name(&self) -> String {
        let key = self.0.iter().rfind(|step| step.parse::<usize>().is_err());
        key.map_or_else(|| "this file".to_owned(), |key| format!("`{key}`"))
    }
}
