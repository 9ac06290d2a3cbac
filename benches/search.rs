//! What the search for settings costs, and how often it finds what playing the whole grid finds.
//!
//! Run `cargo bench --no-default-features --bench search`. It counts bouts, and times nothing.

use pollster::FutureExt;
use winded::internals::content::{Goal, Library, Problems, ScoredMeasure};
use winded::internals::lab::{
    Batch, Goals, Measure, RunProgress, ScoredRule, SettingSearch, VariedSetting,
};

const SEEDS: u64 = 20;
const BOUTS: u64 = 400;
const GRID: [&str; 3] =
    ["when.attacking.lose=3..7", "when.defending.lose=0..4", "when.resting.gain=2..10:2"];

fn main() -> Result<(), Problems> {
    let mut search = search()?;
    let mut found = 0;
    let mut highest_cost: f64 = 0.0;
    for seed in 1..=SEEDS {
        let [(quick, quick_bouts), (full, full_bouts)] = [false, true].map(|is_exhaustive| {
            search.is_exhaustive = is_exhaustive;
            let progress = RunProgress::default();
            let results = search.play(Batch::new(seed, BOUTS), &progress).block_on();
            (results.finalists[0].settings_in_words(), progress.played())
        });
        let cost = quick_bouts as f64 / full_bouts as f64;
        println!("seed {seed}: {quick_bouts} of {full_bouts} bouts; {quick}");
        if quick != full {
            println!("  but the whole grid gives {full}");
        }
        found += u64::from(quick == full);
        highest_cost = highest_cost.max(cost);
    }
    println!(
        "It found the grid's best {found} times in {SEEDS}, for at most {highest_cost:.3} of its bouts."
    );
    Ok(())
}

/// One goal that few bouts settle, and one that needs many.
fn search() -> Result<SettingSearch, Problems> {
    let library = Library::standard();
    let duel = library.scenario("duel")?;
    let goal = |measure, change, ends: [f64; 2]| {
        let scored = ScoredMeasure { scenario: "duel".into(), measure, change, effect_of: None };
        (Goal::with_bounds(scored, ends.map(Some)), duel.clone())
    };
    let goals = vec![
        goal(Measure::BreatherEvery, false, [4.0, 6.0]),
        goal(Measure::Wins, true, [-0.05, 0.05]),
    ];
    let rule = ScoredRule { spec: library.rules("house-pool")?, flags: None };
    let grid = GRID.into_iter().map(VariedSetting::parse).collect::<Result<_, _>>()?;
    SettingSearch::new(&rule, &Goals::new(goals, &[]), grid)
}
