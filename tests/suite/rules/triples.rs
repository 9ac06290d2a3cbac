//! Fatigue on triples.

use super::prelude::*;

const REST: Choice = Choice::Pick(0);
const PAY: Choice = Choice::Pick(1);

fn check() -> Purpose {
    Purpose::Rule("fatigue_check".into())
}

fn triples() -> Duel {
    duel().under("triples").set("fp.graded", false)
}

/// What a triple came to.
#[derive(Debug, PartialEq)]
struct Fate {
    checks: usize,
    fp: i32,
    owes: bool,
}

const NOTHING: Fate = Fate { checks: 0, fp: 0, owes: false };
const CHECKED: Fate = Fate { checks: 1, ..NOTHING };

/// Ann, 2 FP down, feints or casts a free spell at skill 12, and rolls `faces`.
fn fate(duel: Duel, physical: bool, faces: [u8; 3], fatigue_check: Option<[u8; 3]>) -> Fate {
    let mut table = duel.sheet(ANN, with_spells).sheet(ANN, |ann| ann.spells[1].cost = 0).start();
    table.arrange(ANN, "body.fp_lost", 2).dice("check", faces);
    if let Some(faces) = fatigue_check {
        table.dice("fatigue_check", faces);
    }
    let feint = Maneuver::Feint { target: BOB, weapon: 0 };
    let spell = Maneuver::Cast { target: ANN, spell: 1 };
    let ann = table.act(ANN, if physical { feint } else { spell }).fighter(ANN);
    let fp = ann.fp() - 8;
    let owes = ann.fatigue.owed() > 0;
    Fate { checks: table.rolls(check()).len(), fp, owes }
}

/// Ann has missed on three 5s, and owes this many rounds. It is Bob's turn.
fn owing(duel: Duel, rounds: u8) -> Table {
    let mut table = duel.start();
    table.dice("attack", [5, 5, 5]).dice("triples", [rounds]).act(ANN, attack(BOB));
    table
}

fn fp_and_debt(table: &Table) -> (i32, u32) {
    (table.fighter(ANN).fp(), table.fighter(ANN).fatigue.owed())
}

fn asks_rest_or_pay(table: &Table) -> bool {
    matches!(table.engine.question(), Some(Question::Dilemma(_)))
}

#[test]
fn a_nine_made_of_two_three_four_is_nothing() {
    assert_eq!(fate(triples(), true, [2, 3, 4], None), NOTHING);
    assert_eq!(fate(triples(), true, [4, 5, 6], None), NOTHING);
}

#[test]
fn three_ones_regain_a_point_on_a_passed_check_and_do_nothing_on_a_failed_one() {
    for physical in [true, false] {
        assert_eq!(fate(triples(), physical, [1; 3], Some(PASS)), Fate { fp: 1, ..CHECKED });
        assert_eq!(fate(triples(), physical, [1; 3], Some(FAIL)), CHECKED);
    }
}

#[test]
fn three_ones_never_raise_fp_above_the_maximum() {
    let mut table = triples().start();
    assert_eq!(fp_and_debt(table.dice("attack", [1; 3]).act(ANN, attack(BOB))), (10, 0));
}

#[test]
fn a_physical_success_on_a_triple_owes_rest_only_if_the_check_fails() {
    for face in 2..=4 {
        assert_eq!(fate(triples(), true, [face; 3], Some(PASS)), CHECKED);
        assert_eq!(fate(triples(), true, [face; 3], Some(FAIL)), Fate { owes: true, ..CHECKED });
    }
}

#[test]
fn a_mental_success_on_a_triple_does_nothing() {
    for face in 2..=4 {
        assert_eq!(fate(triples(), false, [face; 3], None), NOTHING);
    }
}

#[test]
fn any_failure_on_a_triple_owes_rest_with_no_check() {
    for physical in [true, false] {
        assert_eq!(fate(triples(), physical, [5; 3], None), Fate { owes: true, ..NOTHING });
    }
}

#[test]
fn three_sixes_cost_a_point_and_owe_rest_too_if_the_check_fails() {
    for physical in [true, false] {
        let lost = Fate { fp: -1, ..CHECKED };
        assert_eq!(fate(triples(), physical, [6; 3], Some(PASS)), lost);
        assert_eq!(fate(triples(), physical, [6; 3], Some(FAIL)), Fate { owes: true, ..lost });
    }
}

