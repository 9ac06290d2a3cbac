//! What the AI has learned makes it stronger, and it still comes to fight.

use pollster::FutureExt;
use rayon::prelude::*;
use winded::internals::{
    ai::Tactic,
    combat::SideId,
    content::Library,
    lab::{Batch, Measure, MeasureScope, RunProgress, TacticsSearch, Variant},
};

use super::{RULESETS, mirror, wins};

/// The share of mirror duels that the first doctrine wins, over every built-in ruleset.
fn share_against([one, other]: [&str; 2]) -> f64 {
    let won = RULESETS.par_iter().map(|rules| {
        wins(&mirror(rules, [one, other]), 0, 150) + wins(&mirror(rules, [other, one]), 1, 150)
    });
    won.sum::<usize>() as f64 / (300 * RULESETS.len()) as f64
}

#[test]
fn the_default_beats_classic() {
    let share = share_against(["duelist", "classic"]);
    assert!(share > 0.55, "{share}");
}

#[test]
fn each_learned_style_is_within_15_points_of_the_default() {
    for style in ["reckless", "careful", "heedless", "alternate"] {
        let share = share_against([style, "duelist"]);
        assert!((share - 0.5).abs() < 0.15, "{style}: {share}");
    }
}

#[test]
fn with_no_fatigue_rule_a_duel_has_few_quiet_rounds_and_no_draws() {
    let library = Library::standard();
    for name in ["duel", "deadly-duel"] {
        let design = library.scenario(name).unwrap().with_rules(&library, "none").unwrap();
        let results = Batch::new(1, 200)
            .play(&[Variant::new(name, design).unwrap()], &RunProgress::default())
            .block_on();
        let [quiet, draws] =
            [Measure::Lulls, Measure::Draws].map(|it| results.stats()[0].get(it).value);
        assert!(quiet < 0.15 && draws <= 0.01, "{name}: {quiet} quiet, {draws} drawn");
    }
}

#[test]
fn a_search_teaches_the_same_on_any_number_of_threads() {
    let saved_on = |threads| {
        let duel = Variant::new("", mirror("stamina-die", ["classic"; 2])).unwrap();
        let mut search = TacticsSearch::new(&duel, "Side 0").unwrap();
        search.generations = 1;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let results =
            pool.install(|| search.play(Batch::new(1, 60), &RunProgress::default()).block_on());
        results.confirmation.variants()[1].design.scenario_toml()
    };
    let on_one = saved_on(1);
    assert!(on_one.contains("network-2:") && on_one == saved_on(3));
}

#[test]
fn a_search_finds_the_weakness_of_a_foe_that_does_not_adapt() {
    let design = mirror("stamina-die", ["classic"; 2]);
    let mut search = TacticsSearch::new(&Variant::new("", design).unwrap(), "Side 0").unwrap();
    search.generations = 1;
    let results = search.play(Batch::new(1, 400), &RunProgress::default()).block_on();
    assert!(results.gain().low > 0.0, "{:?}", results.verdict());
}

/// Each holds weights for the inputs of its day. Weights go by the name of their input.
#[test]
fn a_doctrine_that_an_earlier_release_trained_still_plays_well() {
    for name in ["trained-doctrine", "trained-doctrine-network-2"] {
        let path = format!("{}/tests/samples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let won = wins(&mirror("stamina-die", [&path, "classic"]), 0, 500)
            + wins(&mirror("stamina-die", ["classic", &path]), 1, 500);
        assert!(won > 550, "{name}: {won} of 1,000");
    }
}

#[test]
fn a_search_gives_a_lone_fighter_no_team_plan() {
    let champion = Variant::new("", Library::standard().scenario("champion").unwrap()).unwrap();
    let mut search = TacticsSearch::new(&champion, "Champion").unwrap();
    search.generations = 1;
    for seed in 0..4 {
        let found = search.play(Batch::new(seed, 4), &RunProgress::default()).block_on();
        let best = found.confirmation.variants()[1].design.matchup().unwrap();
        assert!(best.doctrines[0].surround == 0.0 && best.doctrines[0].focus == 0.0);
    }
}

#[test]
fn one_who_may_not_pay_fp_burns_none() {
    let library = Library::standard();
    let chase = library.scenario("cave-lion").unwrap().with_rules(&library, "action-points");
    let free = Variant::new("", chase.unwrap()).unwrap();
    let thrifty = free.with_tactic_forbidden(SideId::FIRST, Tactic::PayingFp).unwrap();
    let results = Batch::new(1, 10).play(&[free, thrifty], &RunProgress::default()).block_on();
    let spent = |at: usize| {
        results.stats()[at].of(MeasureScope::FIRST_SIDE).get(Measure::FpSpent).unwrap().value
    };
    assert!(spent(0) > 0.5 && spent(1) == 0.0, "{} and {}", spent(0), spent(1));
}
