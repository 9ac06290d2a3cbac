//! What is played, and which figures each question takes from it.

use std::collections::BTreeMap;

use winded::internals::ai::Tactic;
use winded::internals::combat::SideId;
use winded::internals::content::{Library, Problems};
use winded::internals::lab::Measure::{
    AnyoneDown, Bookkeeping, BreathOnArrival, Fires, Lulls, Pauses, Rounds, StandOffs, Wins,
};
use winded::internals::lab::Variant;

use crate::figures::{Figure, Figures};
use crate::trial::{Trial, variant};

const BOUTS: u64 = 2000;
/// For the long day and the chase.
const FEWER_BOUTS: u64 = 1000;
/// For the party, whose bouts take longest of all.
const PARTY_BOUTS: u64 = 600;
const DIE: &str = "stamina-die";
const BRUTAL: &str = "stamina-brutal";
const POINTS: &str = "action-points";
const RULES: [&str; 3] = [DIE, "triples", POINTS];
/// The gallery, but for the two that copy a built-in rule and the one that needs a leader.
const GALLERY: [&str; 6] = [
    "house-armour",
    "house-pool",
    "house-exhaustion",
    "house-usage-die",
    "house-second-wind",
    "house-clock",
];
const SCENARIOS: [&str; 5] = ["duel", "champion", "cellar", "gauntlet", "cave-lion"];

/// The rounds that a few bouts of each fight take in each style, under all the rulesets together.
pub fn fingerprint() -> Result<BTreeMap<String, u64>, Problems> {
    const FEW_BOUTS: u64 = 4;

    let mut rounds = BTreeMap::new();
    for scenario in SCENARIOS {
        let trial = Trial::play(&under_every_ruleset(scenario)?, FEW_BOUTS);
        rounds.extend(
            trial.rounds_by_style().map(|(style, it)| (format!("{scenario}, {style}"), it)),
        );
    }
    Ok(rounds)
}

pub fn measure() -> Result<Figures, Problems> {
    let duel = Trial::play(&with_choices_changed("duel")?, BOUTS);
    let mut variants = with_choices_changed("champion")?;
    for rules in ["none", DIE, BRUTAL] {
        let rushed =
            variant("champion", rules)?.design.with_ai(&Library::standard(), "Goblins", "rush")?;
        variants.push(Variant::new(format!("{rules}, rush"), rushed)?);
    }
    let champion = Trial::play(&variants, BOUTS);
    let mut led = variant("cellar", "house-rally")?.design;
    led.scenario_mut().sides[0].fighters[0].tags.push("leader".into());
    let variants =
        [under_every_ruleset("cellar")?, vec![Variant::new("house-rally", led)?]].concat();
    let cellar = Trial::play(&variants, PARTY_BOUTS);
    let gauntlet = Trial::play(&under("gauntlet", ["none", "triples"])?, FEWER_BOUTS);

    let mut figures = lulls(&duel);
    figures.extend(outnumbered(&champion));
    figures.extend(party(&cellar)?);
    for (fight, trial) in [("duel", &duel), ("champion", &champion)] {
        figures.extend(choices(fight, trial));
    }
    for (fight, trial) in [("duel", &duel), ("champion", &champion), ("gauntlet", &gauntlet)] {
        let name = format!("{fight}: bouts in which they cost anyone anything");
        figures.push(trial.level(&format!("triples.{fight}-fires"), &name, Fires, "triples"));
        figures.push(trial.change(
            &format!("triples.{fight}"),
            &format!("{fight}: change in wins"),
            Wins,
            ["none", "triples"],
        ));
    }
    figures.extend(chase()?);
    figures.extend(
        RULES.map(|rules| duel.level(&format!("bookkeeping.{rules}"), rules, Bookkeeping, rules)),
    );
    figures.extend(gallery(&duel, &champion, &cellar));
    Ok(Figures { fingerprint: fingerprint()?, figures })
}

