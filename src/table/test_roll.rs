//! The test that a transition may call for, and how it went.

use super::{DiceOdds, Label, TrackId};

/// What decides whether a transition's losses happen, or its gains.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Test {
    /// Nothing: both happen.
    None,
    /// A roll of given dice.
    Dice {
        /// The dice. A [`DiceExpr`] turns into them with `into()`.
        dice: DiceOdds,
        /// He fails on this total or less.
        fails_on: i32,
    },
    /// A roll of the die that he is on. If he has none, nothing happens.
    OwnDie {
        /// A [die track](super::Track::die).
        track: TrackId,
        /// He fails on this face or less.
        fails_on: i32,
    },
    /// The host game's own success roll.
    Check(Check),
}

/// A success roll against one of a fighter's attributes.
#[derive(Debug, Clone)]
pub struct Check {
    pub(crate) purpose: Label,
    pub(crate) attribute: i32,
    pub(crate) modifier: i32,
    pub(crate) counts_condition: bool,
    /// What the log of a d20 bout shows it against. Its odds are all in `attribute`.
    pub(crate) dc: i32,
}

impl Check {
    pub(crate) const USUAL_DC: i32 = 10;

    /// A plain roll against the value of an `attribute`. The log names it by its `purpose`.
    /// Under the d20 host, so many of the twenty faces succeed.
    pub fn new(purpose: impl Into<Label>, attribute: i32) -> Self {
        Self {
            purpose: purpose.into(),
            attribute,
            modifier: 0,
            counts_condition: false,
            dc: Self::USUAL_DC,
        }
    }

    /// This is added to its target.
    pub fn with_modifier(self, modifier: i32) -> Self {
        Self { modifier, ..self }
    }

    /// His fitness and his fatigue count too, as they do in the host's own checks of health.
    pub fn counting_condition(self) -> Self {
        Self { counts_condition: true, ..self }
    }
}

/// How a test went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestResult {
    /// `None` if there was no test.
    pub succeeded: Option<bool>,
    /// By how much he passed the test. It is 0 if he failed.
    pub margin: i32,
    /// By how much he failed it. It is 0 if he passed.
    pub shortfall: i32,
}

impl TestResult {
    pub(crate) const UNTESTED: Self = Self { succeeded: None, margin: 0, shortfall: 0 };

    /// A result whose margin nothing will ask for.
    pub(crate) fn new(succeeded: bool) -> Self {
        Self { succeeded: Some(succeeded), ..Self::UNTESTED }
    }

    /// `lead` is by how much the dice beat their target, or below 0 if they fell short. Some
    /// throws succeed or fail whatever the target, so it may disagree with `succeeded`.
    pub(crate) fn with_lead(succeeded: bool, lead: i32) -> Self {
        if succeeded {
            Self { margin: lead.max(0), ..Self::new(true) }
        } else {
            Self { shortfall: (-lead).max(1), ..Self::new(false) }
        }
    }

    pub(super) fn without_margin(self) -> Self {
        Self { succeeded: self.succeeded, ..Self::UNTESTED }
    }

    pub(super) fn margin_either_way(self) -> i32 {
        self.margin + self.shortfall
    }
}
