//! Tuning a running bout, with a real pointer and real files.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::harness::{Display, Window, middle};

const SPAR: &str = include_str!("../../src/game/tests/spar.toml");
const SPENT: [u8; 3] = [0xe8, 0x64, 0x8e];
const ORANGE: [u8; 3] = [0xf5, 0x96, 0x48];
const BOARD: [u32; 4] = [280, 120, 950, 490];
const SHARE: (u32, u32) = (1016, 24);
/// Where a notice floats, at the top of the board.
const NOTICE: [u32; 4] = [300, 124, 700, 190];
const PENALTY_SLIDER: (u32, u32) = (1174, 218);

/// A spar that goes on for as long as a test needs, under a ruleset in a file of its own.
fn spar(command: &str) -> Window {
    let display = Display::start();
    let scenario = SPAR.replace("touches = 5", "touches = 90").replace("stamina-die", "house.toml");
    fs::write(display.home().join("spar.toml"), scenario).unwrap();
    fs::write(display.home().join("house.toml"), "[stamina]\ndrop_on = 4").unwrap();
    let config = display.home().join("config/winded");
    fs::create_dir_all(&config).unwrap();
    let tuning_out = r#"{"format": 1, "contents": {"panels_in_play": {"log": false, "chart": false, "tuning": true}}}"#;
    fs::write(config.join("preferences.json"), tuning_out).unwrap();
    Window::open_on(display, &[command, "spar.toml", "--seed", "3"])
}

fn worst_stamina_modifier(window: &Window) -> i64 {
    let rolls = window.events("roll");
    let modifiers = rolls.iter().flat_map(|roll| roll["modifiers"].as_array().unwrap());
    let stamina = modifiers.filter(|modifier| modifier["source"] == "stamina");
    stamina.filter_map(|modifier| modifier["value"].as_i64()).min().unwrap_or(0)
}

fn has_logged(window: &Window, words: &str) -> bool {
    window.events("edit").iter().any(|edit| edit.to_string().contains(words))
}

#[test]
fn a_slider_changes_later_rolls_and_its_verdict_is_what_compare_prints() {
    let mut window = spar("watch");
    window.drag(PENALTY_SLIDER, (1100, PENALTY_SLIDER.1));
    window.wait_until("the change is logged", |window| has_logged(window, "penalty_per_size"));
    let change = window.events("edit").pop().unwrap()["change"].as_str().unwrap().replace('−', "-");
    let penalty: i64 = change.rsplit(' ').next().unwrap().parse().unwrap();
    // Three sizes down at the usual -1 is the worst that could be logged without it.
    assert!(penalty < -3, "{change}");
    window.wait_until("a roll takes the new penalty", |window| {
        worst_stamina_modifier(window) <= penalty
    });

    let printed = window.events("verdict").len();
    window
        .wait_until("there is a verdict on it", |window| window.events("verdict").len() > printed);
    let live = window.events("verdict").pop().unwrap();
    let display = window.close();
    let compare = Command::new(env!("CARGO_BIN_EXE_winded"))
        .args(["compare", "spar.toml", "--seed", "3", "--json"])
        .args(["--set", &format!("stamina.penalty_per_size={penalty}")])
        .args(["--bouts", &live["variants"][0]["bouts"].to_string()])
        .current_dir(display.home())
        .output()
        .unwrap();
    let compared: Value = serde_json::from_slice(&compare.stdout).unwrap();
    for (variant, figure) in
        [0, 1].into_iter().flat_map(|at| ["sides", "mean_rounds"].map(|it| (at, it)))
    {
        assert!(!compared["variants"][variant][figure].is_null());
        assert_eq!(live["variants"][variant][figure], compared["variants"][variant][figure]);
    }
    // The live interval is wider, since it is read after every batch.
    let [live, compared] = [live, compared].map(|it| {
        ["low", "win_rate", "high"]
            .map(|key| it["variants"][1]["difference"][key].as_f64().unwrap())
    });
    assert_eq!(live[1].to_bits(), compared[1].to_bits());
    assert!(live[0] < compared[0] && compared[2] < live[2], "{live:?}, {compared:?}");
}