fn under<'a>(
    scenario: &str,
    rulesets: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Variant>, Problems> {
    rulesets.into_iter().map(|rules| variant(scenario, rules)).collect()
}

fn under_every_ruleset(scenario: &str) -> Result<Vec<Variant>, Problems> {
    under(scenario, ["none", BRUTAL].into_iter().chain(RULES).chain(GALLERY))
}

/// Every ruleset, and then Fi Tor with an option forbidden, another die or more skill.
fn with_choices_changed(scenario: &str) -> Result<Vec<Variant>, Problems> {
    let mut variants = under_every_ruleset(scenario)?;
    let forbidden = [
        (DIE, Tactic::Resting),
        (POINTS, Tactic::Resting),
        ("triples", Tactic::Resting),
        ("triples", Tactic::PayingFp),
    ];
    for (rules, tactic) in forbidden {
        let without = variant(scenario, rules)?.with_tactic_forbidden(SideId::FIRST, tactic)?;
        variants.push(without.with_label(format!("{rules}, no {tactic:?}")));
    }
    let usual = variant(scenario, DIE)?;
    for die in ["d4", "d8"] {
        variants.push(usual.with("fighters.Fi Tor.stamina_die", die)?.with_label(die));
    }
    let skill = usual.design.scenario().sides[0].fighters[0].sheet().attacks[0].skill + 1;
    variants.push(
        usual.with("fighters.Fi Tor.attacks.1.skill", &skill.to_string())?.with_label("skill"),
    );
    Ok(variants)
}

fn lulls(duel: &Trial) -> Vec<Figure> {
    let shares = ["none"]
        .into_iter()
        .chain(RULES)
        .map(|rules| duel.level(&format!("lulls.{rules}"), rules, Lulls, rules));
    let added = RULES
        .map(|rules| duel.change(&format!("added-lulls.{rules}"), rules, Lulls, ["none", rules]));
    let kinds = [
        duel.level("kinds.pauses", "Pauses for breath", Pauses, DIE),
        duel.level("kinds.stand-offs", "Stand-offs", StandOffs, DIE),
        duel.change("kinds.rounds", "Rounds added", Rounds, ["none", DIE]),
    ];
    shares.chain(added).chain(kinds).collect()
}

fn outnumbered(champion: &Trial) -> Vec<Figure> {
    let costs = RULES.map(|rules| {
        champion.change(
            &format!("outnumbered.{rules}"),
            &format!("{rules} against none"),
            Wins,
            ["none", rules],
        )
    });
    let brutal = champion.change(
        "outnumbered.brutal",
        "stamina-brutal against stamina-die",
        Wins,
        [DIE, BRUTAL],
    );
    // What the champion gains from being rushed is what the goblins lose by it.
    let tiring = ["none", DIE, BRUTAL].map(|rules| {
        champion.change(&format!("tiring.{rules}"), rules, Wins, [rules, &format!("{rules}, rush")])
    });
    costs.into_iter().chain([brutal]).chain(tiring).collect()
}

/// Against all five orcs somebody nearly always goes down, so that is asked of a lighter fight.
fn party(cellar: &Trial) -> Result<Vec<Figure>, Problems> {
    let rulesets = under("cellar", ["none"].into_iter().chain(RULES))?;
    let lighter = |it: &Variant| Ok(it.with("fighters.Orc.count", "3")?.with_label(&it.label));
    let lighter = Trial::play(
        &rulesets.iter().map(lighter).collect::<Result<Vec<_>, Problems>>()?,
        PARTY_BOUTS,
    );
    let rows = [
        (cellar, "wins", "Five orcs: the party wins, with no fatigue", Wins),
        (&lighter, "down", "Three orcs: someone goes down, with no fatigue", AnyoneDown),
    ];
    let figures = rows.into_iter().flat_map(|(trial, id, name, measure)| {
        let change = |rules| {
            trial.change(
                &format!("party.{id}-{rules}"),
                &format!("… change under {rules}"),
                measure,
                ["none", rules],
            )
        };
        [trial.level(&format!("party.{id}"), name, measure, "none")]
            .into_iter()
            .chain(RULES.map(change))
    });
    Ok(figures.collect())
}

