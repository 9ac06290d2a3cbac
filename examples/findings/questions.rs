//! Which lines of which scorecards each question is answered with.

use winded::internals::combat::Host;
use winded::internals::content::Problems;
use winded::internals::lab::{Measure, style_names};
use winded::internals::stats::Unit;

use crate::figures::{Figure, Figures};
use crate::scorecards::{self, LULLS, MOB_GAMING};

const BOUTS: u64 = 4000;

type Scored = (Host, &'static str);
const DIE: Scored = (Host::ThreeD6, "stamina-die");
const BRUTAL: Scored = (Host::ThreeD6, "stamina-brutal");
const TRIPLES: Scored = (Host::ThreeD6, "triples");
const POINTS: Scored = (Host::ThreeD6, "action-points");
const USAGE_DIE: Scored = (Host::ThreeD6, "house-usage-die");
const D20_DIE: Scored = (Host::D20, "stamina-die");
const D20_BRUTAL: Scored = (Host::D20, "stamina-brutal");
const NATURAL_ONE: Scored = (Host::D20, "d20-natural-one");
const AT_ZERO: Scored = (Host::D20, "d20-exhaustion-at-zero");

const BREATHERS: &str = "Rounds between breathers";
const OUTNUMBERED: &str = "Wins for one against many";
const PARTY: &str = "Wins for a party";
const TIRED: &str = "Wins if he starts tired";
const RESTING: &str = "Wins gained by resting";
const COUNTING: &str = "Escapes gained by gaming it";
const DICE: &str = "Extra dice a turn";
const DEATHS: &str = "Long days with a death";

/// Each figure's exhibit and name in it, its scorecard, and its line.
const ROWS: &[(&str, Scored, &str)] = &[
    ("lulls.die", DIE, LULLS),
    ("lulls.die-breathers", DIE, BREATHERS),
    ("lulls.triples", TRIPLES, LULLS),
    ("lulls.points", POINTS, LULLS),
    ("lulls.d20-die", D20_DIE, LULLS),
    ("lulls.d20-die-breathers", D20_DIE, BREATHERS),
    ("brutal.die", DIE, OUTNUMBERED),
    ("brutal.brutal", BRUTAL, OUTNUMBERED),
    ("brutal.die-tired", DIE, TIRED),
    ("brutal.brutal-tired", BRUTAL, TIRED),
    ("brutal.d20-die", D20_DIE, OUTNUMBERED),
    ("brutal.d20-brutal", D20_BRUTAL, OUTNUMBERED),
    ("brutal.d20-die-tired", D20_DIE, TIRED),
    ("brutal.d20-brutal-tired", D20_BRUTAL, TIRED),
    ("mob.die", DIE, MOB_GAMING),
    ("mob.triples-cost", TRIPLES, OUTNUMBERED),
    ("mob.points-cost", POINTS, OUTNUMBERED),
    ("mob.d20-die", D20_DIE, MOB_GAMING),
    ("hexes.die", DIE, COUNTING),
    ("hexes.triples", TRIPLES, COUNTING),
    ("hexes.points", POINTS, COUNTING),
    ("hexes.d20-die", D20_DIE, COUNTING),
    ("hexes.d20-one", NATURAL_ONE, COUNTING),
    ("resting.die", DIE, RESTING),
    ("resting.triples", TRIPLES, RESTING),
    ("resting.points", POINTS, RESTING),
    ("resting.d20-die", D20_DIE, RESTING),
    ("party.die", DIE, PARTY),
    ("party.triples", TRIPLES, PARTY),
    ("party.d20-die", D20_DIE, PARTY),
    ("party.d20-die-deaths", D20_DIE, DEATHS),
    ("party.d20-zero-deaths", AT_ZERO, DEATHS),
    ("advice.usage-breathers", USAGE_DIE, BREATHERS),
    ("advice.usage-outnumbered", USAGE_DIE, OUTNUMBERED),
    ("advice.usage-dice", USAGE_DIE, DICE),
    ("advice.die-dice", DIE, DICE),
    ("advice.triples-dice", TRIPLES, DICE),
];

/// Every scorecard that a figure is read from.
pub fn scorecards() -> Vec<Scored> {
    let mut all: Vec<_> = ROWS.iter().map(|&(_, scored, _)| scored).collect();
    all.sort_by_key(|&(host, rules)| (host == Host::D20, rules));
    all.dedup();
    all
}

pub fn measure() -> Result<Figures, Problems> {
    let play = |scored @ (host, rules)| Ok((scored, scorecards::play(host, rules, BOUTS)?));
    let cards = scorecards().into_iter().map(play).collect::<Result<Vec<_>, Problems>>()?;
    let figure = |&(id, scored @ (host, rules), name): &(&str, Scored, &str)| {
        let (_, lines) = cards.iter().find(|(known, _)| *known == scored).expect("it was played");
        let line = lines.iter().find(|line| line["name"] == name).expect("it is one of the lines");
        let measure: Measure =
            serde_json::from_value(line["measure"].clone()).expect("it is a measure");
        let styles =
            [line].into_iter().chain(style_names().skip(1).map(|style| &line["styles"][style]));
        let rounded = |figure: &serde_json::Value| {
            ["value", "low", "high"]
                .map(|end| (figure[end].as_f64().expect("it is a number") * 1e5).round() / 1e5)
        };
        Figure {
            id: id.into(),
            name: format!("{host}, {rules}: {}", name.to_lowercase()),
            is_share: measure.unit() == Unit::Share,
            is_change: line["change"] == true || !line["effect_of"].is_null(),
            styles: styles.map(rounded).collect(),
        }
    };
    Ok(Figures {
        fingerprint: scorecards::fingerprint()?,
        figures: ROWS.iter().map(figure).collect(),
    })
}
