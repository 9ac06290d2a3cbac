//! The ground: a floor for each hex of the map, and whatever is on it.

use bevy::prelude::*;

use super::geometry::{DrawLayer, RADIUS, centre};
use super::{art::SpriteArt, schedule::BoardSystems};
use crate::board::{Hex, Map, MapSetting, Terrain};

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
    let (floors, wall) = match shown.map.setting() {
        MapSetting::Field => (["field-0", "field-1", "field-2"], "field-wall"),
        MapSetting::Cave => (["cave-0", "cave-1", "cave-2"], "cave-wall"),
        MapSetting::Room => (["room-0", "room-1", "room-2"], "room-wall"),
    };
    for (hex, terrain) in shown.map.hexes() {
        let scatter = (hex.x.wrapping_mul(73_856_093) ^ hex.y.wrapping_mul(19_349_663))
            .unsigned_abs() as usize
            % 101;
        let spot = centre(hex);
        let floor = scatter % floors.len();
        let sprite =
            Sprite { flip_x: scatter.is_multiple_of(2), ..art.sprite(floors[floor], Color::WHITE) };
        // Tiles of one picture share a depth, and so are drawn in one batch.
        let depth = DrawLayer::Floor.z() + floor as f32;
        commands.spawn((TerrainTile, sprite, Transform::from_translation(spot.extend(depth))));

        let picture = match terrain {
            Terrain::Open => continue,
            Terrain::Rough => "rough",
            Terrain::Mud => "mud",
            Terrain::Water => "water",
            Terrain::Ledge => "ledge",
            Terrain::Wall => wall,
            Terrain::Exit => "exit",
        };
        let place =
            Transform::from_translation(spot.extend(DrawLayer::Terrain.z_at_height(spot.y)));
        commands.spawn((TerrainTile, art.sprite(picture, Color::WHITE), place));
    }
}
