//! Which rule is open, what a change does to it, and how it is saved and got back.

use super::{Home, TestWindow};
use crate::game::workbench::{Source, WorkKind};

impl TestWindow {
    /// Goes to Watch, where Tuning is out, and holds the bout still.
    pub(super) fn go_to_tuning(&mut self) {
        self.click("Watch");
        self.type_text(" ");
    }

    pub(super) fn own_titles(&self, kind: WorkKind) -> Vec<String> {
        let entries = self.bench().shelf(kind).entries().into_iter();
        entries.filter(|entry| entry.item.source.is_own()).map(|entry| entry.title).collect()
    }

    /// A rule of his own, saved as `Winded/harsh.toml`, in which the die drops on a 3.
    pub(super) fn save_harsh_rule(&mut self) {
        self.go_to_tuning();
        self.tune("stamina.drop_on", "3");
        self.click_each(&["1 change", "Save"]);
        self.answer_name("Harsh");
    }
}

#[test]
fn changing_a_built_in_rule_makes_a_draft_that_shows_what_differs_and_outlasts_the_window() {
    let home = Home::new();
    let mut window = home.open();
    window.go_to_tuning();
    window.tune("stamina.drop_on", "3");
    assert_eq!(window.open_titles(), ["My stamina die", "Champion"]);
    window.click("1 change");
    assert!(window.says("Drops on: from 1 to 3"), "{}", window.text());
    let stock = window.bench().rule(&Source::BuiltIn("stamina-die".into())).unwrap();
    assert_eq!(window.bench().baseline_design().rules(), &stock);
    drop(window);

    let window = home.open();
    assert_eq!(window.open_titles(), ["My stamina die", "Champion"]);
    assert_eq!(window.setting("stamina.drop_on"), 3);
}

#[test]
fn picking_another_rule_or_fight_keeps_the_draft_and_leaves_the_other_alone() {
    let mut window = Home::new().open();
    window.go_to_tuning();
    window.tune("stamina.drop_on", "3");
    window.pick("Fight", "Duel");
    assert_eq!(window.open_titles(), ["My stamina die", "Duel"]);
    window.pick("Rule", "triples");
    assert_eq!(window.open_titles(), ["triples", "Duel"]);
    assert_eq!(window.bout().design().get("triples.enabled").unwrap(), true);
    window.pick("Rule", "My stamina die");
    assert_eq!(window.bout().design().get("stamina.drop_on").unwrap(), 3);
}

#[test]
fn a_new_rule_has_a_name_of_its_own_and_cannot_take_a_stock_one() {
    let home = Home::new();
    let mut window = home.open();
    window.click_each(&["Write a rule", "A blank page"]);
    assert_eq!(window.open_titles()[0], "My rule");
    window.click("Save");
    window.answer_name("None");
    assert!(window.says("Another rule is called “None”."), "{}", window.text());
    assert!(!home.path("Winded").exists());
}

#[test]
fn a_rule_saved_from_its_editor_is_a_file_of_its_own_with_the_sentences_that_he_wrote() {
    let home = Home::new();
    let mut window = home.open();
    window.click_each(&[
        "Write a rule",
        "A die that falls",
        "Add a “may”",
        "Remove breather",
        "Save",
    ]);
    window.answer_name("Grit");
    let text = home.read("Winded/grit.toml");
    assert!(
        text.contains("[may.dig_deep]") && !text.contains("breather") && !text.contains("sides"),
        "{text}"
    );

    window.click_each(&["Remove dig deep", "Add a “while”"]);
    assert_eq!(home.read("Winded/grit.toml"), text, "it changes only when he says so");
    window.click("Save");
    let text = home.read("Winded/grit.toml");
    assert!(text.contains("[while.tired]") && !text.contains("dig_deep"), "{text}");
    assert_eq!(window.own_titles(WorkKind::Rule), ["Grit"]);
}

