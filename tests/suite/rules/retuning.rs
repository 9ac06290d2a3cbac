//! Changing the rules in the middle of a bout.

use winded::internals::dice::Die;

use super::prelude::*;

fn tired() -> Table {
    let mut table = duel().under("stamina").start();
    table.dice("stamina", [1]).act(ANN, attack(BOB));
    table
}

fn retune<'a>(table: &'a mut Table, duel: &Duel) -> &'a mut Table {
    assert!(table.engine.retune(duel.setup()));
    table
}

#[test]
fn a_new_setting_applies_to_the_die_that_he_already_has() {
    let mut table = tired();
    retune(&mut table, &duel().under("stamina").set("stamina.penalty_per_size", -3));
    assert_eq!(table.act(ANN, attack(BOB)).targets(Purpose::Attack), [12, 9]);
}

#[test]
fn a_larger_normal_die_lifts_his_own_and_a_smaller_one_caps_it() {
    let with = |die| duel().under("stamina").sheet(ANN, |ann| ann.stamina_die = Some(die));
    let mut table = tired();
    assert_eq!(retune(&mut table, &with(Die::D12)).level_label(ANN), "d10");
    assert_eq!(retune(&mut table, &with(Die::D6)).level_label(ANN), "d6");
}

#[test]
fn a_rule_that_is_turned_off_forgets_and_starts_afresh() {
    let mut table = tired();
    assert!(retune(&mut table, &duel()).fighter(ANN).table.tracks.is_empty());
    assert_eq!(retune(&mut table, &duel().under("stamina")).level_label(ANN), "d6");
}

#[test]
fn a_question_of_a_rule_that_is_turned_off_is_withdrawn() {
    let mut table = duel().under("triples").start();
    table.dice("attack", [5; 3]).act(ANN, attack(BOB)).until(ANN);
    assert!(matches!(table.engine.question(), Some(Question::Dilemma(_))));
    assert_eq!(retune(&mut table, &duel()).engine.question(), Some(&Question::Maneuver(ANN)));
}

#[test]
fn a_forced_rest_long_past_does_not_come_back_with_its_switch() {
    let lasting = |until| {
        let duel = duel().under("stamina").set("stamina.spent_until", until);
        duel.sheet(ANN, |ann| ann.stamina_die = Some(Die::D4))
    };
    let mut table = lasting("turn_after").start();
    table.dice("stamina", [1]).act(ANN, attack(BOB)).pass(BOB);
    retune(&mut table, &lasting("rest_begins")).pass(ANN);
    retune(&mut table, &lasting("turn_after")).hit(BOB, attack(ANN)).defend(Parry);
    assert_eq!(table.targets(Purpose::Defence), [9]);
}

#[test]
fn one_who_is_given_no_fp_is_not_slowed_by_those_that_he_had_lost() {
    let mut table = duel().start();
    table.arrange(ANN, "body.fp_lost", 2);
    let ann = retune(&mut table, &duel().sheet(ANN, |ann| ann.fp = 0)).fighter(ANN);
    assert_eq!((ann.fp(), ann.movement()), (0, 5));
}

#[test]
fn a_new_map_waits_for_the_next_bout() {
    let mut table = duel().start();
    assert!(!table.engine.retune(duel().ground([0, 0], Terrain::Wall).setup()));
    assert!(table.engine.setup().map.is_ground([0, 0].into()));
}

#[test]
fn a_change_to_another_setting_leaves_him_reeling_or_owing_as_he_was() {
    let lasting = duel().under("stamina").set("stamina.spent_until", "turn_after");
    let lasting = lasting.sheet(ANN, |ann| ann.stamina_die = Some(Die::D4));
    let mut table = lasting.start();
    table.dice("stamina", [1]).act(ANN, attack(BOB)).pass(BOB);
    retune(&mut table, &lasting.set("stamina.drop_on", 2)).hit(BOB, attack(ANN)).defend(Parry);
    assert_eq!(table.targets(Purpose::Defence), [5]);

    let mut table = duel().under("triples").start();
    table.dice("attack", [5; 3]).dice("triples", [4]).act(ANN, attack(BOB));
    retune(&mut table, &duel().under("triples").set("triples.fp_price", 2));
    assert_eq!(table.fighter(ANN).fatigue.owed(), 4);
}
