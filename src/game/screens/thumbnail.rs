//! A scenario's map and fighters in miniature.

use bevy_egui::egui::{Painter, Rect, vec2};

use crate::combat::Setup;
use crate::game::ui::Paper;
use crate::page::chart::{BoardPicture, Drawing};

pub fn paint(painter: &Painter, frame: Rect, setup: &Setup) {
    let fighters = setup.entrants.iter().map(|entrant| (entrant.pose.hex, entrant.side.index()));
    let drawing = BoardPicture::new(&setup.map, Vec::new()).miniature(fighters);
    let size = vec2(Drawing::WIDTH as f32, drawing.height as f32);
    let zoom = (frame.size() / size).min_elem();
    let paper = Paper { painter, corner: frame.center() - size * zoom / 2.0, zoom };
    drawing.shapes.iter().for_each(|shape| paper.paint(shape));
}
