//! What carries over from one fight to the next, and what rests give back.

use winded::internals::combat::Presence;

use super::table::{ANN, BOB, CAT, SWORDSMAN, Table, scene};

/// Ann, a wizard of level 3 with 20 HP, takes 11 damage and spends a slot on winning the first fight.
fn second_fight(stage: &str) -> Table {
    let stages =
        format!("rules = 'none'\nstages = [{{ name = 'One' }}, {{ name = 'Two', {stage} }}]");
    let weak = "ac = 10, hp = 1, attacks = [{ name = 'Axe', to_hit = 20, damage = '11 slashing' }]";
    let later = format!("{SWORDSMAN}, stage = 2");
    let mut table =
        scene("class = 'wizard', level = 3", weak).with_foe(&later, [9, 0]).top(&stages).start();
    table.end().attack(ANN, 10).end();
    table.dice("damage", [1]).dice("damage", [3]).dice("damage", [2]).uses("Magic Missile", 1, BOB);
    assert_eq!(table.presence(CAT), Presence::Fighting);
    table
}

fn slots_and_hit_dice(table: &Table) -> (usize, i32) {
    let view = table.engine.view();
    (view.fighter(ANN).slots_left(1), view.fighter(ANN).hit_dice_left())
}

#[test]
fn with_no_rest_wounds_and_spent_slots_carry_over() {
    let table = second_fight("minutes = 59");
    assert_eq!((table.hp(ANN), slots_and_hit_dice(&table)), (9, (3, 3)));
}

#[test]
fn on_a_short_rest_he_spends_hit_dice_until_another_would_be_wasted() {
    let table = second_fight("rest = 'short'");
    assert_eq!((table.hp(ANN), slots_and_hit_dice(&table)), (9 + 5 + 4, (3, 1)));
}

#[test]
fn a_long_rest_gives_everything_back() {
    let table = second_fight("rest = 'long'");
    assert_eq!((table.hp(ANN), slots_and_hit_dice(&table)), (20, (4, 3)));
}

#[test]
fn one_who_is_dying_when_his_side_wins_goes_on_with_1_hp_and_keeps_his_exhaustion() {
    let text = "host = 'd20'\nrules = 'd20-exhaustion-at-zero'\nstages = [{ name = 'One' }, { name = 'Two' }]\nsides = [\
        { name = 'Red', fighters = [\
            { name = 'Ann', at = [0, 0], class = 'fighter', hp = 10, ac = 5, initiative = -20 },\
            { name = 'Cat', at = [2, 0], class = 'fighter', initiative = 10 }] },\
        { name = 'Blue', fighters = [\
            { name = 'Bob', at = [1, 0], initiative = 40, ac = 5, hp = 1, attacks = [{ name = 'Axe', to_hit = 5, damage = '12 slashing' }] },\
            { name = 'Dan', at = [4, 0], stage = 2, ac = 5, hp = 1, initiative = 40 }] }]";
    let design = winded::internals::content::Library::standard().scenario_from_text(text).unwrap();
    let mut engine = winded::internals::combat::Engine::new(design.matchup().unwrap().setup);
    engine.start(1, 0);
    let mut table = Table { engine };
    table.attack(ANN, 10).end().attack(BOB, 10);
    assert_eq!(
        (table.presence(ANN), table.hp(ANN), &*table.level(ANN)),
        (Presence::Fighting, 1, "level 1")
    );
}
