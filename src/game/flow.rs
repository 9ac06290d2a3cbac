//! Keeps the bout going: the AI's turns, pause, step and speed, and the camera's keys.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Ui};

use super::board::{BoardSystems, CameraMove, Playback};
use super::input::{Controls, Input};
use super::notice::Notice;
use super::{Screen, Session, in_bout, theme, widgets};

/// Logical pixels a second.
const PAN_SPEED: f32 = 600.0;
const ZOOM_STEP: f32 = 1.25;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Transport>().add_systems(
        Update,
        (
            (read_keys, obey, let_the_ai_play, follow_the_players).chain().run_if(in_bout),
            steer_camera.run_if(in_bout.or_else(in_state(Screen::Edit))),
        )
            .before(BoardSystems::Follow),
    );
}

/// A control of the kind that a media player has.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Pause,
    Step,
    Slower,
    Faster,
    Rematch,
}

impl Transport {
    const ALL: [Self; 5] = [Self::Pause, Self::Step, Self::Slower, Self::Faster, Self::Rematch];

    fn input(self) -> Input {
        match self {
            Self::Pause => Input::Pause,
            Self::Step => Input::Step,
            Self::Slower => Input::Slower,
            Self::Faster => Input::Faster,
            Self::Rematch => Input::Rematch,
        }
    }
}

fn read_keys(controls: Controls, mut transport: MessageWriter<Transport>) {
    transport.write_batch(
        Transport::ALL.into_iter().filter(|control| controls.just_pressed(control.input())),
    );
}

fn obey(
    mut transport: MessageReader<Transport>,
    mut session: ResMut<Session>,
    mut playback: ResMut<Playback>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for control in transport.read() {
        redraw.write(RequestRedraw);
        match control {
            Transport::Pause => session.paused = !session.paused,
            Transport::Step => step(&mut session, &mut playback),
            Transport::Slower => playback.speed = (playback.speed / 2.0).max(Playback::SLOWEST),
            Transport::Faster => playback.speed = (playback.speed * 2.0).min(Playback::FASTEST),
            Transport::Rematch => {
                if let Err(problems) = session.rematch() {
                    notice.warn(problems.to_string());
                }
            }
        }
    }
}

/// A watcher gets one more turn, and a pause. A player gets everything up to his next choice.
fn step(session: &mut Session, playback: &mut Playback) {
    use crate::combat::{Event, Question};
    if !session.people().is_empty() && !session.paused {
        // His side may have nobody left to ask, so one press never plays out a whole long bout.
        for _ in 0..4 * session.setup().entrants.len() {
            if session.is_for_the_ai() {
                session.let_ai_choose();
            }
        }
        return playback.skip();
    }
    session.paused = true;
    let is_turn = |entry: &crate::combat::LogEntry| matches!(entry.event, Event::Turn { .. });
    let unseen = session.log().iter().enumerate().skip(playback.shown() + 1);
    if let Some((next_turn, _)) = unseen.into_iter().find(|(_, entry)| is_turn(entry)) {
        return playback.seek(next_turn);
    }
    let mut begins_a_turn = playback.shown() >= session.log().len();
    while session.is_for_the_ai()
        && (begins_a_turn || !matches!(session.engine().question(), Some(Question::Maneuver(_))))
    {
        session.let_ai_choose();
        begins_a_turn = false;
    }
    playback.skip();
}

fn let_the_ai_play(
    mut session: ResMut<Session>,
    playback: Res<Playback>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if session.is_for_the_ai() && playback.is_caught_up() && !session.paused {
        session.let_ai_choose();
        redraw.write(RequestRedraw);
    }
}

/// The tab that is lit says truly whether anyone is playing.
fn follow_the_players(
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let fitting = if session.people().is_empty() { Screen::Watch } else { Screen::Play };
    if *screen.get() != fitting && matches!(*next, NextState::Unchanged) {
        next.set(fitting);
    }
}

fn steer_camera(
    controls: Controls,
    time: Res<Time>,
    mut moves: MessageWriter<CameraMove>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let pans = [
        (Input::PanLeft, Vec2::X),
        (Input::PanRight, Vec2::NEG_X),
        (Input::PanUp, Vec2::Y),
        (Input::PanDown, Vec2::NEG_Y),
    ];
    for (_, way) in pans.into_iter().filter(|&(input, _)| controls.pressed(input)) {
        moves.write(CameraMove::Pan(way * PAN_SPEED * time.delta_secs().min(0.05)));
        redraw.write(RequestRedraw);
    }
    let taps = [
        (Input::ZoomIn, CameraMove::Zoom(ZOOM_STEP)),
        (Input::ZoomOut, CameraMove::Zoom(1.0 / ZOOM_STEP)),
        (Input::Fit, CameraMove::Fit),
    ];
    moves.write_batch(
        taps.into_iter()
            .filter(|&(input, _)| controls.just_pressed(input))
            .map(|(_, change)| change),
    );
}

/// The buttons that the action bar shows while there is nothing for a person to choose.
pub fn transport_buttons(
    ui: &mut Ui,
    controls: &Controls,
    session: &Session,
    speed: f32,
) -> Option<Transport> {
    let is_skipping = !session.people().is_empty() && !session.paused;
    let mut pressed = None;
    for control in Transport::ALL {
        let (label, lit) = match control {
            Transport::Pause if session.paused => ("Go on", true),
            Transport::Pause => ("Pause", false),
            Transport::Step => (if is_skipping { "Skip" } else { "Step" }, false),
            Transport::Slower => ("Slower", false),
            Transport::Faster => {
                ui.add_sized([40.0, 36.0], egui::Label::new(theme::bold(format!("{speed}×"))));
                ("Faster", false)
            }
            // A player's stray click, just as his own buttons give way to these, must not end his bout.
            Transport::Rematch if is_skipping && session.engine().question().is_some() => continue,
            Transport::Rematch => ("New bout", false),
        };
        if widgets::key_button(ui, &controls.key(control.input()), label, lit, true).clicked() {
            pressed = Some(control);
        }
    }
    pressed
}
