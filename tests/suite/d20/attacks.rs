//! Attack rolls, damage, riders and traits.

use winded::internals::board::Facing;
use winded::internals::combat::d20::{Act, BasicAction};
use winded::internals::combat::{Choice, Refusal};

use super::table::{ANN, BOB, SWORDSMAN, scene, swordsman};

const ARCHER: &str = "ac = 15, hp = 20, attacks = [{ name = 'Bow', to_hit = 5, damage = '1d8 piercing', range = 20, long_range = 40 }]";

#[test]
fn an_attack_hits_if_it_reaches_the_ac() {
    for (face, hp) in [(9, 20), (10, 13)] {
        let mut table = scene(SWORDSMAN, SWORDSMAN).start();
        assert_eq!(table.dice("damage", [4]).attack(BOB, face).hp(BOB), hp);
    }
}

#[test]
fn a_natural_20_hits_any_ac_with_twice_the_dice_and_a_natural_1_misses_any() {
    let mut table = scene(SWORDSMAN, "ac = 40, hp = 20").start();
    assert_eq!(table.dice("damage", [4, 5]).attack(BOB, 20).hp(BOB), 20 - 4 - 5 - 3);
    assert_eq!(scene(SWORDSMAN, "ac = 0, hp = 20").start().attack(BOB, 1).hp(BOB), 20);
}

#[test]
fn resistance_halves_immunity_stops_and_vulnerability_doubles() {
    for (key, lost) in [("resistances", 3), ("immunities", 0), ("vulnerabilities", 14)] {
        let mut table = scene(SWORDSMAN, &swordsman(&format!("{key} = ['slashing']"))).start();
        assert_eq!(table.dice("damage", [4]).attack(BOB, 15).hp(BOB), 20 - lost, "{key}");
    }
}

#[test]
fn an_attack_on_one_who_dodges_keeps_the_lower_die_until_his_next_turn() {
    let mut table = scene(SWORDSMAN, SWORDSMAN).start();
    table.take(BasicAction::Dodge).end().dice("second_die", [2]).attack(ANN, 19);
    assert_eq!(table.hp(ANN), 20);
    table.end().end().attack(ANN, 19);
    assert_eq!(table.edge_of_last_attack(), ["", ""]);
}

#[test]
fn a_shot_has_disadvantage_at_long_range_and_beside_a_foe_and_cannot_go_farther() {
    for (hexes, reason) in [(1, "foe_beside_him"), (4, ""), (5, "long_range"), (8, "long_range")] {
        let mut table = scene(ARCHER, SWORDSMAN).apart(hexes).start();
        assert_eq!(table.attack(BOB, 2).edge_of_last_attack()[1], reason, "{hexes} hexes");
    }
    let table = scene(ARCHER, SWORDSMAN).apart(9).start();
    assert_eq!(table.refusal(Act::Attack { attack: 0, target: BOB }), Some(Refusal::OutOfReach));
}

#[test]
fn pack_tactics_needs_an_ally_beside_the_target() {
    for (hex, reason) in [([2, 0], "Pack Tactics"), ([3, 0], "")] {
        let mut table = scene("from = 'wolf'", SWORDSMAN).with_friend(SWORDSMAN, hex).start();
        assert_eq!(table.attack(BOB, 2).edge_of_last_attack()[0], reason);
    }
}

#[test]
fn sneak_attack_adds_its_dice_to_one_hit_in_a_turn() {
    let rogue = "class = 'rogue', extra_attacks = 1";
    let mut table = scene(rogue, "ac = 10, hp = 50").with_friend(SWORDSMAN, [2, 0]).start();
    table.dice("damage", [1]).dice("damage", [6]).attack(BOB, 15);
    assert_eq!(table.hp(BOB), 50 - 1 - 3 - 6);
    assert_eq!(table.dice("damage", [1]).attack(BOB, 15).hp(BOB), 40 - 1 - 3);
}

#[test]
fn a_save_halves_a_riders_damage_and_avoids_its_condition() {
    let spider = "ac = 10, hp = 9, attacks = [{ name = 'Bite', to_hit = 5, damage = '1 piercing', riders = [\
        { save = 'con', dc = 11, damage = '9 poison', half_on_success = true, condition = 'poisoned' }] }]";
    for (save, hp, reason) in [(10, 10, "poisoned"), (11, 15, "")] {
        let mut table = scene(spider, SWORDSMAN).start();
        table.dice("check", [save]).attack(BOB, 15).end().attack(ANN, 1);
        assert_eq!((table.hp(BOB), &*table.edge_of_last_attack()[1]), (hp, reason));
        table.end().end().attack(ANN, 1);
        assert_eq!(table.edge_of_last_attack()[1], "", "it lasts one turn");
    }
}

#[test]
fn a_pounce_needs_a_run_up_and_then_gives_a_bonus_attack_on_a_prone_foe() {
    let lion = "ac = 10, hp = 9, attacks = [{ name = 'Claw', to_hit = 5, damage = '1 slashing', riders = [\
        { after_moving = 20, condition = 'prone', bonus_attack = 'Claw' }] }]";
    let again = Act::Attack { attack: 0, target: BOB };
    let mut short = scene(lion, SWORDSMAN).apart(4).start();
    assert_eq!(
        short.walk(Facing::East, 3).attack(BOB, 15).refusal(again),
        Some(Refusal::NoActionLeft)
    );
    let mut long = scene(lion, SWORDSMAN).apart(5).start();
    long.walk(Facing::East, 4).attack(BOB, 15).attack(BOB, 15);
    assert_eq!(long.edge_of_last_attack()[0], "foe_is_prone");
}

#[test]
fn a_parry_is_offered_only_if_it_would_turn_the_blow_and_only_once_a_round() {
    let captain = swordsman("reactions = [{ name = 'Parry', ac_bonus = 2, melee_only = true }]");
    let mut table = scene(&swordsman("extra_attacks = 2"), &captain).start();
    assert!(!table.dice("damage", [1]).attack(BOB, 12).is_offered_a_reaction());
    assert_eq!(table.attack(BOB, 11).answer(Choice::React(true)).hp(BOB), 16);
    assert!(!table.attack(BOB, 11).is_offered_a_reaction());
}

#[test]
fn uncanny_dodge_halves_the_damage() {
    let mut table = scene(SWORDSMAN, "class = 'rogue', level = 5, hp = 20").start();
    table.attack(BOB, 19).dice("damage", [8]).answer(Choice::React(true));
    assert_eq!(table.hp(BOB), 20 - 11 / 2);
}
