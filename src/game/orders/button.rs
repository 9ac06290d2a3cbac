//! One thing that can be ordered: its button, its key, and what it would come to.

use bevy::prelude::*;

use super::{preview_card::PreviewCard, state::Order};
use crate::combat::{Fighter, Refusal};
use crate::dice::signed;
use crate::game::input::InputAction;

#[derive(Clone, Debug, Default)]
pub struct OrderButton {
    pub input: Option<InputAction>,
    pub label: String,
    pub is_lit: bool,
    pub refusal: Option<Refusal>,
    pub card: Option<PreviewCard>,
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

    /// The toggle for extra effort, which gives `bonus` to whatever `to` names. Under rules without
    /// extra effort there is none, unless it was left on and has to be switched off.
    pub fn extra_effort(
        me: &Fighter,
        number: u8,
        is_on: bool,
        bonus: i32,
        to: &str,
    ) -> Option<Self> {
        let button = Self::numbered(number, "Extra effort", Order::ToggleEffort)
            .lit(is_on)
            .with_note(format!("{} FP for {} to {to}.", me.rules.fp.effort_cost, signed(bonus)))
            .disabled_by((!is_on && !me.sheet.tires()).then_some(Refusal::NoEffort));
        (bonus > 0 || is_on).then_some(button)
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

    pub fn order(&self) -> Order {
        self.refusal.map_or_else(|| self.order.clone(), Order::Refused)
    }
}

/// The buttons for one question.
#[derive(Debug, Default)]
pub struct OrderBar {
    /// A sentence on what is being asked.
    pub hint: String,
    pub buttons: Vec<OrderButton>,
    /// Small switches that alter what the buttons do.
    pub toggles: Vec<OrderButton>,
    /// The rows of the More menu, while it is open.
    pub menu: Vec<OrderButton>,
}