/// A party that runs flat out, beside one that counts hexes, under each rule.
fn chase() -> Result<Vec<Figure>, Problems> {
    const FLAT_OUT: &str = "flat out";

    let mut variants = under("cave-lion", ["none"].into_iter().chain(RULES))?;
    for rules in RULES {
        variants.push(variant("cave-lion", rules)?.with_label(format!("{rules}, {FLAT_OUT}")));
    }
    // The style is the lion's and the party's in all else, so only its care for breath is set here.
    let set_pace = |variant: &Variant| {
        let care =
            |weight: f32| if variant.label.ends_with(FLAT_OUT) { 0.0 } else { weight.max(1.0) };
        let paced = variant.with_side_doctrine(SideId::FIRST, |doctrine| {
            doctrine.pacing = care(doctrine.pacing);
            doctrine.thrift = care(doctrine.thrift);
        });
        paced.expect("the weights are in range").with_label(&variant.label)
    };
    let lion = Trial::play_adjusted(&variants, FEWER_BOUTS, set_pace);

    let figures = |rules: &str| {
        let flat_out = &format!("{rules}, {FLAT_OUT}");
        let id = |figure: &str| format!("lion.{rules}{figure}");
        [
            lion.change(
                &id(""),
                &format!("{rules}: escapes, running flat out"),
                Wins,
                ["none", flat_out],
            ),
            lion.change(&id("-gamed"), "… and what counting hexes adds", Wins, [flat_out, rules]),
            lion.level(&id("-breath"), "… breath on arrival, flat out", BreathOnArrival, flat_out),
            lion.level(&id("-breath-gamed"), "… and counting hexes", BreathOnArrival, rules),
        ]
    };
    let with_no_rule = lion.level("lion.none", "Escapes with no fatigue", Wins, "none");
    Ok([with_no_rule].into_iter().chain(RULES.into_iter().flat_map(figures)).collect())
}

/// What Fi Tor's options, and his die, are worth in wins.
fn choices(fight: &str, trial: &Trial) -> Vec<Figure> {
    let rows = [
        ("resting", "die", DIE, ["stamina-die, no Resting", DIE]),
        ("resting", "points", POINTS, ["action-points, no Resting", POINTS]),
        ("habits", "pays", "always pays", ["triples", "triples, no Resting"]),
        ("habits", "rests", "always rests", ["triples", "triples, no PayingFp"]),
        ("dice", "d4", "a d4", [DIE, "d4"]),
        ("dice", "d8", "a d8", [DIE, "d8"]),
        ("dice", "skill", "one more point of skill", [DIE, "skill"]),
    ];
    let figure = |(exhibit, id, name, labels)| {
        trial.change(&format!("{exhibit}.{fight}-{id}"), &format!("{fight}: {name}"), Wins, labels)
    };
    rows.map(figure).into()
}

fn gallery(duel: &Trial, champion: &Trial, cellar: &Trial) -> Vec<Figure> {
    let figures = |rules: &str| {
        let short = rules.trim_start_matches("house-");
        [
            duel.change(
                &format!("gallery.{short}-lulls"),
                &format!("{rules}: lulls in the duel"),
                Lulls,
                ["none", rules],
            ),
            champion.change(
                &format!("gallery.{short}-champion"),
                "… the champion's wins",
                Wins,
                ["none", rules],
            ),
            cellar.change(
                &format!("gallery.{short}-party"),
                "… the party's wins",
                Wins,
                ["none", rules],
            ),
            duel.level(
                &format!("gallery.{short}-bookkeeping"),
                "… bookkeeping a turn",
                Bookkeeping,
                rules,
            ),
        ]
    };
    let name = "house-rally, led by Fi Tor: the party's wins";
    let rally = cellar.change("gallery.rally-party", name, Wins, ["none", "house-rally"]);
    GALLERY.into_iter().flat_map(figures).chain([rally]).collect()
}