#[test]
fn a_word_picked_in_a_sentence_changes_the_bout_and_can_be_undone() {
    let mut window = Home::new().open();
    window.click_each(&["Write a rule", "A pool of points", "5", "1d6"]);
    assert_eq!(window.bout().design().get("when.attacking.lose").unwrap(), "1d6");
    window.press_with_ctrl('z');
    assert_eq!(window.bout().design().get("when.attacking.lose").unwrap(), 5);
}

#[test]
fn sentences_written_since_a_fault_outlast_the_editor_and_the_window() {
    let mut window = Home::new().open();
    window.click_each(&["Write a rule", "A pool of points", "Remove wind", "Add a “may”", "Close"]);
    assert!(window.says("Your latest sentences have a fault"));
    assert_eq!(window.setting("tracks.wind.max"), "HT");

    let mut window = window.reload();
    window.click("Mend them");
    assert!(window.says("Remove dig deep") && window.says("not in play yet"), "{}", window.text());
}

#[test]
fn typing_with_the_rule_editor_or_a_name_dialogue_up_gives_no_order() {
    let mut window = Home::new().open();
    window.click_each(&["Write a rule", "A pool of points"]);
    window.wait_for_turn();
    let index = window.bout().index();
    window.type_text("war and rest");
    window.click("Save");
    window.answer_name("war and rest");
    assert_eq!(window.open_titles()[0], "war and rest");
    assert!(window.bout().index() == index && !window.bout().has_human_choice());
}

#[test]
fn a_version_that_was_saved_over_and_a_rule_that_was_deleted_can_be_got_back() {
    let home = Home::new();
    let mut window = home.open();
    window.save_harsh_rule();
    window.tune("stamina.drop_on", "2");
    window.click_each(&["1 change", "Save", "Library", "Earlier versions"]);
    assert!(window.says("Drops on: from 2 to 3"), "{}", window.text());
    window.click("Bring it back");
    assert_eq!(window.setting("stamina.drop_on"), 3);
    assert!(home.read("Winded/harsh.toml").contains("drop_on = 2"));

    window.click_each(&["More for Harsh", "Delete"]);
    assert!(
        window.own_titles(WorkKind::Rule).is_empty() && !home.path("Winded/harsh.toml").exists()
    );
    window.click_each(&["Keep and recover", "Earlier and deleted…", "Bring it back", "Harsh"]);
    assert_eq!(window.setting("stamina.drop_on"), 3);
    assert!(home.read("Winded/harsh.toml").contains("drop_on = 2"));
}

#[test]
fn a_card_copies_and_renames_without_opening() {
    let mut window = Home::new().open();
    window.click_each(&["More for triples", "Copy", "More for My triples", "Rename"]);
    window.answer_name("Threes");
    assert_eq!(window.own_titles(WorkKind::Rule), ["Threes"]);
    assert_eq!(window.open_titles(), ["stamina-die", "Champion"]);
}

#[test]
fn the_editors_save_leaves_out_an_experiment_from_tuning() {
    let home = Home::new();
    home.write("Winded/spar.toml", super::SPAR);
    let mut window = home.open_file("Winded/spar.toml", crate::game::Screen::Watch);
    window.tune("victory.touches", "9");
    window.click_each(&["Edit", "Red", "Clone", "Save"]);
    let saved = home.read("Winded/spar.toml");
    assert!(saved.contains("Red 2") && saved.contains("touches = 5"), "{saved}");
    assert_eq!(window.setting("victory.touches"), 9);
}

#[test]
fn a_challenge_brings_its_own_rule_and_his_is_back_with_the_next_fight() {
    let mut window = Home::new().open();
    window.save_harsh_rule();
    let challenge = crate::content::Library::challenges().next().unwrap();
    let challenge = crate::game::workbench::LIBRARY.scenario_from_text(challenge.text).unwrap();
    window.click_each(&["Library", &challenge.scenario().name, "Fight", "Begin"]);
    assert!(window.bench().design().plays_like(&challenge));
    window.pick("Fight", "Duel");
    assert_eq!(window.open_titles(), ["Harsh", "Duel"]);
}
