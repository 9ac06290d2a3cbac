//! The order of the board's work within a frame.

use std::hash::Hash;

use bevy::prelude::*;

use crate::game::bout::AdvanceBout;

pub(super) fn plugin(app: &mut App) {
    use BoardSystems::{
        Draw, MoveCamera, MoveFigures, PlayLog, PoseFigures, ScaleText, SpawnFigures,
    };
    let sets =
        (AdvanceBout, SpawnFigures, PlayLog, MoveFigures, PoseFigures, MoveCamera, Draw, ScaleText);
    app.configure_sets(Update, sets.chain());
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardSystems {
    SpawnFigures,
    /// Brings the figures up to date with the log.
    PlayLog,
    MoveFigures,
    PoseFigures,
    /// Moves the view and sets `HoveredHex`. Write `Highlights` after this and before `Draw`.
    MoveCamera,
    Draw,
    ScaleText,
}
