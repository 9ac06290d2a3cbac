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
