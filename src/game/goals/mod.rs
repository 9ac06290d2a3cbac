//! The open rule's goals: the controls that set them, and whether each is met as the rule now stands.

mod editor;
mod live;
mod status;

use bevy::prelude::*;

pub use editor::{add_goal, edit_goals};
pub use live::{LiveGoals, LiveGoalsPaused};
pub use status::show_goals;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(live::plugin);
}
