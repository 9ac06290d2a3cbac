//! Dropping to 0 HP, death saves, and coming back.

use winded::internals::combat::Presence;

use super::table::{ANN, BOB, SWORDSMAN, Table, scene, swordsman};

const HERO: &str = "class = 'fighter', hp = 10, ac = 10";

/// Bob has been dropped, and Cat the cleric fights on beside him. It is still Ann's turn.
fn with_bob_dying() -> Table {
    let mut table = scene(SWORDSMAN, HERO).with_foe("class = 'cleric'", [5, 0]).start();
    table.dice("damage", [8]).attack(BOB, 15);
    table
}

/// Plays a round for each of his death saves.
fn after_saves<const N: usize>(faces: [u8; N]) -> Table {
    let mut table = with_bob_dying();
    for face in faces {
        table.dice("check", [face]).end();
        if table.acting() != BOB {
            table.end();
        }
    }
    table
}

#[test]
fn at_0_hp_a_monster_is_dead_and_a_character_is_dying() {
    let mut table = scene(SWORDSMAN, "ac = 10, hp = 10").start();
    assert_eq!(table.dice("damage", [8]).attack(BOB, 15).presence(BOB), Presence::Dead);
    let table = with_bob_dying();
    assert_eq!((table.presence(BOB), table.hp(BOB)), (Presence::Dying, 0));
}

#[test]
fn damage_past_0_that_reaches_his_whole_hp_kills_outright() {
    for (hp, presence) in [(5, Presence::Dead), (6, Presence::Dying)] {
        let hero = format!("class = 'fighter', ac = 10, hp = {hp}");
        let mut table = scene(SWORDSMAN, &hero).with_foe(SWORDSMAN, [5, 0]).start();
        assert_eq!(table.dice("damage", [8]).attack(BOB, 15).presence(BOB), presence);
    }
}

#[test]
fn three_failed_death_saves_kill_and_three_made_ones_leave_him_stable() {
    assert_eq!(after_saves([9, 10, 9, 10]).presence(BOB), Presence::Dying);
    assert_eq!(after_saves([9, 10, 9, 10, 9]).presence(BOB), Presence::Dead);
    assert_eq!(after_saves([9, 10, 9, 10, 10]).presence(BOB), Presence::Unconscious);
}

#[test]
fn a_natural_1_fails_twice_and_on_a_natural_20_he_takes_his_turn_with_1_hp() {
    assert_eq!(after_saves([1, 9]).presence(BOB), Presence::Dead);
    let table = after_saves([20]);
    assert_eq!((table.acting(), table.hp(BOB)), (BOB, 1));
}

#[test]
fn healing_brings_him_round_prone_with_his_death_saves_forgotten() {
    let mut table = with_bob_dying();
    table.dice("check", [2]).end().dice("damage", [1, 2]).uses("Healing Word", 1, BOB);
    let view = table.engine.view();
    let bob = view.fighter(BOB);
    assert_eq!((bob.hp(), bob.is_fighting(), bob.is_prone()), (1 + 2 + 3, true, true));
    assert_eq!(bob.creature_state.death_saves_failed, 0);
}

#[test]
fn the_last_of_a_side_to_drop_saves_alone_until_it_is_settled() {
    let mut table = scene(SWORDSMAN, HERO).start();
    table
        .dice("check", [2])
        .dice("check", [2])
        .dice("check", [2])
        .dice("damage", [8])
        .attack(BOB, 15);
    assert_eq!((table.presence(BOB), table.engine.outcome().is_some()), (Presence::Dead, true));
}

#[test]
fn undead_fortitude_is_a_save_against_5_and_the_damage_but_not_against_a_critical_hit() {
    let zombie = "ac = 8, hp = 5, traits = [{ name = 'Fortitude', stays_up_dc = 5 }]";
    for (save, presence) in [(11, Presence::Dead), (12, Presence::Fighting)] {
        let mut table = scene(SWORDSMAN, zombie).start();
        table.dice("check", [save]).dice("damage", [4]).attack(BOB, 15);
        assert_eq!(table.presence(BOB), presence);
    }
    let mut table = scene(SWORDSMAN, zombie).start();
    assert_eq!(table.dice("check", [20]).attack(BOB, 20).presence(BOB), Presence::Dead);
}

#[test]
fn regeneration_heals_each_turn_unless_its_bane_has_struck() {
    for (bane, hp) in [("fire", 18), ("slashing", 13)] {
        let troll = swordsman(&format!(
            "traits = [{{ name = 'Mend', regenerates = 5, stopped_by = ['{bane}'] }}]"
        ));
        let mut table = scene(SWORDSMAN, &troll).start();
        assert_eq!(table.dice("damage", [4]).attack(BOB, 15).end().hp(BOB), hp);
        assert_eq!(table.hp(ANN), 20);
    }
}
