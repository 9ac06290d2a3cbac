//! Action points.

use super::prelude::*;

fn pooled() -> Duel {
    duel().under("action_points").set("fp.graded", false)
}

fn with_points(duel: Duel, points: i32) -> Table {
    let mut table = duel.start();
    table.arrange(ANN, "rules.action_points.points", points);
    table
}

fn recovery() -> Purpose {
    Purpose::Rule("catch_breath".into())
}

#[test]
fn the_pool_is_ht_or_a_share_of_it() {
    for (percent, pool) in [(100, "13"), (50, "7")] {
        let duel = pooled().set("action_points.pool_percent", percent);
        assert_eq!(duel.sheet(ANN, |ann| ann.ht = 13).start().level_label(ANN), pool);
    }
}

#[test]
fn an_attack_or_a_feint_costs_one_and_an_all_out_attack_two() {
    let all_out = |option| Maneuver::AllOutAttack(ChosenStrike::plain(BOB, 0), option);
    for (maneuver, left) in [
        (attack(BOB), "9"),
        (Maneuver::Feint { target: BOB, weapon: 0 }, "9"),
        (all_out(AllOut::Strong), "8"),
        (all_out(AllOut::Double), "8"),
    ] {
        assert_eq!(pooled().start().act(ANN, maneuver).level_label(ANN), left, "{maneuver:?}");
    }
}

#[test]
fn a_defence_costs_one_and_a_retreat_one_more() {
    for (retreat, left) in [(None, "9"), (Some(West), "8")] {
        let mut table = pooled().start();
        table.hit(BOB, attack(ANN)).defend(Defence { retreat, ..Dodge.into() });
        assert_eq!(&*table.level_label(ANN), left);
    }
}

#[test]
fn drawing_a_bow_costs_one() {
    let mut table = pooled().sheet(ANN, with_a_bow).start();
    assert_eq!(
        table.act(ANN, shoot(BOB)).act(ANN, Maneuver::Reload { weapon: 1 }).level_label(ANN),
        "8"
    );
}

#[test]
fn standing_up_costs_one_in_all() {
    let mut table = pooled().start();
    table.arrange(ANN, "body.turns_to_stand", 2).act(ANN, Maneuver::StandUp);
    assert_eq!(table.act(ANN, Maneuver::StandUp).level_label(ANN), "9");
}

#[test]
fn all_out_defence_lends_two_points_for_defences() {
    let mut table = pooled().start();
    table.act(ANN, Maneuver::AllOutDefence(Dodge));
    let double = Maneuver::AllOutAttack(ChosenStrike::plain(ANN, 0), AllOut::Double);
    table.hit(BOB, double).dice("attack", HIT).defend(Dodge);
    assert_eq!(&*table.level_label(ANN), "10");
    table.defend(Defence { retreat: Some(West), ..Dodge.into() });
    assert_eq!(&*table.level_label(ANN), "9");
}

#[test]
fn lent_points_are_gone_by_his_next_turn() {
    let mut table = pooled().start();
    table.act(ANN, Maneuver::AllOutDefence(Dodge)).act(ANN, attack(BOB));
    assert_eq!(table.hit(BOB, attack(ANN)).defend(Dodge).level_label(ANN), "8");
}

#[test]
fn a_step_is_free_and_further_hexes_cost_ten_over_move_rounded_up() {
    for (movement, hexes, left) in [(5, 1, "10"), (5, 2, "8"), (5, 5, "2"), (6, 3, "6")] {
        let mut table = pooled().apart(12).sheet(ANN, |ann| ann.movement = movement).start();
        assert_eq!(table.act(ANN, go_east(hexes)).level_label(ANN), left);
    }
}

#[test]
fn holding_last_turns_speed_costs_one_unless_switched_off() {
    for (holding, then, left) in [(true, 3, "5"), (true, 4, "0"), (false, 3, "2")] {
        let mut table = pooled().apart(12).set("action_points.holding_speed", holding).start();
        assert_eq!(table.act(ANN, go_east(3)).act(ANN, go_east(then)).level_label(ANN), left);
    }
}

#[test]
fn do_nothing_rolls_ht_plus_four_and_evaluate_or_an_untriggered_wait_rolls_ht() {
    let mut table = with_points(pooled(), 1);
    table.pass(ANN).act(ANN, Maneuver::Evaluate(BOB)).act(ANN, WAIT);
    table.act(ANN, Maneuver::AllOutDefence(Dodge));
    table.act(ANN, WAIT).act(BOB, after(&[NorthWest], Maneuver::Move));
    assert_eq!(table.targets(recovery()), [14, 10, 10]);
}

