//! What a watcher and a player are told, and when.

use bevy::input::keyboard::{Key, KeyCode};

use super::Home;
use crate::combat::{Event, Purpose};
use crate::game::{Screen, bout::Playback, orders::AvailableOrders, ui::WindowLayout};

#[test]
fn one_side_panel_is_out_at_a_time() {
    let home = Home::new();
    home.write("spar.toml", super::SPAR);
    let mut window = home.open_file("spar.toml", Screen::Watch);
    for (button, log, tuning) in
        [("Log", true, false), ("Tune", false, true), ("Tune", false, false)]
    {
        window.click(button);
        let open = window.resource::<WindowLayout>().open;
        assert_eq!((open.log, open.tuning), (log, tuning));
    }
}

#[test]
fn after_a_rewind_the_plan_and_the_reason_are_those_of_the_turn_on_show() {
    let mut window = Home::new().open();
    window.click_each(&["Champion", "Watch the AI play it"]);
    window.wait_for("Watch again");
    for _ in 0..3 {
        window.press(KeyCode::Comma, &Key::Character(",".into()));
    }
    let shown = window.resource::<Playback>().shown;
    assert!(shown < window.bout().log().len());
    let mut turns = window
        .bout()
        .decisions()
        .rev()
        .filter(|(entry, decision)| *entry < shown && decision.plan.is_some());
    let (_, latest) = turns.next().unwrap();
    assert!(
        window.says(&latest.reason) && window.says(latest.plan.as_ref().unwrap()),
        "{}",
        window.text()
    );
}

#[test]
fn an_obvious_defence_is_made_unasked_unless_he_wants_every_prompt() {
    for wants_every_prompt in [false, true] {
        let home = Home::new();
        home.write(
            "spar.toml",
            &super::SPAR.replace("stamina-die", "none").replace("touches = 5", "touches = 3"),
        );
        let mut window = home.open_file("spar.toml", Screen::Play);
        if wants_every_prompt {
            window.click_each(&["Players", "Ask me every time", "Players"]);
        }
        let mut prompts = 0;
        window.wait_for_turn();
        while !window.bout().is_over() {
            let is_prompt = window.resource::<AvailableOrders>().is_prompt;
            prompts += usize::from(is_prompt);
            window.type_text(if is_prompt { "1" } else { "a" });
            window.wait_for_turn();
        }
        let red = window.bout().setup().fighter_named("Red");
        let is_his_defence = |event: &Event| matches!(event, Event::Roll(roll) if roll.purpose == Purpose::Defence && Some(roll.who) == red);
        let defences =
            window.bout().log().iter().filter(|entry| is_his_defence(&entry.event)).count();
        assert!(defences > 1);
        assert_eq!(prompts, if wants_every_prompt { defences } else { 1 });
    }
}

#[test]
fn a_challenge_that_the_ai_wins_for_him_does_not_count_and_says_why() {
    let mut window = Home::new().open();
    window.click_each(&["Outrun the lion", "Fight", "Begin"]);
    window.click_each(&["Players", "Defend for me, as the AI does", "Players"]);
    window.wait_for_turn();
    while !window.bout().is_over() {
        window.type_text("g");
        window.wait_for_turn();
    }
    assert!(window.says("does not count, because the AI made every choice"), "{}", window.text());
}
