//! The blow that settled a bout.

use crate::combat::{
    Ending, Event, FighterId, LogEntry, Presence, Purpose, Setup, Undefended, is_fatigue_modifier,
};

/// The wound that took the last of the losers to 0 HP, or else the last that he took. A bout that
/// was won by lasting, escaping or a foe's collapse has none.
pub fn describe_deciding_blow(setup: &Setup, log: &[LogEntry]) -> Option<String> {
    let Event::End { winner: Some(winner), ending: Ending::LastStanding } = log.last()?.event
    else {
        return None;
    };
    let loser = log.iter().rev().find_map(|entry| match entry.event {
        Event::Out { who, presence } if setup.entrant(who).side != winner => Some((who, presence)),
        _ => None,
    });
    let (loser, _) = loser.filter(|&(_, how)| how != Presence::Collapsed)?;
    let wounds: Vec<_> = (0..log.len()).filter_map(|at| wound_at(log, at, loser)).collect();
    let took_him_to_0 = |wound: &&Wound| wound.left <= 0 && wound.left + wound.injury > 0;
    let &Wound { at, by, injury, left } = wounds.iter().rfind(took_him_to_0).or(wounds.last())?;
    let round = log[at].round;
    let [by, name] = [by, loser].map(|who| setup.name_of(who));
    let why = describe_failed_defence(setup, &log[..at], loser)
        .map(|why| format!(" {name} {why}."))
        .unwrap_or_default();
    let left = left.to_string().replace('-', "−");
    Some(format!(
        "The deciding blow came in round {round}. {by} wounded {name} for {injury} HP, leaving {left}.{why}"
    ))
}

struct Wound {
    /// Its entry in the log.
    at: usize,
    by: FighterId,
    injury: i32,
    /// The HP that it left him.
    left: i32,
}

fn wound_at(log: &[LogEntry], at: usize, victim: FighterId) -> Option<Wound> {
    match (&log[at].event, &log.get(at + 1)?.event) {
        (&Event::Damage { who, by: Some(by), injury, .. }, &Event::Hp { now, .. })
            if who == victim && injury > 0 =>
        {
            Some(Wound { at, by, injury, left: now })
        }
        _ => None,
    }
}

/// Why the blow at the end of `log` was not stopped, if there is more to say than a bad roll.
fn describe_failed_defence(
    setup: &Setup,
    log: &[LogEntry],
    victim: FighterId,
) -> Option<&'static str> {
    log.iter().rev().find_map(|entry| match entry.event {
        Event::Undefended { who, why } if who == victim => Some(Some(match why {
            Undefended::Critical => "had no defence against a critical hit",
            Undefended::FromBehind => "was struck from behind",
            Undefended::AllOut => "had gone all out, and had no defence",
            Undefended::TooTired => "had no breath left to defend",
            Undefended::Declined => "chose not to defend",
        })),
        Event::Roll(ref roll) if roll.who == victim && roll.purpose == Purpose::Defence => {
            let shortfall = roll.result.total() - roll.result.target;
            let worst = roll
                .sum
                .modifiers
                .iter()
                .min_by_key(|modifier| modifier.value)
                .filter(|modifier| -modifier.value >= shortfall);
            Some(
                worst
                    .and_then(|modifier| match &*modifier.source {
                        "spent" => Some("would have stopped it, had he not been spent"),
                        source if is_fatigue_modifier(source, &setup.fatigue_table(victim)) => {
                            Some("would have stopped it, had he not been tired")
                        }
                        "from_the_side" => Some("would have stopped it from the front"),
                        "stunned" | "was_stunned" => {
                            Some("would have stopped it, had he not been stunned")
                        }
                        _ => None,
                    })
                    .filter(|_| !roll.result.critical),
            )
        }
        _ => None,
    })?
}
