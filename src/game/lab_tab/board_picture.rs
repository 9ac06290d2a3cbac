//! A report's picture of the board.

use bevy_egui::egui::{Align2, Color32, Grid, Sense, Shape, Stroke, Ui, vec2};

use super::colour::colour_of;
use crate::board::Terrain;
use crate::game::ui::theme;
use crate::page::chart::{BoardPicture, Ground, Token};

/// The distance between two neighbouring hexes, unless the map would not fit.
const WIDEST_HEX: f32 = 36.0;

pub fn show(ui: &mut Ui, board: &BoardPicture) {
    let as_vec2 = |[x, y]: [f64; 2]| vec2(x as f32, y as f32);
    let size = as_vec2(board.size());
    let centre_of = board.centres();
    let scale = WIDEST_HEX.min(ui.available_width() / size.x);
    let (rect, _) = ui.allocate_exact_size(size * scale, Sense::hover());
    let painter = ui.painter();
    let on_screen = |point| rect.min + as_vec2(point) * scale;
    let fill = |points: &[[f64; 2]], colour| {
        painter.add(Shape::convex_polygon(
            points.iter().copied().map(on_screen).collect(),
            colour,
            Stroke::NONE,
        ));
    };
    for &Ground(hex, terrain) in board.hexes.iter().filter(|_| ui.is_rect_visible(rect)) {
        fill(&BoardPicture::corners(centre_of(hex)), ground_colour(terrain));
    }
    for token in board.tokens_in_drawing_order() {
        let centre = centre_of(token.pose.hex);
        let colour = colour_of(token.colour());
        if !token.is_down {
            fill(&token.pointer(centre), colour);
        }
        let radius = Token::RADIUS as f32 * scale;
        painter.circle_filled(on_screen(centre), radius, colour);
        painter.text(
            on_screen(centre),
            Align2::CENTER_CENTER,
            &token.mark,
            theme::bold_font(radius),
            theme::INSET,
        );
    }
    let fighters = board
        .tokens
        .iter()
        .map(|token| (colour_of(token.colour()), token.mark.as_str(), token.label.clone()));
    let ground = board.terrain_key().map(|(terrain, name)| (ground_colour(terrain), "■", name));
    Grid::new("key").spacing([10.0, 2.0]).min_col_width(20.0).show(ui, |ui| {
        for (at, (colour, mark, label)) in fighters.chain(ground).enumerate() {
            ui.label(theme::bold(mark).color(colour));
            ui.label(theme::muted(label));
            if at % 3 == 2 {
                ui.end_row();
            }
        }
    });
}

fn ground_colour(terrain: Terrain) -> Color32 {
    let [red, green, blue] = BoardPicture::ground_colour(terrain);
    Color32::from_rgb(red, green, blue)
}
