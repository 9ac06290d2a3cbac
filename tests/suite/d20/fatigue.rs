//! Fatigue rules under the d20 host.

use winded::internals::board::Facing;
use winded::internals::combat::d20::{Act, BasicAction};
use winded::internals::combat::{Choice, Event, Purpose, Question, TargetSum};

use super::table::{ANN, BOB, SWORDSMAN, Scene, scene, swordsman};

fn under_the_die(ann: &str, settings: &str) -> Scene {
    scene(ann, "ac = 15, hp = 200").top(&format!("[rules]\nextends = 'stamina-die'\n{settings}"))
}

fn under_a_rule(ann: &str, tables: &str) -> Scene {
    scene(ann, SWORDSMAN).top(&format!("[rules]\nextends = 'none'\n{tables}"))
}

#[test]
fn the_die_is_rolled_once_for_a_whole_attack_action_unless_every_swing_counts() {
    for (ruling, rolls) in [("for_each_foe", 1), ("when_hit", 1), ("for_every_swing", 3)] {
        let settings = format!("stamina.drop_on = 0\nd20.defence = '{ruling}'");
        let mut table = under_the_die(&swordsman("extra_attacks = 2"), &settings).start();
        table.attack(BOB, 2).attack(BOB, 2).attack(BOB, 2);
        assert_eq!(table.fatigue_rolls(ANN), rolls, "{ruling}");
    }
}

#[test]
fn the_ruling_says_how_often_a_flurry_makes_the_defender_roll() {
    for (ruling, rolls) in
        [("never", 0), ("when_hit", 2), ("for_each_foe", 1), ("for_every_swing", 3)]
    {
        let settings = format!("stamina.drop_on = 0\nd20.defence = '{ruling}'");
        let mut table = under_the_die(&swordsman("extra_attacks = 2"), &settings).start();
        table.attack(BOB, 2).attack(BOB, 15).attack(BOB, 15);
        assert_eq!(table.fatigue_rolls(BOB), rolls, "{ruling}");
    }
}

#[test]
fn a_shot_makes_nobody_defend() {
    let archer = "ac = 9, hp = 9, attacks = [{ name = 'Bow', to_hit = 5, damage = '1 piercing', range = 80 }]";
    assert_eq!(under_the_die(archer, "").apart(3).start().attack(BOB, 15).fatigue_rolls(BOB), 0);
}

#[test]
fn a_dodge_is_a_rest_and_a_dash_is_not() {
    let mut table = under_the_die(SWORDSMAN, "d20.defence = 'never'").start();
    assert_eq!(table.dice("stamina", [1]).attack(BOB, 2).end().end().level(ANN), "d4");
    table.take(BasicAction::Dash).dice("stamina", [2]).end().end();
    assert_eq!((&*table.level(ANN), table.fatigue_rolls(ANN)), ("d4", 2));
    assert_eq!(table.take(BasicAction::Dodge).end().level(ANN), "d6");
}

#[test]
fn one_who_is_spent_is_stunned_until_the_turn_that_he_loses_to_his_rest() {
    let text = "[rules]\nextends = 'stamina-die'";
    let twice = swordsman("extra_attacks = 1, stamina_die = 'none'");
    let mut table = scene(&twice, &swordsman("stamina_die = 'd4'")).top(text).start();
    table.dice("stamina", [1]).attack(BOB, 2).attack(BOB, 2);
    assert_eq!(table.edge_of_last_attack()[0], "foe_is_spent");
    assert!(!table.walk(Facing::West, 1).is_offered_a_reaction());
    assert_eq!((table.end().acting(), &*table.level(BOB)), (ANN, "d4"));
}

#[test]
fn a_rules_defence_is_ac_its_move_is_hexes_and_it_can_give_disadvantage() {
    let rule = "while.worn = { defence = -2, move = -1, attack = -1, disadvantage = ['attack'] }";
    let mut table = under_a_rule(SWORDSMAN, rule).start();
    assert_eq!(table.engine.view().fighter(ANN).movement_left(), 5);
    let roll = table.attack(BOB, 2).last_roll(&Purpose::Attack);
    assert_eq!((roll.sum.total(), roll.versus.as_ref().unwrap().dc.total()), (4, 13));
    assert_eq!(table.edge_of_last_attack()[1], "while.worn");
}

