//! Spells, breath, and the features of the classes.

use winded::internals::board::Hex;
use winded::internals::combat::d20::{Act, Aim};
use winded::internals::combat::{Choice, Purpose, Refusal, TargetSum};

use super::table::{ANN, BOB, CAT, SWORDSMAN, scene};

const WIZARD: &str = "class = 'wizard', level = 5";
const DUMMY: &str = "ac = 10, hp = 100";

#[test]
fn a_fireball_is_rolled_once_and_burns_friend_and_foe_for_half_on_a_save() {
    let mut table = scene(WIZARD, DUMMY).apart(8).with_friend(DUMMY, [7, 0]).start();
    let fireball = table.feature("Fireball", 3, Aim::Hex(Hex::new(8, 0)));
    table.dice("damage", [3; 8]).dice("check", [14]).dice("check", [15]).act(fireball);
    assert_eq!([ANN, BOB, CAT].map(|who| table.hp(who)), [32, 76, 88]);
    assert_eq!(table.last_roll(&Purpose::Save).versus.as_ref().unwrap().dc.total(), 8 + 3 + 4);
}

#[test]
fn darts_need_no_roll_a_higher_slot_adds_one_and_those_left_over_go_to_the_next_foe() {
    let mut table = scene(WIZARD, "ac = 40, hp = 2").with_foe(DUMMY, [5, 0]).start();
    table.dice("damage", [1]).dice("damage", [1]).dice("damage", [1]).dice("damage", [1]);
    assert_eq!(table.uses("Magic Missile", 2, BOB).hp(CAT), 100 - 3 * 2);
}

#[test]
fn slots_run_out_and_only_one_is_spent_in_a_turn() {
    let mut table = scene("class = 'cleric', hp = 50", SWORDSMAN).start();
    table.end().attack(ANN, 19).end().uses("Healing Word", 1, ANN);
    let bolt = table.feature("Guiding Bolt", 1, Aim::Fighter(BOB));
    assert_eq!(table.refusal(bolt.clone()), Some(Refusal::OneSlotATurn));
    table.end().end().dice("attack", [1]).act(bolt.clone()).end().end();
    assert_eq!(table.refusal(bolt), Some(Refusal::NoSlot));
}

#[test]
fn guiding_bolt_gives_advantage_to_one_attack() {
    let friend = format!("{SWORDSMAN}, extra_attacks = 1");
    let mut table = scene("class = 'cleric'", DUMMY).apart(3).with_friend(&friend, [4, 0]).start();
    table.dice("attack", [15]).uses("Guiding Bolt", 1, BOB).end().end();
    assert_eq!(table.attack(BOB, 2).edge_of_last_attack()[0], "marked");
    assert_eq!(table.attack(BOB, 2).edge_of_last_attack()[0], "");
}

#[test]
fn shield_spends_a_slot_and_guards_him_until_his_turn() {
    let twice = format!("{SWORDSMAN}, extra_attacks = 1");
    let mut table = scene(&twice, WIZARD).start();
    table.attack(BOB, 11).answer(Choice::React(true)).attack(BOB, 11);
    assert_eq!((table.hp(BOB), table.engine.view().fighter(BOB).slots_left(1)), (32, 3));
    assert_eq!(table.end().engine.view().fighter(BOB).armour_class::<i32>(), 12);
}

#[test]
fn action_surge_gives_one_more_action() {
    let mut table = scene("class = 'fighter', level = 5", "ac = 30, hp = 500").start();
    table.attack(BOB, 2).attack(BOB, 2).uses("Action Surge", 0, ANN).attack(BOB, 2).attack(BOB, 2);
    assert_eq!(table.refusal(Act::Attack { attack: 0, target: BOB }), Some(Refusal::NoActionLeft));
    let again = table.end().end().feature("Action Surge", 0, Aim::Fighter(ANN));
    assert_eq!(table.refusal(again), Some(Refusal::UsedUp));
}

#[test]
fn rage_adds_damage_and_halves_blows_and_reckless_attack_cuts_both_ways_for_a_round() {
    let mut table = scene("class = 'barbarian', level = 2", SWORDSMAN).start();
    table.uses("Rage", 0, ANN).uses("Reckless Attack", 0, ANN);
    table.dice("damage", [1]).attack(BOB, 15);
    assert_eq!(
        (table.hp(BOB), &*table.edge_of_last_attack()[0]),
        (20 - 1 - 3 - 2, "Reckless Attack")
    );
    table.end().dice("damage", [5]).attack(ANN, 15);
    assert_eq!((table.hp(ANN), &*table.edge_of_last_attack()[0]), (25 - 4, "Reckless Attack"));
    assert_eq!(table.end().attack(BOB, 2).edge_of_last_attack()[0], "");
}

#[test]
fn a_breath_comes_back_only_on_its_roll() {
    let hound = "ac = 10, hp = 9, features = [{ name = 'Breath', recharge = 5, area = 'cone', size = 15, save = 'dex', damage = '1d6 fire' }]";
    let mut table = scene(hound, DUMMY).start();
    let breath = table.feature("Breath", 0, Aim::Hex(Hex::new(1, 0)));
    table.act(breath.clone()).end().dice("recharge", [4]).end();
    assert_eq!(table.refusal(breath.clone()), Some(Refusal::NotRecharged));
    assert_eq!(table.end().dice("recharge", [5]).end().refusal(breath), None);
}
