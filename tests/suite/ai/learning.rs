//! What the AI has learned makes it stronger, and it still comes to fight.

use pollster::FutureExt;
use rayon::prelude::*;
use winded::internals::{
    content::Library,
    lab::{Batch, Measure, RunProgress, TacticsSearch, Variant},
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
fn practice_teaches_the_same_on_any_number_of_threads() {
    let saved_on = |threads| {
        let duel = Variant::new("", mirror("stamina-die", ["duelist", "drill"])).unwrap();
        let results =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                Batch::new(1, 20)
                    .play_after_practice(&[duel], 200, &RunProgress::default())
                    .block_on()
            });
        results.variants()[0].design.matchup().unwrap().doctrines[0].correction.to_string()
    };
    let on_one = saved_on(1);
    assert!(on_one.starts_with("network-2:") && on_one == saved_on(3));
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
