//! Each sentence of the format in `docs/house-rules.md`.

use serde_json::json;
use winded::internals::combat::{FighterId, OptionUse};

use super::prelude::*;

/// A pool of 10 called wind, and these tables.
fn wind(tables: &str) -> Duel {
    duel().house_rule(&format!("tracks.wind.max = 'HT'\n{tables}"))
}

const TIRING: &str = "when.swing = { on = 'attack', track = 'wind', lose = 4 }\n";

const fn own(option: u8) -> OptionUse {
    OptionUse { option, ally: None }
}

fn use_refusal(table: &Table, chosen: OptionUse) -> Option<Refusal> {
    table.engine.view().check(&Choice::Use(chosen)).err()
}

fn level_after_each_attack(mut table: Table, attacks: usize) -> Vec<String> {
    (0..attacks).map(|_| table.act(ANN, attack(BOB)).level_label(ANN)).collect()
}

#[test]
fn nothing_takes_him_past_either_end_of_a_track() {
    let mut table =
        wind(&format!("{TIRING}when.pause = {{ on = 'rest', track = 'wind', gain = 7 }}")).start();
    let levels = [0, 0, 0, 1, 1].map(|rests| {
        table.act(ANN, if rests == 1 { Maneuver::DoNothing } else { attack(BOB) }).level_label(ANN)
    });
    assert_eq!(levels, ["6", "2", "0", "7", "10"]);
}

#[test]
fn what_an_act_costs_does_not_weigh_on_its_own_roll() {
    let mut table =
        wind(&format!("{TIRING}while.tired = {{ track = 'wind', each = 3, attack = -1 }}")).start();
    (0..4).for_each(|_| _ = table.act(ANN, attack(BOB)));
    assert_eq!(table.targets(Purpose::Attack), [12, 11, 10, 9]);
    assert_eq!(table.rolls(Purpose::Attack)[1].sum.modifiers[0].source, "while.tired");
}

#[test]
fn every_counts_only_the_events_for_which_if_holds_and_all_of_a_table_s_events_together() {
    let counted = "when.count = { on = ['attack', 'rest'], every = 2, track = 'fp', lose = 1, if = { track = 'wind', at_most = 2 } }";
    let mut table = wind(&format!("{TIRING}{counted}")).start();
    let fp = [attack(BOB), attack(BOB), Maneuver::DoNothing, attack(BOB), attack(BOB)]
        .map(|it| table.act(ANN, it).fighter(ANN).fp());
    assert_eq!(fp, [10, 10, 9, 9, 8]);
}

#[test]
fn tables_that_hear_one_event_act_in_file_order() {
    let gain = "when.z = { on = 'attack', track = 'wind', gain = 3 }\n";
    let lose = TIRING;
    assert_eq!(level_after_each_attack(wind(&format!("{gain}{lose}")).start(), 1), ["6"]);
    assert_eq!(level_after_each_attack(wind(&format!("{lose}{gain}")).start(), 1), ["9"]);
}

#[test]
fn with_a_test_he_loses_on_a_failure_and_gains_on_a_success() {
    let mut table = wind("when.t = { on = 'attack', track = 'wind', roll = 'd20', fails_on = 5, lose = '1d6', gain = 1 }").start();
    table.dice("when.t", [5]).dice("when.t", [4]).act(ANN, attack(BOB));
    assert_eq!(table.level_label(ANN), "6");
    assert_eq!(table.dice("when.t", [6]).act(ANN, attack(BOB)).level_label(ANN), "7");
    assert_eq!(table.notes(ANN, "track", "dice"), [json!([5, 4]), json!([6])]);
}

#[test]
fn a_check_is_against_the_plain_attribute() {
    let rules = wind(
        "when.t = { on = 'attack', track = 'wind', check = 'HT', modifier = 2, lose = 1 }\nwhile.all.checks = -5",
    );
    let mut table =
        rules.sheet(ANN, |ann| ann.fitness = winded::internals::combat::Fitness::VeryFit).start();
    table.arrange(ANN, "body.fp_lost", 6).dice("when.t", FAIL).act(ANN, attack(BOB));
    assert_eq!(
        (table.targets(Purpose::Rule("when.t".into())), table.level_label(ANN)),
        (vec![12], "9".into())
    );
}

