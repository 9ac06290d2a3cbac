//! The Edit tab: paint a map, place fighters, see how fair the fight is, and play or save it.
//!
//! Tools and panels change the `ScenarioDraft`. The board, the problems and the verdict follow it.

mod caption;
mod draft;
mod dropped_files;
mod fair_fight;
mod fighters;
mod file_actions;
mod inspector;
mod map;
mod orders_controls;
mod panels;
mod recovery;
#[cfg(test)]
mod tests;
mod tools;
mod victory_controls;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((draft::plugin, tools::plugin, file_actions::plugin, dropped_files::plugin))
        .add_plugins((recovery::plugin, inspector::plugin, panels::plugin));
}