#[test]
fn recovery_gives_one_point_and_one_more_for_each_full_four_of_margin() {
    for (faces, now) in
        [([4, 5, 6], "1"), ([3, 5, 6], "2"), ([1, 4, 6], "2"), ([1, 3, 6], "3"), (PASS, "4")]
    {
        assert_eq!(
            with_points(pooled(), 1).dice("catch_breath", faces).pass(ANN).level_label(ANN),
            now
        );
    }
}

#[test]
fn recovery_stops_at_a_full_pool() {
    assert_eq!(
        with_points(pooled(), 9).dice("catch_breath", PASS).pass(ANN).level_label(ANN),
        "10"
    );
}

#[test]
fn whoever_cannot_pay_burns_a_fatigue_point_for_half_ht_rounded_up() {
    let mut table = with_points(pooled().sheet(ANN, |ann| ann.ht = 11), 0);
    table.act(ANN, attack(BOB));
    assert_eq!((&*table.level_label(ANN), table.fighter(ANN).fp()), ("5", 9));
}

#[test]
fn he_burns_as_often_as_the_act_needs() {
    let mut table = with_points(pooled().apart(12), 0);
    table.act(ANN, go_east(5));
    assert_eq!((&*table.level_label(ANN), table.fighter(ANN).fp()), ("2", 8));
}

#[test]
fn whoever_can_neither_pay_nor_burn_forgoes_the_act() {
    let mut no_burning = with_points(pooled().set("action_points.burn_percent", 0), 0);
    let mut on_his_last_legs = with_points(pooled(), 0);
    on_his_last_legs.arrange(ANN, "body.fp_lost", 19);
    for table in [&mut no_burning, &mut on_his_last_legs] {
        assert_eq!(table.refusal(ANN, attack(BOB)), Some(Refusal::CannotPay));
        table.hit(BOB, attack(ANN));
        assert!(table.logged(Event::Undefended { who: ANN, why: Undefended::TooTired }));
    }
}

#[test]
fn a_wound_costs_a_point_for_each_hp_less_the_margin_of_an_ht_roll() {
    for (faces, left) in [(FAIL, "6"), (HIT, "7"), ([1, 1, 2], "10")] {
        let mut table = pooled().start();
        table.hit(BOB, attack(ANN)).dice("absorb_wound", faces).suffer(4);
        assert_eq!(&*table.level_label(ANN), left);
    }
}

#[test]
fn wounds_can_be_switched_to_cost_no_points() {
    let mut table = pooled().set("action_points.wounds_drain", false).start();
    assert_eq!(table.hit(BOB, attack(ANN)).suffer(4).level_label(ANN), "10");
}

#[test]
fn a_wound_never_burns_fp_and_a_turn_lost_to_it_recovers_as_do_nothing_does() {
    let mut table = with_points(pooled(), 2);
    table.act(ANN, attack(BOB)).hit(BOB, attack(ANN)).dice("check", FAIL).suffer(6);
    assert_eq!((&*table.level_label(ANN), table.fighter(ANN).fp()), ("0", 10));
    assert_eq!(table.targets(recovery()), [14]);
}

#[test]
fn a_climb_a_wade_a_spell_and_a_power_can_each_be_given_a_price() {
    use winded::internals::combat::{ActionCost, Exertion};
    for (key, exertion) in [
        ("climb", Exertion::Climb),
        ("wade", Exertion::Wade),
        ("spell", Exertion::Spell),
        ("power", Exertion::Power),
    ] {
        let table = pooled().set(&format!("action_points.costs.{key}"), 3).start();
        let ann = table.fighter(ANN);
        let cost = ActionCost::of(exertion);
        let left: Vec<_> = ann.forecast(&cost).iter().map(|(state, _)| state.levels[0]).collect();
        assert_eq!(left, [ann.fatigue_state().levels[0] - 3]);
    }
}

#[test]
fn a_wound_calls_for_no_roll_when_there_are_no_points_to_lose() {
    let mut table = with_points(pooled(), 0);
    table.act(ANN, Maneuver::AllOutDefence(Dodge)).hit(BOB, attack(ANN)).suffer(2);
    assert_eq!(
        (table.fighter(ANN).hp(), table.rolls(Purpose::Rule("absorb_wound".into())).len()),
        (8, 0)
    );
}
