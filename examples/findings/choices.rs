//! Whether the choices that the rules offer are real.

use winded::internals::ai::Tactic;
use winded::internals::combat::SideId;
use winded::internals::content::Problems;
use winded::internals::lab::{Measure, MeasureScope};
use winded::internals::page::chart::Series;
use winded::internals::stats::{Estimate, Unit};

use crate::study::{Finding, Key, Study, bars, how_often, listed};

/// One Move in twenty: fewer than this would not look like a habit.
const HABIT: f64 = 0.05;

pub fn ganging_up(study: &Study) -> Result<Finding, Problems> {
    const RULESETS: [&str; 3] = ["none", "stamina-die", "stamina-brutal"];

    let mut gains = Vec::new();
    for rules in RULESETS {
        let [hurt, tire] =
            ["rush", "pack"].map(|doctrine| study.variant_against("champion", rules, doctrine));
        let results = study.play(&[hurt?, tire?]);
        gains.push(
            results
                .difference_for(1, Measure::Wins, MeasureScope::Side(SideId(1)))
                .unwrap_or_default(),
        );
    }
    let answer = match (gains[1].low > 0.0, gains[2].low > 0.0) {
        (true, _) if gains[1].minus(gains[0]).low > 0.0 => "Yes, and the stamina die is why.",
        (true, _) => "It wins more, but not detectably because of the stamina die.",
        (false, true) => "Only when the penalty applies to defences.",
        (false, false) if gains[1].high < 0.0 => "No: going straight for damage wins more.",
        (false, false) => "Not detectably.",
    };
    let each = RULESETS
        .iter()
        .zip(&gains)
        .map(|(rules, &gain)| format!("{} under {rules}", how_often(gain)));
    Ok(Finding {
        answer: answer.into(),
        evidence: vec![format!(
            "Against goblins who gang up for damage (the rush doctrine), those who wear the champion down first (pack) win {}.",
            listed(each).unwrap_or_default(),
        )],
        key: Key {
            name: "Points that tiring him gains under the stamina die",
            unit: Unit::Share,
            figure: gains[1],
        },
        chart: bars(
            "What the goblins gain by tiring him first",
            "Change in their wins, on the same dice.",
            Unit::Share,
            &RULESETS,
            vec![Series::new("Gain", gains)],
        ),
    })
}

pub fn resting(study: &Study) -> Result<Finding, Problems> {
    const RULESETS: [&str; 3] = ["stamina-die", "stamina-brutal", "action-points"];
    const CAVEAT: &str = "A side that may not rest takes no turn that would give breath back while it \
        has a foe to strike. So when tired it also goes without guarding and evaluating, and that \
        loss is in these figures.";

    let mut worth = Vec::new();
    for scenario in ["duel", "champion"] {
        let losses = RULESETS
            .iter()
            .map(|rules| Ok(without(study, scenario, rules, &[Tactic::Resting])?[0].scaled(-1.0)));
        worth.push(Series::new(scenario, losses.collect::<Result<Vec<_>, Problems>>()?));
    }
    let pays = RULESETS
        .into_iter()
        .enumerate()
        .filter(|&(at, _)| worth.iter().any(|series| series.values[at].low > 0.0));
    let evidence = worth.iter().map(|Series { name, values }| {
        let each = RULESETS
            .iter()
            .zip(values)
            .map(|(rules, &gain)| format!("{} under {rules}", how_often(gain)));
        format!(
            "In {name}, a first side that may choose to rest wins {}.",
            listed(each).unwrap_or_default()
        )
    });
    Ok(Finding {
        answer: listed(pays.map(|(_, rules)| rules))
            .map_or("Not detectably, under any of these rules.".into(), |rules| {
                format!("Yes, under {rules}.")
            }),
        evidence: evidence.chain([CAVEAT.to_owned()]).collect(),
        key: Key {
            name: "Points that resting gains in a duel under the stamina die",
            unit: Unit::Share,
            figure: worth[0].values[0],
        },
        chart: bars(
            "What being allowed to rest is worth",
            "Change in the first side's wins, from never resting by choice.",
            Unit::Share,
            &RULESETS,
            worth,
        ),
    })
}

