//! Two windows, or two tabs, on one library.

use super::Home;
use crate::game::workbench::WorkKind;

#[test]
fn each_sees_the_others_rule_and_neither_saves_over_it() {
    let home = Home::new();
    let [mut first, mut second] = [home.open(), home.open()];
    first.save_harsh_rule();
    second.go_to_tuning();
    second.tune("stamina.drop_on", "2");
    second.click_each(&["1 change", "Save"]);
    second.answer_name("Harsh");
    assert!(second.says("Another rule is called “Harsh”."));
    second.fill("Harsh", "Mild");
    second.press_enter();
    first.wait_until(|window| window.own_titles(WorkKind::Rule) == ["Harsh", "Mild"]);
    assert!(home.read("Winded/harsh.toml").contains("drop_on = 3"));
}

#[test]
fn changes_made_in_each_to_one_rule_are_all_kept() {
    let home = Home::new();
    let mut first = home.open();
    first.save_harsh_rule();
    let mut second = home.open();
    second.go_to_tuning();
    first.tune("stamina.drop_on", "4");
    second.tune("stamina.penalty_per_size", "-2");
    second.click_each(&["2 changes", "Save"]);
    first.wait_until(|window| !window.bench().opened(WorkKind::Rule).0.is_draft);
    assert_eq!(
        [first.setting("stamina.drop_on"), first.setting("stamina.penalty_per_size")],
        [4, -2]
    );
}

#[test]
fn a_rule_that_the_other_has_deleted_stays_open_and_can_be_saved_again() {
    let home = Home::new();
    let mut first = home.open();
    first.save_harsh_rule();
    home.open().click_each(&["More for Harsh", "Delete"]);
    first.wait_for("“Harsh” has been deleted");
    first.click("Save it again");
    assert!(home.read("Winded/harsh.toml").contains("drop_on = 3"));
}

#[test]
fn a_rule_that_is_changed_after_the_other_has_deleted_it_comes_back_with_both_versions() {
    let home = Home::new();
    let mut first = home.open();
    first.save_harsh_rule();
    let mut second = home.open();
    second.click_each(&["More for Harsh", "Delete"]);
    first.wait_for("“Harsh” has been deleted");
    first.tune("stamina.drop_on", "4");
    let mut first = first.reload();
    assert!(first.open_titles()[0] == "Harsh" && !first.says("no such file"));

    second.click_each(&["Keep and recover", "Earlier and deleted…", "Bring it back"]);
    first.wait_until(|window| !window.says("has been deleted"));
    assert_eq!(first.setting("stamina.drop_on"), 4);
    assert!(home.read("Winded/harsh.toml").contains("drop_on = 3"));
}

#[test]
fn a_comparison_says_when_the_other_has_changed_one_of_its_rules() {
    let home = Home::new();
    let mut first = home.open();
    first.save_harsh_rule();
    let mut second = home.open();
    second.pick("Rule", "triples");
    second.click_each(&["Lab", "Compare", "Harsh"]);
    second.run_study("1");
    assert!(!second.says("has changed"));
    first.tune("stamina.drop_on", "4");
    second.wait_for("“Harsh” has changed since this was run.");
}
