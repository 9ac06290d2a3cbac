//! What the window keeps in the user's own folders, from one run to the next.

pub mod backup;
mod clock;
pub mod json_file;
mod merge;
mod preferences;
mod user_folders;

use bevy::prelude::*;

pub use clock::{now_in_millis, time_since};
pub use merge::merge;
pub use preferences::Preferences;
pub use user_folders::{ShelfFolders, UserFolders};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((preferences::plugin, user_folders::plugin));
}
