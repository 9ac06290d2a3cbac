//! Damage, and what wounds do.

use winded::internals::combat::{Damage, DefenceKind};

use super::prelude::*;

/// Bob's every hit does `damage`.
fn against(damage: &str) -> Duel {
    duel().sheet(BOB, |bob| bob.attacks[0].damage = damage.parse().unwrap())
}

fn wound(table: &mut Table) -> &mut Table {
    wound_with(table, &[])
}

/// Bob hits, and Ann makes no defence and then rolls these checks.
fn wound_with<'a>(table: &'a mut Table, checks: &[[u8; 3]]) -> &'a mut Table {
    table.hit(BOB, attack(ANN));
    for &faces in checks {
        table.dice("check", faces);
    }
    table.answer(Choice::Defend(None))
}

fn injury(damage: &str, dr: i32) -> i32 {
    let duel = against(damage).sheet(ANN, |ann| (ann.hp, ann.dr) = (100, dr));
    wound(&mut duel.start()).fighter(ANN).body.injury
}

fn hurt(injury: i32) -> Table {
    let mut table = duel().start();
    table.arrange(ANN, "body.injury", injury);
    table
}

fn presence(table: &Table) -> Presence {
    table.fighter(ANN).body.presence
}

#[test]
fn damage_is_at_least_nothing_if_crushing_and_one_otherwise() {
    assert_eq!(
        [injury("1d1-5 cr", 0), injury("1d1-5 burn", 0), injury("1d1-5 burn", 1)],
        [0, 1, 0]
    );
}

#[test]
fn dr_comes_off_before_the_multiplier_and_the_result_rounds_down_to_at_least_one() {
    let kinds = ["pi-", "cr", "burn", "pi", "cut", "pi+", "imp", "pi++"];
    assert_eq!(kinds.map(|kind| injury(&format!("7 {kind}"), 2)), [2, 5, 5, 5, 7, 7, 10, 10]);
    assert_eq!([injury("3 pi-", 2), injury("2 imp", 2)], [1, 0]);
}

#[test]
fn shock_is_one_for_each_hp_or_tenth_of_hp_at_most_four_for_one_turn() {
    for (hp, damage, target) in
        [(10, "3 cr", 9), (10, "5 cr", 8), (19, "3 cr", 9), (20, "3 cr", 11)]
    {
        let mut table = against(damage).sheet(ANN, |ann| ann.hp = hp).start();
        wound(&mut table).act(ANN, attack(BOB)).act(ANN, attack(BOB));
        assert_eq!(table.targets(Purpose::Attack)[1..], [target, 12]);
    }
}

#[test]
fn shock_never_touches_defences() {
    let mut table = duel().start();
    wound(&mut table).hit(BOB, attack(ANN)).defend(Parry);
    assert_eq!(table.targets(Purpose::Defence), [9]);
}

#[test]
fn only_a_wound_of_over_half_hp_needs_an_ht_roll() {
    let rolls = |damage| wound(&mut against(damage).start()).rolls(Purpose::MajorWound).len();
    assert_eq!([rolls("5 cr"), rolls("6 cr")], [0, 1]);
}

#[test]
fn failing_that_roll_stuns_and_knocks_prone_and_failing_by_five_knocks_out() {
    let mut table = against("6 cr").start();
    let ann = wound_with(&mut table, &[[3, 5, 6], FAIL]).fighter(ANN);
    assert!(ann.body.stunned && ann.is_prone() && ann.is_fighting());
    assert_eq!(
        presence(wound_with(&mut against("6 cr").start(), &[[4, 5, 6]])),
        Presence::Unconscious
    );
}

#[test]
fn the_stunned_lose_their_turns_and_roll_ht_at_the_end_of_each() {
    let mut table = against("6 cr").start();
    wound_with(&mut table, &[FAIL, FAIL]).pass(BOB).act(ANN, Maneuver::StandUp);
    assert_eq!(table.targets(Purpose::RecoverFromStun), [10, 10]);
    assert_eq!(table.forced_turns(ANN), [false, true, true, false]);
}

#[test]
fn below_a_third_of_hp_move_and_dodge_are_halved_rounding_up() {
    for (injury, movement, dodge) in [(6, 5, 8), (7, 3, 4)] {
        let mut table = hurt(injury);
        assert_eq!(table.fighter(ANN).movement(), movement);
        assert_eq!(table.hit(BOB, attack(ANN)).defend(Dodge).targets(Purpose::Defence), [dodge]);
    }
}

#[test]
fn at_no_hp_he_rolls_ht_each_turn_less_one_for_each_full_minus_hp() {
    for (injury, targets) in [(9, vec![]), (10, vec![10, 10]), (19, vec![10, 10]), (30, vec![8, 8])]
    {
        let mut table = hurt(injury);
        assert_eq!(
            table.act(ANN, attack(BOB)).act(ANN, attack(BOB)).targets(Purpose::StayUp),
            targets
        );
    }
}

