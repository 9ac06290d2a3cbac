//! Each rule of `tests/samples/published-rules` plays as its author's summary says.

use winded::internals::{
    ai::{Ai, Matchup},
    combat::{Engine, FighterId, RestKind, Roll},
    content::Library,
    dice::LoadedRoll,
};

use super::long_day::{beat_bob, minutes, two_fights};
use super::prelude::*;
use crate::house_rules::PUBLISHED;

const CRITICAL: [u8; 3] = [1, 1, 2];

fn under(rule: &str) -> Duel {
    duel().ruleset(&format!("{PUBLISHED}/{rule}.toml"))
}

fn with_effort(foe: FighterId) -> Maneuver {
    Maneuver::Attack(ChosenStrike { effort: true, ..ChosenStrike::plain(foe, 0) })
}

fn attack_times(table: &mut Table, times: usize) -> &mut Table {
    (0..times).for_each(|_| _ = table.act(ANN, attack(BOB)));
    table
}

#[test]
fn melee_attacks_moves_and_defences_cost_fp_but_shots_and_critical_hits_do_not() {
    let mut table = under("maneuvers-cost-fp").sheet(BOB, |bob| bob.dr = 10).start();
    table.hit(ANN, attack(BOB)).defend(Dodge);
    assert_eq!([ANN, BOB].map(|who| table.level(who, "fp")), [9, 9]);
    table.dice("attack", CRITICAL).act(ANN, attack(BOB));
    assert_eq!(table.level(ANN, "fp"), 9);
    table.act(ANN, after(&[West; 3], Maneuver::Move));
    assert_eq!(table.level(ANN, "fp"), 8);
    assert_eq!(table.dice("when.pause", FAIL).pass(ANN).level(ANN, "fp"), 8);
    assert_eq!(table.dice("when.pause", [2, 3, 3]).pass(ANN).level(ANN, "fp"), 10);

    let mut table = under("maneuvers-cost-fp").sheet(ANN, with_a_bow).apart(2).start();
    assert_eq!(table.act(ANN, shoot(BOB)).level(ANN, "fp"), 10);
}

#[test]
fn the_first_fp_lost_is_free_and_the_last_half_of_his_ht_costs_four() {
    let targets = [1, 2, 4, 5].map(|lost| {
        let mut table = under("gasping").start();
        table.arrange(ANN, "body.fp_lost", lost).act(ANN, attack(BOB)).targets(Purpose::Attack)[0]
    });
    assert_eq!(targets, [12, 10, 10, 8]);
}

#[test]
fn fp_spent_on_extra_effort_come_back_only_by_the_hour() {
    for (rest, fp) in [(59, 8), (60, 9), (120, 10)] {
        let mut table = two_fights(under("battle-fatigue"), minutes(rest)).start();
        table.arrange(ANN, "body.fp_lost", 3).act(ANN, with_effort(BOB)).act(ANN, with_effort(BOB));
        assert_eq!(table.level(ANN, "fp"), 5);
        assert_eq!(beat_bob(&mut table).level(ANN, "fp"), fp, "after {rest} minutes");
    }
}

#[test]
fn every_ht_rounds_a_failed_roll_is_a_further_minus_one() {
    let rules =
        under("every-con-rounds").sheet(ANN, |ann| ann.ht = 3).sheet(BOB, |bob| bob.ht = 30);
    let mut table = rules.start();
    for roll in [FAIL, [1, 1, 1], FAIL] {
        attack_times(&mut table, 3).dice("when.long_fight", roll).pass(BOB);
    }
    let targets = attack_times(&mut table, 1).targets(Purpose::Attack);
    assert_eq!(targets, [12, 12, 12, 11, 11, 11, 11, 11, 11, 10]);
}

#[test]
fn after_ht_hard_turns_each_save_is_one_harder_and_two_easy_turns_undo_a_failure() {
    let mut table = under("harder-saves").start();
    attack_times(&mut table, 4).pass(ANN);
    let save = Purpose::Rule("when.save".into());
    assert!(attack_times(&mut table, 6).targets(save.clone()).is_empty());
    for roll in [PASS, PASS, FAIL] {
        table.dice("when.save", roll).act(ANN, attack(BOB));
    }
    assert_eq!(table.targets(save.clone()), [10, 9, 8]);
    assert_eq!(table.fighter(ANN).effects().actions, -1);
    // The easy turn before his failure must not count towards undoing it.
    assert_eq!(table.pass(ANN).fighter(ANN).effects().actions, -1);
    assert_eq!(table.pass(ANN).fighter(ANN).effects().actions, 0);
    assert_eq!(table.targets(save).len(), 3, "an easy turn calls for no save");
}

