//! One thing that can be ordered: its button, its key, and what it would come to.

use bevy::prelude::*;

use super::{cost_lines::FatigueCostLine, preview_card::PreviewCard, state::Order};
use crate::combat::Refusal;
use crate::game::input::InputAction;
use crate::game::ui::percent;

#[derive(Clone, Debug, Default)]
pub struct OrderButton {
    pub input: Option<InputAction>,
    pub label: String,
    pub is_lit: bool,
    pub refusal: Option<Refusal>,
    pub card: Option<PreviewCard>,
    /// For a large button: its chance, in large type, and a few lines on what it gives and costs.
    pub chance: Option<f32>,
    pub lines: Vec<FatigueCostLine>,
    pub(super) order: Order,
}

impl OrderButton {
    pub fn new(input: InputAction, label: impl Into<String>, order: Order) -> Self {
        Self { input: Some(input), label: label.into(), order, ..default() }
    }

    /// One that the key for this option number presses, counting from 0.
    pub fn numbered(number: u8, label: impl Into<String>, order: Order) -> Self {
        Self::new(InputAction::Option(number), label, order)
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn with_note(self, note: impl ToString) -> Self {
        Self { card: Some(PreviewCard::plain(&self.label, note)), ..self }
    }

    pub fn disabled_by(self, refusal: Option<Refusal>) -> Self {
        match refusal {
            Some(why) => Self { refusal, ..self.with_note(format!("{why}.")) },
            None => self,
        }
    }

    /// Nothing, for a button that has no chance. Its card may know a range.
    pub fn chance_in_words(&self) -> String {
        let Some(chance) = self.chance else { return String::new() };
        match self.card.as_ref().filter(|card| card.chance.is_some()) {
            Some(card) => card.chance_in_words(),
            None => percent(chance.into()),
        }
    }

    pub fn order(&self) -> Order {
        self.refusal.map_or_else(|| self.order.clone(), Order::Refused)
    }
}

/// The buttons for one question.
#[derive(Debug, Default)]
pub struct OrderBar {
    /// The parts of a d20 turn that he has yet to use.
    pub left_of_turn: String,
    /// A sentence on what is being asked.
    pub hint: String,
    /// The main choices, which are drawn large.
    pub buttons: Vec<OrderButton>,
    /// The other choices.
    pub others: Vec<OrderButton>,
    /// Small switches that alter what the buttons do.
    pub toggles: Vec<OrderButton>,
    /// The rows of the More menu, while it is open.
    pub menu: Vec<OrderButton>,
}
