//! The same floors, under the d20 host.

use winded::internals::content::{Design, Library};
use winded::internals::page::TextTable;

use crate::{BOUTS, Fallible, fairness, gains_of_tactics, percent, play, wins_of, with_doctrine};

const PARTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/d20-party.toml");
const FIGHTS: [&str; 4] = ["d20-duel", "d20-pack", "d20-day", PARTY];

fn fights() -> Fallible<Vec<Design>> {
    Ok(FIGHTS
        .into_iter()
        .map(|name| Library::standard().scenario(name))
        .collect::<Result<_, _>>()?)
}

pub fn harmless() -> Fallible<TextTable> {
    fairness::harmless_in(&FIGHTS[..3])
}

pub fn handicaps() -> Fallible<TextTable> {
    fairness::handicaps_in(["d20-duel", "d20-pack"])
}

pub fn pace() -> Fallible<TextTable> {
    fairness::pace_in(fights()?)
}

pub fn exploits() -> Fallible<TextTable> {
    let single_fights = fights()?.into_iter().filter(|fight| fight.scenario().stages.is_empty());
    let of_each_side = |fight: Design| {
        [0, 1].map(|side| (format!("{}: ", fight.scenario().name), fight.clone(), side))
    };
    gains_of_tactics(single_fights.flat_map(of_each_side).collect())
}

/// Two sides that are alike, each played in turn by the default doctrine.
pub fn mirrors() -> Fallible<TextTable> {
    const RIVALS: [&str; 2] = ["classic", "heedless"];
    let mut table = TextTable::new("Wins of the default against", RIVALS);
    let casts: [(&str, &[&str]); 3] = [
        ("A veteran", &["veteran"]),
        ("Three monsters", &["orc", "hobgoblin", "wolf"]),
        ("A party", &["fighter", "rogue", "cleric", "wizard"]),
    ];
    for (label, cast) in casts {
        for rules in ["none", "stamina-die", "house-pool"] {
            let design = mirror(cast, rules)?;
            let mut shares = Vec::new();
            for rival in RIVALS {
                let results = play(
                    [with_doctrine(&design, 1, rival)?, with_doctrine(&design, 0, rival)?],
                    BOUTS,
                )?;
                let won = wins_of(&results, 0)[0] + wins_of(&results, 1)[1];
                let lost = wins_of(&results, 1)[0] + wins_of(&results, 0)[1];
                shares.push(percent(won / (won + lost)));
            }
            table.row(&format!("{label}, {rules}"), shares);
        }
    }
    Ok(table)
}

fn mirror(cast: &[&str], rules: &str) -> Fallible<Design> {
    let side = |name: &str, way: i32| {
        let fighter = |(row, from): (i32, &&str)| {
            format!(
                "{{ name = '{name} {from}', from = '{from}', at = [{}, {}] }}",
                4 * way,
                (1 - row) * way
            )
        };
        let fighters: Vec<_> = (0..).zip(cast).map(fighter).collect();
        format!("{{ name = '{name}', fighters = [{}] }}", fighters.join(", "))
    };
    let sides = [side("West", -1), side("East", 1)].join(", ");
    let text = format!("host = 'd20'\nrules = '{rules}'\nmap.radius = 8\nsides = [{sides}]");
    Ok(Library::standard().scenario_from_text(&text)?)
}
