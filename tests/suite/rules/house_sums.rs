//! Sums, shares, finer events and linked tracks, beyond what the published rules show of them.

use winded::internals::combat::OptionUse;

use super::prelude::*;

/// A pool of 10 called wind, and these tables.
fn wind(tables: &str) -> Duel {
    duel().house_rule(&format!("tracks.wind.max = 'HT'\n{tables}"))
}

fn wind_after_each_attack(rules: &Duel, attacks: usize) -> Vec<i32> {
    let mut table = rules.start();
    (0..attacks).map(|_| table.act(ANN, attack(BOB)).level(ANN, "wind")).collect()
}

#[test]
fn a_share_is_of_the_top_and_rounds_down() {
    let rules = wind(
        "when.a = { on = 'attack', track = 'wind', lose = '25%' }
        while.b = { track = 'wind', at_most = '55%', attack = -1 }
        while.c = { track = 'hp', at_most = '50%', attack = -2 }",
    );
    let mut table = rules.start();
    (0..4).for_each(|_| _ = table.act(ANN, attack(BOB)));
    assert_eq!(table.targets(Purpose::Attack), [12, 12, 12, 11]);
    assert_eq!(table.until(ANN).arrange(ANN, "body.injury", 5).fighter(ANN).effects().actions, -3);
}

#[test]
fn capitals_name_his_sheet_and_small_letters_what_he_has_now() {
    for (sum, left) in [("HP / 2", 5), ("hp / 2", 8)] {
        let mut table =
            wind(&format!("when.a = {{ on = 'attack', track = 'wind', lose = '{sum}' }}")).start();
        table.arrange(ANN, "body.injury", 6).act(ANN, attack(BOB));
        assert_eq!(table.level(ANN, "wind"), left, "{sum}");
    }
}

#[test]
fn margin_is_of_the_table_s_test_or_else_of_the_act_s_own_roll() {
    let of_the_act = wind("when.a = { on = 'attack', track = 'wind', lose = 'margin' }");
    assert_eq!(wind_after_each_attack(&of_the_act, 1), [6]);
    for (test, faces, left) in [
        ("check = 'HT'", &FAIL[..], 7),
        ("roll = 'd20', fails_on = 10", &[9], 8),
        ("roll = 'd20', fails_on = 10", &[11], 10),
    ] {
        let mut table =
            wind(&format!("when.a = {{ on = 'attack', {test}, track = 'wind', lose = 'margin' }}"))
                .start();
        assert_eq!(table.dice("when.a", faces).act(ANN, attack(BOB)).level(ANN, "wind"), left);
    }
}

#[test]
fn a_table_works_out_all_its_sums_before_it_changes_anything() {
    let mut table =
        wind("when.a = { on = 'attack', track = 'wind', lose = 4, also = [{ track = 'fp', lose = 'wind / 5' }] }").start();
    table.act(ANN, attack(BOB));
    assert_eq!(["wind", "fp"].map(|track| table.level(ANN, track)), [6, 8]);
}

#[test]
fn every_and_if_may_go_by_a_track() {
    let faster = wind("when.a = { on = 'attack', every = 'wind / 3', track = 'wind', lose = 3 }");
    assert_eq!(wind_after_each_attack(&faster, 7), [10, 10, 7, 7, 4, 1, 0]);
    let limited = wind(
        "when.a = { on = 'attack', if = { track = 'wind', at_least = 'fp - 3' }, track = 'wind', lose = 2 }",
    );
    assert_eq!(wind_after_each_attack(&limited, 3), [8, 6, 6]);
}

#[test]
fn a_table_that_hears_an_attack_in_several_ways_acts_once() {
    let rules = wind(
        "when.a = { on = ['attack', 'melee_attack', 'critical_hit'], track = 'wind', lose = 1 }",
    );
    assert_eq!(rules.start().dice("attack", [1, 1, 2]).act(ANN, attack(BOB)).level(ANN, "wind"), 9);
}

#[test]
fn one_who_cannot_pay_for_a_blow_is_still_fit_to_shoot() {
    let rules =
        wind("when.a = { on = 'melee_attack', track = 'wind', lose = 11, must_pay = true }");
    assert!(!rules.start().fighter(ANN).is_fit_to_attack());
    let table = rules.sheet(ANN, with_a_bow).apart(2).start();
    assert!(table.fighter(ANN).is_fit_to_attack() && table.refusal(ANN, shoot(BOB)).is_none());
}

