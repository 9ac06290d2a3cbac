//! From a wish to a rule and a page: the scorecard, its goals and the search, in the window.

use std::path::Path;

use strum::VariantArray;

use super::{Home, SPAR, TestWindow};
use crate::game::storage::UserFolders;
use crate::game::ui::Screen;
use crate::game::workbench::WorkKind;
use crate::lab::FightRole;

const BREATHERS: &str = "Rounds between breathers";

/// The Lab, with a quick fight in place of each of the scorecard's.
fn in_lab(home: &Home) -> TestWindow {
    home.write("Winded/spar.toml", SPAR);
    let mut window = home.open();
    window.click_each(&["Lab", "The fights"]);
    window.resize([1366.0, 1400.0]);
    for role in FightRole::VARIANTS {
        window.pick(role.title(), "Sparring");
    }
    window.click("The fights");
    window
}

#[test]
fn the_labs_first_choice_scores_the_open_rule_and_each_line_opens_a_bout() {
    let mut window = in_lab(&Home::new());
    window.run_study("30");
    assert!(
        window.says("stamina-die: a scorecard") && window.says("stops for breath once in"),
        "{}",
        window.text()
    );
    window.click("Watch: Wins if he starts tired");
    assert_eq!(window.bout().design().get("fighters.Red.starts_tired").unwrap(), true);
    assert_eq!(window.open_titles()[0], "stamina-die");
}

#[test]
fn a_scorecard_says_that_one_of_its_fights_has_changed_even_if_that_was_renamed_too() {
    let home = Home::new();
    let mut window = in_lab(&home);
    window.run_study("4");
    assert!(!window.says("has changed since"));
    let changed = SPAR.replace("Sparring", "Drill").replace("touches = 5", "touches = 9");
    home.write("Winded/spar.toml", &changed);
    let window = window.reload();
    assert!(window.says("“Sparring” has changed since this was run."), "{}", window.text());
}

#[test]
fn a_goal_is_kept_with_the_rule_through_a_reload_a_save_and_a_change_of_its_numbers() {
    let home = Home::new();
    let mut window = in_lab(&home);
    window.click_each(&["Add a goal…", BREATHERS]);
    window.fill("Your title", "Five-round wind");
    let mut window = window.reload();
    assert!(
        window.says("Five-round wind") && window.bench().goals().len() == 1,
        "{}",
        window.text()
    );

    window.go_to_tuning();
    window.tune("stamina.drop_on", "2");
    window.press_with_ctrl('s');
    window.answer_name("Breathers");
    let file = home.read("Winded/breathers.toml");
    assert!(
        file.contains("scenario = \"spar.toml\"") && file.contains("between = [4.0, 6.0]"),
        "{file}"
    );
    assert!(!window.bench().opened(WorkKind::Rule).0.is_draft);
}

#[test]
fn a_goal_follows_the_sliders_and_taking_it_away_can_be_undone() {
    let mut window = in_lab(&Home::new());
    window.click_each(&["Add a goal…", "Turns under a penalty"]);
    window.go_to_tuning();
    window.tune("stamina.drop_on", "0");
    window.wait_for("Met: 0.0%");
    window.tune("stamina.drop_on", "3");
    window.wait_for("Not met: ");

    window.click_each(&["Set goals…", "Remove the goal for Turns under a penalty"]);
    assert!(window.bench().goals().is_empty());
    window.press_with_ctrl('z');
    assert_eq!(window.bench().goals().len(), 1);
}

fn after_a_search(home: &Home) -> TestWindow {
    let mut window = in_lab(home);
    window.click("Find the numbers");
    assert!(window.says("Add a goal first"));
    window.click_each(&["Add a goal…", "Turns under a penalty", "Find the numbers"]);
    assert!(window.says("Tick the numbers"));
    window.click_starting("Drops on");
    window.set_bouts("40");
    window.click("Find the numbers");
    window.wait_until(|window| !window.says("Stop\n") && window.says("Save the page…"));
    window
}

#[test]
fn one_click_plays_what_the_search_found_and_the_page_has_a_title_that_was_typed_afterwards() {
    let home = Home::new();
    let mut window = after_a_search(&home);
    assert!(
        window.says("that were tried meets its goal")
            && window.says("Your rule does not have them yet"),
        "{}",
        window.text()
    );
    window.fill("Your title", "Easy breathing");
    window.click("Save the page…");
    window.answer_path(&home.path("rule.html"));
    assert!(home.read("rule.html").contains("<h1>Easy breathing</h1>"));
    window.click_each(&["Save the figures", "For a spreadsheet…"]);
    window.answer_path(&home.path("figures.csv"));
    assert!(home.read("figures.csv").contains("spar.toml,penalised,,true"));

    window.click("Use these numbers and play");
    assert!(
        window.setting("stamina.drop_on") == 0
            && window.bout().design().get("stamina.drop_on").unwrap() == 0
    );
    assert_eq!(*window.resource::<bevy::prelude::State<Screen>>().get(), Screen::Play);
    window.click("Lab");
    assert!(!window.says("does not have them yet") && !window.says("Not about the rule"));
}

#[test]
fn a_run_does_not_take_away_what_the_search_found() {
    let mut window = after_a_search(&Home::new());
    window.run_study("4");
    assert!(!window.says("Use these numbers"));
    let mut window = window.reload();
    window.click_each(&["The last search", "Use these numbers and play"]);
    assert_eq!(window.setting("stamina.drop_on"), 0);
}

#[test]
fn numbers_that_were_found_for_one_rule_are_not_given_to_another() {
    let mut window = after_a_search(&Home::new());
    window.pick("Rule", "stamina-brutal");
    assert!(window.says("Not about the rule as it now is"));
    window.click("Use these numbers and play");
    assert!(window.says("Search again") && window.setting("stamina.drop_on") == 1);
}

#[test]
fn the_first_format_of_the_labs_form_still_opens() {
    let window = in_lab(&Home::new());
    let sample =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/window/format-1-lab-form.json");
    let stored = window.resource::<UserFolders>().data.join("lab-results/form.json");
    std::fs::copy(sample, stored).unwrap();
    let mut window = window.reload();
    window.click_each(&["Add a goal…", BREATHERS]);
    assert!(window.says("Five-round wind") && window.says("0 to 3"), "{}", window.text());
}
