//! The button for one maneuver, with what it would come to or why it cannot be made.

use bevy::prelude::default;

use super::{button::OrderButton, state::Order};
use super::{maneuver_option::ManeuverOption, planner::TurnPlanner, preview_card::PreviewCard};
use crate::game::input::InputAction;

pub fn maneuver_button(
    planner: TurnPlanner,
    option: ManeuverOption,
    input: Option<InputAction>,
) -> OrderButton {
    let TurnPlanner { view, me, draft } = planner;
    let label = option.title(me);
    let is_lit = option == draft.option;
    let button = OrderButton { input, label, is_lit, order: Order::Pick(option), ..default() };
    match planner.plan(option) {
        Err(refusal) => button.disabled_by(Some(refusal)),
        Ok(_) if option == ManeuverOption::Move && draft.destination.is_none() => {
            button.with_note("Pick a hex. Up to half his Move is a walk, and any more is a run.")
        }
        Ok(action) => {
            OrderButton { card: Some(PreviewCard::of_action(view, me, &action)), ..button }
        }
    }
}
