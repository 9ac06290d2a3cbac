//! Where each thing is kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::game::ui::UserLibrary;
use crate::platform::files::LIBRARY_FOLDER;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, install_library.run_if(resource_added::<UserFolders>));
}

fn install_library(mut contexts: EguiContexts, folders: Res<UserFolders>) -> Result {
    UserLibrary::install(contexts.ctx_mut()?, &folders.library);
    Ok(())
}

/// Paths in the user's own folders. Without this resource nothing is read or kept.
#[derive(Resource, Clone)]
pub struct UserFolders {
    /// Where scenarios, rulesets, fighters and bouts are saved unless the user says otherwise.
    pub library: PathBuf,
    /// A folder of the results that players have sent back.
    pub playtest_results: PathBuf,
    /// A folder with one of its own for each shared fight that has been played.
    pub shared_fights: PathBuf,
    pub preferences: PathBuf,
    /// The folder of all else that Winded keeps: drafts, earlier versions and bouts.
    pub data: PathBuf,
    /// The challenges that have been won.
    pub challenges: PathBuf,
    pub challenge_scores: PathBuf,
    /// A folder of finished bouts.
    pub history: PathBuf,
}

/// The folders of his rules, or of his fights.
#[derive(Clone)]
pub struct ShelfFolders {
    pub library: PathBuf,
    pub drafts: PathBuf,
    /// What has been saved over, discarded or deleted.
    pub earlier: PathBuf,
}

impl UserFolders {
    pub fn find() -> Option<Self> {
        let [config, data, documents] = crate::platform::window::user_folders()?;
        Some(Self::within(&config, &data, &documents))
    }

    pub fn within(config: &Path, data: &Path, documents: &Path) -> Self {
        Self {
            library: documents.join(LIBRARY_FOLDER),
            playtest_results: documents.join(LIBRARY_FOLDER).join("Playtests"),
            shared_fights: data.join("shared-fights"),
            challenges: data.join("challenges.json"),
            challenge_scores: data.join("challenge-scores.json"),
            preferences: config.join("preferences.json"),
            history: data.join("history"),
            data: data.to_owned(),
        }
    }

    /// `kind` is "rule" or "fight".
    pub fn shelf(&self, kind: &str) -> ShelfFolders {
        ShelfFolders {
            library: self.library.clone(),
            drafts: self.data.join(format!("{kind}-drafts")),
            earlier: self.data.join(format!("earlier-{kind}s")),
        }
    }
}
