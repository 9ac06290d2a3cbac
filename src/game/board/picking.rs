//! Finds the hex that the pointer or a finger means.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    appearance::Appearance, camera::BoardView, figure::Figure, geometry, schedule::BoardSystems,
    terrain::ShownMap,
};
use crate::{board::Hex, game::ui::WindowLayout};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HoveredHex>().init_resource::<TappedHex>().add_systems(
        Update,
        find_hovered_hex.in_set(BoardSystems::MoveCamera).after(super::camera::move_board_view),
    );
}

/// The hex under the pointer: `None` off the map, and over any panel or popup.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Deref)]
pub struct HoveredHex(pub Option<Hex>);

/// The hex that a finger last tapped. It stands in for the hovered hex, since a finger cannot hover.
#[derive(Resource, Default)]
pub struct TappedHex {
    pub hex: Option<Hex>,
    /// Whether the tap came in this frame.
    pub is_new: bool,
}

#[derive(SystemParam)]
pub struct HexPicker<'w, 's> {
    view: Res<'w, BoardView>,
    figures: Query<'w, 's, (&'static Figure, &'static Appearance)>,
}

impl HexPicker<'_, '_> {
    /// The hex at a position in logical pixels. A figure's head is over the row behind him, and means his own hex.
    pub fn hex_at(&self, pixels: Vec2) -> Hex {
        let position = self.view.to_world(pixels);
        let pointed_at = self.figures.iter().filter(|(figure, appearance)| {
            figure.is_in_play()
                && appearance.bounds().contains(position - geometry::centre(figure.pose.hex))
        });
        let nearest = pointed_at.map(|(figure, _)| figure.pose.hex).max_by_key(|hex| hex.y);
        nearest.unwrap_or_else(|| geometry::hex_at(position))
    }
}

fn find_hovered_hex(
    layout: Res<WindowLayout>,
    picker: HexPicker,
    shown_map: Res<ShownMap>,
    mut mouse_moves: MessageReader<CursorMoved>,
    mut tapped: ResMut<TappedHex>,
    mut hovered: ResMut<HoveredHex>,
) {
    if mouse_moves.read().count() > 0 && !tapped.is_new {
        tapped.hex = None;
    }
    let hex = tapped.hex.or(layout.pointer_on_board.map(|pixels| picker.hex_at(pixels)));
    hovered.set_if_neq(HoveredHex(hex.filter(|&hex| shown_map.contains(hex))));
}
