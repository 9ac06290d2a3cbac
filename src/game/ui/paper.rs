//! Paints a drawing's shapes in the window's colours.

use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, epaint, vec2};

use super::theme;
use crate::board::{MapSetting, Terrain};
use crate::page::chart::{Anchor, Colour, Ink, Point, Shape, TextStyle};

/// Where a drawing is painted, and how large.
pub struct Paper<'a> {
    pub painter: &'a Painter,
    pub corner: Pos2,
    pub zoom: f32,
}

impl Paper<'_> {
    fn point(&self, (x, y): Point) -> Pos2 {
        self.corner + vec2(x as f32, y as f32) * self.zoom
    }

    fn length(&self, length: f64) -> f32 {
        length as f32 * self.zoom
    }

    pub fn rect(&self, corner: Point, (width, height): Point) -> Rect {
        Rect::from_min_size(self.point(corner), vec2(self.length(width), self.length(height)))
    }

    pub fn paint(&self, shape: &Shape) {
        let painter = self.painter;
        let on_paper = |points: &[Point]| points.iter().map(|&point| self.point(point)).collect();
        match *shape {
            Shape::Text { at, ref text, style: TextStyle { size, ink, anchor, is_bold } } => {
                let align = match anchor {
                    Anchor::Start => Align2::LEFT_CENTER,
                    Anchor::Middle => Align2::CENTER_CENTER,
                    Anchor::End => Align2::RIGHT_CENTER,
                };
                // Every size of a font takes room in its texture, so sizes are whole.
                let size = self.length(size).floor().max(1.0);
                let font = if is_bold { theme::bold_font(size) } else { theme::font(size) };
                painter.text(self.point(at), align, text, font, colour_of(ink));
            }
            Shape::Rect { corner, size, ink } => {
                painter.rect_filled(self.rect(corner, size), 2, colour_of(ink));
            }
            Shape::Dot { centre, radius, ink } => {
                painter.circle_filled(self.point(centre), self.length(radius), colour_of(ink));
            }
            Shape::Line { ref points, ink, width } => {
                painter.line(on_paper(points), Stroke::new(self.length(width), colour_of(ink)));
            }
            Shape::Polygon { ref outline, ink } => {
                painter.add(epaint::Shape::convex_polygon(
                    on_paper(outline),
                    colour_of(ink),
                    Stroke::NONE,
                ));
            }
            Shape::Band { ref uprights, ink } => {
                let mut mesh = Mesh::default();
                for &end in uprights.iter().flatten() {
                    mesh.colored_vertex(self.point(end), colour_of(ink).gamma_multiply(0.2));
                }
                for last in 2..mesh.vertices.len() as u32 {
                    mesh.add_triangle(last - 2, last - 1, last);
                }
                painter.add(mesh);
            }
        }
    }
}

fn colour_of(ink: Ink) -> Color32 {
    let from_rgb = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
    match ink {
        Ink::Text => theme::TEXT,
        Ink::Faint => theme::MUTED,
        Ink::Grid => theme::LINE,
        Ink::Paper => theme::INSET,
        Ink::Doubt => theme::TIRED,
        // A side has the colour that it has on the board. Others are lightened for the dark panel.
        Ink::Data(Colour::Side(index)) => theme::side(index),
        Ink::Data(colour) => from_rgb(colour.rgb()).lerp_to_gamma(Color32::WHITE, 0.2),
        Ink::Tint(colour, share) => {
            theme::RAISED.lerp_to_gamma(colour_of(Ink::Data(colour)), share as f32)
        }
        Ink::Ground(terrain, setting) => from_rgb(ground_colour(terrain, setting)),
    }
}

fn ground_colour(terrain: Terrain, setting: MapSetting) -> [u8; 3] {
    match terrain {
        Terrain::Open if setting == MapSetting::Field => [0x3a, 0x54, 0x3d],
        Terrain::Open => [0x45, 0x40, 0x3b],
        Terrain::Rough => [0x4f, 0x50, 0x42],
        Terrain::Mud => [0x4a, 0x3a, 0x2b],
        Terrain::Water => [0x24, 0x46, 0x5f],
        Terrain::Ledge => [0x7e, 0x76, 0x62],
        Terrain::Wall => [0x65, 0x6a, 0x78],
        Terrain::Exit => [0xa8, 0xa3, 0x80],
    }
}
