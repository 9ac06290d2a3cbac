//! Paying for a roll, as a player meets it and as a designer writes it.

use super::{Home, TestWindow};
use crate::combat::Event;
use crate::game::Screen;

const PAID_BEFORE_THE_ROLL: &str = r#"
extends = "none"

[tracks.focus]
max = 3

[may.aim]
takes = "roll"
on = "attack"
bonus = 2
pay = { track = "focus", lose = 1 }
"#;

const SOAKED_BY_CHOICE: &str = r#"
extends = "none"

[tracks.grit]
max = 20
soaks = true
by_choice = true
"#;

/// Red's attack in the spar, under `house-push`, with dice that just miss.
fn miss(window: &mut TestWindow) {
    window.click_each(&["What if…", "Misses", "What if…"]);
    window.type_text("a");
    window.wait_for_turn();
}

fn bonuses_bought_by_red(window: &TestWindow) -> usize {
    let red = window.bout().setup().fighter_named("Red");
    let is_his =
        |event: &Event| matches!(event, Event::BonusBought { who, .. } if Some(*who) == red);
    window.bout().log().iter().filter(|entry| is_his(&entry.event)).count()
}

fn in_the_spar(home: &Home) -> TestWindow {
    home.write("spar.toml", &super::SPAR.replace("stamina-die", "house-push"));
    let mut window = home.open_file("spar.toml", Screen::Play);
    window.click_each(&["Players", "Defend for me, as the AI does", "Players"]);
    window.type_text("u");
    window.wait_for_turn();
    window
}

#[test]
fn a_miss_that_he_can_make_good_is_asked_with_its_shortfall_and_its_price() {
    let home = Home::new();
    let mut window = in_the_spar(&home);
    miss(&mut window);
    assert!(window.says("rolled 12 against 11: short by 1"), "{}", window.text());
    assert!(window.details_of("Push for +1").starts_with("Costs 1 of his 8 grit"));
    window.type_text("1");
    window.wait_for_turn();
    assert_eq!(bonuses_bought_by_red(&window), 1);
}

#[test]
fn a_standing_order_lets_every_later_miss_go_unasked() {
    let home = Home::new();
    let mut window = in_the_spar(&home);
    miss(&mut window);
    window.click_starting("Never pay");
    window.wait_for_turn();
    miss(&mut window);
    assert!(!window.says("short by"), "{}", window.text());
    assert_eq!(bonuses_bought_by_red(&window), 0);
}

#[test]
fn an_option_can_be_turned_into_a_bonus_to_a_roll_and_back_without_a_fault() {
    let mut window = Home::new().open();
    window.click_each(&["Write a rule", "A blank page", "Add a track", "Add a “may”"]);
    window.click_each(&["Before his maneuver", "After a failed roll"]);
    assert_eq!(window.setting("may.dig_deep.pay.track"), "energy");
    assert_eq!(window.setting("may.dig_deep.after"), true);
    window.click_each(&["After a failed roll", "Before his maneuver"]);
    assert_eq!(window.setting("may.dig_deep.gain"), 2);
    assert!(!window.says("not in play yet"), "{}", window.text());
}

#[test]
fn showing_a_rule_s_sentences_changes_none_of_them() {
    let mut window = Home::new().open();
    window.go_to_tuning();
    for rule in ["house-rising-strain", "house-deep-reserve", "house-full-action-points"] {
        window.pick("Rule", rule);
        window.click_each(&["Write a rule", &format!("Edit “{rule}”")]);
        assert_eq!(window.open_titles()[0], rule, "a change would have made it a draft");
    }
}

#[test]
fn a_bonus_offered_before_the_roll_shows_the_chance_with_it_and_without() {
    let home = Home::new();
    home.write("aim.toml", PAID_BEFORE_THE_ROLL);
    home.write("spar.toml", &super::SPAR.replace("stamina-die", "aim.toml"));
    let mut window = home.open_file("spar.toml", Screen::Play);
    window.type_text("a");
    window.wait_for_turn();
    assert!(window.says("needs 11 or less"), "{}", window.text());
    assert!(window.details_of("Aim for +2").ends_with("84%"));
    assert!(window.details_of("Roll as it is").ends_with("62%"));
}

#[test]
fn a_wound_is_soaked_as_far_as_he_chooses_and_his_old_dice_are_put_away() {
    let home = Home::new();
    home.write("soak.toml", SOAKED_BY_CHOICE);
    let to_the_death = super::SPAR.replace("touches = 5", "").replace("1d cr", "1d+2 cr");
    home.write("spar.toml", &to_the_death.replace("stamina-die", "soak.toml"));
    let mut window = home.open_file("spar.toml", Screen::Play);
    while !window.says("before he soaks any") {
        assert!(window.says("your turn"), "{}", window.text());
        window.type_text("a");
        window.wait_for_turn();
    }
    assert!(!window.says(" against "), "{}", window.text());
    window.click("Take it");
    window.wait_for_turn();
    window.click_starting("Soak 1, lose");
    window.wait_for_turn();
    assert!(window.says("19 / 20"), "{}", window.text());
}
