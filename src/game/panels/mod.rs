//! The frame around the board: the top bar, and the left panel with its fighter and dice log.

mod dice_log;
mod fighter;
mod top_bar;
mod turn_order;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use dice_log::reasons;
pub use fighter::effects_in_words;

use super::board::{Figure, HoveredHex, Playback};
use super::layout::{Panels, Slot};
use super::{Session, in_bout};
use crate::combat::{Event, FighterId, Question};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((top_bar::plugin, turn_order::plugin))
        .add_systems(EguiPrimaryContextPass, left_panel.run_if(in_bout));
}

fn left_panel(
    mut panels: Panels,
    session: Res<Session>,
    playback: Res<Playback>,
    hovered: Res<HoveredHex>,
    figures: Query<&Figure>,
) -> Result {
    let played = &session.log()[..playback.shown().min(session.log().len())];
    let is_current = played.len() == session.log().len();
    let view = session.view();
    let pointed_at = hovered.and_then(|hex| Figure::on(hex, figures, session.setup()));
    let asked = session.question_for_person().filter(|_| is_current);
    let acting = whose_turn(&session, &playback);
    let who = pointed_at
        .or(asked.map(Question::who))
        .or_else(|| last_commanded(&session, played.len()))
        .or(acting)
        .unwrap_or(FighterId(0));
    let status = match asked {
        Some(Question::Defence(blow)) if blow.target == who => "defend!",
        Some(question) if question.who() == who => "your turn",
        _ if acting == Some(who) => "acting",
        _ => "",
    };
    panels.show(Slot::Left, |ui| {
        fighter::show(ui, view.fighter(who), (!is_current).then_some(played), status);
        ui.separator();
        dice_log::show(ui, &session, played);
    })
}

/// Whose turn the board is showing.
fn whose_turn(session: &Session, playback: &Playback) -> Option<FighterId> {
    match session.question_for_person().filter(|_| playback.is_caught_up()) {
        Some(Question::Maneuver(_) | Question::Dilemma(_)) => session.engine().progress().acting(),
        _ => session.actor_before(playback.shown()),
    }
}

/// A player keeps his own fighter in view while the foes act.
fn last_commanded(session: &Session, entries: usize) -> Option<FighterId> {
    let is_commanded = |who: &FighterId| session.is_person(session.setup().entrant(*who).side);
    let turns = session.log()[..entries].iter().rev().filter_map(|entry| match entry.event {
        Event::Turn { who, .. } => Some(who),
        _ => None,
    });
    turns.chain(session.setup().ids()).find(is_commanded)
}
