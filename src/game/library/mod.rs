//! Looking after rules and fights: the bar that says which are open, and all that can be done with one.

mod actions;
mod backup;
mod earlier_list;
mod item_action;
mod keys;
mod name_dialogue;
mod notices;
mod open_bar;

use bevy::prelude::*;

pub use actions::show_item_buttons;
pub use backup::BackupRequest;
pub use earlier_list::ShowEarlierVersions;
pub use item_action::{ItemAction, ManageItem};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((actions::plugin, name_dialogue::plugin, earlier_list::plugin, backup::plugin))
        .add_plugins((open_bar::plugin, notices::plugin, keys::plugin));
}
