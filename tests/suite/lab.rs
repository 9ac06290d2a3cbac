//! The lab as a library: experiments, measures, sweeps and tactics.

use std::cell::RefCell;

use pollster::FutureExt;
use strum::IntoEnumIterator;
use winded::internals::combat::{FighterId, SideId};
use winded::internals::content::Library;
use winded::internals::lab::{
    Batch, BoutWorker, Experiment, Measure, MeasureScope, RunProgress, StopCondition, Sweep,
    TacticsSearch, Variant, VariantStats, VariedSetting,
};
use winded::internals::platform::tasks::{WebWorkers, WorkerAnswer};
use winded::internals::stats::Estimate;

use crate::spar::{play, spar};

const BLUE: MeasureScope = MeasureScope::Side(SideId(1));

fn stats(variant: Variant, bouts: u64) -> VariantStats {
    play(&[variant], 1, bouts).stats()[0].clone()
}

#[track_caller]
fn assert_figure(stats: &VariantStats, scope: MeasureScope, measure: Measure, expected: f64) {
    let found = stats.of(scope).get(measure).unwrap();
    assert!((found.value - expected).abs() < 1e-9, "{measure:?}: {found:?}, not {expected}");
}

#[test]
fn results_do_not_depend_on_threads_or_on_how_bouts_are_batched() {
    let library = Library::standard();
    let design = library.scenario("champion").unwrap().with_rules(&library, "both").unwrap();
    let usual = Variant::new("usual", design).unwrap();
    let variants = vec![usual.clone(), usual.with("stamina.drop_on", "2").unwrap()];
    let run = |threads, batches: &[u64]| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut experiment = Experiment::new(variants.clone(), 7);
        for &bouts in batches {
            pool.install(|| experiment.advance(bouts, &RunProgress::default()).block_on());
        }
        (
            experiment.results().json(),
            experiment
                .results()
                .bout_with_changed_result(winded::internals::lab::Pair::with_first(1)),
        )
    };
    assert_eq!(run(1, &[40]), run(3, &[1, 25, 14]));
}

/// Three workers in this thread, which answer each request as it is asked.
fn workers() -> WebWorkers {
    thread_local!(static WORKER: RefCell<BoutWorker> = RefCell::default());
    let ask = |request: String| -> WorkerAnswer {
        Box::pin(std::future::ready(Some(WORKER.with_borrow_mut(|it| it.answer(&request)))))
    };
    WebWorkers { count: 3, ask }
}

#[test]
fn web_workers_give_the_very_figures_that_threads_give() {
    let library = Library::standard();
    for (scenario, rules) in [("champion", "both"), ("gauntlet", "house-rally")] {
        let usual = Variant::new("usual", library.scenario(scenario).unwrap()).unwrap();
        let other =
            Variant::new("other", usual.design.with_rules(&library, rules).unwrap()).unwrap();
        let run = |mut experiment: Experiment| {
            let progress = RunProgress::default();
            experiment.advance(2, &progress).block_on();
            experiment.advance(17, &progress).block_on();
            let results = experiment.results();
            (
                results.json(),
                results.bout_with_changed_result(winded::internals::lab::Pair::with_first(1)),
                progress.played(),
            )
        };
        let experiment = || Experiment::new(vec![usual.clone(), other.clone()], 7);
        assert_eq!(run(experiment().on_workers(workers())), run(experiment()), "{scenario}");
    }
}

#[test]
fn bouts_that_a_worker_fails_to_play_are_played_without_it() {
    let fails = WebWorkers { count: 2, ask: |_| Box::pin(std::future::ready(None)) };
    let run = |mut experiment: Experiment| {
        experiment.advance(10, &RunProgress::default()).block_on();
        experiment.results().json()
    };
    let experiment = || Experiment::new(vec![spar("stamina-die")], 1);
    assert_eq!(run(experiment().on_workers(fails)), run(experiment()));
}

#[test]
fn a_cancelled_run_does_not_wait_for_a_worker() {
    let progress = RunProgress::default();
    let never_answers = WebWorkers { count: 1, ask: |_| Box::pin(std::future::pending()) };
    let mut experiment = Experiment::new(vec![spar("none")], 1).on_workers(never_answers);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.planned() == 0 {
                std::thread::yield_now();
            }
            progress.cancel();
        });
        experiment.advance(10, &progress).block_on();
    });
    assert_eq!(experiment.results().bouts(), 0);
}

#[test]
fn a_batch_split_with_first_adds_up_to_the_whole() {
    let wins = |first, bouts| {
        let results = Batch { first, ..Batch::new(3, bouts) }
            .play(&[spar("both")], &RunProgress::default())
            .block_on();
        let stats = &results.stats()[0];
        (stats.wins(SideId::FIRST), stats.lengths().count_up_to(14))
    };
    let early = wins(0, 120);
    let late = wins(120, 180);
    assert_eq!((early.0 + late.0, early.1 + late.1), wins(0, 300));
}