#[test]
fn any_cell_of_the_table_can_be_rewritten() {
    for (column, physical) in [("physical", true), ("mental", false)] {
        for (row, face) in [("ones", 1), ("success", 3), ("failure", 5), ("sixes", 6)] {
            let key = |part| format!("triples.{column}.{row}.{part}");
            let duel =
                triples().set(&key("at_once"), "regain_fp").set(&key("if_passed"), "regain_fp");
            assert_eq!(fate(duel, physical, [face; 3], Some(PASS)), Fate { fp: 2, ..CHECKED });
        }
    }
}

#[test]
fn defences_ht_rolls_and_psionics_count_as_physical() {
    let mut table = triples().sheet(ANN, with_spells).start();
    table.dice("check", [3; 3]).act(ANN, Maneuver::Cast { target: BOB, spell: 2 });
    table.hit(BOB, attack(ANN)).dice("defence", [2; 3]).defend(Dodge);
    table.hit(BOB, attack(ANN)).dice("check", [3; 3]).suffer(6);
    assert_eq!(table.rolls(check()).len(), 3);
}

#[test]
fn a_will_roll_counts_but_is_not_physical() {
    for (column, checks) in [("physical", 0), ("mental", 1)] {
        let duel = triples().set("triples.physical.success.if_failed", "nothing");
        let duel = duel.set(&format!("triples.{column}.success.if_failed"), "rest_owed");
        let mut table = duel.start();
        table.arrange(ANN, "body.fp_lost", 10).dice("check", [3; 3]).act(ANN, attack(BOB));
        assert_eq!(table.rolls(check()).len(), checks, "{column}");
    }
}

#[test]
fn damage_is_never_a_triple() {
    let mut table =
        triples().sheet(ANN, |ann| ann.attacks[0].damage = "3d cr".parse().unwrap()).start();
    table.hit(ANN, attack(BOB)).dice("damage", [1; 3]).answer(Choice::Defend(None));
    assert!(!table.events().any(|event| matches!(event, Event::Note(_))));
}

#[test]
fn the_fatigue_check_is_ht_with_fitness_and_the_penalty_for_points_just_lost() {
    let duel = triples().set("fp.graded", true).set("triples.check_bonus", 3);
    let mut table =
        duel.sheet(ANN, |ann| ann.fitness = winded::internals::combat::Fitness::VeryFit).start();
    table.arrange(ANN, "body.fp_lost", 1).dice("attack", [6; 3]).act(ANN, attack(BOB));
    assert_eq!(table.targets(check()), [10 + 2 - 1 + 3]);
}

#[test]
fn the_fatigue_check_never_triggers_the_rule_again_by_default() {
    assert_eq!(fate(triples(), true, [3; 3], Some([2; 3])), CHECKED);
}

#[test]
fn a_cascade_of_checks_stops_at_its_depth() {
    let mut table =
        triples().set("triples.checks_cascade", true).set("triples.cascade_depth", 2).start();
    for _ in 0..3 {
        table.dice("fatigue_check", [6; 3]);
    }
    table.dice("attack", [6; 3]).act(ANN, attack(BOB));
    assert_eq!((table.rolls(check()).len(), fp_and_debt(&table)), (3, (7, 9)));
}

#[test]
fn a_debt_is_rolled_at_once_and_served_by_do_nothing_evaluate_or_wait() {
    let mut table = owing(triples(), 3);
    for (left, maneuver) in [(3, Maneuver::DoNothing), (2, Maneuver::Evaluate(BOB)), (1, WAIT)] {
        assert_eq!(fp_and_debt(table.until(ANN)), (10, left));
        table.answer(REST);
        assert_eq!(table.refusal(ANN, attack(BOB)), Some(Refusal::MustIdle));
        assert_eq!(table.refusal(ANN, Maneuver::AllOutDefence(Dodge)), Some(Refusal::MustIdle));
        table.act(ANN, maneuver);
    }
    assert_eq!(fp_and_debt(table.act(ANN, attack(BOB))), (10, 0));
}

#[test]
fn on_any_turn_he_may_pay_and_be_free_to_act() {
    let mut table = owing(triples().set("triples.fp_price", 2), 4);
    table.until(ANN).answer(REST).pass(ANN).until(ANN).answer(PAY).act(ANN, attack(BOB));
    assert_eq!(fp_and_debt(&table), (8, 0));
}

