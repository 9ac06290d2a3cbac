//! Checks on a replay that has been read, since its log may be shown without being re-run.

use super::Replay;
use crate::combat::{Event, FighterId, LogEntry, MAX_ROUNDS};

/// Far above any figure that a bout gives, and far below one that overflows.
const LARGEST_FIGURE: u32 = 10_000_000;

impl Replay {
    /// Checks all that a reader of the log will take on trust.
    pub(super) fn check(&self) -> Result<(), String> {
        let setup = self.design.matchup().map_err(|problems| problems.to_string())?.setup;
        for foothold in [&self.resumed_from, &self.state].into_iter().flatten() {
            if foothold.inputs > self.inputs.len() || foothold.entries > self.log.len() {
                return Err("its stored state lies past the end of its log".to_owned());
            }
        }
        let faulty = self.log.iter().position(|LogEntry { round, event }| {
            let names_a_stranger =
                fighters(event).into_iter().flatten().any(|id| id.index() >= setup.entrants.len());
            let strays = match event {
                Event::End { winner: Some(side), .. } => side.index() >= setup.sides.len(),
                Event::Stage { stage } => *stage >= setup.stages.len().max(1),
                Event::Entered { pose, .. } | Event::Moved { pose, .. } => {
                    setup.map.terrain(pose.hex).is_none()
                }
                Event::Note(note) => {
                    !note.fields().get("event").is_some_and(serde_json::Value::is_string)
                }
                Event::Roll(roll) => roll.result.dice.iter().any(|face| !(1..=6).contains(face)),
                _ => false,
            };
            names_a_stranger || strays || has_a_wild_figure(event) || *round > MAX_ROUNDS + 1
        });
        faulty.map_or(Ok(()), |at| {
            Err(format!(
                "event {} names a fighter, side, hex, figure or round that cannot be",
                at + 1
            ))
        })
    }
}

/// Everyone that an event names.
fn fighters(event: &Event) -> [Option<FighterId>; 2] {
    match *event {
        Event::Stage { .. } | Event::Edit { .. } | Event::End { .. } => [None, None],
        Event::Roll(ref roll) => [Some(roll.who), roll.against],
        Event::Note(ref note) => [Some(note.who), None],
        Event::Turn { who, maneuver, .. } => [Some(who), maneuver.target()],
        Event::Damage { who, by, .. } => [Some(who), by],
        Event::WaitTriggered { who, against }
        | Event::Feinted { who, against, .. }
        | Event::Touch { who, against, .. } => [Some(who), Some(against)],
        Event::Entered { who, .. }
        | Event::Moved { who, .. }
        | Event::Undefended { who, .. }
        | Event::Hp { who, .. }
        | Event::Fp { who, .. }
        | Event::Condition { who, .. }
        | Event::Out { who, .. }
        | Event::Rested { who, .. }
        | Event::Recovered { who, .. }
        | Event::LevelChanged { who, .. } => [Some(who), None],
    }
}

fn has_a_wild_figure(event: &Event) -> bool {
    let is_wild = |figure: i32| figure.unsigned_abs() > LARGEST_FIGURE;
    match *event {
        Event::Hp { change, now, .. } | Event::Fp { change, now, .. } => {
            is_wild(change) || is_wild(now)
        }
        Event::Damage { basic, dr, injury, .. } => [basic, dr, injury].into_iter().any(is_wild),
        Event::Feinted { margin, .. } => is_wild(margin),
        Event::Roll(ref roll) => {
            let mut modifiers = roll.sum.modifiers.iter().map(|modifier| modifier.value);
            is_wild(roll.result.target) || modifiers.len() > 100 || modifiers.any(is_wild)
        }
        _ => false,
    }
}
