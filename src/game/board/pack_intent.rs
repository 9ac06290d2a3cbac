//! What a pack is up to: whom it is ganging up on, and each member's part.

use bevy::prelude::*;

use super::{figure::Figure, schedule::BoardSystems};
use crate::ai::{Decision, Role};
use crate::combat::{Event, SideId};
use crate::game::{bout::ShownBout, ui::in_bout};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_pack_intents.run_if(in_bout).in_set(BoardSystems::MoveCamera));
}

#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct PackIntent {
    pub role: Option<Role>,
    /// The side that is ganging up on this fighter.
    pub hunted_by: Option<SideId>,
}

fn update_pack_intents(bout: ShownBout, mut figures: Query<(&Figure, &mut PackIntent)>) {
    let (shown, setup) = (bout.shown_log(), bout.setup());
    let round = shown.last().map_or(0, |entry| entry.round);
    let is_over = matches!(shown.last().map(|entry| &entry.event), Some(Event::End { .. }));
    let newest_first =
        bout.decisions().rev().filter_map(|(index, decision)| Some((shown.get(index)?, decision)));

    let mut turns: Vec<Option<&Decision>> = vec![None; setup.entrants.len()];
    let mut pack_targets = vec![None; setup.sides.len()];
    for (entry, decision) in
        newest_first.take_while(|(entry, _)| entry.round + 1 >= round && !is_over)
    {
        if let Event::Turn { who, .. } = entry.event {
            turns[who.index()].get_or_insert(decision);
            pack_targets[setup.entrant(who).side.index()].get_or_insert(decision.quarry);
        }
    }
    for (figure, mut intent) in &mut figures {
        let hunters = pack_targets.iter().position(|quarry| quarry.flatten() == Some(figure.id));
        let role = turns.get(figure.id.index()).and_then(|decision| decision.as_ref()?.role);
        intent.set_if_neq(PackIntent { role, hunted_by: hunters.map(|side| SideId(side as u8)) });
    }
}
