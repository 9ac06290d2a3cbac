//! A fight is shared, played and sent back.

use super::{Home, SPAR, TestWindow};
use crate::combat::SideId;
use crate::game::bout::HumanSides;
use crate::replay::Replay;

/// The designer's window, with the link to a short spar on its clipboard. Players command Blue.
fn share(home: &Home) -> TestWindow {
    home.write("Winded/spar.toml", &SPAR.replace("touches = 5", "touches = 2"));
    let mut window = home.open();
    window.click_each(&["More for Sparring", "Share", "Blue"]);
    window.fill("What should they try, or look out for?", "Rest often");
    window.fill("https://…", "example.org");
    window.click("Copy the link");
    window
}

fn play_to_the_end(window: &mut TestWindow) {
    window.wait_for_turn();
    while !window.bout().is_over() {
        window.type_text("1");
        window.type_text("r");
        window.wait_for_turn();
    }
}

fn result_in(link: &str) -> Replay {
    Replay::parse_all("link", link).remove(0).unwrap()
}

#[test]
fn the_designer_picks_the_side_sees_what_they_will_see_and_finds_his_note_again() {
    let home = Home::new();
    let mut window = share(&home);
    window.click("See what they will see");
    assert!(window.says("Rest often") && window.says("You command Blue"));
    assert_eq!(window.resource::<HumanSides>().0, [SideId(1)]);

    let mut window = home.open();
    window.click_each(&["More for Sparring", "Share"]);
    assert!(window.says("Rest often"));
}

#[test]
fn the_questions_wait_through_a_stray_key_the_next_bout_and_a_reload_until_he_has_sent_them() {
    let mut player = Home::new().open_link(&share(&Home::new()).clipboard);
    player.click_each(&["Fight", "Watch"]);
    player.click("Play");
    play_to_the_end(&mut player);
    let log = player.bout().log().to_vec();
    player.click("Yes");
    player.type_text("n");
    player.click("Fight again");
    player.press_enter();
    assert!(player.says("Send your last result"));

    let mut player = player.reload();
    player.fill("Your name, if you like", "Ann");
    player.click_each(&["Copy a link to send", "Close"]);
    let result = result_in(&player.clipboard);
    assert_eq!((result.log(), &*result.player_name), (&log[..], "Ann"));
    assert_eq!(result.answers.unwrap().len(), 1);
    assert!(!player.reload().says("result to send"));
}

#[test]
fn a_corrected_result_replaces_the_first_and_one_result_can_be_removed() {
    let home = Home::new();
    let mut designer = share(&home);
    let mut player = Home::new().open_link(&designer.clipboard);
    designer.click_each(&["Close", "Lab", "Playtests"]);
    player.click("Fight");
    play_to_the_end(&mut player);
    for note in ["Too slow", "Too slow at first, then fine"] {
        player.fill("How did the rule feel?", note);
        player.click("Copy a link to send");
        home.write("chat.txt", &player.clipboard);
        designer.drop_file(&home.path("chat.txt"));
        designer.wait_for(note);
        assert!(designer.says("Results (1)"));
    }
    designer.click_each(&["Results (1)", "Remove"]);
    assert!(designer.says("There are no results yet") && !designer.says("Too slow"));
    designer.click_each(&["Removed (1)", "Bring back"]);
    designer.wait_for("then fine");
}

#[test]
fn changing_a_rule_leaves_a_playtest_as_it_was_sent_and_the_library_goes_on_with_it() {
    let mut player = Home::new().open_link(&share(&Home::new()).clipboard);
    player.click("Fight");
    while !player.bout().has_human_choice() {
        player.wait_for_turn();
        player.type_text("1r");
    }
    player.wait_for_turn();
    let log = player.bout().log().to_vec();
    player.type_text("u");
    player.tune("stamina.drop_on", "3");
    assert!(player.bout().design().get("stamina.drop_on").unwrap() == 3 && player.says("Share"));

    player.click("Library");
    player.click_starting("Go on with Sparring");
    assert!(player.says("Rest often") && player.bout().log() == log);
    assert_eq!(player.bout().design().get("stamina.drop_on").unwrap(), 1);
}
