//! Whether a verdict is the rule's and not the AI's, and whether the fight is one that a table would play.

use winded::internals::ai::Ai;
use winded::internals::combat::{Engine, Event, ManeuverKind, Purpose};
use winded::internals::content::{Design, Library};
use winded::internals::lab::Measure;
use winded::internals::page::TextTable;

use crate::{BOUTS, Fallible, SEED, percent, play, points, scenarios};

/// A die that falls and rises as the stamina die does, and does nothing to anyone.
const HARMLESS_DIE: &str = r#"{
    "tracks": { "puff": { "die": "d6" } },
    "when": {
        "effort": { "on": ["attack", "defence"], "track": "puff", "roll": "own", "fails_on": 1, "lose": 1 },
        "breather": { "on": "rest", "track": "puff", "gain": 1 }
    }
}"#;

fn under(scenario: &str, rules: &str) -> Fallible<Design> {
    let library = Library::standard();
    Ok(library.scenario(scenario)?.with_rules(&library, rules)?)
}

fn with_house_rule(design: &Design, tables: &str) -> Fallible<Design> {
    let mut design = design.clone();
    design.set("house_rule", tables)?;
    Ok(design)
}

pub fn harmless() -> Fallible<TextTable> {
    harmless_in(&["duel", "champion", "cellar", "cave-lion"])
}

pub fn harmless_in(scenarios: &[&str]) -> Fallible<TextTable> {
    let mut table = TextTable::new("Change under a harmless die", ["Wins", "Lulls", "Rounds"]);
    for &scenario in scenarios {
        let none = under(scenario, "none")?;
        let results = play([none.clone(), with_house_rule(&none, HARMLESS_DIE)?], BOUTS / 2)?;
        let [wins, lulls, rounds] = [Measure::Wins, Measure::Lulls, Measure::Rounds]
            .map(|measure| results.difference(1, measure).value);
        table.row(scenario, [points(wins), points(lulls), format!("{rounds:+.2}")]);
    }
    Ok(table)
}

pub fn handicaps() -> Fallible<TextTable> {
    handicaps_in(["duel", "champion"])
}

/// Rules that can only hurt the first fighter: each of five penalties, brought on in each of three ways.
pub fn handicaps_in(scenarios: [&str; 2]) -> Fallible<TextTable> {
    const PENALTIES: [&str; 5] = [
        r#""attack": -1"#,
        r#""defence": -1"#,
        r#""damage": -1"#,
        r#""move": -1"#,
        r#""checks": -1"#,
    ];
    const CAUSES: [(&str, &str); 3] = [
        ("a stamina die", r#""on": ["attack", "defence"], "roll": "d6", "fails_on": 1"#),
        ("each attack", r#""on": "attack""#),
        ("time", r#""on": "round_end", "roll": "d6", "fails_on": 1"#),
    ];
    let penalties = PENALTIES.map(|penalty| penalty.replace('"', ""));
    let mut table = TextTable::new("Points that a handicap gains its victim", penalties);
    for scenario in scenarios {
        let mut none = under(scenario, "none")?;
        none.scenario_mut().sides[0].fighters[0].tags.push("victim".into());
        for (name, cause) in CAUSES {
            let mut designs = vec![none.clone()];
            for penalty in PENALTIES {
                let tables = format!(
                    r#"{{
                    "tracks": {{ "wind": {{ "max": 2 }} }},
                    "when": {{
                        "tiring": {{ {cause}, "track": "wind", "lose": 1 }},
                        "resting": {{ "on": "rest", "track": "wind", "gain": 1 }}
                    }},
                    "while": {{ "blown": {{ "who": "victim", "track": "wind", "at_most": 1, {penalty} }} }}
                }}"#
                );
                designs.push(with_house_rule(&none, &tables)?);
            }
            let results = play(designs, 3 * BOUTS)?;
            let gains =
                (1..=PENALTIES.len()).map(|variant| results.difference(variant, Measure::Wins));
            let cells =
                gains.map(|gain| format!("{} ±{:.1}", points(gain.value), 100.0 * gain.margin()));
            table.row(&format!("{scenario}, {name}"), cells);
        }
    }
    Ok(table)
}

/// The most that starting one hex further east or west changes a fight, over a run of five starts.
pub fn starts() -> Fallible<TextTable> {
    let mut table = TextTable::new("The most that one hex of start changes", ["Length", "Wins"]);
    for (scenario, side) in [("duel", 0), ("champion", 0), ("cellar", 1), ("cave-lion", 1)] {
        let design = Library::standard().scenario(scenario)?;
        let moved = (-2..=2).map(|hexes| {
            let mut design = design.clone();
            design.scenario_mut().sides[side].fighters[0]
                .at
                .iter_mut()
                .for_each(|at| at[0] += hexes);
            design
        });
        let results = play(moved.filter(|design| design.matchup().is_ok()), BOUTS)?;
        let largest = |measure, change: fn(f64, f64) -> f64| {
            let figures: Vec<_> =
                results.stats().iter().map(|stats| stats.get(measure).value).collect();
            figures.windows(2).map(|pair| change(pair[0], pair[1])).fold(0.0, f64::max)
        };
        let length = largest(Measure::Rounds, |one, other| (one - other).abs() / one.min(other));
        let wins = largest(Measure::Wins, |one, other| (one - other).abs());
        table.row(scenario, [percent(length), points(wins)]);
    }
    Ok(table)
}

pub fn pace() -> Fallible<TextTable> {
    pace_in(scenarios()?)
}

pub fn pace_in(designs: Vec<Design>) -> Fallible<TextTable> {
    const PLAYED: u64 = BOUTS / 4;
    let columns = ["Round of the first blow", "Evaluate or Do Nothing", "Quiet rounds", "Draws"];
    let mut table = TextTable::new("Under none", columns);
    for design in designs {
        let design = design.with_rules(&Library::standard(), "none")?;
        let matchup = design.matchup()?;
        let mut engine = Engine::new(matchup.setup.clone());
        let mut ai = Ai::new(&matchup);
        let mut first_blows = Vec::new();
        let mut turns = Vec::new();
        for index in 0..PLAYED {
            engine.start(SEED, index);
            ai.play_out(&mut engine);
            let is_blow = |event: &Event| matches!(event, Event::Roll(roll) if roll.purpose == Purpose::Attack);
            first_blows.extend(
                engine.log().iter().find(|entry| is_blow(&entry.event)).map(|entry| entry.round),
            );
            turns.extend(engine.log().array_windows().filter_map(|[entry, next]| {
                match (&entry.event, &next.event) {
                    (Event::Turn { action, forced: false, .. }, _) => Some(*action),
                    (Event::TurnBegan { forced: false, .. }, Event::Act { act, .. }) => {
                        Some(act.kind())
                    }
                    _ => None,
                }
            }));
        }
        let first_blow =
            f64::from(first_blows.iter().sum::<u32>()) / first_blows.len().max(1) as f64;
        let idle = turns
            .iter()
            .filter(|turn| matches!(turn, ManeuverKind::Evaluate | ManeuverKind::DoNothing));
        let idle = idle.count() as f64 / turns.len() as f64;
        let name = design.scenario().name.clone();
        let results = play([design], PLAYED)?;
        let [quiet, draws] =
            [Measure::Lulls, Measure::Draws].map(|measure| results.stats()[0].get(measure).value);
        table.row(
            &name,
            [format!("{first_blow:.1}"), percent(idle), percent(quiet), percent(draws)],
        );
    }
    Ok(table)
}
