//! Where hexes lie in the world, and what is drawn over what.

use bevy::prelude::*;
use hexx::{Hex, HexLayout, HexOrientation};

use crate::board::Facing;

/// From the centre of a hex to a corner, in world units. The art is drawn to this size.
pub const RADIUS: f32 = 50.0;

/// The board is seen at a slant, which leaves the ground this much of its height.
const TILT: f32 = 0.7;
/// The scale of anything that lies on the ground.
pub const TILTED: Vec3 = Vec3::new(1.0, TILT, 1.0);

/// Rows count down the screen, as they do in a map file.
const LAYOUT: HexLayout = HexLayout {
    orientation: HexOrientation::Pointy,
    origin: Vec2::ZERO,
    scale: Vec2::new(RADIUS, -RADIUS * TILT),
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

/// Turns a mark that points right to point this way, before it is [`TILTED`].
pub fn turned_to(facing: Facing) -> Quat {
    Quat::from_rotation_z((heading(facing) / TILTED.truncate()).to_angle())
}

/// The ends of the edge that `hex` shares with its neighbour this way.
pub fn edge(hex: Hex, way: Facing) -> [Vec2; 2] {
    // A corner is in the middle of the three hexes that meet at it.
    let beyond = centre(hex + way.offset());
    [-1, 1].map(|sides| (centre(hex) + beyond + centre(hex + way.turned(sides).offset())) / 3.0)
}

/// From back to front.
#[derive(Clone, Copy)]
pub enum DrawLayer {
    Floor,
    Terrain,
    Marks,
    Footing,
    Path,
    Fallen,
    Figures,
    Effects,
    Plates,
    Words,
}

impl DrawLayer {
    const DEPTH: f32 = 90.0;

    pub fn z(self) -> f32 {
        f32::from(self as u8) * Self::DEPTH
    }

    /// For something that stands at this `y`, and so in front of whatever is further up the board.
    pub fn z_at_height(self, y: f32) -> f32 {
        self.z() + (Self::DEPTH / 2.0 - y * 0.006).clamp(0.0, Self::DEPTH - 1.0)
    }

    pub fn at(self, position: Vec2) -> Transform {
        Transform::from_translation(position.extend(self.z()))
    }
}
