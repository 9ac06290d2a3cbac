//! Paying for one roll, before it or after.

use winded::internals::{combat::FighterId, narration::Narrator};

use super::prelude::*;

/// A pool of 10 called wind, and an option that takes a roll and has these further keys.
fn pushing(keys: &str) -> Duel {
    duel().house_rule(&format!("tracks.wind.max = 10\n[may.push]\ntakes = 'roll'\n{keys}"))
}

const TWO_FOR_TWO: &str =
    "on = 'attack'\nbonus = 2\nafter = true\npay = { track = 'wind', lose = 2 }\n";

fn offer_after(roll: [u8; 3], rules: &Duel) -> Vec<i32> {
    rules.start().dice("attack", roll).act(ANN, attack(BOB)).bonuses_on_offer()
}

#[test]
fn after_a_miss_he_pays_as_many_times_as_it_takes_and_the_log_has_one_roll() {
    let mut table = pushing(TWO_FOR_TWO).start();
    table.dice("attack", [4, 5, 6]).act(ANN, attack(BOB));
    assert!(table.rolls(Purpose::Attack).is_empty());
    assert!(table.buy().asks_for_a_defence());
    assert_eq!((table.targets(Purpose::Attack), table.level(ANN, "wind")), (vec![16], 6));
    assert_eq!(table.rolls(Purpose::Attack)[0].as_thrown().target, 12);
    let lines = Narrator::new(table.engine.setup(), table.engine.log()).all();
    let lines: Vec<_> = lines.map(|line| line.text).collect();
    assert_eq!(
        lines[1..],
        [
            "15 against 16, a hit (forced roll)",
            "saw it fail, and paid for +4 (push)",
            "wind −4, now 6 (push)"
        ]
    );
}

#[test]
fn declining_leaves_the_miss_and_costs_nothing() {
    let mut table = pushing(TWO_FOR_TWO).start();
    table.dice("attack", FAIL).act(ANN, attack(BOB)).answer(Choice::Buy(None));
    assert_eq!(table.engine.question(), Some(&Question::Maneuver(BOB)));
    assert_eq!((table.targets(Purpose::Attack), table.level(ANN, "wind")), (vec![12], 10));
}

#[test]
fn nothing_is_offered_for_a_hit_or_for_a_roll_that_no_bonus_could_save() {
    let rules = pushing(TWO_FOR_TWO);
    assert!(offer_after(HIT, &rules).is_empty() && offer_after([5, 6, 6], &rules).is_empty());
    let clumsy = rules.sheet(ANN, |ann| ann.attacks[0].skill = 6);
    assert_eq!(offer_after([4, 5, 6], &clumsy), [10]);
    assert!(offer_after([5, 5, 6], &clumsy).is_empty(), "missing by 10 is a critical failure");
}

#[test]
fn a_limit_on_the_times_or_a_price_in_dice_keeps_him_from_paying_again() {
    for keys in
        [format!("{TWO_FOR_TWO}times_a_roll = 1"), TWO_FOR_TWO.replace("lose = 2", "lose = '1d4'")]
    {
        let rules = pushing(&keys);
        assert_eq!(offer_after([4, 4, 6], &rules), [2]);
        assert!(offer_after([4, 5, 6], &rules).is_empty());
    }
}

#[test]
fn paying_several_times_for_one_roll_is_one_use() {
    let mut table = pushing(&format!("{TWO_FOR_TWO}uses = 2")).start();
    for _ in 0..2 {
        table.dice("attack", [4, 5, 6]).act(ANN, attack(BOB)).buy().defend(Dodge);
    }
    assert!(table.dice("attack", FAIL).act(ANN, attack(BOB)).bonuses_on_offer().is_empty());
    assert_eq!(table.level(ANN, "wind"), 2);
}

#[test]
fn he_cannot_spend_on_a_bonus_what_he_must_pay_for_the_act_itself() {
    let rules = pushing(&format!(
        "{TWO_FOR_TWO}[when.swing]\non = 'attack'\ntrack = 'wind'\nlose = 7\nmust_pay = true"
    ));
    assert_eq!(offer_after([4, 4, 6], &rules), [2]);
    assert!(offer_after([4, 5, 6], &rules).is_empty());
}

#[test]
fn a_defence_can_be_bought_before_and_again_after() {
    let mut table = pushing(
        "on = 'defence'\nbonus = 1\npay = { track = 'wind', lose = 1 }
        [may.twist]\ntakes = 'roll'\non = 'defence'\nbonus = 1\nafter = true\npay = { track = 'fp', lose = 1 }",
    )
    .start();
    table.hit(ANN, attack(BOB)).defend(Dodge).dice("defence", [3, 4, 4]).buy();
    assert_eq!(table.bonuses_on_offer(), [2]);
    table.buy();
    assert_eq!(["wind", "fp", "hp"].map(|track| table.level(BOB, track)), [9, 8, 10]);
}

#[test]
fn a_bonus_for_shots_or_spells_is_not_offered_for_a_blow() {
    let rules = pushing("on = ['missile_attack', 'spell']\nbonus = 1\nuses = 1");
    let offers =
        |rules: Duel, maneuver: Maneuver| rules.start().act(ANN, maneuver).bonuses_on_offer();
    let cast = |target: FighterId| Maneuver::Cast { target, spell: 0 };
    assert!(offers(rules.clone(), attack(BOB)).is_empty());
    assert_eq!(offers(rules.clone().sheet(ANN, with_a_bow).apart(2), shoot(BOB)), [1]);
    assert_eq!(offers(rules.sheet(ANN, with_spells), cast(BOB)), [1]);
}

#[test]
fn taking_the_option_away_while_he_decides_keeps_the_dice_that_he_threw() {
    let mut table = pushing(TWO_FOR_TWO).start();
    table.dice("attack", FAIL).act(ANN, attack(BOB));
    assert!(table.engine.retune(duel().setup()));
    assert_eq!(table.rolls(Purpose::Attack)[0].result.total(), 13);
    assert_eq!(table.engine.question(), Some(&Question::Maneuver(BOB)));
}