#[test]
fn after_three_turns_with_no_rest_a_d6_steps_him_down_to_collapse() {
    let mut table = under("three-rounds").start();
    attack_times(&mut table, 2).pass(ANN);
    assert!(table.logged(Event::Rested { who: ANN, pause: RestKind::DoNothing }));
    assert!(!table.logged(Event::Rested { who: BOB, pause: RestKind::DoNothing }));
    attack_times(&mut table, 3);
    assert!(table.notes(ANN, "track", "table").iter().all(|name| name != "when.toil"));
    let conditions = [4, 5, 6, 5].map(|face| {
        let ann = table.dice("when.toil", [face]).act(ANN, attack(BOB)).fighter(ANN);
        (ann.effects().actions, ann.movement())
    });
    assert_eq!(conditions, [(0, 5), (-1, 3), (-2, 2), (-3, 0)]);
    assert_eq!(table.refusal(ANN, attack(BOB)), Some(Refusal::TooTiredToAttack));
    assert_eq!(table.refusal(ANN, after(&[West], Maneuver::Move)), Some(Refusal::TooTiredToMove));
}

#[test]
fn each_roll_of_16_or_more_takes_ten_and_each_ten_below_zero_is_a_penalty() {
    let mut table = under("worst-rolls").start();
    assert_eq!(table.dice("attack", [4, 5, 6]).act(ANN, attack(BOB)).level(ANN, "puff"), 50);
    let targets = attack_times(&mut table, 6).targets(Purpose::Attack);
    assert_eq!(targets[1..], [12, 12, 12, 11, 10, 9]);
}

#[test]
fn a_d6_under_his_fatigue_adds_one_and_a_breather_resets_it() {
    let mut table = under("under-his-fatigue").start();
    let levels = [2, 1, 3, 2, 3].map(|face| {
        table.dice("when.exertion", [face]).act(ANN, attack(BOB)).level(ANN, "fatigue")
    });
    assert_eq!(levels, [2, 3, 3, 4, 5]);
    assert!(table.fighter(ANN).is_tired() && !table.fighter(BOB).is_tired());
    assert_eq!(table.pass(ANN).level(ANN, "fatigue"), 2);
    assert!(table.events().any(|event| matches!(event, Event::Rested { who: ANN, .. })));
}

#[test]
fn a_blow_costs_a_fifth_of_his_st_and_at_0_it_costs_hp() {
    let mut table = under("fifth-of-strength").sheet(ANN, |ann| (ann.st, ann.ht) = (17, 5)).start();
    let points = |table: &mut Table| (table.level(ANN, "endurance"), table.level(ANN, "hp"));
    assert_eq!(points(attack_times(&mut table, 3)), (1, 10));
    assert_eq!(points(attack_times(&mut table, 1)), (0, 8));
    assert_eq!(points(attack_times(&mut table, 1)), (0, 5));
    assert_eq!(points(table.pass(ANN)), (4, 5));
}

#[test]
fn a_point_buys_one_to_hit_or_stops_a_point_of_damage() {
    let mut table = under("spend-a-point").start();
    assert_eq!(table.act(ANN, attack(BOB)).bonuses_on_offer(), [1]);
    table.dice("attack", FAIL).buy().suffer(6);
    assert_eq!(table.engine.view().check(&Choice::Soak(6)), Err(Refusal::CannotPay));
    table.answer(Choice::Soak(4));
    assert_eq!(table.targets(Purpose::Attack), [13]);
    assert_eq!(
        [table.level(ANN, "stamina"), table.level(BOB, "stamina"), table.level(BOB, "hp")],
        [4, 1, 8]
    );
    assert_eq!(table.act(BOB, attack(ANN)).buy().level(BOB, "stamina"), 0);
    table.pass(ANN);
    assert!(table.act(BOB, attack(ANN)).bonuses_on_offer().is_empty());
}

#[test]
fn after_each_battle_he_loses_as_many_fp_as_his_armour_stops() {
    let rules = under("armour-tires").sheet(ANN, |ann| ann.dr = 3);
    let mut table = two_fights(rules, minutes(0)).start();
    assert_eq!(table.act(ANN, attack(BOB)).level(ANN, "fp"), 10);
    assert_eq!(beat_bob(&mut table).level(ANN, "fp"), 7);
}

