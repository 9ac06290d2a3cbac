//! The ground, and who can see whom across it.

use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most rows, and the most hexes in a row, that a map may have.
pub const MAX_MAP_SIDE: usize = 128;

/// What a hex is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    /// Plain ground.
    Open,
    /// Broken ground, slower to cross.
    Rough,
    /// Plays as rough ground.
    Mud,
    /// Slower to cross, and wading it is strenuous.
    Water,
    /// Getting up on to it is a strenuous DX roll.
    Ledge,
    /// Blocks moves and sight.
    Wall,
    /// Where a fleeing side leaves the map.
    Exit,
}

/// What a map is drawn as. It changes nothing in a bout.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum MapSetting {
    #[default]
    Field,
    Cave,
    Room,
}

/// Any set of hexes, each with its terrain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    corner: Hex,
    width: i32,
    height: i32,
    cells: Vec<Option<Terrain>>,
    /// For each cell, what [`Self::ground_around`] gives.
    ground_counts: Vec<u8>,
    has_walls: bool,
    setting: MapSetting,
}

impl Map {
    /// A map of these hexes; everything else is off the map. A hex given twice keeps the last.
    pub fn new(hexes: impl IntoIterator<Item = (Hex, Terrain)>) -> Self {
        let hexes: Vec<_> = hexes.into_iter().collect();
        let places = || hexes.iter().map(|(hex, _)| *hex);
        let corner = places().reduce(Hex::min).unwrap_or_default();
        let size = places().reduce(Hex::max).unwrap_or_default() - corner + Hex::ONE;
        let mut cells = vec![None; (size.x * size.y) as usize];
        for &(hex, terrain) in &hexes {
            cells[((hex.y - corner.y) * size.x + hex.x - corner.x) as usize] = Some(terrain);
        }
        let has_walls = cells.contains(&Some(Terrain::Wall));
        let mut map = Self {
            corner,
            width: size.x,
            height: size.y,
            cells,
            ground_counts: Vec::new(),
            has_walls,
            setting: MapSetting::default(),
        };
        let each = (0..size.x * size.y).map(|cell| corner + Hex::new(cell % size.x, cell / size.x));
        map.ground_counts = each.map(|hex| map.count_ground_around(hex)).collect();
        map
    }

    pub fn with_setting(self, setting: MapSetting) -> Self {
        Self { setting, ..self }
    }

    pub fn setting(&self) -> MapSetting {
        self.setting
    }

    /// How many hexes within two of `hex` can be stood on.
    pub fn ground_around(&self, hex: Hex) -> u8 {
        self.cell(hex)
            .map_or_else(|| self.count_ground_around(hex), |cell| self.ground_counts[cell])
    }

    fn count_ground_around(&self, hex: Hex) -> u8 {
        hex.range(2).filter(|&near| self.is_ground(near)).count() as u8
    }

    /// An open hexagon around `[0, 0]`.
    pub fn open(radius: u32) -> Self {
        Self::new(Hex::ZERO.range(radius).map(|hex| (hex, Terrain::Open)))
    }

    /// The terrain at `hex`, or `None` off the map.
    pub fn terrain(&self, hex: Hex) -> Option<Terrain> {
        self.cells[self.cell(hex)?]
    }

    /// Whether a fighter could stand on `hex`.
    pub fn is_ground(&self, hex: Hex) -> bool {
        self.terrain(hex).is_some_and(|terrain| terrain != Terrain::Wall)
    }

    /// Every hex of the map, row by row.
    pub fn hexes(&self) -> impl Iterator<Item = (Hex, Terrain)> {
        (0..).zip(&self.cells).filter_map(|(cell, terrain)| {
            Some((self.corner + Hex::new(cell % self.width, cell / self.width), (*terrain)?))
        })
    }

    pub fn exits(&self) -> impl Iterator<Item = Hex> {
        self.hexes().filter(|&(_, terrain)| terrain == Terrain::Exit).map(|(hex, _)| hex)
    }

    /// Whether no wall stands between two hexes. It is the same from either end, and a line that
    /// runs along an edge is clear if either side of the edge is.
    pub fn in_sight(&self, from: Hex, to: Hex) -> bool {
        let length = from.distance_to(to);
        if length < 2 || !self.has_walls {
            return true;
        }
        let (from, to) = if from.to_array() < to.to_array() { (from, to) } else { (to, from) };
        let clear = |nudge: f32| {
            (1..length).all(|along| {
                let share = along as f32 / length as f32;
                let offset = to - from;
                let point =
                    [offset.x as f32 * share + nudge, offset.y as f32 * share + 2.0 * nudge];
                self.terrain(from + Hex::round(point)) != Some(Terrain::Wall)
            })
        };
        clear(1e-4) || clear(-1e-4)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, hex: Hex) -> Option<usize> {
        let Hex { x, y } = hex - self.corner;
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_hides_what_is_behind_it_from_both_ends() {
        let walls = [Hex::ZERO, Hex::new(2, -1)].map(|hex| (hex, Terrain::Wall));
        let map = Map::new(Map::open(4).hexes().chain(walls));
        assert!(!map.in_sight(Hex::new(-2, 0), Hex::new(1, 0)));
        assert!(map.in_sight(Hex::new(-1, 1), Hex::new(2, 1)));
        for (a, _) in map.hexes() {
            assert!(map.hexes().all(|(b, _)| map.in_sight(a, b) == map.in_sight(b, a)));
        }
    }
}
