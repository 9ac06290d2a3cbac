//! The things that a key or a button can be bound to.

use std::hash::Hash;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

/// The key list in `bindings` says what each does.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Stored by name in users' preferences.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputAction {
    Attack,
    Move,
    Rest,
    Evaluate,
    Wait,
    Defend,
    More,
    Suggest,
    Click,
    /// Taking hold of the board, to drag it about.
    Grab,
    /// The wheel, or two fingers on a trackpad.
    #[actionlike(DualAxis)]
    Scroll,
    Confirm,
    Cancel,
    Next,
    Left,
    Right,
    Up,
    Down,
    TurnLeft,
    TurnRight,
    TakeBack,
    Remove,
    /// One of the numbered options of a prompt, from 0.
    Option(u8),
    StandingOrder,
    Pause,
    Step,
    Back,
    PlayOn,
    Slower,
    Faster,
    Rematch,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
    ZoomIn,
    ZoomOut,
    Fit,
    ToggleLog,
    ToggleChart,
    ToggleTuning,
    Undo,
    Redo,
    Save,
    SaveBout,
    /// One of the tabs in the top bar, from 0.
    Tab(u8),
    Help,
}

/// A d20 turn borrows the keys of what it does not have.
impl InputAction {
    pub const DASH: Self = Self::Move;
    pub const DISENGAGE: Self = Self::Wait;
    pub const END_TURN: Self = Self::Evaluate;
    pub const STAND_UP: Self = Self::TurnLeft;
    /// Another level of slot, or one attack in place of all.
    pub const VARY: Self = Self::TurnRight;

    /// What it does in a d20 bout, if that is not what it does in any other.
    pub(super) fn d20_meaning(self) -> Option<&'static str> {
        Some(match self {
            Self::DASH => "Dash",
            Self::Rest => "Dodge and rest",
            Self::END_TURN => "End turn",
            Self::DISENGAGE => "Disengage",
            Self::Defend => "Dodge",
            Self::More => "Actions, on a phone",
            Self::Suggest => "Let the AI finish the turn",
            Self::STAND_UP => "Stand up",
            Self::VARY => "Slot level, or one attack",
            _ => return None,
        })
    }
}