#[test]
fn damage_comes_off_stamina_before_hp_and_a_breather_restores_it() {
    let rules =
        two_fights(under("stamina-first"), minutes(10)).ending(|victory| victory.touches = None);
    let mut table = rules.sheet(BOB, |bob| bob.quits_at_hp = Some(9)).start();
    let points = |table: &mut Table| (table.level(ANN, "stamina"), table.level(ANN, "hp"));
    assert_eq!(points(table.hit(BOB, attack(ANN)).suffer(6)), (4, 10));
    table.hit(ANN, attack(BOB)).suffer(6);
    assert_eq!(table.targets(Purpose::Attack), [12, 12], "what is soaked brings no shock");
    assert!(table.rolls(Purpose::MajorWound).is_empty());
    assert_eq!(points(table.hit(BOB, attack(ANN)).suffer(6)), (0, 8));
    assert_eq!(points(table.hit(ANN, attack(BOB)).suffer(6)), (10, 8));
}

#[test]
fn ten_points_turn_misses_into_hits_one_for_one() {
    let mut table = under("ten-points").start();
    for (roll, shortfall, left) in [([5, 5, 6], 4, 6), (FAIL, 1, 5), ([4, 5, 6], 3, 2)] {
        assert_eq!(
            table.dice("attack", roll).act(ANN, attack(BOB)).bonuses_on_offer(),
            [shortfall]
        );
        assert_eq!(table.buy().defend(Dodge).level(ANN, "effort"), left);
    }
    table.dice("attack", [4, 5, 6]).act(ANN, attack(BOB));
    assert!(table.bonuses_on_offer().is_empty() && !table.asks_for_a_defence());
}

/// Has `tables` roll what `built_in` has rolled for its own checks since entry `from` of its log.
fn load_the_same_checks(tables: &mut Engine, built_in: &Engine, from: usize) {
    tables.unload_dice();
    for entry in &built_in.log()[from..] {
        let Event::Roll(Roll { purpose: Purpose::Rule(check), result, sum, .. }) = &entry.event
        else {
            continue;
        };
        let has_bonus = sum.modifiers.iter().any(|modifier| modifier.source == *check);
        let table = match (&**check, has_bonus) {
            ("absorb_wound", _) => "when.hurt",
            (_, true) => "when.standing_still",
            (_, false) => "when.watching",
        };
        tables.load_dice(LoadedRoll::next(table, result.dice.to_vec()));
    }
}

#[test]
fn action_points_as_tables_leave_everyone_where_the_built_in_rule_does_after_the_same_choices() {
    let library = Library::standard();
    let mut burns = 0;
    for scenario in ["duel", "champion", "cellar", "bridge", "cave-lion", "gauntlet"] {
        let [built_in, as_tables]: [Matchup; 2] = ["action-points", "house-full-action-points"]
            .map(|rules| {
                library
                    .scenario(scenario)
                    .unwrap()
                    .with_rules(&library, rules)
                    .unwrap()
                    .matchup()
                    .unwrap()
            });
        let mut ai = Ai::new(&built_in);
        let [mut built_in, mut tables] =
            [&built_in, &as_tables].map(|it| Engine::new(it.setup.clone()));
        for index in 0..4 {
            built_in.start(3, index);
            tables.start(3, index);
            while built_in.question().is_some() {
                let choice = ai.choose(&built_in);
                let from = built_in.log().len();
                built_in.answer(choice.clone()).unwrap();
                load_the_same_checks(&mut tables, &built_in, from);
                tables.answer(choice).unwrap();
                let points = |engine: &Engine| -> Vec<_> {
                    let states =
                        engine.view().fighters.into_iter().map(|fighter| fighter.fatigue_state());
                    states
                        .map(|state| (state.levels.first().copied(), state.hp, state.fp))
                        .collect()
                };
                assert_eq!(points(&tables), points(&built_in), "{scenario}, bout {index}");
                assert_eq!(tables.question(), built_in.question());
            }
            let is_a_burn = |event: &Event| matches!(event, Event::Fp { cause, .. } if cause == "action_points");
            burns += built_in.log().iter().filter(|entry| is_a_burn(&entry.event)).count();
        }
    }
    assert!(burns > 10, "the bouts have drifted into ones in which nobody runs short");
}