#[test]
fn a_run_to_a_precision_stops_soon_after_reaching_it() {
    let batch = Batch { seed: 1, first: 0, until: StopCondition::Precision(0.03) };
    let margin =
        batch.play(&[spar("stamina-die")], &RunProgress::default()).block_on().widest_margin();
    assert!((0.027..=0.03).contains(&margin), "{margin}");
}

#[test]
fn a_cancelled_run_keeps_an_unbroken_run_of_bouts() {
    let variants = [spar("both")];
    let progress = RunProgress::default();
    let cut_short = std::thread::scope(|scope| {
        let run = scope.spawn(|| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
            pool.install(|| Batch::new(1, 1_000_000).play(&variants, &progress).block_on())
        });
        while progress.played() < 50 && !run.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        run.join().unwrap()
    });
    assert!(cut_short.bouts() < 1_000_000);
    assert_eq!(cut_short.json(), play(&variants, 1, cut_short.bouts()).json());
}

#[test]
fn the_same_rules_twice_make_no_detectable_difference() {
    let results = play(&[spar("both"), spar("both")], 1, 200);
    for measure in Measure::iter() {
        assert_eq!(results.difference(1, measure), Estimate::exact(0.0), "{measure:?}");
    }
    assert!(results.verdict(1)[0].contains("no detectable difference"));
}

#[test]
fn shared_dice_give_a_tighter_difference_than_separate_runs_would() {
    let results = play(&[spar("stamina-die"), spar("stamina-brutal")], 1, 2000);
    let [before, after] = [0, 1].map(|at| results.stats()[at].get(Measure::Wins));
    assert!(results.difference(1, Measure::Wins).margin() < 0.7 * after.minus(before).margin());
    assert!(
        results.verdict(1)[0].starts_with("Red won")
            && results.verdict(1)[0].ends_with("more often.")
    );
}

#[test]
fn with_no_fatigue_there_is_nothing_to_measure_but_the_fight() {
    let stats = stats(spar("none"), 100);
    for measure in
        [Measure::Lulls, Measure::Fires, Measure::Spent, Measure::TurnsLost, Measure::Bookkeeping]
    {
        assert_figure(&stats, MeasureScope::Everyone, measure, 0.0);
    }
    assert_figure(&stats, MeasureScope::Everyone, Measure::Attacks, 1.0);
    assert_eq!(stats.of(MeasureScope::FIRST_SIDE).get(Measure::DeathSpiral), None);
}

#[test]
fn a_fight_that_can_be_worked_out_by_hand_is_measured_exactly() {
    // Both have a d4 that any face drops, and only attacks roll it. So for ten rounds they attack
    // in the odd ones and are made to rest in the even ones.
    let settings = [
        ("fighters.Blue.stamina_die", "d4"),
        ("stamina.drop_on", "4"),
        ("stamina.triggers.defence", "nothing"),
        ("victory.touches", "99"),
        ("victory.round_limit", "10"),
    ];
    let stats = stats(spar("stamina-die").with_all(&settings).unwrap(), 20);
    let whole_bout = [
        (Measure::Draws, 1.0),
        (Measure::Rounds, 10.0),
        (Measure::Lulls, 4.0 / 9.0),
        (Measure::Flurry, 1.0),
    ];
    for (measure, expected) in whole_bout {
        assert_figure(&stats, MeasureScope::Everyone, measure, expected);
    }
    let each = [
        (Measure::ForcedRests, 5.0),
        (Measure::ChosenRests, 0.0),
        (Measure::TurnsLost, 0.5),
        (Measure::AtD4, 0.5),
        (Measure::AtSpent, 0.5),
        (Measure::ExtraDice, 0.5),
        (Measure::NumbersChanged, 1.0),
    ];
    for scope in [MeasureScope::Everyone, BLUE, MeasureScope::Fighter(FighterId(0))] {
        for (measure, expected) in each {
            assert_figure(&stats, scope, measure, expected);
        }
        assert_eq!(stats.of(scope).spent_by(1), Estimate::share(20, 20));
    }
}

#[test]
fn rests_are_credited_to_the_side_that_chose_them() {
    let design =
        spar("stamina-die").design.with_ai(&Library::standard(), "Blue", "paced-drill").unwrap();
    let stats = stats(Variant::new("paced", design).unwrap(), 200);
    assert!(stats.of(BLUE).get(Measure::ChosenRests).unwrap().low > 1.0);
    assert_figure(&stats, MeasureScope::FIRST_SIDE, Measure::ChosenRests, 0.0);
}

#[test]
fn the_causes_of_lost_fp_add_up_to_the_total() {
    let stats = stats(spar("triples"), 500);
    let red = stats.of(MeasureScope::FIRST_SIDE);
    assert!(red.fp_by_cause().any(|(cause, _)| cause == "skipped_rest"));
    assert_figure(
        &stats,
        MeasureScope::FIRST_SIDE,
        Measure::FpSpent,
        red.fp_by_cause().map(|(_, fp)| fp.value).sum(),
    );
}

