//! What each event does to each track of a fighter's table.

use serde::Serialize;
use strum::VariantArray;

use super::drill::Drill;
use crate::combat::FatigueRule;
use crate::rulebook::HouseRule;
use crate::rulebook::house::HouseEvent;
use crate::rulebook::house::words::track_name;
use crate::table::{FatigueTable, TrackId};

#[derive(Clone, Debug, Serialize)]
pub struct EventOdds {
    pub event: HouseEvent,
    pub track: String,
    /// What a sentence calls that track.
    #[serde(skip)]
    pub track_name: String,
    /// The level that it starts from.
    pub from: String,
    /// The chance that it moves the track, when any count of events has come round.
    pub chance: f64,
    pub mean_change: f64,
}

/// What each event does to a fighter who is fresh, or what it gives back to one at his lowest.
pub fn event_odds(drill: &Drill) -> Vec<EventOdds> {
    let table = drill.table();
    let mut odds = Vec::new();
    let mut due = table.fresh();
    table
        .transitions()
        .iter()
        .filter_map(|transition| transition.counter)
        .for_each(|counter| due[counter] = 0);
    let shown = table.own_tracks().filter(|(_, track)| track.is_shown()).map(|(id, _)| id);
    for id in shown.chain([TrackId::Fp, TrackId::Hp]) {
        let track = table.track(id);
        let starting_at = |level| {
            let mut state = due.clone();
            state[id] = level;
            (!table.effects_at(&state).out).then_some(state)
        };
        let starts = [starting_at(track.top), (0..track.top).find_map(starting_at)];
        for &event in HouseEvent::VARIANTS.iter().filter(|&&event| is_worth_a_row(table, event)) {
            let mut moves = starts.iter().flatten().map(|from| {
                let after = drill.outcomes(from, event.host_events()[0]);
                EventOdds {
                    event,
                    track: track.key.to_string(),
                    track_name: track_name(&track.key, track.rule == HouseRule::KEY),
                    from: track.label(from[id]),
                    chance: after.chance(|state| state[id] != from[id]),
                    mean_change: after.mean(|state| (state[id] - from[id]).into()),
                }
            });
            odds.extend(moves.find(|odds| odds.chance > 0.0));
        }
    }
    odds
}

/// An event that is part of a wider one needs no row if it does just the same.
fn is_worth_a_row(table: &FatigueTable, event: HouseEvent) -> bool {
    let wider = match event {
        HouseEvent::AllOutAttack => HouseEvent::Attack,
        HouseEvent::DoNothing | HouseEvent::Evaluate | HouseEvent::Wait => HouseEvent::Rest,
        _ => return true,
    };
    let transitions = |event: HouseEvent| table.on(event.host_events()[0]).map(std::ptr::from_ref);
    !transitions(event).eq(transitions(wider))
}
