//! What the rules do to a fight.

use winded::internals::content::Problems;
use winded::internals::lab::{Measure, MeasureScope, Results, RunProgress, Sweep, VariedSetting};
use winded::internals::stats::{Estimate, Unit};

use crate::study::{Finding, Key, RULESETS, Study, at, bars, how_often, listed, series};

/// The three rules, each by itself.
const RULES: [&str; 3] = ["stamina-die", "triples", "action-points"];
/// One round in fifty: fewer lulls than this would pass unnoticed at a table.
const NOTICEABLE_LULLS: f64 = 0.02;
/// The loss of wins that earns the word "brutal".
const BRUTAL: f64 = 0.1;

pub fn lulls(study: &Study) -> Finding {
    let added = |rules: &str| study.duel.difference(at(rules), Measure::Lulls);
    let (make, do_not): (Vec<_>, Vec<_>) = RULES
        .into_iter()
        .partition(|rules| added(rules).is_detectable() && added(rules).value >= NOTICEABLE_LULLS);
    let answer = match (listed(make), listed(do_not)) {
        (Some(make), Some(do_not)) => format!("In a duel, yes for {make}; no for {do_not}."),
        (Some(_), None) => "In a duel, all three do.".into(),
        (None, _) => "In a duel, none of the three does.".into(),
    };
    let shares = |results: &Results| {
        let each = ["none"].into_iter().chain(RULES).map(|rules| {
            format!(
                "{} under {rules}",
                Unit::Share.show(results.stats()[at(rules)].get(Measure::Lulls))
            )
        });
        listed(each).unwrap_or_default()
    };
    let lines = vec![
        series("duel", &study.duel, Measure::Lulls),
        series("champion", &study.champion, Measure::Lulls),
    ];
    Finding {
        answer,
        evidence: vec![
            format!(
                "A yes means at least {} more of the rounds pass with no attack.",
                Unit::Share.plain(NOTICEABLE_LULLS)
            ),
            format!("In the duel such rounds are {}.", shares(&study.duel)),
            format!("With the champion against a pack they are {}.", shares(&study.champion)),
        ],
        chart: bars(
            "Lulls under each ruleset",
            Measure::Lulls.meaning(),
            Unit::Share,
            &RULESETS,
            lines,
        ),
        key: Key {
            name: "Points of lull that the stamina die adds to a duel",
            unit: Unit::Share,
            figure: added("stamina-die"),
        },
    }
}

pub fn brutality(study: &Study) -> Result<Finding, Problems> {
    let pair = |scenario| {
        Ok::<_, Problems>(study.play(&[
            study.variant(scenario, "stamina-die")?,
            study.variant(scenario, "stamina-brutal")?,
        ]))
    };
    let (duel, champion) = (pair("duel")?, pair("champion")?);
    let change = champion.difference(1, Measure::Wins);
    let answer = match (change.is_detectable(), change.value) {
        (false, _) => "No: even an outnumbered fighter does not detectably suffer.",
        (true, ..=0.0) if change.value <= -BRUTAL => "Yes, to whoever is outnumbered.",
        (true, ..=0.0) => "It hurts whoever is outnumbered, but is not brutal.",
        (true, _) => "No: it helps the outnumbered champion.",
    };
    let rounds =
        [0, 1].map(|variant| Unit::Number.show(duel.stats()[variant].get(Measure::Rounds)));
    let wins = vec![
        series("Fi Tor, in the duel", &study.duel, Measure::Wins),
        series("The champion", &study.champion, Measure::Wins),
    ];
    Ok(Finding {
        answer: answer.into(),
        evidence: vec![
            format!(
                "With the penalty on defences too, the champion wins {}; a loss of {:.0} points would count as brutal.",
                how_often(change),
                BRUTAL * 100.0
            ),
            format!(
                "In the duel Fi Tor wins {}, and a bout goes from {} rounds to {}.",
                how_often(duel.difference(1, Measure::Wins)),
                rounds[0],
                rounds[1]
            ),
        ],
        chart: bars(
            "Wins under each ruleset",
            Measure::Wins.meaning(),
            Unit::Share,
            &RULESETS,
            wins,
        ),
        key: Key {
            name: "Points that it changes the champion's wins by",
            unit: Unit::Share,
            figure: change,
        },
    })
}

