//! Fatigue points, and what is bought with them.

use winded::internals::combat::Fitness;

use super::prelude::*;

fn down(duel: Duel, lost: i32) -> Table {
    let mut table = duel.start();
    table.arrange(ANN, "body.fp_lost", lost);
    table
}

fn with_extra_effort() -> Duel {
    duel().set("fp.effort_defence", 2).set("fp.effort_damage", 2)
}

fn mighty_blow() -> Maneuver {
    Maneuver::Attack(ChosenStrike { effort: true, ..ChosenStrike::plain(BOB, 0) })
}

fn cast(spell: u8) -> Maneuver {
    Maneuver::Cast { target: if spell == 1 { ANN } else { BOB }, spell }
}

#[test]
fn fitness_adds_to_ht_rolls() {
    use Fitness::{Average, Fit, Unfit, VeryFit, VeryUnfit};
    for (fitness, ht) in [(VeryUnfit, 8), (Unfit, 9), (Average, 10), (Fit, 11), (VeryFit, 12)] {
        let mut table = duel().sheet(ANN, |ann| ann.fitness = fitness).start();
        assert_eq!(table.hit(BOB, attack(ANN)).suffer(6).targets(Purpose::MajorWound), [ht]);
    }
}

#[test]
fn each_full_fifth_of_fp_lost_is_minus_one_and_half_that_to_defences() {
    for (lost, penalty, to_defence) in [(1, 0, 0), (2, 1, 0), (3, 1, 0), (4, 2, 1), (6, 3, 1)] {
        let mut table = down(duel().set("fp.graded", true), lost);
        table.act(ANN, attack(BOB)).hit(BOB, attack(ANN));
        table.dice("defence", FAIL).dice("damage", [6]).defend(Parry);
        assert_eq!(table.targets(Purpose::Attack)[0], 12 - penalty);
        assert_eq!(table.targets(Purpose::MajorWound), [10 - penalty]);
        assert_eq!(table.targets(Purpose::Defence), [9 - to_defence]);
    }
}

#[test]
fn the_graded_penalty_hits_spells_and_can_be_switched_off() {
    for (graded, skill) in [(true, 9), (false, 12)] {
        let mut table = down(duel().set("fp.graded", graded).sheet(ANN, with_spells), 6);
        assert_eq!(table.act(ANN, cast(1)).targets(Purpose::Cast), [skill]);
    }
}

#[test]
fn below_a_third_of_fp_move_and_dodge_are_halved_rounding_up() {
    for (lost, movement, dodge) in [(8, 5, 9), (9, 3, 5)] {
        let mut table = down(duel().sheet(ANN, |ann| (ann.fp, ann.dodge) = (12, 9)), lost);
        assert_eq!(table.fighter(ANN).movement(), movement);
        assert_eq!(table.hit(BOB, attack(ANN)).defend(Dodge).targets(Purpose::Defence), [dodge]);
    }
}

#[test]
fn each_point_lost_below_zero_costs_a_hit_point_too() {
    for (lost, hp) in [(8, 10), (9, 9), (10, 8)] {
        let mut table = down(duel().sheet(ANN, with_spells), lost);
        assert_eq!(table.act(ANN, cast(2)).fighter(ANN).hp(), hp);
    }
}

#[test]
fn at_no_fp_anything_but_do_nothing_takes_a_will_roll_or_he_collapses() {
    assert!(down(duel(), 9).act(ANN, attack(BOB)).rolls(Purpose::KeepGoing).is_empty());
    let mut table = down(duel().sheet(ANN, |ann| ann.will = 11), 10);
    table.pass(ANN).act(ANN, attack(BOB)).dice("check", FAIL).act(ANN, attack(BOB));
    assert_eq!(table.targets(Purpose::KeepGoing), [11, 11]);
    assert_eq!(table.rolls(Purpose::Attack).len(), 1);
    assert!(table.logged(Event::Out { who: ANN, presence: Presence::Collapsed }));
}

#[test]
fn at_minus_his_fp_he_is_unconscious() {
    let mut table = down(duel().under("triples"), 19);
    table.dice("attack", [6; 3]).act(ANN, attack(BOB));
    assert!(table.logged(Event::Out { who: ANN, presence: Presence::Unconscious }));
}

#[test]
fn nobody_may_choose_to_spend_his_last_conscious_point() {
    assert_eq!(down(with_extra_effort(), 18).refusal(ANN, mighty_blow()), None);
    assert_eq!(down(with_extra_effort(), 19).refusal(ANN, mighty_blow()), Some(Refusal::CannotPay));
}