#[test]
fn failing_to_stay_up_puts_him_out_before_he_acts() {
    let mut table = hurt(10);
    table.dice("check", FAIL).act(ANN, attack(BOB));
    assert_eq!((presence(&table), table.rolls(Purpose::Attack).len()), (Presence::Unconscious, 0));
}

#[test]
fn doing_nothing_spares_him_that_roll_unless_he_defends() {
    let mut table = hurt(10);
    assert!(wound(table.pass(ANN)).rolls(Purpose::StayUp).is_empty());
    let double = Maneuver::AllOutAttack(ChosenStrike::plain(ANN, 0), AllOut::Double);
    table.hit(BOB, double).dice("attack", HIT).defend(Parry).defend(Dodge);
    assert_eq!(table.rolls(Purpose::StayUp).len(), 1);
}

#[test]
fn he_rolls_against_death_at_each_multiple_of_minus_hp_from_one_to_four() {
    for (damage, rolls) in [("19 cr", 0), ("20 cr", 1), ("59 cr", 4)] {
        let mut table = against(damage).start();
        assert_eq!(wound(&mut table).rolls(Purpose::Death).len(), rolls);
        assert_eq!(presence(&table), Presence::Fighting);
    }
    assert!(wound(&mut hurt(20)).rolls(Purpose::Death).is_empty());
}

#[test]
fn a_failed_death_roll_or_five_times_minus_hp_kills() {
    assert_eq!(presence(wound_with(&mut against("20 cr").start(), &[FAIL])), Presence::Dead);
    assert_eq!(presence(wound(&mut against("60 cr").start())), Presence::Dead);
}

#[test]
fn being_low_on_both_hp_and_fp_halves_twice_but_spares_the_shield() {
    let mut table = duel().set("fp.graded", false).sheet(ANN, with_a_shield).start();
    table.arrange(ANN, "body.injury", 7).arrange(ANN, "body.fp_lost", 7);
    table.hit(BOB, attack(ANN)).defend(Dodge);
    assert_eq!((table.fighter(ANN).movement(), table.targets(Purpose::Defence)), (2, vec![4]));
}

#[test]
fn a_critical_failure_against_knockdown_knocks_out_whatever_the_margin() {
    for (faces, after) in [([4, 6, 6], Presence::Fighting), ([5, 6, 6], Presence::Unconscious)] {
        let mut table = against("6 cr").sheet(ANN, |ann| ann.ht = 14).start();
        assert_eq!(presence(wound_with(&mut table, &[faces])), after);
    }
}

#[test]
fn one_who_shakes_off_a_stun_defends_at_minus_four_until_his_next_turn() {
    let mut table = against("6 cr").start();
    wound_with(&mut table, &[FAIL, PASS]);
    assert!(!table.fighter(ANN).body.stunned);
    table.hit(BOB, attack(ANN)).defend(Parry).pass(ANN).hit(BOB, attack(ANN)).defend(Parry);
    // She is prone for both, at −3.
    assert_eq!(table.targets(Purpose::Defence), [2, 6]);
}

#[test]
fn a_blow_does_all_that_it_can_before_he_gives_up() {
    let fate = |damage: u8, checks: &[[u8; 3]]| {
        let mut table = duel()
            .sheet(ANN, |ann| ann.attacks[0].damage = "1d20 cr".parse().unwrap())
            .sheet(BOB, |bob| bob.quits_at_hp = Some(6))
            .start();
        table.hit(ANN, attack(BOB)).dice("defence", FAIL).dice("damage", [damage]);
        for &check in checks {
            table.dice("check", check);
        }
        table.defend(DefenceKind::Dodge).fighter(BOB).body.presence
    };
    assert_eq!(fate(4, &[]), Presence::Quit);
    assert_eq!(fate(6, &[[6, 6, 5]]), Presence::Unconscious);
    assert_eq!(fate(18, &[PASS, FAIL]), Presence::Unconscious);
    assert_eq!(fate(18, &[PASS, PASS]), Presence::Quit);
}

#[test]
fn hit_points_that_a_rule_takes_are_no_wound_to_quit_at() {
    let mut table = duel()
        .house_rule("when.toil = { on = 'turn_end', track = 'hp', lose = 1 }")
        .sheet(ANN, |ann| ann.quits_at_hp = Some(9))
        .start();
    let ann = table.pass(ANN).pass(ANN).fighter(ANN);
    assert_eq!((ann.hp(), ann.is_fighting()), (8, true));
}

#[test]
fn an_armour_divisor_divides_dr_and_rounds_down() {
    let injury = |damage: &str, dr| damage.parse::<Damage>().unwrap().injury(6, dr);
    assert_eq!(
        [injury("1d(2) cr", 5), injury("1d(0.5) cr", 2), injury("1d(0.5) cr", 0)],
        [4, 2, 5]
    );
}
