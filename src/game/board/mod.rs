//! The hex board: terrain, figures, and the animation of the log.
//!
//! The board never asks the engine what to show next. `log_player` walks the log, each entry changes
//! a [`Figure`], and the sprites follow the figures. So the board can lag, skip or go back freely.

mod appearance;
mod art;
mod attack_arrows;
mod badges;
mod camera;
mod clock;
mod effects;
mod event_animation;
mod fatigue_indicator;
mod figure;
mod figure_sprites;
mod geometry;
mod highlights;
mod lineup;
mod log_player;
mod pack_intent;
mod schedule;
mod terrain;
mod text;
mod touch;

use bevy::prelude::*;

pub use camera::{BoardView, HoveredHex, ReservedTopHeight, TappedHex};
pub use fatigue_indicator::FatigueIndicator;
pub use figure::{Figure, PointPool};
pub use highlights::{HexMark, Highlights};
pub use lineup::EditorPreview;
pub use pack_intent::PackIntent;
pub use schedule::BoardSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((schedule::plugin, art::plugin, clock::plugin, terrain::plugin, text::plugin))
        .add_plugins((
            attack_arrows::plugin,
            camera::plugin,
            highlights::plugin,
            effects::plugin,
            pack_intent::plugin,
            touch::plugin,
        ))
        .add_plugins((badges::plugin, figure_sprites::plugin, lineup::plugin, log_player::plugin));
}
