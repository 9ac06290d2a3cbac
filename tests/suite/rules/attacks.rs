//! Success rolls, and the maneuvers that attack or prepare to.

use winded::internals::combat::{Sheet, range_penalty};

use super::prelude::*;

fn skilled(skill: i32) -> Duel {
    duel().sheet(ANN, |ann| ann.attacks[0].skill = skill)
}

fn all_out(weapon: u8, option: AllOut) -> Maneuver {
    Maneuver::AllOutAttack(ChosenStrike::plain(BOB, weapon), option)
}

fn deceptive(deceptive: u8) -> Maneuver {
    Maneuver::Attack(ChosenStrike { deceptive, ..ChosenStrike::plain(BOB, 0) })
}

const FEINT: Maneuver = Maneuver::Feint { target: BOB, weapon: 0 };
const AIM: Maneuver = Maneuver::Aim { target: BOB, weapon: 1 };

fn archery(yards: i32) -> Duel {
    duel().apart(yards).sheet(ANN, with_a_bow)
}

/// Whether an attack at `skill` succeeds on `total`, and whether critically either way.
fn roll(skill: i32, total: u8) -> (bool, bool) {
    let mut table = skilled(skill).start();
    table.dice("attack", [total / 3, (total + 1) / 3, total.div_ceil(3)]).act(ANN, attack(BOB));
    let roll = table.rolls(Purpose::Attack)[0];
    (roll.result.success, roll.result.critical)
}

#[test]
fn a_roll_succeeds_at_or_under_its_target() {
    assert_eq!([roll(12, 12), roll(12, 13)], [(true, false), (false, false)]);
}

#[test]
fn three_and_four_always_succeed_and_seventeen_and_eighteen_always_fail() {
    assert_eq!(
        [roll(3, 3).0, roll(3, 4).0, roll(25, 17).0, roll(25, 18).0],
        [true, true, false, false]
    );
}

#[test]
fn a_critical_success_is_three_or_four_or_five_at_fifteen_or_six_at_sixteen() {
    for (skill, highest) in [(10, 4), (14, 4), (15, 5), (16, 6), (25, 6)] {
        assert_eq!([roll(skill, highest), roll(skill, highest + 1)], [(true, true), (true, false)]);
    }
}

#[test]
fn a_critical_failure_is_eighteen_or_seventeen_at_fifteen_or_a_miss_by_ten() {
    for (skill, lowest) in [(16, 18), (15, 17), (5, 15)] {
        assert_eq!([roll(skill, lowest), roll(skill, lowest - 1)], [(false, true), (false, false)]);
    }
}

#[test]
fn a_critical_hit_allows_no_defence() {
    let mut table = duel().start();
    table.dice("attack", [1, 1, 2]).act(ANN, attack(BOB));
    assert!(table.logged(Event::Undefended { who: BOB, why: Undefended::Critical }));
    assert_eq!(table.fighter(BOB).hp(), 7);
}

#[test]
fn there_is_no_attack_at_a_target_below_three() {
    let refusals = [2, 3].map(|skill| skilled(skill).start().refusal(ANN, attack(BOB)));
    assert_eq!(refusals, [Some(Refusal::TargetTooLow), None]);
}

#[test]
fn a_fighters_other_numbers_derive_from_his_attributes() {
    let mut sheet = Sheet::new("Dee", 13, 12, 9, 11);
    assert_eq!((sheet.hp, sheet.fp, sheet.will, sheet.speed), (13, 11, 9, 5.75));
    assert_eq!((sheet.movement, sheet.dodge), (5, 8));
    let axe = winded::internals::combat::Weapon::melee("axe", 15, "1d cut".parse().unwrap());
    assert_eq!(sheet.parry(&axe), Some(10));
    with_a_shield(&mut sheet);
    assert_eq!((sheet.dodge, sheet.parry(&axe), sheet.block()), (10, Some(12), Some(11)));
}

#[test]
fn melee_attacks_go_to_the_three_front_hexes() {
    for (sides, refusal) in [(0, None), (1, None), (-1, None), (2, Some(Refusal::NotInFront))] {
        let table = duel().place(ANN, [0, 0], East.turned(sides)).start();
        assert_eq!(table.refusal(ANN, attack(BOB)), refusal);
    }
}

#[test]
fn a_weapon_strikes_only_within_its_reach_and_close_combat_counts_as_one() {
    for (reach, reaches) in
        [("C", [true, false, false]), ("2", [true, true, false]), ("2-3", [false, true, true])]
    {
        let duel = duel().sheet(ANN, |ann| ann.attacks[0].reach = reach.parse().unwrap());
        let hits = |hexes| duel.clone().apart(hexes).start().refusal(ANN, attack(BOB)).is_none();
        assert_eq!([1, 2, 3].map(hits), reaches, "{reach}");
    }
}

