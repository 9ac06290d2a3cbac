//! A bout told briefly, for a report: its turning points, and one picture of the board.

use std::collections::BTreeSet;

use super::narrator::describe_leaving;
use super::{BoardTracker, BoutSummary, is_tiring};
use crate::combat::{Event, LogEntry, Purpose, RestKind, Roll, Setup};
use crate::dice::SuccessRoll;
use crate::page::{Page, chart::Chart};
use crate::replay::Playthrough;

/// Of a round in which more than this happens, the blows that were stopped are left out first.
const MAX_SENTENCES_A_ROUND: usize = 8;

/// Adds to `page` the rounds of the first attack, tiring and rest, the worst wound, the first fall and the end.
pub fn tell_story(page: &mut Page, bout: &Playthrough) {
    let setup = bout.setup();
    let log = bout.log();
    let first_round = |is_it: &dyn Fn(&Event) -> bool| {
        log.iter().find(|entry| is_it(&entry.event)).map(|entry| entry.round)
    };
    let first_tiring = log.iter().position(|entry| is_tiring(setup, &entry.event));
    let end = log.last().map(|entry| entry.round);
    let injury = |entry: &LogEntry| match entry.event {
        Event::Damage { injury, .. } => Some((injury, entry.round)),
        _ => None,
    };
    let worst_wound = log.iter().filter_map(injury).max().map(|(_, round)| round);
    let turning_points = [
        worst_wound,
        first_round(&|event| matches!(event, Event::Roll(Roll { against: Some(_), .. }))),
        first_tiring.map(|at| log[at].round),
        first_round(&|event| matches!(event, Event::Rested { .. })),
        first_round(&|event| matches!(event, Event::Out { presence, .. } if presence.has_fallen())),
        end,
    ];
    // Fighters mostly stand still once they have met, so more pictures would look alike.
    if let Some(at) = first_tiring.or(log.len().checked_sub(1)) {
        let name = if first_tiring.is_some() { "someone tires" } else { "the end" };
        let board = BoardTracker::new(setup, log).after_entries(at + 1);
        page.chart(Chart::of_board(format!("Round {}: {name}", log[at].round), "", board));
    }
    let rounds: BTreeSet<_> = turning_points.into_iter().flatten().collect();
    page.list(
        rounds
            .into_iter()
            .map(|round| format!("Round {round}: {}", describe_round(setup, log, round))),
    );
    page.text(BoutSummary::of(bout).headline);
}

fn describe_round(setup: &Setup, log: &[LogEntry], round: u32) -> String {
    let mut places: Vec<_> = (0..log.len()).filter(|&at| log[at].round == round).collect();
    // A price is paid before its blow is rolled, but reads better after it.
    for turn in places.split_mut(|&at| matches!(log[at].event, Event::TurnBegan { .. })) {
        turn.sort_by_key(|&at| {
            matches!(log[at].event, Event::LevelChanged { .. } | Event::Out { .. })
        });
    }
    let mut sentences: Vec<_> =
        places.into_iter().filter_map(|at| describe_entry(setup, log, at)).collect();
    if sentences.len() > MAX_SENTENCES_A_ROUND {
        sentences.retain(|(_, matters)| *matters);
    }
    sentences.into_iter().map(|(sentence, _)| sentence + ".").collect::<Vec<_>>().join(" ")
}

/// A sentence for the entry `at`, if it is worth one, and whether it changed anything.
fn describe_entry(setup: &Setup, log: &[LogEntry], at: usize) -> Option<(String, bool)> {
    let name = |who| setup.name_of(who);
    Some(match log[at].event {
        Event::Roll(Roll {
            who,
            against: Some(foe),
            result: SuccessRoll { success: false, .. },
            purpose: Purpose::Attack,
            ..
        }) => (format!("{} misses {}", name(who), name(foe)), false),
        Event::Roll(Roll {
            who,
            against: Some(foe),
            result: SuccessRoll { success: true, .. },
            purpose: Purpose::Defence,
            ..
        }) => (format!("{} fends off {}", name(who), name(foe)), false),
        Event::Damage { who, by: Some(by), injury: 0, soaked: 1.., .. } => {
            (format!("{} hits {}, who soaks it", name(by), name(who)), false)
        }
        Event::Damage { who, by: Some(by), injury: 0, .. } => {
            (format!("{} hits {}, but does no harm", name(by), name(who)), false)
        }
        Event::Damage { who, by: Some(by), injury, .. } => {
            (format!("{} wounds {} for {injury} HP", name(by), name(who)), true)
        }
        Event::Touch { who, against, .. } => {
            (format!("{} scores on {}", name(who), name(against)), true)
        }
        Event::Rested { who, pause: RestKind::Stunned } => {
            (format!("{} is stunned", name(who)), true)
        }
        Event::Rested { who, .. } => (format!("{} takes a breather", name(who)), true),
        Event::LevelChanged { who, track, level, owed } if is_tiring(setup, &log[at].event) => {
            let was = log[..at].iter().rev().find_map(|entry| match entry.event {
                Event::LevelChanged { who: same, track: same_track, level, owed }
                    if (same, same_track) == (who, track) =>
                {
                    Some((level, owed))
                }
                _ => None,
            });
            let table = setup.fatigue_table(who);
            let track = table.tracks.get(track)?;
            let (level_before, owed_before) = was.unwrap_or((track.start, 0));
            let news = match () {
                () if owed > owed_before => "owes a rest",
                () if track.height(level) >= track.height(level_before) || owed > 0 => return None,
                () if track.is_spent(level) => "is spent",
                () => "tires",
            };
            (format!("{} {news}", name(who)), true)
        }
        Event::Out { who, presence } => {
            (format!("{} {}", name(who), describe_leaving(presence)?), true)
        }
        _ => return None,
    })
}
