//! The Library's question of which game he plays. It waits beside the heading, and stops nothing.

use bevy_egui::egui::{Button, Stroke, Ui};

use crate::combat::Host;
use crate::game::ui::{theme, widgets};

/// With less room than this, the games go by their dice alone.
const WIDTH_FOR_FULL_NAMES: f32 = 480.0;

/// Returns the game that was clicked.
pub fn show(ui: &mut Ui, answer: Option<Host>) -> Option<Host> {
    if widgets::is_for_phone(ui) {
        let games = [Host::D20, Host::ThreeD6].into_iter();
        let buttons = |ui: &mut Ui| games.filter(|&game| button(ui, game, answer, true)).last();
        return ui.horizontal_wrapped(buttons).inner;
    }
    let has_room = ui.available_width() >= WIDTH_FOR_FULL_NAMES;
    widgets::right_aligned(ui, |ui| {
        let games = [Host::ThreeD6, Host::D20].into_iter();
        let clicked = games.filter(|&game| button(ui, game, answer, has_room)).last();
        ui.label(match answer {
            Some(_) => theme::muted("Your game"),
            None if has_room => theme::bold("Which game do you play?").color(theme::FRESH),
            None => theme::bold("Your game?").color(theme::FRESH),
        });
        clicked
    })
}

fn button(ui: &mut Ui, game: Host, answer: Option<Host>, has_room: bool) -> bool {
    let name = match game {
        Host::ThreeD6 => "3d6 (GURPS-like)",
        Host::D20 => "d20 (5E compatible)",
    };
    let label = if has_room { name.to_owned() } else { game.to_string() };
    let mut button = Button::new(label).selected(answer == Some(game));
    if answer.is_none() {
        button = button.stroke(Stroke::new(1.0, theme::FRESH));
    }
    let response = ui.add(button);
    widgets::name_control(&response, name);
    response.on_hover_text(format!("{name} is listed first, and a new fight is of it.")).clicked()
}
