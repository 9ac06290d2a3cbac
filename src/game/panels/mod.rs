//! The frame around the board: the top bar, the turn order, and the left panel.

mod dice_log;
mod fighter_card;
mod left_panel;
mod top_bar;
mod turn_order;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((top_bar::plugin, turn_order::plugin, left_panel::plugin));
}
