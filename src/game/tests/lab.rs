//! The Lab measures the rule that is open, and changes nothing.

use super::{Home, SPAR, TestWindow};
use crate::game::lab_tab::{PlannedStudy, StudySize};
use crate::game::workbench::{Source, WorkKind};
use crate::lab::VariedSetting;

impl TestWindow {
    pub(super) fn set_bouts(&mut self, bouts: &str) {
        self.click_beside("Bouts");
        self.answer_name(bouts);
    }

    pub(super) fn run_study(&mut self, bouts: &str) {
        self.set_bouts(bouts);
        self.click("Run");
        self.wait_until(|window| !window.says("Stop\n") && window.says("Save the page…"));
    }
}

fn sparring(home: &Home) -> TestWindow {
    home.write("Winded/spar.toml", SPAR);
    let mut window = home.open();
    window.click("Sparring");
    window
}

#[test]
fn compare_plays_his_rule_under_its_own_name_and_the_stock_ones_as_they_are() {
    let mut window = sparring(&Home::new());
    window.click_each(&["Write a rule", "A pool of points", "5", "1d6", "Lab", "Compare"]);
    window.click_each(&["The gallery of house rules", "house-pool"]);
    window.run_study("4");
    assert!(window.says("Sparring: none, stamina-die, house-pool, My pool"), "{}", window.text());
    window.click_starting("Watch: ");
    let played = window.bout().design();
    let lost = if played.rules().name == "My pool" { "1d6".into() } else { serde_json::json!(5) };
    assert!(played.get("when.attacking.lose").map_or(true, |value| value == lost));
    assert_eq!(window.open_titles(), ["My pool", "Sparring"]);
}

#[test]
fn none_with_action_points_switched_on_is_not_called_none() {
    let mut window = sparring(&Home::new());
    window.pick("Rule", "none");
    window.go_to_tuning();
    window.fill("Find a setting", "action_points.enabled");
    window.click("action_points.enabled");
    window.click_each(&["Lab", "Compare"]);
    window.run_study("4");
    assert!(window.says("Sparring: none, stamina-die, My rule"), "{}", window.text());
}

#[test]
fn a_sweep_offers_his_numbers_takes_words_and_its_bouts_change_nothing_of_his() {
    let home = Home::new();
    let mut window = sparring(&home);
    window.save_harsh_rule();
    let saved = home.read("Winded/harsh.toml");
    window.click_each(&["Lab", "Sweep"]);
    assert!(window.says("Stamina die: Drops on"), "{}", window.text());
    window.fill("1 to 5", "1 to 2");
    window.pick("MEASURE", "Rounds");
    window.run_study("40");
    assert!(!window.says("stamina.drop_on"), "{}", window.text());
    window.click_starting("Watch: ");
    assert_ne!(window.bout().design().get("stamina.drop_on").unwrap(), 3);
    assert!(window.says("This bout is under other settings than yours."));
    window.press_with_ctrl('s');
    assert!(
        window.setting("stamina.drop_on") == 3 && !window.bench().opened(WorkKind::Rule).0.is_draft
    );
    assert_eq!(home.read("Winded/harsh.toml"), saved);
}

#[test]
fn every_suggestion_of_the_sweep_can_be_played() {
    let window = Home::new().open();
    for setting in
        window.bench().settings().iter().filter(|setting| setting.key.starts_with("stamina."))
    {
        let values = crate::game::lab_tab::values_to_try(setting);
        let varied = VariedSetting::with_values(&setting.key, &values).unwrap();
        let study = PlannedStudy::sweep(
            window.bench(),
            vec![varied],
            None,
            StudySize { seed: 1, bouts: 1 },
        );
        assert_eq!(study.err(), None, "{}: {values}", setting.key);
    }
}

#[test]
fn the_last_results_are_there_after_a_reload_and_say_when_another_rule_is_open() {
    let mut window = sparring(&Home::new());
    window.click_each(&["Lab", "Compare"]);
    window.run_study("4");
    window.click_each(&["Sweep", "Compare"]);
    let mut window = window.reload();
    assert!(window.says("Sparring: none, stamina-die") && !window.says("Not about what is open"));
    window.pick("Rule", "triples");
    assert!(window.says("This was run on “Sparring” and “stamina-die”"));
}

#[test]
fn a_page_is_saved_for_the_web_and_copied_for_a_forum() {
    let home = Home::new();
    let mut window = sparring(&home);
    window.click_each(&["Lab", "Sweep"]);
    window.run_study("4");
    window.click("Copy for a forum");
    assert!(window.clipboard.starts_with("# Sparring") && window.clipboard.contains("| --- |"));
    window.click("Save the page…");
    window.answer_path(&home.path("sweep.html"));
    let html = home.read("sweep.html");
    assert!(html.contains("<svg") && html.contains("winded sweep spar.toml"));
}

#[test]
fn a_fair_fight_is_answered_for_his_rule_in_whole_foes() {
    let mut window = Home::new().open();
    window.click_each(&["Lab", "Fair fight"]);
    window.set_bouts("30");
    window.click("Run");
    window.wait_for("How many Goblins until someone goes down one time in four?");
    assert!(window.says("Under stamina-die, the limit is"), "{}", window.text());
}

#[test]
fn a_run_that_is_stopped_says_so() {
    let mut window = Home::new().open();
    window.click_each(&["Lab", "Compare"]);
    window.set_bouts("1000000");
    window.click_each(&["Run", "Stop"]);
    window.wait_for("Stopped early. These figures");
}

#[test]
fn each_study_gives_the_command_line_that_repeats_it_if_there_is_one() {
    let mut window = Home::new().open();
    window.pick("Fight", "Duel");
    let size = StudySize { seed: 3, bouts: 4 };
    let stock = ["none", "both"].map(|name| Source::BuiltIn(name.into()));
    let command = PlannedStudy::rules(window.bench(), &stock, size).unwrap().command.unwrap();
    assert_eq!(command, "winded compare duel --rules none,both --seed 3 --bouts 4 --styles");

    window.go_to_tuning();
    window.tune("stamina.penalty_per_size", "-2");
    let bench = window.bench();
    let set = "--set stamina.penalty_per_size=-2";
    let command = PlannedStudy::changes(bench, size).unwrap().command.unwrap();
    assert_eq!(command, format!("winded compare duel {set} --seed 3 --bouts 4 --styles"));
    let varied = vec![VariedSetting::parse("stamina.drop_on=1..2").unwrap()];
    let command = PlannedStudy::sweep(bench, varied, None, size).unwrap().command.unwrap();
    assert_eq!(
        command,
        format!("winded sweep duel {set} --vary stamina.drop_on=1,2 --seed 3 --bouts 4")
    );
    let with_draft = [stock[0].clone(), bench.chosen_rule().clone()];
    assert_eq!(PlannedStudy::rules(bench, &with_draft, size).unwrap().command, None);
}
