//! The coach's card, which follows a lesson as it is played.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, vec2};

use super::{Door, lessons::LESSONS};
use crate::combat::SideId;
use crate::game::input::{Controls, Input};
use crate::game::{
    Screen, Session,
    board::{Headroom, Playback},
    in_bout,
    layout::Panels,
    preferences::Preferences,
    theme, widgets,
};

const CARD_HEIGHT: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_systems(Update, make_room).add_systems(
        EguiPrimaryContextPass,
        coach.run_if(in_bout.and_then(resource_exists::<Tutorial>)),
    );
}

/// Opens the lesson with this index.
#[derive(Event)]
pub struct StartLesson(pub usize);

/// Present while a lesson is on the table.
#[derive(Resource)]
pub struct Tutorial {
    lesson: usize,
    /// The lesson is over once any other bout takes its place.
    opened: u32,
    index: u64,
}

fn begin(start: On<StartLesson>, mut commands: Commands, mut door: Door) -> Result {
    let playthrough = LESSONS[start.0].begin(door.session.playthrough().seed())?;
    let index = playthrough.index();
    door.enter(playthrough, vec![SideId::FIRST]);
    commands.insert_resource(Tutorial { lesson: start.0, opened: door.session.opened(), index });
    Ok(())
}

fn make_room(
    tutorial: Option<Res<Tutorial>>,
    screen: Res<State<Screen>>,
    mut headroom: ResMut<Headroom>,
) {
    headroom.0 = if tutorial.is_some() && in_bout(screen) { CARD_HEIGHT } else { 0.0 };
}

fn coach(
    mut commands: Commands,
    mut panels: Panels,
    controls: Controls,
    tutorial: Res<Tutorial>,
    session: Res<Session>,
    playback: Res<Playback>,
    mut preferences: ResMut<Preferences>,
) -> Result {
    let lesson = &LESSONS[tutorial.lesson];
    let (advice, learnt) =
        lesson.advice(session.setup(), &session.log()[..playback.shown().min(session.log().len())]);
    let is_last = tutorial.lesson + 1 == LESSONS.len();
    let mut leave = (session.opened(), session.playthrough().index())
        != (tutorial.opened, tutorial.index)
        || session.engine().outcome().is_some();
    let mut go_on = controls.just_pressed(Input::PlayOn);

    let board = panels.layout.board();
    egui::Area::new("coach".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + vec2(0.0, 8.0))
        .show(&panels.context()?, |ui| {
            theme::card().inner_margin(12).stroke((1.0, theme::FRESH)).show(ui, |ui| {
                ui.set_width((board.width() - 60.0).min(680.0));
                ui.spacing_mut().button_padding.y = 2.0;
                ui.horizontal(|ui| {
                    widgets::section(
                        ui,
                        &format!(
                            "Lesson {} of {} · {}",
                            tutorial.lesson + 1,
                            LESSONS.len(),
                            lesson.title
                        ),
                    );
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        let label = if is_last {
                            "Got it"
                        } else if learnt {
                            "Next lesson"
                        } else {
                            "Skip"
                        };
                        let label = format!("{label} ({})", controls.key(Input::PlayOn));
                        let button = if learnt {
                            egui::Button::new(theme::bold(label).color(theme::WELL))
                                .fill(theme::FRESH)
                        } else {
                            egui::Button::new(label)
                        };
                        go_on |= ui.add(button).clicked();
                        if !is_last && ui.button("Start over").clicked() {
                            commands.trigger(StartLesson(tutorial.lesson));
                        }
                    });
                });
                ui.label(advice);
            });
        });

    if is_last && (go_on || learnt) {
        preferences.tutorial_done = true;
    }
    if go_on && !is_last {
        commands.trigger(StartLesson(tutorial.lesson + 1));
        leave = false;
    }
    if leave || (go_on && is_last) {
        commands.remove_resource::<Tutorial>();
    }
    Ok(())
}
