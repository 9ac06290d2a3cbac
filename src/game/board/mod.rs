//! The hex board: terrain, figures, and the animation of the log.
//!
//! The board never asks the engine what to show next. [`Playback`] walks the log, each entry
//! changes a `Figure`, and the sprites follow the figures. So it can lag, skip or go back freely.

mod art;
mod badges;
mod camera;
mod cues;
mod effects;
mod figure;
mod geometry;
mod highlights;
mod intent;
mod lettering;
mod looks;
mod playback;
mod terrain;
mod token;
mod wind;

use bevy::prelude::*;

pub use camera::{BoardView, CameraMove, Headroom};
pub use figure::Figure;
pub use highlights::{Highlights, HoveredHex, Mark};
pub use playback::{Exhibit, Playback};
pub use wind::Wind;

/// The board's work in `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardSystems {
    /// Brings the figures up to date with the log.
    Follow,
    /// Moves the view and sets [`HoveredHex`]. Write [`Highlights`] after this and before `Draw`.
    Aim,
    Draw,
    Finish,
}

pub(super) fn plugin(app: &mut App) {
    use BoardSystems::{Aim, Draw, Finish, Follow};
    app.configure_sets(Update, (Follow, Aim, Draw, Finish).chain()).add_plugins((
        art::plugin,
        badges::plugin,
        camera::plugin,
        effects::plugin,
        highlights::plugin,
        intent::plugin,
        lettering::plugin,
        playback::plugin,
        terrain::plugin,
        token::plugin,
    ));
}
