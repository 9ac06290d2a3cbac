//! Painting and sizing the fight's map.

use super::fight_editor::FightEditor;
use crate::board::{Hex, Map, MapSetting, Terrain};
use crate::content::MapSpec;

/// The outline of a map, around `[0, 0]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapOutline {
    Hexagon { radius: u32 },
    Rectangle { columns: i32, rows: i32 },
}

impl MapOutline {
    /// The smallest hexagon that holds `map`.
    pub fn radius_of(map: &Map) -> u32 {
        map.hexes().map(|(hex, _)| hex.ulength()).max().unwrap_or(0)
    }

    /// How many columns and rows `map` spans.
    pub fn size_of(map: &Map) -> (i32, i32) {
        let span = |along: fn(Hex) -> i32| {
            let places = || map.hexes().map(|(hex, _)| along(hex));
            places().max().zip(places().min()).map_or(1, |(last, first)| last - first + 1)
        };
        (span(|hex| hex.x + hex.y.div_euclid(2)), span(|hex| hex.y))
    }

    fn hexes(self) -> Vec<Hex> {
        let centred = |length: i32| -(length / 2)..length - length / 2;
        match self {
            Self::Hexagon { radius } => Hex::ZERO.range(radius).collect(),
            Self::Rectangle { columns, rows } => centred(rows)
                .flat_map(|row| {
                    centred(columns).map(move |column| Hex::new(column - row.div_euclid(2), row))
                })
                .collect(),
        }
    }
}

impl FightEditor<'_, '_> {
    pub fn map(&self) -> Option<&Map> {
        self.preview().map(|setup| &setup.map)
    }

    /// Lays `terrain` on a hex, adding it to the map if need be. `None` takes the hex away.
    pub fn paint(&mut self, hex: Hex, terrain: Option<Terrain>) {
        let Some(map) = self.map().filter(|map| map.terrain(hex) != terrain) else { return };
        let others = map.hexes().filter(|(other, _)| *other != hex);
        self.set_map(&Map::new(others.chain(terrain.map(|terrain| (hex, terrain)))));
    }

    /// Gives the map another outline. Hexes that are in both keep their terrain.
    pub fn resize(&mut self, outline: MapOutline) {
        let Some(map) = self.map() else { return };
        self.set_map(&Map::new(
            outline.hexes().into_iter().map(|hex| (hex, map.terrain(hex).unwrap_or(Terrain::Open))),
        ));
    }

    pub fn set_setting(&mut self, setting: MapSetting) {
        self.change(|design| design.scenario_mut().map.setting = Some(setting));
    }

    /// A map that no file could hold, being empty or too large, is not taken.
    fn set_map(&mut self, map: &Map) {
        let plan = MapSpec::of(map);
        if map.hexes().next().is_some() && plan.map().is_ok() {
            self.change(|design| {
                let map = &mut design.scenario_mut().map;
                *map = MapSpec { setting: map.setting, ..plan };
            });
        }
    }
}
