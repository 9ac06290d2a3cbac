//! At 390×844, where links are opened, everything can be read and reached.

use super::{Home, TestWindow};
use crate::game::Screen;

pub(super) const PHONE: [f32; 2] = [390.0, 844.0];

impl TestWindow {
    #[track_caller]
    pub(super) fn assert_fits_a_phone(&self) {
        for (words, pixels) in self.text_heights() {
            assert!(*pixels > 13.99, "“{words}” is {pixels} pixels high");
        }
        let controls = self.controls();
        assert!(!controls.is_empty());
        for (words, place) in controls {
            assert!(place.size().min_element() > 43.9, "“{words}” is {} pixels", place.size());
            assert!(place.min.x >= 0.0 && place.max.x <= PHONE[0], "“{words}” is at {place:?}");
        }
    }

    /// Attacks and defends with the first button, and looks at each thing that he is asked.
    fn fight_to_the_end(&mut self) {
        loop {
            self.wait_for_turn();
            self.assert_fits_a_phone();
            if self.bout().is_over() {
                return;
            }
            let first =
                self.resource::<crate::game::orders::AvailableOrders>().buttons[0].label.clone();
            self.click(&first);
        }
    }
}

#[test]
fn a_challenge_opens_with_its_rule_and_can_be_finished() {
    let mut window = Home::new().open();
    window.resize(PHONE);
    window.click_each(&["Outlast the ogre", "Fight"]);
    assert!(window.says("It falls on 1 to 3") && window.says("THE GOAL"), "{}", window.text());
    window.assert_fits_a_phone();
    window.click("Begin");
    window.fight_to_the_end();
    assert!(window.says("Rematch"), "{}", window.text());
}

#[test]
fn a_playtest_can_be_read_fought_and_answered() {
    let home = Home::new();
    home.write("spar.toml", &super::SPAR.replace("touches = 5", "touches = 1"));
    let mut designer = home.open_file("spar.toml", Screen::Play);
    designer.click("Share");
    designer.fill("https://…", "example.org");
    designer.click("Copy the link");

    let mut window = Home::new().open_link(&designer.clipboard);
    window.resize(PHONE);
    window.assert_fits_a_phone();
    window.click("Fight");
    window.fight_to_the_end();
    window.click_each(&["Yes", "Copy a link to send"]);
    assert!(!window.clipboard.is_empty());
}

#[test]
fn watch_has_the_board_to_itself() {
    let mut window = Home::new().open();
    window.resize(PHONE);
    window.click_each(&["Champion", "Watch the AI play it"]);
    window.type_text(" ");
    window.assert_fits_a_phone();
    assert!(window.says("Goblins:") && !window.says("Find a setting"), "{}", window.text());
    window.click("Log");
    window.assert_fits_a_phone();
    assert!(window.says("DICE LOG"));
}
