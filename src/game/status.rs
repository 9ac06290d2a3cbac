//! What the window tells the world outside it: its title, and with `--json` the events it shows.

use std::io::Write;

use bevy::prelude::*;

use super::board::Playback;
use super::orders::Offers;
use super::{Screen, Session};
use crate::combat::Question;
use crate::replay::event_json;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (retitle, print_events.run_if(resource_exists::<Printed>)));
}

/// How much of which log has been printed. Nothing is printed without this resource.
#[derive(Resource, Default)]
pub(super) struct Printed {
    revision: u32,
    /// Which scenario, seed and bout.
    bout: (u32, u64, u64),
    entries: usize,
}

/// The round that the board is showing.
pub fn round_shown(session: &Session, playback: &Playback) -> u32 {
    if playback.shown() >= session.log().len() && session.question_for_person().is_some() {
        return session.engine().progress().round;
    }
    session.log().iter().take(playback.shown()).next_back().map_or(1, |entry| entry.round.max(1))
}

/// The title says what the game is waiting for, which a task bar or a screen reader can pass on.
fn retitle(
    session: Res<Session>,
    playback: Res<Playback>,
    screen: Res<State<Screen>>,
    offers: Res<Offers>,
    mut window: Single<&mut Window>,
) {
    let setup = session.setup();
    let title = match screen.get() {
        Screen::Start => "Winded".to_owned(),
        Screen::Lab => format!("Winded · {} · Lab", setup.name),
        Screen::Edit => format!("Winded · {} · Edit", setup.name),
        Screen::Play | Screen::Watch => {
            let waiting = match session.question_for_person().filter(|_| offers.is_asking()) {
                Some(Question::Maneuver(who)) => format!(" · {} to act", setup.name_of(*who)),
                Some(Question::Defence(blow)) => {
                    format!(" · {} to defend", setup.name_of(blow.target))
                }
                Some(Question::Dilemma(dilemma)) => {
                    format!(" · {} to choose", setup.name_of(dilemma.who))
                }
                None if playback.is_caught_up() && session.engine().question().is_none() => {
                    " · over".to_owned()
                }
                None if session.paused => " · paused".to_owned(),
                None => String::new(),
            };
            format!("Winded · {} · Round {}{waiting}", setup.name, round_shown(&session, &playback))
        }
    };
    let title = title.replace(char::is_control, " ");
    if window.title != title {
        window.title = title;
    }
}

fn print_events(session: Res<Session>, playback: Res<Playback>, mut printed: ResMut<Printed>) {
    let shown = playback.shown().min(session.log().len());
    let bout = (session.opened(), session.playthrough().seed(), session.playthrough().index());
    if printed.revision != session.revision() {
        let entries = if printed.bout == bout { printed.entries.min(shown) } else { 0 };
        (printed.revision, printed.entries) = (session.revision(), entries);
    }
    printed.bout = bout;
    let mut out = std::io::stdout().lock();
    for entry in session.log().iter().take(shown).skip(printed.entries) {
        // A reader that has gone away is no reason to stop the game.
        let _ = writeln!(out, "{}", event_json(session.setup(), entry));
    }
    printed.entries = printed.entries.max(shown);
}
