//! The Edit tab: paint a map, place fighters, see how fair the fight is, and play or save it.
//!
//! Tools and panels change the open fight, through a `FightEditor`. The board, the problems and the verdict follow it.

mod d20_changes;
mod d20_numbers;
mod d20_roster;
mod d20_stat_block;
mod d20_summary;
mod dropped_files;
mod fair_fight;
mod fields;
mod fight_controls;
mod fight_editor;
mod fighter_controls;
mod fighter_files;
mod fighters;
mod inspector;
mod map;
mod orders_controls;
mod panels;
mod stage_controls;
mod stages;
#[cfg(test)]
mod tests;
mod tools;
mod victory_controls;
mod weapon_controls;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        fight_editor::plugin,
        tools::plugin,
        fighter_files::plugin,
        dropped_files::plugin,
    ))
    .add_plugins((d20_stat_block::plugin, inspector::plugin, panels::plugin));
}
