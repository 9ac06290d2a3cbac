//! Giving orders: how a person answers the engine's questions.
//!
//! Keys, buttons and clicks on the board all become an `Order`. The `OrderState` holds what has
//! been ordered so far, and in the end gives the engine a choice. What can be ordered is worked out
//! once, in [`AvailableOrders`], for the keys and the buttons alike, so the two cannot disagree.
//!
//! A d20 turn is a series of acts, and one order may stand for several: see `d20_planner`.

mod action_bar;
#[cfg(test)]
mod advice_tests;
mod attack_or_rest;
mod available;
mod bonus_prompt;
mod button;
mod button_widgets;
mod card_placement;
mod cost_lines;
mod d20_card;
mod d20_highlights;
mod d20_orders;
mod d20_plan;
mod d20_planner;
mod d20_reaction_prompt;
mod d20_rest_of_turn;
#[cfg(test)]
mod d20_tests;
mod d20_turn_buttons;
mod d20_words;
mod highlights;
mod maneuver_button;
mod maneuver_option;
mod obvious_defence;
mod option_buttons;
mod planner;
mod playback_bar;
mod preview_card;
mod prompts;
mod soak_prompt;
mod standing;
mod state;
mod systems;
#[cfg(test)]
mod tests;
mod turn_buttons;

use bevy::prelude::*;

pub use available::AvailableOrders;
pub use d20_words::feet;
pub use standing::StandingOrders;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((systems::plugin, action_bar::plugin, playback_bar::plugin));
}