#[test]
fn a_fight_of_over_ten_rounds_costs_a_point_plus_encumbrance_only_if_switched_on() {
    for (on, rounds, fp) in [(false, 11, 10), (true, 10, 10), (true, 11, 7)] {
        let duel = duel().set("fp.after_fight", on).sheet(ANN, |ann| ann.encumbrance = 2);
        let mut table = duel.ending(|victory| victory.round_limit = rounds).start();
        for _ in 0..rounds {
            table.pass(BOB);
        }
        assert_eq!((table.engine.outcome().is_some(), table.fighter(ANN).fp()), (true, fp));
    }
}

#[test]
fn extra_effort_buys_two_damage_for_a_point() {
    let mut table = with_extra_effort().start();
    table.hit(ANN, mighty_blow()).suffer(1);
    assert_eq!((table.fighter(ANN).fp(), table.fighter(BOB).hp()), (9, 7));
}

#[test]
fn extra_effort_buys_two_on_one_defence_for_a_point() {
    let mut table = with_extra_effort().start();
    table.hit(BOB, attack(ANN)).defend(Defence { effort: true, ..Dodge.into() });
    table.hit(BOB, attack(ANN)).defend(Dodge);
    assert_eq!((table.fighter(ANN).fp(), table.targets(Purpose::Defence)), (9, vec![10, 8]));
}

#[test]
fn one_who_never_tires_has_no_extra_effort() {
    let table = with_extra_effort().sheet(ANN, |ann| ann.stamina_die = None).start();
    assert_eq!(table.refusal(ANN, mighty_blow()), Some(Refusal::NoEffort));
}

#[test]
fn a_spell_costs_its_fp_or_one_point_if_it_fails() {
    for (faces, fp, hp) in [(PASS, 8, 8), (FAIL, 9, 5)] {
        let mut table = duel().sheet(ANN, with_spells).start();
        let ann = table
            .arrange(ANN, "body.injury", 5)
            .dice("check", faces)
            .act(ANN, cast(1))
            .fighter(ANN);
        assert_eq!((ann.fp(), ann.hp()), (fp, hp));
    }
}

#[test]
fn a_bolt_flies_as_a_missile_does() {
    let mut table = duel().apart(5).sheet(ANN, with_spells).start();
    table.dice("check", HIT).act(ANN, cast(0));
    assert_eq!(table.targets(Purpose::Cast), [10]);
    assert_eq!(table.defence_refusal(Parry), Some(Refusal::ParryingAMissile));
    assert_eq!(table.suffer(4).fighter(BOB).hp(), 6);
}

#[test]
fn a_shove_throws_down_a_foe_who_fails_dx_less_the_casters_margin() {
    let mut table = duel().sheet(ANN, with_spells).start();
    let bob = table.dice("check", HIT).dice("check", HIT).act(ANN, cast(2)).fighter(BOB);
    assert_eq!((bob.pose.hex.x, bob.is_prone()), (3, true));
    assert_eq!(table.targets(Purpose::ResistShove), [7]);
}

#[test]
fn a_shove_stops_at_a_wall() {
    let mut table = duel().sheet(ANN, with_spells).ground([2, 0], Terrain::Wall).start();
    assert_eq!(table.act(ANN, cast(2)).fighter(BOB).pose.hex.x, 1);
}

#[test]
fn a_potion_heals_hp_or_fp_up_to_the_maximum_and_is_used_up() {
    let mut table = down(duel().sheet(ANN, with_potions), 2);
    table.arrange(ANN, "body.injury", 5).act(ANN, Maneuver::Drink { potion: 0 });
    let ann = table.act(ANN, Maneuver::Drink { potion: 1 }).fighter(ANN);
    assert_eq!((ann.hp(), ann.fp()), (8, 10));
    assert_eq!(table.refusal(ANN, Maneuver::Drink { potion: 0 }), Some(Refusal::NoSuchItem));
}

#[test]
fn extra_effort_adds_damage_only_to_a_plain_attack() {
    let strike = ChosenStrike { effort: true, ..ChosenStrike::plain(BOB, 0) };
    let options = [AllOut::Determined, AllOut::Strong, AllOut::Double];
    let all_out = options.map(|option| Maneuver::AllOutAttack(strike, option));
    for maneuver in all_out.into_iter().chain([Maneuver::MoveAndAttack(strike)]) {
        assert_eq!(
            with_extra_effort().start().refusal(ANN, maneuver),
            Some(Refusal::EffortNeedsPlainAttack)
        );
    }
}
