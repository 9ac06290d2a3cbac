//! Tracks that are set anew every round, such as points lent for defences until his next turn.
//!
//! What a passive turn puts on one is no breath regained. If it counted as such, two tired fighters
//! would each have a reason to hold off, every round, for ever.

use crate::combat::{Exertion, FatigueEvent};
use crate::table::{Amount, FatigueState, FatigueTable, Outcomes, Test, TrackId, Transition};

/// The `outcomes` of a passive turn, with each such track left as it was `before`.
pub fn what_lasts(table: &FatigueTable, before: &FatigueState, outcomes: Outcomes) -> Outcomes {
    lapsing_tracks(table).fold(outcomes, |outcomes, track| {
        outcomes.then(|state| {
            let mut state = state.clone();
            state[track] = before[track];
            Outcomes::certain(state)
        })
    })
}

fn lapsing_tracks(table: &FatigueTable) -> impl Iterator<Item = TrackId> {
    let each_round = table.on(FatigueEvent::TurnStart).chain(table.on(Exertion::RoundEnd));
    let changes = each_round.filter(|it| always_happens(it)).flat_map(|it| it.changes());
    changes.filter(|change| matches!(change.amount, Amount::All)).map(|change| change.track)
}

fn always_happens(transition: &Transition) -> bool {
    matches!(transition.test, Test::None)
        && transition.conditions.is_empty()
        && transition.comparisons.is_empty()
        && transition.counter.is_none()
}
