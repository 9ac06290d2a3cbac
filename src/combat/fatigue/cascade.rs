//! The second link of the chain: moving a fighter down his tracks, or back up them.

use bevy_ecs::prelude::*;

use super::{
    Fatigue, FatigueEvent, FighterTable, QueuedMessage, RestIncurred, Stamina, TransitionDue,
    roll::TransitionRolled, track_note,
};
use crate::combat::{Body, Bout};
use crate::table::{Amount, FatigueState, FatigueTable, TrackId, TrackMove};

pub(super) type Moves = smallvec::SmallVec<[TrackMove; 2]>;

/// Makes the changes that a transition's dice have decided: a die falls a size, a pool drains.
/// Returns whether his [`Stamina`] has changed.
pub(super) fn cascade(
    In(rolled): In<Option<TransitionRolled>>,
    mut fighters: Query<(&mut Stamina, &FighterTable, &Body, &Fatigue)>,
    mut bout: ResMut<Bout>,
) -> bool {
    let Some(TransitionRolled { due, result, thrown }) = rolled else { return false };
    let Ok((mut stamina, table, body, fatigue)) = fighters.get_mut(due.who.entity) else {
        return false;
    };
    let mut state = stamina.state(table, body, fatigue);
    bout.add_requested_changes(due.who.id, table, &mut state);
    table.count(&due.transition, &mut state, &due.occasion);

    if let Some(result) = result {
        let before = state.clone();
        let mut moves = Moves::new();
        let mut rolled_amounts = thrown.amounts.iter().copied();
        for change in due.transition.changes_after(result) {
            let levels = match change.amount {
                Amount::Rolled(_) => rolled_amounts.next().unwrap_or_default(),
                _ => table.most_levels(change, &before, &due.occasion, result),
            };
            if change.is_price_of_rest {
                incur_rest(&due, &mut bout);
            } else {
                moves.push(table.apply(&due.transition, change, levels, &mut state));
            }
        }
        if table.has_caps() {
            settle_caps(table, &mut state, &mut moves);
        }
        track_note::write_notes(&due, table, &moves, &thrown, &state, &mut bout);
        request_changes_of_points(&due, table, &moves, &mut bout);
    }
    let has_changed = !stamina.levels.iter().eq(&state.levels) || stamina.lent != state.lent;
    if has_changed {
        stamina.levels = state.levels;
        stamina.lent = state.lent;
    }
    has_changed
}

/// Lowers each track that is now above its cap, and has `moves` say where it really ends up.
fn settle_caps(table: &FatigueTable, state: &mut FatigueState, moves: &mut Moves) {
    let unsettled = state.clone();
    table.settle_caps(state);
    for (track, _) in table.own_tracks().filter(|&(id, _)| state[id] != unsettled[id]) {
        let to = state[track];
        match moves.iter_mut().rfind(|moved| moved.track == track) {
            Some(latest) => latest.to = to,
            None => moves.push(TrackMove { track, from: unsettled[track], to, refills: 0 }),
        }
    }
}

/// The rule's own system settles the debt before any further transition acts.
fn incur_rest(due: &TransitionDue, bout: &mut Bout) {
    let physical = due.event != Some(FatigueEvent::MentalRoll);
    bout.messages.push_front(QueuedMessage::RestIncurred(RestIncurred { who: due.who, physical }));
}

/// HP and FP are the host's to change, since a loss of either may call for its rolls.
fn request_changes_of_points(
    due: &TransitionDue,
    table: &FatigueTable,
    moves: &Moves,
    bout: &mut Bout,
) {
    let cause = || due.transition.name.clone();
    for &TrackMove { track, from, to, refills } in moves {
        if let Some(refill) = table.track(track).refill {
            for _ in 0..refills {
                bout.change_fp(due.who, -refill.fp, cause());
            }
        }
        match track {
            TrackId::Hp => bout.change_hp(due.who, to - from, cause()),
            TrackId::Fp => bout.change_fp(due.who, to - from, cause()),
            TrackId::Own(_) => {}
        }
    }
}