#[test]
fn a_deceptive_attack_trades_two_skill_for_one_defence_down_to_ten() {
    let mut table = skilled(15).start();
    assert_eq!(table.refusal(ANN, deceptive(3)), Some(Refusal::TooDeceptive));
    table.hit(ANN, deceptive(2)).defend(Parry);
    assert_eq!(
        (table.targets(Purpose::Attack), table.targets(Purpose::Defence)),
        (vec![11], vec![7])
    );
}

#[test]
fn an_all_out_attack_can_add_four_to_hit_or_one_with_a_missile() {
    let mut table = archery(1).start();
    table
        .act(ANN, Maneuver::Draw { weapon: 0 })
        .act(ANN, all_out(0, AllOut::Determined))
        .defend(Dodge);
    table.act(ANN, Maneuver::Draw { weapon: 1 });
    table.act(ANN, all_out(1, AllOut::Determined));
    assert_eq!(table.targets(Purpose::Attack), [16, 13]);
}

#[test]
fn an_all_out_attack_can_add_two_damage_or_one_a_die() {
    for (damage, hp) in [("1d1 cr", 7), ("3d1 cr", 4)] {
        let mut table =
            duel().sheet(ANN, |ann| ann.attacks[0].damage = damage.parse().unwrap()).start();
        table.hit(ANN, all_out(0, AllOut::Strong)).answer(Choice::Defend(None));
        assert_eq!(table.fighter(BOB).hp(), hp);
    }
}

#[test]
fn an_all_out_attack_can_strike_twice_in_melee() {
    let mut table = archery(1).start();
    assert_eq!(table.refusal(ANN, all_out(1, AllOut::Double)), Some(Refusal::MeleeOnly));
    table.act(ANN, Maneuver::Draw { weapon: 0 });
    assert_eq!(table.act(ANN, all_out(0, AllOut::Double)).targets(Purpose::Attack), [12, 12]);
}

#[test]
fn an_all_out_attack_leaves_no_defence_until_his_next_turn() {
    let mut table = duel().start();
    table.act(ANN, all_out(0, AllOut::Strong)).hit(BOB, attack(ANN));
    assert!(table.logged(Event::Undefended { who: ANN, why: Undefended::AllOut }));
    assert!(table.pass(ANN).hit(BOB, attack(ANN)).asks_for_a_defence());
}

#[test]
fn move_and_attack_is_minus_four_capped_at_nine() {
    for (skill, target) in [(12, 8), (18, 9)] {
        let charge = after(&[East; 5], Maneuver::MoveAndAttack(ChosenStrike::plain(BOB, 0)));
        assert_eq!(
            skilled(skill).apart(6).start().act(ANN, charge).targets(Purpose::Attack),
            [target]
        );
    }
}

#[test]
fn a_feints_margin_comes_off_the_defence_against_the_next_attack_only() {
    for (feint, resistance, parry) in [(PASS, HIT, 6), (HIT, FAIL, 6), (HIT, PASS, 9)] {
        let mut table = duel().start();
        table.dice("check", feint).dice("check", resistance).act(ANN, FEINT);
        table.hit(ANN, attack(BOB)).defend(Parry).hit(ANN, attack(BOB)).defend(Parry);
        assert_eq!(table.targets(Purpose::Defence), [parry, 9]);
    }
}

#[test]
fn a_failed_feint_needs_no_resisting() {
    assert!(
        duel().start().dice("check", FAIL).act(ANN, FEINT).rolls(Purpose::ResistFeint).is_empty()
    );
}

#[test]
fn evaluate_adds_one_a_turn_up_to_three_to_the_next_attack() {
    for (turns, target) in [(1, 13), (3, 15), (4, 15)] {
        let mut table = duel().start();
        for _ in 0..turns {
            table.act(ANN, Maneuver::Evaluate(BOB));
        }
        table.act(ANN, attack(BOB)).act(ANN, attack(BOB));
        assert_eq!(table.targets(Purpose::Attack), [target, 12]);
    }
}

#[test]
fn evaluate_helps_only_next_turn_and_only_against_that_foe() {
    let mut table = duel().with_cat(BLUE, [0, 1], NorthWest).start();
    table.act(ANN, Maneuver::Evaluate(BOB)).pass(ANN).act(ANN, attack(BOB));
    table.act(ANN, Maneuver::Evaluate(BOB)).act(ANN, attack(CAT));
    assert_eq!(table.targets(Purpose::Attack), [12, 12]);
}

#[test]
fn aim_adds_accuracy_then_one_and_two_more() {
    for (turns, target) in [(0, 12), (1, 14), (2, 15), (3, 16), (4, 16)] {
        let mut table = archery(2).start();
        for _ in 0..turns {
            table.act(ANN, AIM);
        }
        assert_eq!(table.act(ANN, shoot(BOB)).targets(Purpose::Attack), [target]);
    }
}

