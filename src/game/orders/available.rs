//! Everything that a player may order now, whatever the question.

use bevy::prelude::*;

use super::bonus_prompt::bonus_bar;
use super::button::{OrderBar, OrderButton};
use super::d20_reaction_prompt::reaction_bar;
use super::d20_turn_buttons::{d20_hex_preview, d20_turn_bar};
use super::preview_card::PreviewCard;
use super::prompts::{defence_bar, dilemma_bar};
use super::soak_prompt::soak_bar;
use super::state::{Order, OrderState};
use super::turn_buttons::{hex_preview, turn_bar};
use crate::board::Hex;
use crate::combat::{BoutView, Host, Question};

#[derive(Resource, Debug, Default, Deref)]
pub struct AvailableOrders {
    #[deref]
    bar: OrderBar,
    /// Whether the question is anything but that of his maneuver.
    pub is_prompt: bool,
    /// What a click on the hex under the cursor would come to.
    pub preview: Option<(Hex, PreviewCard)>,
    /// The menu's row or the prompt's button that the arrow keys have reached.
    pub selected: Option<usize>,
    /// What the Confirm key does.
    pub confirm: Order,
}

impl AvailableOrders {
    pub fn new(
        view: &BoutView,
        question: &Question,
        state: &OrderState,
        focus: Option<Hex>,
        can_take_back: bool,
    ) -> Self {
        let (mut bar, preview) = match question {
            Question::Maneuver(who) if view.setup.host() == Host::D20 => {
                let planner = state.act_planner(view, *who);
                let focus = focus.filter(|_| !state.is_menu_open);
                let preview = focus.and_then(|hex| Some((hex, d20_hex_preview(planner, hex)?)));
                (d20_turn_bar(planner, state, focus, can_take_back), preview)
            }
            Question::Maneuver(who) => {
                let planner = state.planner(view, view.fighter(*who));
                let focus = focus.filter(|_| !state.is_menu_open);
                let preview = focus.and_then(|hex| Some((hex, hex_preview(planner, hex)?)));
                (turn_bar(planner, focus, state.is_menu_open, can_take_back), preview)
            }
            Question::Defence(blow) => (defence_bar(view, blow, state), None),
            Question::Dilemma(dilemma) => (dilemma_bar(view, dilemma), None),
            Question::Bonus(offer) => (bonus_bar(view, offer), None),
            Question::Reaction(offer) => (reaction_bar(view, offer), None),
            Question::Soak(damage) => (soak_bar(view, damage), None),
        };
        let is_prompt = !matches!(question, Question::Maneuver(_));
        let list = if is_prompt { &mut bar.buttons } else { &mut bar.menu };
        let chosen =
            state.selected.or_else(|| list.iter().position(|button| button.is_lit)).unwrap_or(0);
        for (index, button) in list.iter_mut().enumerate() {
            button.is_lit = index == chosen;
        }
        let confirm = list.get(chosen).map_or(Order::Confirm, OrderButton::order);
        Self { bar, is_prompt, preview, selected: state.selected, confirm }
    }

    pub fn is_asking(&self) -> bool {
        !self.buttons.is_empty()
    }

    /// The menu comes first, since it borrows the number keys while it is open.
    pub fn all(&self) -> impl Iterator<Item = &OrderButton> {
        self.menu.iter().chain(&self.buttons).chain(&self.others).chain(&self.toggles)
    }

    /// What an arrow key does: it goes along a list if there is one, and otherwise over the board.
    pub fn arrow_order(&self, way: IVec2) -> Order {
        let list = if self.is_prompt { &self.buttons } else { &self.menu };
        let Some(now) = list.iter().position(|button| button.is_lit) else {
            return Order::Cursor(way);
        };
        let step = if way.element_sum() > 0 { 1 } else { list.len() - 1 };
        Order::Select((now + step) % list.len())
    }
}