pub fn dice(study: &Study) -> Result<Finding, Problems> {
    /// Where the foe's own skill of 14 comes in the sweep.
    const EQUAL_SKILL: usize = 2;

    let foe = [
        ("fighters.Tortoise.stamina_die", "d6"),
        ("fighters.Tortoise.attacks.Broadsword.skill", "14"),
    ];
    let base = study.variant("tortoise-and-hare", "stamina-die")?.with_all(&foe)?;
    let dials = vec![
        VariedSetting::parse("fighters.Hare.attacks.Broadsword.skill=10..20:2")?,
        VariedSetting::parse("fighters.Hare.stamina_die=d4..d8")?,
    ];
    let grid = Sweep::new(&base, dials)?.play(study.batch, &RunProgress::default());
    let wins: Vec<_> = grid.rows().map(|row| row[EQUAL_SKILL].stats.get(Measure::Wins)).collect();
    let even: Vec<_> = (0..wins.len()).map(|row| Some(grid.break_even(row)?.at)).collect();

    let answer = match even[0].zip(even[2]).map(|(d4, d8)| d4.minus(d8).scaled(0.5)) {
        None => "In a duel, more than any skill that was tried can make up.",
        Some(size) if !size.is_detectable() => "In a duel, no detectable amount of skill.",
        Some(size) if size.value < 0.0 => "In a duel, a bigger die is a handicap.",
        Some(size) if size.high < 1.0 => {
            "In a duel, a die size is worth less than a point of skill."
        }
        Some(size) if size.low > 1.0 => {
            "In a duel, a die size is worth more than a point of skill."
        }
        Some(_) => "In a duel, a die size is worth about a point of skill.",
    };
    let by_die = |figures: Vec<String>| {
        let each = figures
            .iter()
            .zip(["d4", "d6", "d8"])
            .map(|(figure, die)| format!("{figure} with a {die}"));
        listed(each).unwrap_or_default()
    };
    let needs = even
        .iter()
        .map(|skill| skill.map_or("outside 10 to 20".into(), |skill| Unit::Number.show(skill)));
    let shares = wins.iter().map(|&wins| Unit::Share.show(wins));
    let mut chart = grid.chart(Measure::Wins);
    chart.title = "Wins by skill and die".into();
    Ok(Finding {
        answer: answer.into(),
        evidence: vec![
            format!(
                "Against a foe with a d6 and skill 14, the skill needed to break even is {}.",
                by_die(needs.collect())
            ),
            format!("At equal skill a fighter wins {}.", by_die(shares.collect())),
        ],
        chart,
        key: Key {
            name: "Points of wins that a d8 gains over a d4, at equal skill",
            unit: Unit::Share,
            figure: wins[2].minus(wins[0]),
        },
    })
}

pub fn triples(study: &Study) -> Result<Finding, Problems> {
    let gauntlet =
        study.play(&[study.variant("gauntlet", "none")?, study.variant("gauntlet", "triples")?]);
    let runs = [
        ("the duel", &study.duel, at("triples")),
        ("the champion's fight", &study.champion, at("triples")),
        ("the gauntlet's three fights", &gauntlet, 1),
    ];
    let wins = runs.map(|(_, results, variant)| results.difference(variant, Measure::Wins));
    let answer = match (wins[0].is_detectable() || wins[1].is_detectable(), wins[2].is_detectable())
    {
        (false, false) => {
            "They make no detectable difference to who wins, in one fight or in three."
        }
        (false, true) => "They change who wins over three fights, but not detectably in one.",
        (true, false) => {
            "They can change who wins one fight, but not detectably the gauntlet of three."
        }
        (true, true) => "They can change who wins, in one fight and in three.",
    };
    let fires = runs.map(|(_, results, variant)| {
        results.stats()[variant]
            .of(MeasureScope::FIRST_SIDE)
            .get(Measure::Fires)
            .unwrap_or_default()
    });
    let evidence = runs.iter().zip(wins).zip(fires).map(|((&(name, results, variant), wins), fires)| {
        let fp = results.difference_for(variant, Measure::FpSpent, MeasureScope::FIRST_SIDE).unwrap_or_default();
        format!("In {name} they cost the first side something in {} of bouts, its FP spent a fighter change by {}, and it wins {}.", Unit::Share.plain(fires.value), Unit::Number.signed(fp), how_often(wins))
    });
    let change = vec![winded::internals::page::chart::Series::new("Change", wins)];
    Ok(Finding {
        answer: answer.into(),
        evidence: evidence.collect(),
        chart: bars(
            "What triples do to the first side's wins",
            "Change from no fatigue, on the same dice.",
            Unit::Share,
            &["duel", "champion", "gauntlet"],
            change,
        ),
        key: Key {
            name: "Points that they change the gauntlet's wins by",
            unit: Unit::Share,
            figure: wins[2],
        },
    })
}

pub fn bookkeeping(study: &Study) -> Finding {
    let of = |rules, measure| -> Estimate { study.duel.stats()[at(rules)].get(measure) };
    let mut ranked = RULES;
    ranked.sort_by(|a, b| {
        of(a, Measure::Bookkeeping).value.total_cmp(&of(b, Measure::Bookkeeping).value)
    });
    let evidence = ["none"].into_iter().chain(ranked).map(|rules| {
        let [dice, numbers] = [Measure::ExtraDice, Measure::NumbersChanged].map(|measure| Unit::Number.show(of(rules, measure)));
        format!("Under {rules}, a turn of the duel takes {dice} extra dice and changes {numbers} numbers.")
    });
    let parts = [Measure::ExtraDice, Measure::NumbersChanged]
        .map(|measure| series(measure.title(), &study.duel, measure));
    Finding {
        answer: format!(
            "The least is {}, then {}, and the most is {}.",
            ranked[0], ranked[1], ranked[2]
        ),
        evidence: evidence.collect(),
        chart: bars(
            "Bookkeeping in a duel",
            "Extra dice rolled and numbers changed, for each turn taken.",
            Unit::Number,
            &RULESETS,
            parts.into(),
        ),
        key: Key {
            name: "Dice and numbers a turn that triples add",
            unit: Unit::Number,
            figure: study.duel.difference(at("triples"), Measure::Bookkeeping),
        },
    }
}
