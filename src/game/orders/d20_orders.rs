//! What each order does in a d20 turn.

use super::d20_planner::{ActDraft, ActPlanner, Means, needs_aim};
use super::state::{Order, OrderState, next_after};
use crate::combat::d20::Act;
use crate::combat::{Choice, Refusal};

/// Returns the choices that the order comes to, in their order: none, if it only picks something.
pub fn apply_to_d20_turn(
    state: &mut OrderState,
    order: Order,
    planner: ActPlanner,
) -> Result<Vec<Choice>, Refusal> {
    let was_menu_open = std::mem::take(&mut state.is_menu_open);
    state.selected = None;
    let mut acts = Vec::new();
    match order {
        Order::Answer(choice) => return Ok(vec![choice]),
        Order::Refused(refusal) => return Err(refusal),
        Order::Do(ordered) => acts = ordered,
        Order::Cancel | Order::Click(_) | Order::Tap(_) if was_menu_open => {}
        Order::ToggleMenu => state.is_menu_open = !was_menu_open,
        Order::Select(row) => {
            state.is_menu_open = was_menu_open;
            state.selected = Some(row);
        }
        Order::Tap(hex) if state.cursor != Some(hex) => state.cursor = Some(hex),
        Order::Click(hex) | Order::Tap(hex) => acts = planner.click_on(hex)?.acts,
        Order::Confirm => acts = confirm(state, planner)?,
        Order::Cancel => {
            state.act_draft = ActDraft::default();
            state.cursor = None;
        }
        Order::Cursor(way) => state.move_cursor(way, planner.me.pose.hex, planner.view),
        Order::NextTarget => state.cursor = next_after(planner.targets().into_iter(), state.cursor),
        Order::PickMeans(means) => acts = pick(state, means, planner)?,
        Order::NextSlot => {
            if let Means::Feature(feature) = planner.draft.means {
                let lowest = planner.me.creature().feature(feature).lowest_slot();
                let slots: Vec<_> = planner.me.slots_for(lowest).collect();
                state.act_draft.slot =
                    next_after(slots.into_iter(), Some(planner.slot_for(feature)));
            }
        }
        Order::ToggleSingleAttack => state.act_draft.is_single_attack ^= true,
        _ => {}
    }
    Ok(acts.into_iter().map(Choice::Do).collect())
}

/// With no cursor it attacks, and once he has no attack to make it ends the turn.
fn confirm(state: &OrderState, planner: ActPlanner) -> Result<Vec<Act>, Refusal> {
    match state.cursor {
        Some(hex) => Ok(planner.click_on(hex)?.acts),
        None if planner.can_attack() => Ok(planner.likeliest()?.1.acts),
        None => Ok(vec![Act::EndTurn]),
    }
}

/// A feature that is only for himself is used at once. Anything else is aimed, and used when it is picked again.
fn pick(state: &mut OrderState, means: Means, planner: ActPlanner) -> Result<Vec<Act>, Refusal> {
    let is_picked = planner.draft.means == means;
    let planner = planner.using(means);
    if let Some(hex) = state.cursor.filter(|_| is_picked) {
        return Ok(planner.click_on(hex)?.acts);
    }
    let (hex, plan) = planner.likeliest()?;
    if planner.picked_feature().is_some_and(|feature| !needs_aim(feature)) {
        return Ok(plan.acts);
    }
    state.act_draft = planner.draft;
    state.cursor = Some(hex);
    Ok(Vec::new())
}
