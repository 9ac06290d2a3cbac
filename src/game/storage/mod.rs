//! What the window keeps in the user's own folders, from one run to the next.

mod draft_store;
pub mod json_file;
mod preferences;
mod user_folders;

use bevy::prelude::*;

pub use draft_store::DraftStore;
pub use preferences::Preferences;
pub use user_folders::UserFolders;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((preferences::plugin, user_folders::plugin));
}
