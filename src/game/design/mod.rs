//! The one owner of the design that is being played and tuned.
//!
//! Controls, keys and saved files change the [`TunedDesign`] through a [`DesignWriter`], which
//! triggers [`DesignChanged`]. The bout observes that event. Everything else only reads.

mod live_reload;
mod saving;
mod tuned_design;
mod tweak;
mod undo;
mod writer;

use bevy::prelude::*;

pub use saving::SaveScope;
pub use tuned_design::TunedDesign;
pub use tweak::{LIBRARY, Tweak};
pub use undo::UndoHistory;
pub use writer::{DesignChanged, DesignWriter};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(live_reload::plugin);
}
