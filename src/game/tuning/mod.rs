//! The tuning panel: change any number, play on under it, and see what it did over many bouts.
//!
//! Controls and files change the [`Workbench`]. The bout and the verdict each follow it.

mod controls;
mod drafts;
mod history;
pub mod job;
pub mod knob;
pub mod knob_list;
mod link;
mod notices;
mod panel;
mod saving;
#[cfg(test)]
mod tests;
mod verdict;
pub mod verdict_view;
mod watcher;
mod what_if;
mod workbench;

use bevy::prelude::*;

pub use history::History;
pub use link::Link;
pub use verdict::{Trial, Verdict};
pub use workbench::{LIBRARY, Workbench};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        link::plugin,
        watcher::plugin,
        drafts::plugin,
        verdict::plugin,
        panel::plugin,
    ));
}