pub fn rest_or_pay(study: &Study) -> Result<Finding, Problems> {
    const SCENARIOS: [&str; 3] = ["duel", "champion", "gauntlet"];

    let mut habits = vec![Series::new("Always pays", []), Series::new("Always rests", [])];
    let mut evidence = Vec::new();
    for scenario in SCENARIOS {
        let changes = without(study, scenario, "triples", &[Tactic::Resting, Tactic::PayingFp])?;
        evidence.push(format!(
            "In {scenario}, a side that always pays wins {}, and one that always rests {}.",
            how_often(changes[0]),
            how_often(changes[1])
        ));
        habits.iter_mut().zip(changes).for_each(|(habit, change)| habit.values.push(change));
    }
    let loses = |habit: &Series| habit.values.iter().any(|change| change.high < 0.0);
    let answer = match (loses(&habits[0]), loses(&habits[1])) {
        (true, true) => "Yes: either habit loses to choosing, somewhere.",
        (false, true) => {
            "No: always paying does as well as choosing, and always resting does worse."
        }
        (true, false) => {
            "No: always resting does as well as choosing, and always paying does worse."
        }
        (false, false) => "No: it makes no detectable difference which is chosen.",
    };
    Ok(Finding {
        answer: answer.into(),
        evidence,
        key: Key {
            name: "Points that always resting changes the champion's wins by",
            unit: Unit::Share,
            figure: habits[1].values[1],
        },
        chart: bars(
            "What a fixed habit costs under triples",
            "Change in the first side's wins, from choosing each time.",
            Unit::Share,
            &SCENARIOS,
            habits,
        ),
    })
}

pub fn counting_hexes(study: &Study) -> Result<Finding, Problems> {
    const RULESETS: [&str; 4] = ["none", "stamina-die", "triples", "action-points"];

    let variants = RULESETS
        .iter()
        .map(|rules| study.variant("cave-lion", rules))
        .collect::<Result<Vec<_>, _>>()?;
    let results = study.play(&variants);
    let party = |measure| {
        results
            .stats()
            .iter()
            .map(move |tally| tally.of(MeasureScope::FIRST_SIDE).get(measure).unwrap_or_default())
    };
    let held_back: Vec<_> = party(Measure::HeldBack).collect();
    let counted = RULESETS
        .into_iter()
        .zip(&held_back)
        .filter(|(_, share)| share.value >= HABIT)
        .map(|(rules, _)| rules);
    let evidence = RULESETS.iter().zip(&held_back).zip(party(Measure::Wins)).map(
        |((rules, &held_back), wins)| {
            format!(
                "Under {rules} the party cuts short {} of its Moves and wins {}.",
                Unit::Share.show(held_back),
                Unit::Share.show(wins)
            )
        },
    );
    let bar = format!(
        "A yes means that at least {} of Moves are cut short to save breath.",
        Unit::Share.plain(HABIT)
    );
    Ok(Finding {
        answer: listed(counted).map_or("No, under none of these rules.".into(), |rules| {
            format!("Yes, under {rules}.")
        }),
        evidence: [bar].into_iter().chain(evidence).collect(),
        key: Key {
            name: "Percentage of Moves cut short under action points",
            unit: Unit::Share,
            figure: held_back[3],
        },
        chart: bars(
            "Moves cut short with a lion behind",
            Measure::HeldBack.meaning(),
            Unit::Share,
            &RULESETS,
            vec![Series::new("Party", held_back)],
        ),
    })
}

/// The change in the first side's wins when it is forbidden each of `options`.
fn without(
    study: &Study,
    scenario: &str,
    rules: &str,
    options: &[Tactic],
) -> Result<Vec<Estimate>, Problems> {
    let mut variants = vec![study.variant(scenario, rules)?];
    for &option in options {
        variants.push(variants[0].with_tactic_forbidden(SideId::FIRST, option)?);
    }
    let results = study.play(&variants);
    Ok((1..variants.len()).map(|variant| results.difference(variant, Measure::Wins)).collect())
}
