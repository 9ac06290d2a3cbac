//! Which way a fighter looks, and what lies to his front, sides and rear.

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// One of the six hex sides, clockwise from east.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Default,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    #[default]
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

impl Facing {
    /// All six, clockwise from east.
    pub const ALL: [Self; 6] = *Self::VARIANTS.first_chunk().unwrap();

    /// The step to the next hex this way.
    pub const fn offset(self) -> Hex {
        Hex::NEIGHBORS_COORDS[self as usize]
    }

    /// Turned clockwise by `sides`, or anticlockwise if that is negative.
    pub const fn turned(self, sides: i32) -> Self {
        Self::ALL[(self as i32 + sides).rem_euclid(6) as usize]
    }

    /// All six, by how far they are from this one, clockwise before anticlockwise. Breaking ties in
    /// this order favours no direction of the map.
    pub fn by_smallest_turn(self) -> [Self; 6] {
        [self, self.turned(1), self.turned(5), self.turned(2), self.turned(4), self.turned(3)]
    }

    /// How many hex sides lie between the two, from 0 to 3.
    pub const fn sides_to(self, other: Self) -> i32 {
        let apart = (self as i32 - other as i32).abs();
        if apart > 3 { 6 - apart } else { apart }
    }

    /// The facing that looks most directly from one hex to another. Of two that do equally well
    /// it is the clockwise one, so that no direction of the map is favoured.
    #[inline]
    pub fn towards(from: Hex, to: Hex) -> Self {
        let offset = to - from;
        let Hex { x, y } = offset + Hex::splat(NEARBY);
        let known = SIDES_NEARBY.get(y as usize).and_then(|row| row.get(x as usize));
        known.copied().unwrap_or_else(|| Self::along(offset))
    }

    /// The side that points furthest along `offset`, or of two that tie, the one further clockwise.
    const fn along(offset: Hex) -> Self {
        let mut side = 0;
        while side < Self::ALL.len() {
            let facing = Self::ALL[side];
            let ahead = dot(facing.offset(), offset);
            if ahead >= dot(facing.turned(-1).offset(), offset)
                && ahead > dot(facing.turned(1).offset(), offset)
            {
                return facing;
            }
            side += 1;
        }
        Self::East
    }
}

/// The AI asks which way to look many times for every hex that it weighs, so near answers are tabled.
const NEARBY: i32 = 15;
static SIDES_NEARBY: [[Facing; SPAN]; SPAN] = {
    let mut table = [[Facing::East; SPAN]; SPAN];
    let mut cell = 0;
    while cell < SPAN * SPAN {
        let row = cell / SPAN;
        let column = cell % SPAN;
        table[row][column] = Facing::along(Hex::new(column as i32 - NEARBY, row as i32 - NEARBY));
        cell += 1;
    }
    table
};
const SPAN: usize = 2 * NEARBY as usize + 1;

/// The dot product in cube coordinates, where a step of one hex has a squared length of 2.
const fn dot(a: Hex, b: Hex) -> i32 {
    a.x * b.x + a.y * b.y + a.z() * b.z()
}

/// Where something comes from, as a fighter sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackArc {
    /// The three hexes ahead, and all that lies beyond them.
    Front,
    /// His left.
    ShieldSide,
    /// His right.
    WeaponSide,
    /// Straight behind him.
    Rear,
}

/// A hex and a facing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct Pose {
    #[serde(with = "super::axial")]
    pub hex: Hex,
    pub facing: Facing,
}

impl Pose {
    /// Standing on `hex` and looking at `target`.
    pub fn looking_at(hex: Hex, target: Hex) -> Self {
        Self { hex, facing: Facing::towards(hex, target) }
    }

    /// The arc in which `hex` lies. A hex on a boundary takes the arc nearer the front.
    pub fn arc_of(self, hex: Hex) -> AttackArc {
        let offset = hex - self.hex;
        let ahead = dot(self.facing.offset(), offset);
        if ahead >= 0 {
            AttackArc::Front
        } else if 2 * ahead * ahead > 3 * dot(offset, offset) {
            // More than 150 degrees round: the squared cosine is over three quarters.
            AttackArc::Rear
        } else {
            self.flank_of(hex)
        }
    }

    /// Whether `hex` lies to the left or the right of the line he looks along.
    pub fn flank_of(self, hex: Hex) -> AttackArc {
        let ahead = self.facing.offset();
        let offset = hex - self.hex;
        if ahead.x * offset.y > ahead.y * offset.x {
            AttackArc::WeaponSide
        } else {
            AttackArc::ShieldSide
        }
    }

    /// Whether `hex` is in his front arc.
    pub fn faces(self, hex: Hex) -> bool {
        dot(self.facing.offset(), hex - self.hex) >= 0
    }
}

#[cfg(test)]
mod tests {
    use super::{AttackArc::*, *};

    #[test]
    fn three_hexes_are_front_two_are_sides_and_one_is_rear() {
        for facing in Facing::ALL {
            let pose = Pose { hex: Hex::new(2, -1), facing };
            let round = [0, 1, 2, 3, 4, 5]
                .map(|sides| pose.arc_of(pose.hex + facing.turned(sides).offset()));
            assert_eq!(round, [Front, Front, WeaponSide, Rear, ShieldSide, Front]);
        }
    }

    #[test]
    fn looking_towards_a_hex_is_the_same_however_the_map_is_turned() {
        for hex in Hex::ZERO.range(20).filter(|&hex| hex != Hex::ZERO) {
            assert_eq!(
                Facing::towards(Hex::ZERO, hex).turned(1),
                Facing::towards(Hex::ZERO, hex.clockwise())
            );
        }
    }
}
