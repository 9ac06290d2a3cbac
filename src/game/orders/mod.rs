//! Giving orders: how a person answers the engine's questions.
//!
//! Keys, buttons and clicks on the board all become an `Order`. The `OrderState` holds what has
//! been ordered so far, and in the end gives the engine a choice. What can be ordered is worked out
//! once, in [`AvailableOrders`], for the keys and the buttons alike, so the two cannot disagree.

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
pub use standing::StandingOrders;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((systems::plugin, action_bar::plugin, playback_bar::plugin));
}
