//! Getting into a bout and out of it: the start screen, the tutorial, the ending and the history.

mod ending;
mod history;
mod lessons;
mod menu;
mod start;
mod tally;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tutorial;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui;

use super::{Screen, Session, theme};
use crate::combat::SideId;
use crate::replay::Playthrough;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        ending::plugin,
        history::plugin,
        start::plugin,
        tally::plugin,
        tutorial::plugin,
    ));
}

/// Puts a bout on the table and goes to it.
#[derive(SystemParam)]
struct Door<'w> {
    session: ResMut<'w, Session>,
    screen: ResMut<'w, NextState<Screen>>,
}

impl Door<'_> {
    fn enter(&mut self, playthrough: Playthrough, people: Vec<SideId>) {
        self.screen.set(if people.is_empty() { Screen::Watch } else { Screen::Play });
        self.session.open(playthrough, people);
    }
}

/// The one button on a page that most people want.
fn main_button(ui: &mut egui::Ui, label: &str) -> egui::Response {
    let text = theme::bold(label).color(theme::WELL);
    ui.add(egui::Button::new(text).fill(theme::ACCENT).min_size(egui::vec2(120.0, 36.0)))
}

fn big_button(label: &str) -> egui::Button<'_> {
    egui::Button::new(label).min_size(egui::vec2(0.0, 36.0))
}

fn show_problem(ui: &mut egui::Ui, problem: Option<&String>) {
    if let Some(problem) = problem {
        ui.colored_label(theme::SPENT, problem);
    }
}