#[test]
fn defending_spoils_an_aim() {
    let mut table = archery(1).start();
    table.act(ANN, AIM).hit(BOB, attack(ANN)).defend(Dodge).act(ANN, shoot(BOB));
    assert_eq!(table.targets(Purpose::Attack), [12, 12]);
}

#[test]
fn a_bow_must_be_reloaded_between_shots() {
    let mut table = archery(2).sheet(ANN, |ann| ann.attacks[1].reload = 2).start();
    table.act(ANN, shoot(BOB));
    for refusal in [Some(Refusal::Unloaded), None] {
        assert_eq!(
            table.act(ANN, Maneuver::Reload { weapon: 1 }).refusal(ANN, shoot(BOB)),
            refusal
        );
    }
}

#[test]
fn missiles_take_the_range_penalty_rounding_the_distance_up() {
    for (penalty, yards) in (0..).zip([2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100]) {
        assert_eq!([range_penalty(yards), range_penalty(yards + 1)], [-penalty, -penalty - 1]);
    }
    assert_eq!(archery(8).start().act(ANN, shoot(BOB)).targets(Purpose::Attack), [8]);
}

#[test]
fn missiles_need_line_of_sight() {
    let table = archery(4).ground([2, 0], Terrain::Wall).start();
    assert_eq!(table.refusal(ANN, shoot(BOB)), Some(Refusal::OutOfSight));
}

#[test]
fn a_wait_attacks_the_first_foe_to_come_within_reach_before_he_strikes() {
    let mut table = duel().apart(2).with_cat(BLUE, [0, 2], NorthWest).start();
    table.act(ANN, WAIT).act(BOB, after(&[West], attack(ANN)));
    table.act(CAT, after(&[NorthWest], attack(ANN)));
    let attackers: Vec<_> = table.rolls(Purpose::Attack).iter().map(|roll| roll.who).collect();
    assert_eq!(attackers, [ANN, BOB, CAT]);
}

#[test]
fn a_foe_knocked_down_by_a_wait_goes_no_further() {
    let mut table = duel().apart(2).start();
    let charge = Maneuver::MoveAndAttack(ChosenStrike::plain(ANN, 0));
    let round_her = Action { facing: Some(East), ..after(&[West, NorthWest, West], charge) };
    table.act(ANN, WAIT).hit(BOB, round_her);
    table.dice("check", FAIL).suffer(6);
    assert_eq!(
        (table.fighter(BOB).pose.hex, table.rolls(Purpose::Attack).len()),
        ([1, 0].into(), 1)
    );
}

#[test]
fn attacks_from_prone_are_minus_four_until_two_turns_of_standing_up() {
    let mut table = duel().start();
    table.hit(BOB, attack(ANN)).dice("check", FAIL).suffer(6);
    for _ in 0..2 {
        assert_eq!(table.refusal(ANN, after(&[West], Maneuver::Move)), Some(Refusal::Prone));
        table.act(ANN, attack(BOB)).act(ANN, Maneuver::StandUp);
    }
    assert_eq!(table.act(ANN, attack(BOB)).targets(Purpose::Attack), [12, 8, 8, 12]);
}

#[test]
fn evaluate_helps_a_feint_once_and_never_a_missile() {
    let evaluated = |maneuver| {
        let mut table =
            duel().sheet(ANN, with_a_bow).set("combat.ready_to_change_weapons", false).start();
        table.act(ANN, Maneuver::Evaluate(BOB)).act(ANN, maneuver);
        table
    };
    assert_eq!(evaluated(shoot(BOB)).targets(Purpose::Attack), [12]);
    let mut table = evaluated(Maneuver::Feint { target: BOB, weapon: 0 });
    assert_eq!(table.targets(Purpose::Feint), [13]);
    assert_eq!(table.act(ANN, attack(BOB)).targets(Purpose::Attack), [12]);
}

#[test]
fn evaluate_needs_a_foe_within_one_move_and_attack() {
    let refusal = |duel: Duel| duel.start().refusal(ANN, Maneuver::Evaluate(BOB));
    assert_eq!(refusal(duel().apart(6)), None);
    assert_eq!(refusal(duel().apart(7)), Some(Refusal::TooFarToEvaluate));
    assert_eq!(refusal(duel().apart(7).set("combat.evaluate_needs_reach", false)), None);
}

#[test]
fn one_who_cannot_pay_for_all_his_attacks_makes_those_that_he_can() {
    let rule = "tracks.wind = { max = 12 }
        when.swing = { on = 'attack', track = 'wind', lose = 5, must_pay = true }";
    let mut table = duel().house_rule(rule).sheet(ANN, |ann| ann.extra_attacks = 2).start();
    table.act(ANN, attack(BOB));
    assert_eq!((table.rolls(Purpose::Attack).len(), table.level_label(ANN).as_str()), (2, "2"));
}
