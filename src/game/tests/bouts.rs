//! An unfinished bout is not lost by anything that he does next.

use super::{Home, TestWindow};
use crate::combat::LogEntry;
use crate::game::orders::StandingOrders;

impl TestWindow {
    /// Has the AI take the person's next turns, and gives the log so far.
    fn play_some_turns(&mut self) -> Vec<LogEntry> {
        for _ in 0..3 {
            self.wait_for_turn();
            self.type_text("g");
        }
        self.wait_for_turn();
        assert!(!self.bout().is_over());
        self.bout().log().to_vec()
    }
}

fn in_a_duel(home: &Home) -> (TestWindow, Vec<LogEntry>) {
    let mut window = home.open();
    window.click_each(&["Duel", "Fight"]);
    let log = window.play_some_turns();
    (window, log)
}

#[test]
fn watch_shows_another_bout_and_play_brings_his_back() {
    let (mut window, log) = in_a_duel(&Home::new());
    window.click("Watch");
    window.wait_until(|window| window.bout().is_over());
    window.click("Play");
    assert_eq!(window.bout().log(), log);
}

#[test]
fn one_that_he_leaves_for_another_is_in_the_library() {
    let home = Home::new();
    let (mut window, log) = in_a_duel(&home);
    window.click_each(&["Library", "Champion", "Fight"]);
    window.play_some_turns();
    drop(window);

    let mut window = home.open();
    window.click_each(&["Play", "Library", "Unfinished bouts (2)"]);
    window.click_starting("Duel, round");
    window.click("Go on with it");
    assert_eq!(window.bout().log(), log);
}

#[test]
fn a_reload_keeps_the_turns_that_the_ai_played_for_him_and_his_standing_order() {
    let (mut window, _) = in_a_duel(&Home::new());
    window.click_each(&["Players", "Always rest", "Players"]);
    let log = window.play_some_turns();
    let window = window.reload().reload();
    assert_eq!(window.bout().log(), log);
    assert!(window.resource::<StandingOrders>().is_any_given() && window.says("Standing order"));
}

#[test]
fn a_reload_keeps_a_lessons_card() {
    let mut window = Home::new().open();
    window.click("New here? Start with this");
    window.click_starting("Skip");
    let mut window = window.reload();
    assert!(window.says("LESSON 2 OF 3"), "{}", window.text());
    window.wait_for_turn();
    window.type_text("r");
    window.wait_for_turn();
    let log = window.bout().log().to_vec();
    let window = window.reload();
    assert!(window.says("LESSON 2 OF 3") && window.bout().log() == log);
}

#[test]
fn a_damaged_or_newer_one_is_listed_and_never_written_over() {
    let home = Home::new();
    let newer = r#"{ "format": 99, "winded": "9.0.0" }"#;
    home.write("data/unfinished-bout.json", newer);
    let (mut window, _) = in_a_duel(&home);
    window.click_each(&["Library", "Unfinished bouts (2)"]);
    window.click_starting("A bout that cannot be read");
    assert!(window.says("newer Winded"));
    assert_eq!(home.read("data/unfinished-bout.json"), newer);
}

#[test]
fn a_roll_can_be_forced_again_and_again_at_one_moment() {
    use crate::combat::{Event, Purpose};

    let home = Home::new();
    home.write("spar.toml", super::SPAR);
    let mut window = home.open_file("spar.toml", crate::game::Screen::Play);
    window.type_text("u");
    window.wait_for_turn();
    for (results, hits) in [(["Hits", "Misses"], false), (["Misses", "Hits"], true)] {
        window.click("What if…");
        window.click_each(&results);
        window.click("What if…");
        window.type_text("a");
        window.press_enter();
        window.wait_for_turn();
        let attacks = window.bout().log().iter().filter_map(|entry| match &entry.event {
            Event::Roll(roll) if roll.purpose == Purpose::Attack => Some(roll),
            _ => None,
        });
        let forced: Vec<_> =
            attacks.filter(|roll| roll.forced).map(|roll| roll.result.success).collect();
        assert_eq!(forced, [hits]);
        window.click_each(&["What if…", "Back to that moment, to try another"]);
        window.press(bevy::prelude::KeyCode::Escape, &bevy::input::keyboard::Key::Escape);
    }
}
