//! Stages: trials and rest between fights.

use serde_json::{Value, json};
use winded::internals::combat::{Ending, Outcome};

use super::prelude::*;

/// Ann meets Bob, and then after `between`, Cat. One touch wins each fight.
pub fn two_fights(duel: Duel, between: Value) -> Duel {
    let duel = duel.with_cat(BLUE, [1, 0], West).ending(|victory| victory.touches = Some(1));
    duel.stage(BOB, json!({"name": "first"})).stage(CAT, between)
}

pub fn minutes(minutes: u32) -> Value {
    json!({"name": "second", "minutes": minutes})
}

fn trial(minutes: u32, trial: Value) -> Value {
    json!({"name": "second", "minutes": minutes, "trials": [trial]})
}

pub fn beat_bob(table: &mut Table) -> &mut Table {
    table.dice("attack", [1, 1, 2]).act(ANN, attack(BOB))
}

#[test]
fn the_first_side_wins_only_by_winning_every_fight() {
    let mut table = two_fights(duel(), minutes(0)).start();
    assert_eq!(table.refusal(ANN, attack(CAT)), Some(Refusal::NotAFoe));
    assert_eq!(beat_bob(&mut table).engine.outcome(), None);
    table.hit(CAT, attack(ANN)).answer(Choice::Defend(None));
    let lost = Outcome { winner: Some(BLUE), ending: Ending::Touches, rounds: 2 };
    assert_eq!(table.engine.outcome(), Some(lost));
}

#[test]
fn wounds_carry_over_and_each_full_ten_minutes_restore_a_fatigue_point() {
    for (rest, fp) in [(9, 6), (29, 8), (600, 10)] {
        let mut table = two_fights(duel(), minutes(rest)).start();
        table.arrange(ANN, "body.fp_lost", 4).arrange(ANN, "body.injury", 3);
        let ann = beat_bob(&mut table).fighter(ANN);
        assert_eq!((ann.hp(), ann.fp()), (7, fp));
    }
}

#[test]
fn a_minute_restores_the_stamina_die_and_action_points() {
    for (rule, rest, level_label) in [
        ("stamina", 0, "d4"),
        ("stamina", 1, "d6"),
        ("action_points", 0, "9"),
        ("action_points", 1, "10"),
    ] {
        let duel = duel().under(rule).set("stamina.triggers.attack", "drop");
        assert_eq!(
            beat_bob(&mut two_fights(duel, minutes(rest)).start()).level_label(ANN),
            level_label
        );
    }
}

#[test]
fn points_lent_in_one_fight_are_not_kept_for_the_next() {
    let duel = duel().under("action_points").sheet(BOB, |bob| bob.speed = 1.0);
    let duel = two_fights(duel, minutes(1)).sheet(CAT, |cat| cat.speed = 9.0);
    let mut table = duel.ending(|victory| victory.survive = Some(1)).start();
    table.act(ANN, Maneuver::AllOutDefence(Dodge)).pass(BOB);
    assert_eq!(table.hit(CAT, attack(ANN)).defend(Dodge).level_label(ANN), "9");
}

#[test]
fn a_trial_is_tried_again_and_each_try_takes_time_and_each_failure_hurts() {
    let climb = json!({
        "name": "climb", "attribute": "dx", "modifier": 2, "strenuous": true,
        "tries": 3, "minutes": 4, "damage": "1d cr",
    });
    let mut table = two_fights(duel().under("stamina"), trial(20, climb)).start();
    beat_bob(table.dice("check", FAIL));
    assert_eq!((table.targets(Purpose::Trial), table.fighter(ANN).hp()), (vec![12, 12], 7));
    assert_eq!(table.notes(ANN, "stamina_roll", "cause"), ["attack", "climb", "climb"]);
    assert!(table.logged(Event::Recovered { who: ANN, minutes: 12 }));
}

#[test]
fn a_trial_falls_to_whoever_is_best_at_it_unless_it_is_for_everyone() {
    for (everyone, targets) in [(false, vec![13]), (true, vec![10, 13])] {
        let lock = json!({"name": "lock", "attribute": "iq", "everyone": everyone});
        let party = duel().with_cat(RED, [-1, 0], East).sheet(CAT, |cat| cat.iq = 13);
        assert_eq!(party.stage(BOB, trial(0, lock)).start().targets(Purpose::Trial), targets);
    }
}

/// Ann fails a trial on three 5s, and rolls a 4 for the rest that she owes.
fn botch(attribute: &str, minutes: u32) -> Table {
    let stage = trial(minutes, json!({"name": "trial", "attribute": attribute, "minutes": 0}));
    duel().under("triples").stage(BOB, stage).start_with(&[("check", &[5; 3]), ("triples", &[4])])
}

