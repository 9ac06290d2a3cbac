//! The ground: a sprite for each hex of the map.

use bevy::prelude::*;

use super::geometry::{DrawLayer, RADIUS, centre};
use super::{art::SpriteArt, schedule::BoardSystems};
use crate::board::{Hex, Map, Terrain};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShownMap::new(Map::open(0))).add_systems(
        Update,
        redraw_terrain.run_if(resource_changed::<ShownMap>).in_set(BoardSystems::Draw),
    );
}

/// The map on show.
#[derive(Resource, PartialEq)]
pub struct ShownMap {
    map: Map,
    bounds: Rect,
}

impl ShownMap {
    pub fn new(map: Map) -> Self {
        let mut spots = map.hexes().map(|(hex, _)| centre(hex));
        let first = Rect::from_center_size(spots.next().unwrap_or_default(), Vec2::ZERO);
        let bounds = spots.fold(first, |all, spot| all.union_point(spot)).inflate(RADIUS * 1.2);
        Self { map, bounds }
    }

    /// The world rectangle that holds every hex, with a margin.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn is(&self, map: &Map) -> bool {
        self.map == *map
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.map.terrain(hex).is_some()
    }
}

#[derive(Component)]
struct TerrainTile;

fn redraw_terrain(
    mut commands: Commands,
    mut art: SpriteArt,
    shown: Res<ShownMap>,
    old: Query<Entity, With<TerrainTile>>,
) {
    for tile in &old {
        commands.entity(tile).despawn();
    }
    for (hex, terrain) in shown.map.hexes() {
        let scatter = (hex.x.wrapping_mul(73_856_093) ^ hex.y.wrapping_mul(19_349_663))
            .unsigned_abs() as usize
            % 101;
        let picture = match terrain {
            Terrain::Open => ["open-0", "open-1", "open-0", "open-2", "open-3"][scatter % 5],
            Terrain::Rough => "rough",
            Terrain::Mud => "mud",
            Terrain::Water => "water",
            Terrain::Ledge => "ledge",
            Terrain::Wall => "wall",
            Terrain::Exit => "exit",
        };
        let sprite =
            Sprite { flip_x: scatter.is_multiple_of(2), ..art.sprite(picture, Color::WHITE) };
        commands.spawn((TerrainTile, sprite, DrawLayer::Terrain.at(centre(hex))));
    }
}
