//! The engine and the statistics against `benches/spar.py exact`, which solves one bout on paper.

use pollster::FutureExt;
use winded::internals::combat::SideId;
use winded::internals::content::{Design, Library};
use winded::internals::lab::{Batch, Measure, Results, RunProgress, Variant};
use winded::internals::stats::Estimate;

pub const SPAR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/spar.toml");
const RED_WINS: f64 = 0.57677;
const RED_WINS_BRUTAL: f64 = 0.67931;
const ROUNDS: f64 = 15.084;

pub fn spar(rules: &str) -> Variant {
    let library = Library::standard();
    let design = library.scenario(SPAR).unwrap().with_rules(&library, rules).unwrap();
    Variant::new(rules, design).unwrap()
}

pub fn play(variants: &[Variant], seed: u64, bouts: u64) -> Results {
    Batch::new(seed, bouts).play(variants, &RunProgress::default()).block_on()
}

/// Allows three and a half standard errors, which a correct engine exceeds once in 2,000 seeds.
#[track_caller]
fn assert_agrees(design: Design, red_wins: f64, rounds: f64) {
    let results = play(&[Variant::new("spar", design).unwrap()], 1, 6000);
    for (measure, exact) in [(Measure::Wins, red_wins), (Measure::Rounds, rounds)] {
        let found = results.stats()[0].get(measure);
        assert!(
            (found.value - exact).abs() < 1.8 * found.margin(),
            "{measure:?}: {found:?}, not {exact}"
        );
    }
}

#[test]
fn the_spar_agrees_under_the_stamina_die() {
    assert_agrees(Library::standard().scenario(SPAR).unwrap(), RED_WINS, ROUNDS);
}

#[test]
fn the_spar_agrees_with_no_fatigue() {
    assert_agrees(spar("none").design, 0.61155, 12.892);
}

#[test]
fn the_spar_agrees_with_the_penalty_on_defences() {
    assert_agrees(spar("stamina-brutal").design, RED_WINS_BRUTAL, 12.726);
}

#[test]
fn the_spar_agrees_when_blue_rests() {
    let design = spar("stamina-die").design.with_ai(&Library::standard(), "Blue", "paced-drill");
    assert_agrees(design.unwrap(), 0.37817, 14.882);
}

#[test]
fn the_spar_agrees_when_the_die_drops_on_a_two() {
    assert_agrees(
        spar("stamina-die").with("stamina.drop_on", "2").unwrap().design,
        0.66212,
        17.517,
    );
}

/// These figures are from another exact model, which shares no code with Winded.
#[test]
fn the_spar_agrees_under_three_house_rules() {
    for (rules, exact) in [("cascade", RED_WINS), ("pool", 0.61352), ("exhaustion", 0.60661)] {
        let results = play(&[spar(&crate::house_rules::example(rules))], 1, 12_000);
        let found = results.stats()[0].get(Measure::Wins);
        assert!(
            (found.value - exact).abs() < 1.8 * found.margin(),
            "{rules}: {found:?}, not {exact}"
        );
    }
}

#[test]
fn intervals_cover_the_exact_values_about_95_times_in_100() {
    let variants = [spar("stamina-die"), spar("stamina-brutal")];
    let runs: Vec<_> = (0..300).map(|seed| play(&variants, seed, 60)).collect();
    let assert_covers = |what: &str, exact: f64, figure: fn(&Results) -> Estimate| {
        let covered = runs.iter().filter(|run| figure(run).covers(exact)).count();
        // 285 is expected, give or take 3.8.
        assert!((273..=296).contains(&covered), "{what}: {covered} of 300");
    };
    assert_covers("wins", RED_WINS, |run| run.stats()[0].win_rate(SideId::FIRST));
    assert_covers("rounds", ROUNDS, |run| run.stats()[0].get(Measure::Rounds));
    assert_covers("difference", RED_WINS_BRUTAL - RED_WINS, |run| run.difference(1, Measure::Wins));
}
