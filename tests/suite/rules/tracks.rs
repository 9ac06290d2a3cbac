//! What each built-in rule's table promises, since previews and the AI believe it.

use winded::internals::combat::{ActionCost, Exertion, FatigueEvent, Fitness, RestKind};
use winded::internals::table::{FatigueState, Outcomes};

use super::prelude::*;

/// Where `event` leaves Ann from `level` on her first track, with 6 of her 10 FP left.
fn after(duel: &Duel, level: i32, event: impl Into<FatigueEvent>) -> Outcomes {
    let table = duel.start();
    let event = event.into();
    let ann = table.fighter(ANN);
    let mut state = FatigueState { fp: 6, ..ann.fatigue_state() };
    state.levels[0] = level;
    ann.table.after(Outcomes::certain(state), event, &ann.occasion(event, &ActionCost::default()))
}

fn mean_level(outcomes: Outcomes) -> f64 {
    outcomes.mean(|state| state.levels[0].into())
}

#[track_caller]
fn assert_near(figure: f64, expected: f64) {
    assert!((figure - expected).abs() < 1e-9, "{figure} is not {expected}");
}

#[test]
fn a_die_falls_as_often_as_its_faces_say_and_a_rest_gives_a_size_back() {
    let rules = duel().under("stamina").set("stamina.drop_on", 2);
    let rules = rules.set("stamina.triggers.hit", "drop").set("stamina.triggers.feint", "restore");
    assert_near(mean_level(after(&rules, 1, Exertion::Attack)), 0.5);
    assert_near(mean_level(after(&rules, 1, Exertion::Hit)), 0.0);
    assert_near(mean_level(after(&rules, 1, Exertion::Feint)), 2.0);
    assert_near(mean_level(after(&rules, 1, RestKind::Evaluate)), 2.0);
    assert_near(mean_level(after(&rules, 0, RestKind::Evaluate)), 0.0);
    assert_near(mean_level(after(&rules, 0, RestKind::Forced)), 1.0);
}

#[test]
fn a_rest_is_promised_the_action_points_that_its_roll_gives_on_average() {
    let fit = duel().under("action_points").sheet(ANN, |ann| ann.fitness = Fitness::Fit);
    // Of 216 rolls against HT 11, 135 succeed, 35 by 4 or more and 1 by 8.
    assert_near(216.0 * after(&fit, 0, RestKind::Evaluate).chance(|it| it.levels[0] > 0), 135.0);
    assert_near(216.0 * mean_level(after(&fit, 0, RestKind::Evaluate)), 135.0 + 35.0 + 1.0);
    assert_near(
        216.0 * mean_level(after(&fit, 0, RestKind::DoNothing)),
        206.0 + 135.0 + 35.0 + 1.0,
    );
    assert_near(mean_level(after(&fit, 0, RestKind::Walk)), 0.0);
}

#[test]
fn points_lent_by_all_out_defence_can_be_counted_on() {
    let mut table = duel().under("action_points").start();
    table.act(ANN, Maneuver::AllOutDefence(Dodge));
    let ann = table.fighter(ANN);
    assert_near(mean_level(ann.forecast(&ann.defence_cost(Dodge.into()))), 10.0);
}

#[test]
fn a_roll_is_promised_the_fp_that_its_six_triples_cost_on_average() {
    let rules = duel().under("triples").set("triples.fp_price", 2).set("triples.check_bonus", 1);
    let rules =
        rules.sheet(ANN, with_spells).sheet(ANN, |ann| (ann.dodge, ann.spells[0].skill) = (8, 10));
    let cost = |act: Exertion| 216.0 * after(&rules, 0, act).mean(|state| (6 - state.fp).into());
    let pass = 135.0 / 216.0;
    let fail = 81.0 / 216.0;
    let ones = -pass;
    let success = 2.0 * fail;
    let failure = 2.0;
    let sixes = 1.0 + 2.0 * fail;
    // Of the 2s to the 5s, skill 12 makes three, Dodge 8 one, and the spell two, which cost nothing.
    assert_near(cost(Exertion::Attack), ones + 3.0 * success + failure + sixes);
    assert_near(cost(Exertion::Defence), ones + success + 3.0 * failure + sixes);
    assert_near(cost(Exertion::Spell), ones + 2.0 * failure + sixes);
}