#[test]
fn files_are_live_through_both_kinds_of_save_and_a_broken_one() {
    let mut window = spar("play");
    let home = window.display.home().to_owned();
    window.wait_for_title("Red to act");
    let shows_an_error = |window: &Window| !window.picture().find(SPENT, NOTICE).is_empty();
    assert!(!shows_an_error(&window));

    fs::write(home.join("house.toml"), "[stamina]\ndrop_on =").unwrap();
    window.wait_until("the error shows", shows_an_error);
    assert!(window.events("edit").is_empty());

    fs::write(home.join("house.toml"), "[stamina]\ndrop_on = 2").unwrap();
    window.wait_until("the mended file applies", |window| {
        has_logged(window, "drop_on") && !shows_an_error(window)
    });

    let renamed =
        fs::read_to_string(home.join("spar.toml")).unwrap().replace("Sparring", "Prize fight");
    fs::write(home.join("spar.new"), renamed).unwrap();
    fs::rename(home.join("spar.new"), home.join("spar.toml")).unwrap();
    window.wait_for_title("Prize fight");
}

#[test]
fn a_tweak_survives_the_game_being_killed() {
    let mut window = spar("play");
    window.wait_for_title("Red to act");
    window.drag(PENALTY_SLIDER, (1100, PENALTY_SLIDER.1));
    window.wait_until("the draft is kept", |window| {
        has_logged(window, "penalty_per_size")
            && !window.saved("data/winded/rule-drafts").is_empty()
    });

    let mut window = Window::open_on(window.close(), &["play", "spar.toml"]);
    window.wait_until("a roll takes the penalty of his draft", |window| {
        window.tap("a Return");
        worst_stamina_modifier(window) < -3
    });
}

#[test]
fn a_drag_that_ends_on_a_foe_or_a_click_on_a_dialogue_over_him_gives_no_order() {
    let mut window = spar("play");
    window.wait_for_title("Red to act");
    let foe = |window: &Window| window.picture().find(ORANGE, BOARD);
    window.wait_until("the foe is drawn", |window| !foe(window).is_empty());
    let pixels = foe(&window);
    let at = middle(&pixels);

    window.drag(PENALTY_SLIDER, at);
    window.wait_until("the drag is over", |window| has_logged(window, "penalty_per_size"));
    window.click(SHARE);
    window.wait_until("the dialogue hides him", |window| foe(window).is_empty());
    window.click(at);
    window.tap("Escape");
    window.wait_until("the dialogue has gone", |window| !foe(window).is_empty());

    // Had either reached the board, Red's first turn would be an attack.
    window.tap("r");
    window.wait_until("Red takes his turn", |window| !window.events("turn").is_empty());
    assert_ne!(window.events("turn")[0]["action"], "attack");
}

#[test]
fn a_bout_with_an_edit_in_it_replays_exactly() {
    let mut window = spar("play");
    window.wait_for_title("Red to act");
    window.drag(PENALTY_SLIDER, (1100, PENALTY_SLIDER.1));
    window.wait_until("the change is logged", |window| has_logged(window, "penalty_per_size"));
    let has_the_penalty = |text: &String| text.contains(r#""source":"stamina""#);
    let kept = |window: &Window| window.saved("data/winded").into_iter().find(has_the_penalty);
    window.wait_until("a roll under the new penalty has been kept", |window| {
        window.tap("a Return");
        kept(window).is_some()
    });
    let replay = winded::internals::replay::Replay::parse("", &kept(&window).unwrap()).unwrap();
    assert!(replay.to_json().unwrap().contains("penalty_per_size from"));
    assert_eq!(replay.verify().unwrap(), None);
}
