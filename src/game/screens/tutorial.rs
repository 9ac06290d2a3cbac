//! The tutorial's card, which follows a lesson as it is played.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, vec2};
use serde::{Deserialize, Serialize};

use super::lessons::LESSONS;
use crate::game::bout::{CurrentBout, HumanSides, OpenBout, OpenedAs, ScenarioOpened, ShownBout};
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{
    PLANS_HEIGHT, PanelDrawer, Screen, WindowLayout, has_bout_controls, theme, widgets,
};
use crate::game::{board::ReservedTopHeight, storage::Preferences};

/// What the card takes from the board, beyond the room for the sides' plans.
const CARD_HEIGHT: f32 = 70.0;
const PHONE_CARD_HEIGHT: f32 = 110.0;

pub(super) fn plugin(app: &mut App) {
    let is_shown =
        in_state(Screen::Play).and_then(has_bout_controls).and_then(resource_exists::<Tutorial>);
    app.add_observer(start_lesson)
        .add_observer(|_: On<ScenarioOpened>, mut commands: Commands| {
            commands.remove_resource::<Tutorial>();
        })
        .add_systems(Update, reserve_room_for_card)
        .add_systems(EguiPrimaryContextPass, show_lesson_card.run_if(is_shown));
}

/// Opens the lesson with this index.
#[derive(Event)]
pub struct StartLesson(pub usize);

/// Present while a lesson is being played.
#[derive(Resource, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tutorial {
    pub lesson: usize,
    bout_index: u64,
}

/// Whether a lesson with loaded dice is on. The last is a real fight, in which tips are welcome.
pub fn is_being_taught(tutorial: Option<Res<Tutorial>>) -> bool {
    tutorial.is_some_and(|tutorial| tutorial.lesson + 1 < LESSONS.len())
}

fn start_lesson(start: On<StartLesson>, mut commands: Commands, bout: Res<CurrentBout>) -> Result {
    let Some(lesson) = LESSONS.get(start.0) else { return Ok(()) };
    let playthrough = lesson.begin(bout.seed())?;
    let tutorial = Tutorial { lesson: start.0, bout_index: playthrough.index() };
    commands.trigger(OpenBout::new(playthrough, HumanSides::first_side(), OpenedAs::Visit));
    commands.insert_resource(tutorial);
    Ok(())
}

fn reserve_room_for_card(
    tutorial: Option<Res<Tutorial>>,
    screen: Res<State<Screen>>,
    layout: Res<WindowLayout>,
    mut reserved: ResMut<ReservedTopHeight>,
) {
    let height = if layout.is_phone() { PHONE_CARD_HEIGHT } else { CARD_HEIGHT };
    reserved.0 = if tutorial.is_some() && **screen == Screen::Play { height } else { 0.0 };
}

fn show_lesson_card(
    mut commands: Commands,
    mut panels: PanelDrawer,
    controls: Controls,
    tutorial: Res<Tutorial>,
    bout: ShownBout,
    mut preferences: ResMut<Preferences>,
) -> Result {
    let lesson = LESSONS.get(tutorial.lesson).unwrap_or(&LESSONS[0]);
    let (text, is_done) = lesson.text_after(bout.setup(), bout.shown_log());
    let is_last = tutorial.lesson + 1 == LESSONS.len();
    let mut go_on = controls.just_pressed(InputAction::PlayOn);

    let is_phone = panels.layout.is_phone();
    let clear = panels.layout.clear_of_cards();
    let board = clear.with_min_y(clear.top() - PLANS_HEIGHT);
    let area = egui::Area::new("lesson".into()).pivot(Align2::CENTER_TOP);
    area.fixed_pos(board.center_top() + vec2(0.0, 8.0)).show(&panels.context()?, |ui| {
        theme::card().inner_margin(12).stroke((1.0, theme::FRESH)).show(ui, |ui| {
            ui.set_width((board.width() - 40.0).min(680.0));
            ui.spacing_mut().button_padding.y = 2.0;
            ui.horizontal(|ui| {
                let number = tutorial.lesson + 1;
                let count = LESSONS.len();
                let title = format!("Lesson {number} of {count} · {}", lesson.title);
                widgets::section(
                    ui,
                    &if is_phone { format!("{number} of {count}") } else { title },
                );
                widgets::right_aligned(ui, |ui| {
                    let label = match (is_last, is_done) {
                        (true, _) => "Got it",
                        (false, true) => "Next lesson",
                        (false, false) => "Skip",
                    };
                    let key = controls.key(InputAction::PlayOn);
                    let label =
                        if is_phone { label.to_owned() } else { format!("{label} ({key})") };
                    let button = if is_done {
                        egui::Button::new(theme::bold(label).color(theme::INSET)).fill(theme::FRESH)
                    } else {
                        egui::Button::new(label)
                    };
                    go_on |= ui.add(button).clicked();
                    if !is_last && ui.button("Start over").clicked() {
                        commands.trigger(StartLesson(tutorial.lesson));
                    }
                });
            });
            ui.label(egui::RichText::new(text).size(if is_phone { 12.0 } else { 14.0 }));
        });
    });

    if is_last && (go_on || is_done) {
        preferences.tutorial_done = true;
    }
    if go_on && !is_last {
        commands.trigger(StartLesson(tutorial.lesson + 1));
    } else if go_on || bout.is_over() || bout.index() != tutorial.bout_index {
        commands.remove_resource::<Tutorial>();
    }
    Ok(())
}
