//! Validates a replay that has been read, since its log may be shown without being re-run.

use super::Replay;
use crate::combat::{Event, FighterId, Host, LogEntry, MAX_ROUNDS, d20::Act};

/// Far above any figure that a bout gives, and far below one that overflows.
const MAX_NUMBER: u32 = 10_000_000;

impl Replay {
    /// Checks every index and number that a reader of the log relies on.
    pub(super) fn validate(&self) -> Result<(), String> {
        let setup = self.design.matchup().map_err(|problems| problems.to_string())?.setup;
        for point in [&self.resumed_from, &self.state].into_iter().flatten() {
            if point.inputs > self.inputs.len() || point.log_len > self.log.len() {
                return Err("its stored state lies past the end of its log".to_owned());
            }
        }
        if self.chosen_by_ai.iter().any(|&position| position >= self.inputs.len()) {
            return Err("it gives the AI a choice that it does not have".to_owned());
        }
        let first_invalid = self.log.iter().position(|LogEntry { round, event }| {
            let names_unknown_fighter = fighters_named(event)
                .into_iter()
                .flatten()
                .any(|id| id.index() >= setup.entrants.len());
            let is_impossible = match event {
                Event::End { winner: Some(side), .. } => side.index() >= setup.sides.len(),
                Event::Stage { stage } => *stage >= setup.stages.len().max(1),
                Event::Entered { pose, .. } | Event::Moved { pose, .. } => {
                    setup.map.terrain(pose.hex).is_none()
                }
                Event::Note(note) => {
                    !note.fields().get("event").is_some_and(serde_json::Value::is_string)
                }
                Event::Roll(roll) => {
                    let faces = 1..=setup.host().dice().dice().sides();
                    roll.result.dice.iter().any(|face| !faces.contains(face))
                        || roll.versus.is_some() != (setup.host() == Host::D20)
                }
                Event::Turn { .. } => setup.host() == Host::D20,
                Event::Act { who, act } => {
                    let creature =
                        setup.entrants.get(who.index()).and_then(|own| own.sheet.creature.as_ref());
                    creature.is_none_or(|creature| match *act {
                        Act::Attack { attack, .. } => usize::from(attack) >= creature.attacks.len(),
                        Act::Use { feature, .. } => usize::from(feature) >= creature.features.len(),
                        _ => false,
                    })
                }
                _ => false,
            };
            names_unknown_fighter
                || is_impossible
                || has_huge_number(event)
                || *round > MAX_ROUNDS + 1
        });
        first_invalid.map_or(Ok(()), |at| {
            Err(format!(
                "event {} names a fighter, side, hex, figure or round that cannot be",
                at + 1
            ))
        })
    }
}

/// Every fighter that an event names.
fn fighters_named(event: &Event) -> [Option<FighterId>; 2] {
    match *event {
        Event::Stage { .. } | Event::Edit { .. } | Event::End { .. } => [None, None],
        Event::Roll(ref roll) => [Some(roll.who), roll.against],
        Event::Note(ref note) => [Some(note.who), None],
        Event::Turn { who, maneuver, .. } => [Some(who), maneuver.target()],
        Event::Damage { who, by: other, .. } | Event::OptionTaken { who, ally: other, .. } => {
            [Some(who), other]
        }
        Event::Act { who, ref act } => [Some(who), act.target()],
        Event::WaitTriggered { who, against }
        | Event::Reacted { who, against, .. }
        | Event::Feinted { who, against, .. }
        | Event::Touch { who, against, .. } => [Some(who), Some(against)],
        Event::Entered { who, .. }
        | Event::Moved { who, .. }
        | Event::TurnBegan { who, .. }
        | Event::TraitUsed { who, .. }
        | Event::Initiative { who, .. }
        | Event::Recharge { who, .. }
        | Event::DeathSaves { who, .. }
        | Event::Revived { who }
        | Event::Undefended { who, .. }
        | Event::Hp { who, .. }
        | Event::Fp { who, .. }
        | Event::Condition { who, .. }
        | Event::Out { who, .. }
        | Event::Rested { who, .. }
        | Event::Recovered { who, .. }
        | Event::BonusBought { who, .. }
        | Event::LevelChanged { who, .. } => [Some(who), None],
    }
}

fn has_huge_number(event: &Event) -> bool {
    let is_huge = |figure: i32| figure.unsigned_abs() > MAX_NUMBER;
    match *event {
        Event::Hp { change, now, .. } | Event::Fp { change, now, .. } => {
            is_huge(change) || is_huge(now)
        }
        Event::Damage { basic, dr, soaked, injury, .. } => {
            [basic, dr, soaked, injury].into_iter().any(is_huge)
        }
        Event::Feinted { margin: figure, .. }
        | Event::BonusBought { bonus: figure, .. }
        | Event::LevelChanged { level: figure, .. } => is_huge(figure),
        Event::Roll(ref roll) => {
            let sums = [&roll.sum].into_iter().chain(roll.versus.iter().map(|versus| &versus.dc));
            let modifiers = sums.clone().flat_map(|sum| &sum.modifiers);
            let mut modifiers =
                modifiers.map(|modifier| modifier.value).chain(sums.map(|sum| sum.base));
            is_huge(roll.result.target)
                || is_huge(roll.bought_after)
                || modifiers.clone().count() > 100
                || modifiers.any(is_huge)
        }
        _ => false,
    }
}