#[test]
fn shows_goes_by_his_own_roll_or_by_that_of_the_attack_on_him() {
    for (shows, dice, wind_left) in [
        ("double", [5, 5, 6], "9"),
        ("double", [5, 5, 5], "9"),
        ("double", [4, 5, 6], "10"),
        ("triple", [5, 5, 6], "10"),
        ("triple", [5, 5, 5], "9"),
        ("critical", [6, 6, 5], "9"),
        ("critical", [5, 5, 6], "10"),
    ] {
        let mut table = wind(&format!(
            "when.t = {{ on = 'attack', track = 'wind', shows = '{shows}', lose = 1 }}"
        ))
        .start();
        assert_eq!(
            table.dice("attack", dice).act(ANN, attack(BOB)).level_label(ANN),
            wind_left,
            "{shows} {dice:?}"
        );
    }
    let mut table =
        wind("when.t = { on = 'wounded', track = 'wind', shows = 'critical', lose = 1 }").start();
    assert_eq!(table.hit(ANN, attack(BOB)).suffer(1).level_label(BOB), "10");
    assert_eq!(
        table.pass(BOB).dice("attack", [1, 1, 2]).act(ANN, attack(BOB)).level_label(BOB),
        "9"
    );
}

#[test]
fn he_cannot_choose_an_act_that_he_cannot_pay_for_in_full() {
    let mut table =
        wind("when.t = { on = ['attack', 'defence'], track = 'wind', lose = 4, must_pay = true }")
            .start();
    table.act(ANN, attack(BOB)).until(ANN);
    let twice = Maneuver::AllOutAttack(ChosenStrike::plain(BOB, 0), AllOut::Double);
    assert_eq!(
        [twice, attack(BOB)].map(|it| table.refusal(ANN, it)),
        [Some(Refusal::CannotPay), None]
    );
    table.act(ANN, attack(BOB)).hit(BOB, attack(ANN));
    assert!(table.logged(Event::Undefended { who: ANN, why: Undefended::TooTired }));
    assert!(
        table.refusal(ANN, attack(BOB)) == Some(Refusal::CannotPay)
            && table.fighter(ANN).is_spent()
    );
}

#[test]
fn a_rest_comes_before_the_end_of_its_turn_even_if_it_is_a_wait() {
    let tables = "when.a = { on = 'turn_end', track = 'wind', lose = 3 }\nwhen.b = { on = 'rest', track = 'wind', gain = 'all' }";
    for rest in [Maneuver::DoNothing, WAIT] {
        assert_eq!(wind(tables).start().act(ANN, rest).until(BOB).pass(BOB).level_label(ANN), "7");
    }
}

#[test]
fn the_end_of_a_round_happens_to_everyone_before_victory_is_judged() {
    let tables = "when.t = { on = 'round_end', track = 'wind', lose = 10 }\nwhile.done = { track = 'wind', at_most = 0, out = true }";
    let winner = |rules: Duel| rules.start().pass(ANN).pass(BOB).engine.outcome().unwrap().winner;
    assert_eq!(winner(wind(tables)), None);
    assert_eq!(
        winner(wind(tables).sheet(BOB, |bob| bob.ht = 11).ending(|it| it.round_limit = 1)),
        Some(BLUE)
    );
}

