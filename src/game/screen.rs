//! Which screen is up.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Picking a scenario.
    #[default]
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
