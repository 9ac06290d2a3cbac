//! Where hexes lie in the world, and what is drawn over what.

use bevy::prelude::*;
use hexx::{Hex, HexLayout, HexOrientation};

use crate::board::Facing;

/// From the centre of a hex to a corner, in world units. The art is drawn to this size.
pub const RADIUS: f32 = 50.0;

/// Rows count down the screen, as they do in a map file.
const LAYOUT: HexLayout = HexLayout {
    orientation: HexOrientation::Pointy,
    origin: Vec2::ZERO,
    scale: Vec2::new(RADIUS, -RADIUS),
};

pub fn centre(hex: Hex) -> Vec2 {
    LAYOUT.hex_to_world_pos(hex)
}

pub fn hex_at(position: Vec2) -> Hex {
    LAYOUT.world_pos_to_hex(position)
}

/// The unit vector that a fighter facing this way looks along.
pub fn heading(facing: Facing) -> Vec2 {
    centre(facing.offset()).normalize()
}

/// From back to front.
#[derive(Clone, Copy)]
pub enum DrawLayer {
    Terrain,
    Marks,
    Path,
    Fallen,
    Figures,
    Badges,

    Effects,
    Words,
}

impl DrawLayer {
    pub fn z(self) -> f32 {
        f32::from(self as u8) * 10.0
    }

    pub fn at(self, position: Vec2) -> Transform {
        Transform::from_translation(position.extend(self.z()))
    }
}
