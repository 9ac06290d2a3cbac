//! Where each thing is kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

/// Paths in the user's own folders. Without this resource nothing is read or kept.
#[derive(Resource)]
pub struct UserFolders {
    pub preferences: PathBuf,
    /// A folder of finished bouts.
    pub history: PathBuf,
    pub unfinished_bout: PathBuf,
    /// A folder of the tuning panel's unsaved changes, with a file for each scenario.
    pub tweak_drafts: PathBuf,
    /// The editor's unsaved scenarios.
    pub scenario_drafts: PathBuf,
}

impl UserFolders {
    pub fn find() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "winded")?;
        Some(Self::within(folders.config_dir(), folders.data_dir()))
    }

    pub fn within(config: &Path, data: &Path) -> Self {
        Self {
            preferences: config.join("preferences.json"),
            history: data.join("history"),
            unfinished_bout: data.join("unfinished-bout.json"),
            tweak_drafts: data.join("drafts"),
            scenario_drafts: data.join("unsaved-scenarios.json"),
        }
    }
}