#[test]
fn each_debt_is_separate_and_the_oldest_is_settled_first() {
    let mut table = owing(triples(), 2);
    table.hit(BOB, attack(ANN)).dice("defence", [4; 3]).dice("triples", [5]).defend(Dodge);
    assert_eq!(fp_and_debt(&table), (10, 7));
    assert_eq!(fp_and_debt(table.answer(PAY)), (9, 5));
    assert!(asks_rest_or_pay(&table));
    assert_eq!(fp_and_debt(table.answer(PAY)), (8, 0));
}

#[test]
fn a_forced_turn_serves_a_round_without_asking() {
    let mut table = owing(triples(), 3);
    table.hit(BOB, attack(ANN)).dice("check", FAIL).suffer(6);
    assert_eq!((fp_and_debt(&table), asks_rest_or_pay(&table)), ((10, 2), false));
}

#[test]
fn he_can_be_made_to_choose_before_the_roll_and_is_then_bound() {
    let blind = || {
        let mut table = triples().set("triples.choose", "before_the_roll").start();
        table.dice("attack", [5; 3]).act(ANN, attack(BOB));
        assert_eq!((fp_and_debt(&table), asks_rest_or_pay(&table)), ((10, 0), true));
        table
    };
    assert_eq!(fp_and_debt(blind().answer(PAY)), (9, 0));

    let mut table = blind();
    table.dice("triples", [2]).answer(REST);
    for _ in 0..2 {
        assert_eq!(table.until(ANN).refusal(ANN, attack(BOB)), Some(Refusal::MustIdle));
        table.pass(ANN);
    }
    assert_eq!(fp_and_debt(table.act(ANN, attack(BOB))), (10, 0));
}

#[test]
fn a_wait_that_triggers_costs_the_point_or_can_be_switched_to_still_serve() {
    for (setting, rounds, left) in
        [("costs_fp", 3, (9, 0)), ("costs_fp", 1, (9, 0)), ("still_serves", 3, (10, 2))]
    {
        let mut table = owing(triples().set("triples.triggered_wait", setting), rounds);
        table.until(ANN).answer(REST).act(ANN, WAIT).act(BOB, after(&[NorthWest], Maneuver::Move));
        assert_eq!(fp_and_debt(&table), left, "{setting}");
    }
}

#[test]
fn a_wait_that_serves_no_debt_triggers_for_free() {
    let mut table = triples().start();
    table.act(ANN, WAIT).act(BOB, after(&[NorthWest], Maneuver::Move));
    assert_eq!((table.rolls(Purpose::Attack).len(), fp_and_debt(&table)), (1, (10, 0)));
}

#[test]
fn a_triple_is_settled_before_the_foe_defends() {
    let mut table = triples().start();
    table.dice("attack", [3; 3]).dice("fatigue_check", FAIL).act(ANN, attack(BOB));
    assert_eq!((fp_and_debt(&table), table.asks_for_a_defence()), ((10, 3), true));
}

#[test]
fn another_rules_roll_can_be_a_triple() {
    let mut table = triples().under("action_points").start();
    table.act(ANN, attack(BOB)).dice("catch_breath", [5; 3]).pass(ANN);
    assert_eq!(fp_and_debt(&table), (10, 3));
}

#[test]
fn a_triple_on_a_parry_can_cost_the_point_that_costs_the_hit_point_that_kills() {
    let mut table = triples().start();
    table.pass(ANN).arrange(ANN, "body.fp_lost", 10).arrange(ANN, "body.injury", 19);
    table.hit(BOB, attack(ANN)).dice("defence", [6; 3]);
    table.dice("check", PASS).dice("check", FAIL).defend(Parry);
    assert!(table.logged(Event::Out { who: ANN, presence: Presence::Dead }));
    assert!(!table.events().any(|event| matches!(event, Event::Damage { .. })));
}

#[test]
fn a_wait_that_ends_one_debt_and_then_triggers_leaves_the_next_owing() {
    let mut table = triples().start();
    let debts = [1, 2].map(|rounds| serde_json::json!({"rounds": rounds, "bound": false}));
    table.pass(ANN).arrange(ANN, "rules.triples.debts", debts.to_vec());
    table.until(ANN).answer(REST).act(ANN, WAIT).act(BOB, after(&[NorthWest], Maneuver::Move));
    assert_eq!(fp_and_debt(&table), (9, 2));
}

#[test]
fn a_rest_of_no_length_is_not_owed() {
    let table = owing(triples().set("triples.rest", "1d-1"), 1);
    assert_eq!((fp_and_debt(&table), table.notes(ANN, "rest_owed", "event").len()), ((10, 0), 0));
}
