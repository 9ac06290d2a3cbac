//! The bout on show: who plays it, how much of its log has been shown, and starting another.
//!
//! Anything may add to the [`CurrentBout`] by answering its question. To replace it or cut it short,
//! trigger an event from `lifecycle`; whatever was built from the old log observes [`LogReplaced`].

mod ai_player;
mod autosave;
mod current;
pub mod design_changes;
mod design_status;
mod human_sides;
pub mod lifecycle;
mod playback;
mod playback_controls;
mod save_menu;
mod scoreboard;
mod shown;
mod tabs;
mod take_back;
mod unfinished;

use bevy::prelude::*;

pub use autosave::{Autosave, GoOnWith, PlaytestFolder};
pub use current::{CurrentBout, LogReplaced, ScenarioOpened, UserForcesRolls, reset_on};
pub use design_status::{ApplyDesign, DesignStatus};
pub use human_sides::HumanSides;
pub use lifecycle::{OpenBout, OpenedAs, RestartBout, RewindBout};
pub use playback::Playback;
pub use playback_controls::{AdvanceBout, PlaybackControl};
pub use save_menu::{BoutFilePrompt, open_saved_bout};
pub use scoreboard::Scoreboard;
pub use shown::ShownBout;
pub use tabs::SwitchTab;
pub use take_back::MoveHistory;
pub use unfinished::UnfinishedBout;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lifecycle::plugin, design_changes::plugin, tabs::plugin))
        .add_plugins((ai_player::plugin, playback_controls::plugin))
        .add_plugins((save_menu::plugin, autosave::plugin, scoreboard::plugin));
}
