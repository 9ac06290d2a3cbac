//! The tuning panel: change any number, play on under it, and see what it did over many bouts.

mod notices;
mod panel;
mod setting_list;
#[cfg(test)]
mod tests;
mod tweak_drafts;
mod what_if;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((tweak_drafts::plugin, panel::plugin));
}
