//! The tuning panel: change any number, play on under it, and see what it did over many bouts.

mod panel;
mod setting_list;
#[cfg(test)]
mod tests;
mod what_if;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(panel::plugin);
}