#[test]
fn while_tables_add_up_and_forbid_what_they_name() {
    let tables = "while.a = { track = 'wind', at_most = 6, defence = -1, damage = -1, move = -2, checks = -2, cannot = ['run', 'retreat'] }
        while.b = { track = 'wind', at_least = 5, at_most = 7, defence = -2 }
        while.c = { track = 'wind', at_most = 2, cannot = ['attack'] }";
    let mut table = wind(&format!("{TIRING}{tables}")).start();
    table.act(ANN, attack(BOB)).hit(BOB, attack(ANN));
    assert_eq!(
        table.defence_refusal(Defence { retreat: Some(West), ..Dodge.into() }),
        Some(Refusal::TooTiredToRetreat)
    );
    table.dice("defence", FAIL).dice("damage", [6]).defend(Parry);
    assert_eq!([Purpose::Defence, Purpose::MajorWound].map(|it| table.targets(it)), [[6], [8]]);
    assert_eq!(table.fighter(ANN).movement(), 3);
    assert_eq!(
        table.refusal(ANN, after(&[NorthEast, NorthEast], Maneuver::Move)),
        Some(Refusal::TooTiredToRun)
    );
    table.dice("attack", PASS).act(ANN, attack(BOB)).suffer(4);
    assert_eq!(
        (table.fighter(BOB).hp(), table.refusal(ANN, attack(BOB))),
        (7, Some(Refusal::TooTiredToAttack))
    );
}

#[test]
fn a_rule_can_go_by_his_wounds() {
    let mut table =
        duel().house_rule("while.hurt = { track = 'hp', at_most = 8, defence = -3 }").start();
    table.hit(ANN, attack(BOB)).suffer(2).pass(BOB).hit(ANN, attack(BOB)).defend(Parry);
    assert_eq!(table.targets(Purpose::Defence), [6]);
}

#[test]
fn paying_hp_is_no_wound_so_a_table_cannot_set_itself_off() {
    let mut table =
        duel().house_rule("when.bleed = { on = 'wounded', track = 'hp', lose = 6 }").start();
    table.hit(ANN, attack(BOB)).suffer(1).act(BOB, attack(ANN));
    assert_eq!(table.fighter(BOB).hp(), 3);
    assert_eq!(
        (table.rolls(Purpose::MajorWound).len(), table.targets(Purpose::Attack)),
        (0, vec![12, 11])
    );
}

#[test]
fn a_table_can_move_the_built_in_die_for_fighters_with_a_tag() {
    let armour = "when.armour = { on = 'turn_end', who = 'Heavy', track = 'stamina', roll = 'own', lose = 1 }";
    let mut table = duel()
        .under("stamina")
        .house_rule(armour)
        .sheet(ANN, |ann| ann.tags = vec!["heavy".into()])
        .start();
    table.dice("when.armour", [1]).act(ANN, attack(BOB)).act(BOB, attack(ANN));
    assert_eq!([ANN, BOB].map(|who| table.level_label(who)), ["d4", "d6"]);
    assert_eq!(table.notes(ANN, "stamina_roll", "now"), [6, 4]);
    assert_eq!(table.dice("stamina", [1]).act(ANN, attack(BOB)).level_label(ANN), "spent");
}

#[test]
fn a_fighter_who_never_tires_is_passed_by() {
    let rules = duel()
        .house_rule("when.t = { on = 'attack', track = 'hp', lose = 1 }\nwhile.all.attack = -2");
    let mut table = rules.sheet(ANN, |ann| ann.stamina_die = None).start();
    assert_eq!(
        (table.act(ANN, attack(BOB)).fighter(ANN).hp(), table.targets(Purpose::Attack)),
        (10, vec![12])
    );
}

#[test]
fn a_free_option_comes_before_his_maneuver_once_a_turn_and_has_its_price() {
    let push = "may.push = { takes = 'nothing', track = 'wind', gain = 1, pay = { track = 'hp', lose = 2 } }";
    let mut table = wind(&format!("{TIRING}{push}")).start();
    assert_eq!(use_refusal(&table, own(0)), Some(Refusal::NothingToGain));
    table.act(ANN, attack(BOB)).until(ANN).answer(Choice::Use(own(0)));
    assert_eq!((table.level_label(ANN), table.fighter(ANN).hp()), ("7".into(), 8));
    assert_eq!(use_refusal(&table, own(0)), Some(Refusal::AlreadyTaken));
    assert_eq!(table.refusal(ANN, Maneuver::Use(own(0))), Some(Refusal::NoSuchOption));
    assert_eq!(use_refusal(table.pass(ANN).until(ANN), own(0)), None);
}

