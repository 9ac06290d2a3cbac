//! Files that he edits in another program.

use std::fs;

use super::{Home, SPAR, TestWindow};
use crate::game::{Screen, workbench::WorkKind};

const HOUSE: &str = "# Our table's rules\nname = \"House\"\nextends = \"stamina-die\"\n[stamina]\ndrop_on = 1 # for now\n";

/// A scenario file and the ruleset file that it names, outside his library.
fn with_files(screen: Screen) -> (Home, TestWindow) {
    let home = Home::new();
    home.write("house.toml", HOUSE);
    let long_spar = SPAR.replace("touches = 5", "touches = 90");
    home.write("spar.toml", &long_spar.replace("\"stamina-die\"", "\"house.toml\" # ours"));
    let mut window = home.open_file("spar.toml", screen);
    if screen == Screen::Watch {
        window.type_text(" ");
    }
    (home, window)
}

fn drop_on(window: &TestWindow) -> serde_json::Value {
    window.bout().design().get("stamina.drop_on").unwrap()
}

#[test]
fn a_save_in_place_or_by_rename_reaches_the_bout_and_spares_his_drafts() {
    let (home, mut window) = with_files(Screen::Watch);
    window.tune("victory.touches", "80");
    home.write("house.toml", &HOUSE.replace("= 1", "= 2"));
    window.wait_until(|window| drop_on(window) == 2);

    home.write("copy", &home.read("spar.toml").replace("Sparring", "Prize fight"));
    fs::rename(home.path("copy"), home.path("spar.toml")).unwrap();
    window.wait_until(|window| window.bout().setup().name == "Prize fight");
    assert_eq!(window.setting("victory.touches"), 80);
}

#[test]
fn a_broken_save_shows_its_error_with_tuning_folded_away() {
    let (home, mut window) = with_files(Screen::Play);
    assert!(!window.says("Tuning\nUndo") && !window.says("What if"));
    home.write("house.toml", &HOUSE.replace("= 1", "="));
    window.wait_for("house.toml:5");
    assert_eq!(drop_on(&window), 1);
    home.write("house.toml", &HOUSE.replace("= 1", "= 3"));
    window.wait_until(|window| drop_on(window) == 3 && !window.says("house.toml:5"));
}

#[test]
fn saving_puts_each_change_in_its_own_file_and_touches_nothing_else() {
    let (home, mut window) = with_files(Screen::Watch);
    let scenario = home.read("spar.toml");
    window.tune("stamina.drop_on", "2");
    window.tune("victory.touches", "80");
    assert_eq!([home.read("house.toml"), home.read("spar.toml")], [HOUSE, &scenario]);
    window.press_with_ctrl('s');
    assert_eq!(home.read("house.toml"), HOUSE.replace("= 1", "= 2"));
    assert_eq!(home.read("spar.toml"), scenario.replace("touches = 90", "touches = 80"));
    window.press_with_ctrl('z');
    assert!(window.bench().opened(WorkKind::Fight).0.is_draft);
}

#[test]
fn a_conflict_with_an_outside_edit_is_his_to_settle() {
    for (answer, kept) in [("Keep mine", 2), ("Keep the file's", 3)] {
        let (home, mut window) = with_files(Screen::Watch);
        window.tune("stamina.drop_on", "2");
        let theirs = HOUSE.replace("= 1", "= 3");
        home.write("house.toml", &theirs);
        window.press_with_ctrl('s');
        window.wait_for(answer);
        assert_eq!(home.read("house.toml"), theirs);
        window.click(answer);
        assert_eq!(drop_on(&window), kept);
    }
}

#[test]
fn a_draft_that_cannot_be_written_is_reported() {
    let (home, mut window) = with_files(Screen::Watch);
    home.write("data/rule-drafts", "a file where the folder should be");
    window.tune("stamina.drop_on", "2");
    assert!(window.says("Your changes are not being kept") && drop_on(&window) == 2);
}

#[test]
fn a_fight_that_cannot_be_played_opens_to_be_mended() {
    let home = Home::new();
    home.write(
        "lonely.toml",
        "rules = 'none'\nsides = [{ name = 'One', fighters = [{ from = 'goblin' }] }]",
    );
    let mut window = home.open();
    window.drop_file(&home.path("lonely.toml"));
    assert!(window.bench().problems().is_some() && window.says("Add a character sheet…"));
}

#[test]
fn a_dropped_file_of_no_known_kind_is_refused_in_words_where_he_is() {
    let home = Home::new();
    home.write("rules.pdf", "%PDF-1.7");
    let mut window = home.open();
    window.drop_file(&home.path("rules.pdf"));
    assert!(
        window.says("Winded cannot read “rules.pdf”") && window.says("Fights are won on breath.")
    );
}
