//! What each event does to each track of a fighter's table.

use serde::Serialize;
use strum::VariantArray;

use super::drill::{Drill, INJURY};
use crate::combat::{Exertion, FatigueRule, ThreeD6};
use crate::dice::SuccessDice;
use crate::rulebook::HouseRule;
use crate::rulebook::house::HouseEvent;
use crate::rulebook::house::words::track_name;
use crate::table::{FatigueState, FatigueTable, Occasion, Outcomes, OwnRoll, TrackId};

#[derive(Clone, Debug, Serialize)]
pub struct EventOdds {
    pub event: HouseEvent,
    pub track: String,
    /// What a sentence calls that track.
    #[serde(skip)]
    pub track_name: String,
    /// The level that it starts from.
    pub from: String,
    /// It moves the track only once others have run down, and this is with each at its worst.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub others_at_worst: bool,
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
    let run_down = with_tracks_at_worst(table, due.clone());
    let shown = table.own_tracks().filter(|(_, track)| track.is_shown()).map(|(id, _)| id);
    for id in shown.chain([TrackId::Fp, TrackId::Hp]) {
        let track = table.track(id);
        let starting_at = |others: &FatigueState, level| {
            let mut state = others.clone();
            state[id] = level;
            table.settle_caps(&mut state);
            (!table.effects_at(&state).out).then_some(state)
        };
        let mut worst_first = (0..track.top).map(|height| track.height(height));
        let starts = [
            (starting_at(&due, due[id]), false),
            (worst_first.find_map(|level| starting_at(&due, level)), false),
            (starting_at(&due, track.top), false),
            (starting_at(&run_down, due[id]), true),
        ];
        for &event in HouseEvent::VARIANTS.iter().filter(|&&event| is_worth_a_row(table, event)) {
            let mut moves = starts.iter().filter_map(|&(ref from, others_at_worst)| {
                let from = from.as_ref()?;
                let after = outcomes(drill, from, event);
                Some(EventOdds {
                    event,
                    others_at_worst,
                    track: track.key.to_string(),
                    track_name: track_name(&track.key, track.rule == HouseRule::KEY),
                    from: track.label(from[id]),
                    chance: after.chance(|state| state[id] != from[id]),
                    mean_change: after.mean(|state| (state[id] - from[id]).into()),
                })
            });
            odds.extend(moves.find(|odds| odds.chance > 0.0));
        }
    }
    odds
}

/// `state` with each track at its worst, short of what would keep him from attacking.
fn with_tracks_at_worst(table: &FatigueTable, mut state: FatigueState) -> FatigueState {
    for (id, track) in table.own_tracks().filter(|(_, track)| track.is_shown()) {
        let mut worst_first = (0..=track.top).map(|height| track.height(height));
        let level = worst_first.find(|&level| !table.effects_of(id, level).stop_attacks());
        state[id] = level.unwrap_or(state[id]);
    }
    state
}

/// A finer event is read as the attack that it is a case of, and a wound as soaked first.
fn outcomes(drill: &Drill, from: &FatigueState, event: HouseEvent) -> Outcomes {
    let table = drill.table();
    let attack =
        |particulars: fn(&mut Occasion)| drill.outcomes(from, Exertion::Attack.into(), particulars);
    match event {
        HouseEvent::MeleeAttack => attack(|_| ()),
        HouseEvent::MissileAttack => attack(|shot| shot.is_missile = true),
        HouseEvent::ExtraEffort => attack(|blow| blow.has_extra_effort = true),
        HouseEvent::CriticalHit => attack(|blow| {
            if let OwnRoll::Against(target) = blow.roll {
                blow.roll = OwnRoll::Made(ThreeD6.judge([1, 1, 2].into(), target));
            }
        }),
        HouseEvent::Wounded if table.soaks() => {
            let injury = INJURY - table.soak_left(&from.levels);
            let soaking = table.soaking(from, INJURY);
            let soaked =
                table.after_one(Outcomes::certain(from.clone()), &soaking, &Occasion::default());
            if injury <= 0 {
                return soaked;
            }
            soaked.then(|state| {
                drill.outcomes(state, Exertion::Wounded.into(), |wound| wound.injury = injury)
            })
        }
        _ => drill.outcomes(from, event.host_events()[0], |_| ()),
    }
}

/// An event that is part of a wider one needs no row if it does just the same.
fn is_worth_a_row(table: &FatigueTable, event: HouseEvent) -> bool {
    let transitions = |event: HouseEvent| table.on(event.host_events()[0]).map(std::ptr::from_ref);
    let is_heard = |event| transitions(event).len() > 0;
    let tells_weapons_apart =
        is_heard(HouseEvent::MeleeAttack) || is_heard(HouseEvent::MissileAttack);
    let wider = match event {
        HouseEvent::Attack => return !tells_weapons_apart,
        HouseEvent::MeleeAttack | HouseEvent::MissileAttack => return tells_weapons_apart,
        HouseEvent::CriticalHit | HouseEvent::ExtraEffort => return is_heard(event),
        HouseEvent::AllOutAttack | HouseEvent::PlainAttack => HouseEvent::Attack,
        HouseEvent::DoNothing | HouseEvent::Evaluate | HouseEvent::Wait => HouseEvent::Rest,
        _ => return true,
    };
    !transitions(event).eq(transitions(wider))
}