#[test]
fn a_second_wind_can_spare_a_spent_fighter_his_forced_rest_once_a_fight() {
    let rules = duel().under("stamina").house_rule(
        "may.second_wind = { takes = 'nothing', uses = 1, track = 'stamina', gain = 'all' }",
    );
    let rules = rules.set("stamina.triggers.attack", "drop");
    let spent = || {
        let mut table = rules.start();
        table.act(ANN, attack(BOB)).act(ANN, attack(BOB)).until(ANN);
        table
    };
    assert_eq!(spent().refusal(ANN, Maneuver::Evaluate(BOB)), Some(Refusal::MustRest));
    assert_eq!(spent().pass(ANN).forced_turns(ANN), [false, false, true]);
    let mut table = spent();
    assert_eq!(table.answer(Choice::Use(own(0))).level_label(ANN), "d6");
    table.act(ANN, attack(BOB)).until(ANN);
    assert_eq!(use_refusal(&table, own(0)), Some(Refusal::NoUsesLeft));
}

#[test]
fn a_rally_takes_his_turn_and_helps_only_an_ally_within_its_range() {
    let rally = format!(
        "{TIRING}may.rally = {{ takes = 'turn', ally_within = 2, track = 'wind', gain = 3 }}"
    );
    let on = |ally: FighterId| Maneuver::Use(OptionUse { option: 0, ally: Some(ally) });
    let mut table = wind(&rally).with_cat(RED, [-2, 0], East).start();
    table.act(ANN, attack(BOB)).until(CAT);
    assert_eq!([on(BOB), on(CAT)].map(|it| table.refusal(CAT, it)), [Some(Refusal::NotAFriend); 2]);
    assert_eq!(table.refusal(CAT, after(&[West], on(ANN))), Some(Refusal::OutOfReach));
    assert_eq!(table.act(CAT, on(ANN)).level_label(ANN), "9");
}

#[test]
fn a_new_fight_gives_uses_back_and_the_end_of_one_is_an_event() {
    let tables = "may.again = { takes = 'nothing', uses = 1, track = 'wind', gain = 1 }\nwhen.over = { on = 'fight_end', track = 'wind', gain = 2 }";
    let rules = wind(&format!("{TIRING}{tables}"))
        .with_cat(BLUE, [1, 0], West)
        .ending(|it| it.touches = Some(1));
    let mut table =
        rules.stage(BOB, json!({ "name": "one" })).stage(CAT, json!({ "name": "two" })).start();
    table.act(ANN, attack(BOB)).until(ANN).answer(Choice::Use(own(0)));
    table.hit(ANN, attack(BOB)).answer(Choice::Defend(None));
    assert_eq!((table.level_label(ANN), use_refusal(&table, own(0))), ("5".into(), None));
}

#[test]
fn an_edit_in_mid_bout_keeps_what_he_has_lost() {
    let mut table = wind(TIRING).start();
    table.act(ANN, attack(BOB));
    let larger =
        duel().house_rule(&format!("tracks.first.max = 3\ntracks.wind.max = 20\n{TIRING}"));
    assert!(table.engine.retune(larger.setup()));
    assert_eq!(*table.fighter(ANN).fatigue_state().levels, [3, 16]);
}

#[test]
fn a_rest_is_allowed_even_when_he_cannot_pay_for_it() {
    let rule = "tracks.wind = { max = 1 }
        when.living = { on = ['attack', 'rest'], track = 'wind', lose = 2, must_pay = true }";
    let table = duel().house_rule(rule).start();
    assert_eq!(table.refusal(ANN, attack(BOB)), Some(Refusal::CannotPay));
    assert_eq!(table.refusal(ANN, Maneuver::DoNothing), None);
}
