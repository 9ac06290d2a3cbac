//! What surrounds the board or floats over it: the top bar, the turn order, a fighter's card and the log.

mod board_notices;
mod d20_card;
mod d20_dice;
mod dice_log;
mod dice_tray;
mod fighter_card;
mod folding;
mod left_panel;
mod menus;
mod phone_bar;
mod side_plans;
mod top_bar;
mod turn_order;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        folding::plugin,
        top_bar::plugin,
        turn_order::plugin,
        left_panel::plugin,
        board_notices::plugin,
        side_plans::plugin,
        dice_tray::plugin,
        phone_bar::plugin,
    ));
}
