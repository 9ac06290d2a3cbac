//! A scenario's map and fighters in miniature.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2};

use crate::board::{Hex, MapSetting, Terrain};
use crate::combat::Setup;
use crate::game::ui::theme;

pub fn paint(painter: &Painter, frame: Rect, setup: &Setup) {
    let spot =
        |hex: Hex| pos2((hex.x as f32 + hex.y as f32 / 2.0) * 3.0_f32.sqrt(), hex.y as f32 * 1.5);
    let bounds =
        Rect::from_points(&setup.map.hexes().map(|(hex, _)| spot(hex)).collect::<Vec<Pos2>>())
            .expand(1.0);
    let radius = (frame.size() / bounds.size()).min_elem();
    let place = |hex| frame.center() + (spot(hex) - bounds.center()) * radius;
    for (hex, terrain) in setup.map.hexes() {
        let corners = (0..6_u8).map(|corner| {
            place(hex) + Vec2::angled((f32::from(corner) + 0.5) * TAU / 6.0) * radius * 0.94
        });
        painter.add(Shape::convex_polygon(
            corners.collect(),
            colour(terrain, setup.map.setting()),
            Stroke::NONE,
        ));
    }
    for entrant in &setup.entrants {
        let centre = place(entrant.pose.hex);
        let colour = theme::side(entrant.side.index());
        let size = (radius * 0.62).max(2.5);
        if entrant.side.index().is_multiple_of(2) {
            painter.circle_filled(centre, size, colour);
        } else {
            let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                .map(|way| centre + way * size * 1.2);
            painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
        }
    }
}

fn colour(terrain: Terrain, setting: MapSetting) -> Color32 {
    let [red, green, blue] = match terrain {
        Terrain::Open if setting == MapSetting::Field => [0x3a, 0x54, 0x3d],
        Terrain::Open => [0x45, 0x40, 0x3b],
        Terrain::Rough => [0x4f, 0x50, 0x42],
        Terrain::Mud => [0x4a, 0x3a, 0x2b],
        Terrain::Water => [0x24, 0x46, 0x5f],
        Terrain::Ledge => [0x7e, 0x76, 0x62],
        Terrain::Wall => [0x65, 0x6a, 0x78],
        Terrain::Exit => [0xa8, 0xa3, 0x80],
    };
    Color32::from_rgb(red, green, blue)
}
