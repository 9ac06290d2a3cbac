//! What each rule's ladder promises, since previews and the AI believe it.

use winded::internals::combat::{Exertion, Fitness, RestKind, Track, Transition};

use super::prelude::*;

fn track(duel: Duel) -> Track {
    duel.start().fighter(ANN).fatigue.statuses()[0].track().clone()
}

#[track_caller]
fn assert_near(figure: f32, expected: f32) {
    assert!((figure - expected).abs() < 1e-5, "{figure} is not {expected}");
}

#[test]
fn a_die_falls_as_often_as_its_faces_say_and_a_rest_gives_a_size_back() {
    let rules = duel().under("stamina").set("stamina.drop_on", 2);
    let rules = rules.set("stamina.triggers.hit", "drop").set("stamina.triggers.feint", "restore");
    let track = track(rules);
    let labels: Vec<_> = track.levels().iter().map(|level| level.label.as_str()).collect();
    assert_eq!(labels, ["spent", "d4", "d6"]);
    let (spent, d4) = (&track.levels()[0], &track.levels()[1]);
    assert_eq!(d4[Exertion::Attack], Transition::risk(0.5, -1));
    assert_eq!([d4[Exertion::Hit], d4[Exertion::Feint]], [-1, 1].map(Transition::certain));
    assert_eq!(d4[RestKind::Evaluate], Transition::certain(1));
    assert_near(spent[Exertion::Defence].mean(), 0.0);
    assert_near(spent[RestKind::Evaluate].mean(), 0.0);
}

#[test]
fn a_rest_is_promised_the_action_points_that_its_roll_gives_on_average() {
    let fit = duel().under("action_points").sheet(ANN, |ann| ann.fitness = Fitness::Fit);
    let empty = &track(fit).rungs[0];
    // Of 216 rolls against HT 11, 135 succeed, 35 by 4 or more and 1 by 8.
    assert_near(empty[RestKind::Evaluate].chance, 135.0 / 216.0);
    assert_near(empty[RestKind::Evaluate].mean(), (135.0 + 35.0 + 1.0) / 216.0);
    assert_near(empty[RestKind::DoNothing].mean(), (206.0 + 135.0 + 35.0 + 1.0) / 216.0);
    assert_eq!(empty[RestKind::Walk], Transition::FREE);
}

#[test]
fn points_lent_by_all_out_defence_can_be_counted_on() {
    let mut table = duel().under("action_points").start();
    table.act(ANN, Maneuver::AllOutDefence(Dodge));
    assert_eq!(table.fighter(ANN).fatigue.statuses()[0].now.lent, 2);
}

#[test]
fn a_roll_is_promised_the_fp_that_its_six_triples_cost_on_average() {
    let rules = duel().under("triples").set("triples.fp_price", 2).set("triples.check_bonus", 1);
    let level = &track(rules.sheet(ANN, |ann| (ann.dodge, ann.iq) = (8, 10))).rungs[0];
    let (pass, fail) = (135.0 / 216.0, 81.0 / 216.0);
    let (ones, success, failure, sixes) = (-pass, 2.0 * fail, 2.0, 1.0 + 2.0 * fail);
    // Of the 2s to the 5s, skill 12 makes three, Dodge 8 one, and IQ 10 two, which cost nothing.
    assert_near(216.0 * level[Exertion::Attack].fp, ones + 3.0 * success + failure + sixes);
    assert_near(216.0 * level[Exertion::Defence].fp, ones + success + 3.0 * failure + sixes);
    assert_near(216.0 * level[Exertion::Spell].fp, ones + 2.0 * failure + sixes);
}