#[test]
fn outside_combat_a_mental_triple_owes_minutes() {
    let mut rested = botch("iq", 9);
    let mut paid = botch("iq", 9);
    assert!(rested.answer(Choice::Pick(0)).logged(Event::Recovered { who: ANN, minutes: 5 }));
    assert!(paid.answer(Choice::Pick(1)).logged(Event::Recovered { who: ANN, minutes: 9 }));
    assert_eq!((rested.fighter(ANN).fp(), paid.fighter(ANN).fp()), (10, 9));
}

#[test]
fn whoever_has_not_got_the_minutes_pays() {
    assert_eq!(botch("will", 3).fighter(ANN).fp(), 9);
}

#[test]
fn outside_combat_a_physical_triple_still_owes_rounds_and_a_minute_serves_them() {
    assert_eq!(botch("dx", 0).fighter(ANN).fatigue.owed(), 4);
    assert_eq!(botch("dx", 1).fighter(ANN).fatigue.owed(), 0);
}

#[test]
fn two_debts_from_one_check_are_each_settled_in_their_own_unit() {
    let duel = duel().under("triples").set("triples.checks_cascade", true);
    let stage = trial(9, json!({"name": "lock", "attribute": "iq", "minutes": 0}));
    let duel = duel.set("triples.choose", "before_the_roll").stage(BOB, stage);
    let mut table = duel.start_with(&[("check", &[6; 3]), ("fatigue_check", &[5; 3])]);
    let Some(Question::Dilemma(first)) = table.engine.question() else { panic!("no dilemma") };
    assert_eq!(first.alternatives[0].label, "Rest 1d minutes");
    table.dice("triples", [4]).answer(Choice::Pick(0)).answer(Choice::Pick(1));
    assert!(table.logged(Event::Recovered { who: ANN, minutes: 5 }));
}

#[test]
fn runners_who_get_away_pay_for_a_long_fight_too() {
    let duel = duel().set("fp.after_fight", true).set("fp.long_fight", 0);
    let race =
        duel.ground([-1, 0], Terrain::Exit).ending(|victory| victory.escape = Some("Red".into()));
    let mut table = two_fights(race, minutes(0)).start();
    assert_eq!(table.act(ANN, after(&[West], Maneuver::Move)).fighter(ANN).fp(), 9);
}

#[test]
fn the_offer_of_rest_says_what_it_will_cost() {
    let offered = |table: &Table| match table.engine.question() {
        Some(Question::Dilemma(dilemma)) => {
            let rest = &dilemma.alternatives[0];
            (rest.label.clone(), rest.idle_turns, rest.minutes)
        }
        other => panic!("no rest is offered: {other:?}"),
    };
    let triples = |choose| duel().under("triples").set("triples.choose", choose);
    for (choose, label, turns) in
        [("after_the_roll", "Rest this turn", 3.0), ("before_the_roll", "Rest 1d rounds", 3.5)]
    {
        let mut table = triples(choose).start();
        table.dice("attack", [5; 3]).act(ANN, attack(BOB)).until(ANN);
        assert_eq!(offered(&table), (label.into(), turns, 0.0));
    }
    // Between fights rounds cost nothing, unless there is no time to spare at all.
    for (choose, attribute, minutes, label, cost) in [
        ("after_the_roll", "iq", 3, "Rest 3 minutes", (0.0, 3.0)),
        ("before_the_roll", "iq", 9, "Rest 1d minutes", (0.0, 3.5)),
        ("before_the_roll", "dx", 9, "Rest 1d rounds", (0.0, 0.0)),
        ("before_the_roll", "dx", 0, "Rest 1d rounds", (3.5, 0.0)),
    ] {
        let stage = trial(minutes, json!({"name": "trial", "attribute": attribute, "minutes": 0}));
        let mut table = two_fights(triples(choose), stage).start();
        assert_eq!(offered(beat_bob(table.dice("check", [5; 3]))), (label.into(), cost.0, cost.1));
    }
}

#[test]
fn a_break_between_fights_serves_any_rest_that_is_owed() {
    for (debt, told) in [(json!([{"rounds": 3, "bound": false}]), 1), (json!([]), 0)] {
        let mut table = two_fights(duel().under("triples"), minutes(1)).start();
        beat_bob(table.arrange(ANN, "rules.triples.debts", debt));
        assert_eq!(
            (table.notes(ANN, "rest_served", "left").len(), table.fighter(ANN).fatigue.owed()),
            (told, 0)
        );
    }
}

#[test]
fn the_fit_regain_fp_twice_as_fast_and_the_very_unfit_half_as_fast() {
    use winded::internals::combat::Fitness::{Fit, Unfit, VeryFit, VeryUnfit};
    for (fitness, regained) in [(VeryUnfit, 1), (Unfit, 2), (Fit, 5), (VeryFit, 5)] {
        let mut table =
            two_fights(duel().sheet(ANN, |ann| ann.fitness = fitness), minutes(25)).start();
        table.arrange(ANN, "body.fp_lost", 6);
        assert_eq!(beat_bob(&mut table).fighter(ANN).fp(), 4 + regained);
    }
}
