//! What a pack is up to: whom it is ganging up on, and each member's part.

use bevy::prelude::*;

use super::{BoardSystems, Playback, figure::Figure};
use crate::ai::{Decision, Role};
use crate::combat::{Event, SideId};
use crate::game::{Session, in_bout};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_ai.run_if(in_bout).in_set(BoardSystems::Aim));
}

#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Intent {
    pub role: Option<Role>,
    /// The side whose quarry he is.
    pub hunted_by: Option<SideId>,
}

fn read_ai(
    session: Res<Session>,
    playback: Res<Playback>,
    mut figures: Query<(&Figure, &mut Intent)>,
) {
    let (log, setup) = (session.log(), session.setup());
    let shown = &log[..playback.shown().min(log.len())];
    let round = shown.last().map_or(0, |entry| entry.round);
    let is_over = matches!(shown.last().map(|entry| &entry.event), Some(Event::End { .. }));
    let newest_first = session
        .playthrough()
        .decisions()
        .rev()
        .filter_map(|(index, decision)| Some((shown.get(index)?, decision)));

    let mut turns: Vec<Option<&Decision>> = vec![None; setup.entrants.len()];
    let mut quarries = vec![None; setup.sides.len()];
    for (entry, decision) in
        newest_first.take_while(|(entry, _)| entry.round + 1 >= round && !is_over)
    {
        if let Event::Turn { who, .. } = entry.event {
            turns[who.index()].get_or_insert(decision);
            quarries[setup.entrant(who).side.index()].get_or_insert(decision.quarry);
        }
    }
    for (figure, mut intent) in &mut figures {
        let hunters = quarries.iter().position(|quarry| quarry.flatten() == Some(figure.id));
        let role = turns
            .get(figure.id.index())
            .and_then(|decision| decision.and_then(|decision| decision.role));
        intent.set_if_neq(Intent { role, hunted_by: hunters.map(|side| SideId(side as u8)) });
    }
}
