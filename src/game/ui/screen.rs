//! Which screen is up.

use std::hash::Hash;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::layout::WindowLayout;

/// In the order of the top bar's tabs, each displayed as its tab's label.
#[derive(
    States,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::VariantArray,
    Serialize,
    Deserialize,
)]
pub enum Screen {
    /// Picking a challenge, a scenario or a saved bout.
    #[strum(to_string = "Library")]
    Start,
    /// A bout in which people command at least one side.
    Play,
    /// A bout that the doctrines play.
    Watch,
    Lab,
    Edit,
}

/// A run condition: the bout and its panels are showing.
pub fn in_bout(screen: Res<State<Screen>>) -> bool {
    matches!(screen.get(), Screen::Play | Screen::Watch)
}

/// A run condition: the cards and buttons over the board are showing too.
pub fn has_bout_controls(screen: Res<State<Screen>>, layout: Res<WindowLayout>) -> bool {
    in_bout(screen) && !layout.is_writing_rule && !layout.is_board_covered()
}

/// A run condition: the window is laid out for a phone.
pub fn on_phone(layout: Res<WindowLayout>) -> bool {
    layout.is_phone()
}