#[test]
fn only_the_wound_that_takes_him_to_0_hp_drops_him() {
    let rules = wind(
        "when.a = { on = 'dropped', track = 'wind', lose = 'injury' }
        when.b = { on = 'death_roll_failed', track = 'wind', lose = 1 }",
    );
    let mut table = rules.start();
    let levels = [5, 5, 5].map(|face| table.hit(ANN, attack(BOB)).suffer(face).level(BOB, "wind"));
    assert_eq!(levels, [10, 5, 5]);
    table.hit(ANN, attack(BOB)).dice("check", FAIL).suffer(5);
    assert_eq!((table.level(BOB, "wind"), table.fighter(BOB).body.presence), (4, Presence::Dead));
}

#[test]
fn with_no_move_he_can_turn_but_neither_step_nor_retreat() {
    let mut table = wind("while.stuck.move = 'none'").start();
    assert_eq!(table.refusal(ANN, Action { facing: Some(West), ..Maneuver::Move.into() }), None);
    assert_eq!(table.refusal(ANN, after(&[NorthEast], attack(BOB))), Some(Refusal::TooTiredToMove));
    let retreating = Defence { retreat: Some(East), ..Dodge.into() };
    assert_eq!(
        table.hit(ANN, attack(BOB)).defence_refusal(retreating),
        Some(Refusal::TooTiredToRetreat)
    );
}

#[test]
fn a_capped_track_falls_with_its_cap_and_rises_no_further() {
    let mut table = wind(
        "tracks.wind.capped_by = 'reserve'
        tracks.reserve = { max = 8, capped_by = 'hp' }
        when.a = { on = 'attack', track = 'reserve', lose = 2 }
        when.b = { on = 'rest', track = 'wind', gain = 'all' }",
    )
    .start();
    assert_eq!(table.level(ANN, "wind"), 8);
    assert_eq!(table.act(ANN, attack(BOB)).pass(ANN).level(ANN, "wind"), 6);
    table.hit(BOB, attack(ANN)).suffer(5);
    assert_eq!(["wind", "reserve"].map(|track| table.level(ANN, track)), [5, 5]);
    assert_eq!(table.notes(ANN, "track", "change"), [-2, -2, -1, -1]);
}

#[test]
fn an_option_can_lower_a_track_that_counts_up_and_resizing_it_keeps_his_count() {
    let rules = |max: i32| {
        duel().house_rule(&format!(
            "tracks.strain = {{ max = {max}, start = 0 }}
            when.a = {{ on = 'attack', track = 'strain', gain = 2 }}
            while.b = {{ track = 'strain', at_least = 2, attack = -1 }}
            may.c = {{ takes = 'turn', track = 'strain', lose = 3 }}"
        ))
    };
    let breather = Maneuver::Use(OptionUse { option: 0, ally: None });
    let mut table = rules(6).start();
    assert_eq!(table.refusal(ANN, breather), Some(Refusal::NothingToGain));
    assert!(table.act(ANN, attack(BOB)).fighter(ANN).is_tired());
    table.engine.retune(rules(9).setup());
    assert_eq!(table.level(ANN, "strain"), 2);
    assert!(!table.act(ANN, breather).fighter(ANN).is_tired());
}

#[test]
fn dice_may_have_a_sum_added_or_taken_off() {
    for (amount, left) in [("1d4 + HT / 4", 5), ("1d4 - ST / 10 + 2", 6), ("1d4 - HT", 10)] {
        let mut table =
            wind(&format!("when.a = {{ on = 'attack', track = 'wind', lose = '{amount}' }}"))
                .start();
        assert_eq!(
            table.dice("when.a", [3]).act(ANN, attack(BOB)).level(ANN, "wind"),
            left,
            "{amount}"
        );
    }
}

#[test]
fn a_penalty_may_grow_with_a_track_that_counts_up() {
    let rules = duel().house_rule(
        "tracks.strain = { max = 9, start = 0 }
        when.a = { on = 'attack', track = 'strain', gain = 1 }
        while.b = { track = 'strain', each = 2, from_bottom = true, attack = -1 }",
    );
    let mut table = rules.start();
    let is_tired = [(); 5].map(|()| table.act(ANN, attack(BOB)).fighter(ANN).is_tired());
    assert_eq!(table.targets(Purpose::Attack), [12, 12, 11, 11, 10]);
    assert_eq!(is_tired, [false, true, true, true, true]);
}

#[test]
fn a_track_that_must_soak_goes_before_one_that_he_may_choose() {
    let mut table = wind("tracks.wind.soaks = true\ntracks.wind.by_choice = true\ntracks.ward = { max = 2, soaks = true }").start();
    table.hit(ANN, attack(BOB)).suffer(5);
    assert_eq!(table.engine.view().check(&Choice::Soak(1)), Err(Refusal::CannotPay));
    table.answer(Choice::Soak(3));
    assert_eq!(["ward", "wind", "hp"].map(|track| table.level(BOB, track)), [0, 9, 8]);
}