#[test]
fn tiring_first_makes_losing_likelier_under_the_brutal_rule() {
    assert!(
        stats(spar("stamina-brutal"), 3000).of(BLUE).get(Measure::DeathSpiral).unwrap().low > 0.0
    );
}

#[test]
fn an_example_bout_goes_as_it_was_said_to() {
    let many = stats(spar("stamina-die"), 300);
    assert_eq!(many.upset().unwrap().winner, Some(SideId(1)));
    for example in [many.typical(), many.longest(), many.upset()].map(Option::unwrap) {
        let again = Batch { first: example.index, ..Batch::new(1, 1) }
            .play(&[spar("stamina-die")], &RunProgress::default())
            .block_on();
        assert_eq!(again.stats()[0].longest(), Some(example));
    }
}

#[test]
fn a_sweep_finds_the_skill_at_which_red_breaks_even() {
    let base = spar("stamina-die");
    let sweep = Sweep::new(
        std::slice::from_ref(&base),
        VariedSetting::skill_of_first_fighter(&base.design).into_iter().collect(),
    )
    .unwrap();
    let grid = sweep.play(Batch::new(1, 1000), &RunProgress::default()).block_on();
    let found = grid.break_even(0).unwrap().at;
    // `spar.py exact` gives 0.49882 at skill 12 and 0.57677 at 13.
    assert!(found.covers(12.015) && found.margin() < 0.5, "{found:?}");
}

#[test]
fn a_coarse_sweep_plays_more_cells_and_finds_the_same_break_even_point() {
    let skill = VariedSetting::parse("fighters.Red.attacks.1.skill=4,14").unwrap();
    let sweep = Sweep::new(&[spar("stamina-die")], vec![skill]).unwrap();
    let results = sweep.play(Batch::new(1, 1000), &RunProgress::default()).block_on();
    let found = results.break_even(0).unwrap().at;
    assert!(found.covers(12.015) && found.margin() < 0.6, "{found:?}");
    assert_eq!(results.cells.len(), 2);
}

#[test]
fn variants_whose_bouts_all_ended_alike_may_still_differ() {
    let usual = spar("stamina-die");
    let results = play(&[usual.clone(), usual.with("victory.round_limit", "999").unwrap()], 1, 30);
    let change = results.difference(1, Measure::Wins);
    assert!(change.value == 0.0 && change.covers(-0.1) && change.covers(0.1), "{change:?}");
}

#[test]
fn a_watched_comparison_of_two_equal_designs_rarely_announces_anything() {
    // Dice are seeded by name, so a new name changes every roll and no odds.
    let usual = spar("stamina-die");
    let mut renamed = usual.design.clone();
    renamed.scenario_mut().sides[0].fighters[0].name = "Rust".into();
    let variants = vec![usual, Variant::new("renamed", renamed).unwrap()];
    let announces = |&seed: &u64| {
        let mut experiment = Experiment::new(variants.clone(), seed);
        (0..25).any(|_| {
            experiment.advance(20, &RunProgress::default()).block_on();
            let verdict = experiment.results().verdict(1);
            verdict.len() > 1 || verdict[0].starts_with("Red won")
        })
    };
    let runs = (0..40).filter(announces).count();
    println!("announced in {runs} runs of 40");
    assert!(runs <= 3, "{runs} of 40");
}

#[test]
fn each_cell_of_a_sweep_is_the_sim_of_its_settings() {
    let base = spar("stamina-die");
    let settings = ["victory.touches=1..3", "stamina.drop_on=1,2"]
        .map(|text| VariedSetting::parse(text).unwrap());
    let grid = Sweep::new(std::slice::from_ref(&base), settings.into())
        .unwrap()
        .play(Batch::new(1, 50), &RunProgress::default())
        .block_on();
    let alone = base.with_all(&[("victory.touches", "2"), ("stamina.drop_on", "2")]).unwrap();
    assert_eq!(grid.cells.len(), 6);
    assert_eq!(grid.cells[4].stats, stats(alone, 50));
}

#[test]
fn a_search_beats_a_drill_and_its_saved_doctrine_plays_the_same() {
    let design =
        spar("stamina-die").design.with_ai(&Library::standard(), "Blue", "paced-drill").unwrap();
    // Doing nothing is the only rest that a paced drill knows, and here it is no rest at all.
    let paced =
        Variant::new("paced", design).unwrap().with("stamina.rests.do_nothing", "false").unwrap();
    let mut tactics = TacticsSearch::new(&paced, "Blue").unwrap();
    tactics.generations = 1;
    let advice = tactics.play(Batch::new(1, 60), &RunProgress::default()).block_on();
    assert!(advice.gain().low > 0.0, "{:?}", advice.verdict());

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("best.toml");
    std::fs::write(&file, advice.doctrine_toml()).unwrap();
    let saved = paced.design.with_ai(&Library::standard(), "Blue", file.to_str().unwrap());
    assert_eq!(
        stats(Variant::new("saved", saved.unwrap()).unwrap(), 60),
        advice.confirmation.stats()[1]
    );
}
