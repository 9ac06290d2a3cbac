//! Unsaved work, written aside as it changes so that it can be offered back after a quit or a crash.

use std::path::{Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};

use super::json_file;
use crate::content::Problems;

/// The drafts in one file. The default store has no file, and writes nothing.
pub struct DraftStore<T> {
    file: Option<PathBuf>,
    /// Drafts that are not being worked on, oldest first. Each stays until it is restored or discarded.
    pub set_aside: Vec<T>,
    /// What was last written, or last failed to be.
    written: Vec<T>,
}

impl<T> Default for DraftStore<T> {
    fn default() -> Self {
        Self { file: None, set_aside: Vec::new(), written: Vec::new() }
    }
}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned> DraftStore<T> {
    /// A file that cannot be read gives no store, and so is never written over: it may hold work.
    pub fn open(file: &Path) -> Result<Self, Problems> {
        let set_aside: Vec<T> = json_file::load(file)?.unwrap_or_default();
        Ok(Self { file: Some(file.to_owned()), written: set_aside.clone(), set_aside })
    }

    /// Writes the drafts set aside and the `current` one, if they have changed since the last call.
    pub fn write(&mut self, current: Option<&T>) -> Result<(), Problems> {
        let drafts = || self.set_aside.iter().chain(current);
        let Some(file) = self.file.as_ref().filter(|_| drafts().ne(&self.written)) else {
            return Ok(());
        };
        self.written = drafts().cloned().collect();
        json_file::save(file, &self.written)
    }
}
