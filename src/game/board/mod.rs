//! The hex board: terrain, figures, and the animation of the log.
//!
//! The board never asks the engine what to show next. `log_player` walks the log, each entry changes
//! a [`Figure`], and the sprites follow the figures. So the board can lag, skip or go back freely.
//!
//! A figure's breath picks his `stance`, `posing` moves him into it, and `figure_sprites` hangs his
//! parts on the `skeleton` that results.

mod appearance;
mod art;
mod attack_animation;
mod attack_arrows;
mod blow;
mod camera;
mod clock;
mod d20_animation;
mod d20_appearance;
mod effects;
mod event_animation;
mod fatigue_indicator;
mod figure;
mod figure_sprites;
mod footing;
mod geometry;
mod highlights;
mod lineup;
mod log_player;
mod pack_intent;
mod picking;
mod plates;
mod posing;
mod schedule;
mod skeleton;
mod stance;
mod terrain;
mod text;
mod touch;
mod walking;

use bevy::prelude::*;

pub use camera::{BoardView, ReservedTopHeight};
pub use fatigue_indicator::FatigueIndicator;
pub use figure::{Figure, PointPool};
pub use highlights::{HexMark, Highlights};
pub use lineup::EditorPreview;
pub use pack_intent::PackIntent;
pub use picking::{HoveredHex, TappedHex};
pub use schedule::BoardSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((schedule::plugin, art::plugin, clock::plugin, terrain::plugin, text::plugin))
        .add_plugins((camera::plugin, picking::plugin, touch::plugin, highlights::plugin))
        .add_plugins((lineup::plugin, log_player::plugin, effects::plugin, attack_arrows::plugin))
        .add_plugins((walking::plugin, posing::plugin, figure_sprites::plugin))
        .add_plugins((footing::plugin, plates::plugin, pack_intent::plugin));
}
