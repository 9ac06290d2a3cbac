//! A page's colours, as the window shows them.

use bevy_egui::egui::Color32;

use crate::game::ui::theme;
use crate::page::chart::Colour;

/// A side has the colour that it has on the board. Others are a page's, lightened for the dark panel.
pub fn colour_of(colour: Colour) -> Color32 {
    match (colour, colour.rgb()) {
        (Colour::Side(index), _) => theme::side(index),
        (_, [red, green, blue]) => {
            Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.2)
        }
    }
}