#[test]
fn a_check_is_a_save_against_its_dc_by_either_hosts_name_for_the_ability() {
    for (name, face, level) in [("con", 11, "4"), ("con", 12, "5"), ("HT", 12, "5")] {
        let rule = format!(
            "tracks.wind.max = 5\nwhen.toil = {{ on = 'attack', track = 'wind', check = '{name}', dc = 15, lose = 1 }}"
        );
        let mut table = under_a_rule(&swordsman("con = 16"), &rule).start();
        assert_eq!(
            table.dice("when.toil", [face]).attack(BOB, 2).level(ANN),
            level,
            "{name} {face}"
        );
    }
}

#[test]
fn a_sum_may_name_an_ability_or_its_modifier() {
    let table =
        under_a_rule(&swordsman("con = 15, str = 8"), "tracks.wind.max = 'HT + Str + ConMod'")
            .start();
    assert_eq!(table.level(ANN), "25");
}

#[test]
fn a_bonus_bought_after_a_miss_turns_it_into_a_hit() {
    let rule = "tracks.wind.max = 5\nmay.push = { takes = 'roll', on = 'attack', bonus = 1, after = true, pay = { track = 'wind', lose = 1 } }";
    let mut table = under_a_rule(SWORDSMAN, rule).start();
    table.attack(BOB, 8).dice("damage", [1]).answer(Choice::Buy(Some(0)));
    assert_eq!((table.hp(BOB), &*table.level(ANN)), (16, "3"));
}

#[test]
fn a_track_can_soak_a_blow_by_his_choice() {
    let mut table =
        under_a_rule(SWORDSMAN, "tracks.wind = { max = 5, soaks = true, by_choice = true }")
            .start();
    table.dice("damage", [4]).attack(BOB, 15);
    assert!(matches!(table.engine.question(), Some(Question::Soak(_))));
    assert_eq!(table.answer(Choice::Soak(5)).hp(BOB), 18);
}

#[test]
fn an_attack_that_he_cannot_pay_for_is_refused() {
    let rule = "tracks.wind.max = 1\nwhen.toil = { on = 'attack', track = 'wind', lose = 1, must_pay = true }";
    let mut table = under_a_rule(&swordsman("extra_attacks = 1"), rule).start();
    let swing = || Act::Attack { attack: 0, target: BOB };
    assert!(table.attack(BOB, 2).refusal(swing()).is_none(), "the whole action is paid for");
    assert!(table.end().end().refusal(swing()).is_some());

    let every_swing = format!("{rule}\nd20.defence = 'for_every_swing'");
    let mut table = under_a_rule(&swordsman("extra_attacks = 1"), &every_swing).start();
    assert!(table.attack(BOB, 2).refusal(swing()).is_some());
}

#[test]
fn a_rule_hears_of_a_drop_a_failed_death_save_and_a_revival() {
    let when = |event: &str, lose: i32| {
        format!("when.{event} = {{ on = '{event}', track = 'wind', lose = {lose} }}\n")
    };
    let rule = [when("dropped", 1), when("death_roll_failed", 2), when("revived", 4)].concat();
    let scene = scene(SWORDSMAN, "class = 'fighter', hp = 10, ac = 10")
        .with_foe("class = 'cleric'", [5, 0]);
    let mut table =
        scene.top(&format!("[rules]\nextends = 'none'\ntracks.wind.max = 9\n{rule}")).start();
    table.dice("damage", [8]).attack(BOB, 15).dice("check", [5]).end().uses("Healing Word", 1, BOB);
    assert!(table.events().any(|event| *event == Event::Revived { who: BOB }));
    assert_eq!(table.level(BOB), "2");
}
