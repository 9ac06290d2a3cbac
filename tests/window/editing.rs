//! Building a scenario, and saving a bout, with real keys and clicks.

use std::path::Path;

use winded::internals::{
    board::{Hex, Terrain},
    content::Library,
    replay::Replay,
};

use super::harness::Window;

const BRAWL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/brawl.toml");

const SELECTED: [u8; 3] = [0x2e, 0x3b, 0x55];
const TOOLS: [u32; 4] = [10, 92, 260, 326];
/// The middle of the board, where the fitted map has `[0, 0]`, and a free hex above it.
const CENTRE: (u32, u32) = (609, 304);
const NEARBY: (u32, u32) = (609, 222);

/// Picks a tool by its key, and waits until its button is the one that is lit.
fn pick_tool(window: &mut Window, key: &str) {
    let lit = |window: &Window| window.picture().find(SELECTED, TOOLS).first().copied();
    window.wait_until("the tools are drawn", |window| lit(window).is_some());
    let before = lit(window);
    window.tap(key);
    window.wait_until("another tool is lit", |window| lit(window) != before);
}

/// Clicks the board, and waits until the editor has kept a draft with `text` in it.
fn click_for(window: &mut Window, at: (u32, u32), text: &str) {
    window.click(at);
    window.wait_until(&format!("the draft has {text}"), |window| {
        window.saved("data/winded/fight-drafts").concat().contains(text)
    });
}

/// Takes the name that the dialogue offers. The dialogue dims the top bar while it is open.
fn save_with(window: &mut Window, key: &str, file: &Path) {
    let is_dimmed = |window: &Window| !window.picture().is(4, 4, [0x1b, 0x1f, 0x28]);
    window.tap(key);
    window.wait_until("a path is asked for", is_dimmed);
    window.tap("Return");
    window.wait_until("the file is written", |window| file.exists() && !is_dimmed(window));
}

#[test]
fn a_scenario_is_built_saved_reopened_and_played() {
    let mut window = Window::open(&["edit", "duel"]);
    let original = Library::standard().scenario("duel").unwrap();
    pick_tool(&mut window, "7");
    click_for(&mut window, CENTRE, "~");
    pick_tool(&mut window, "2");
    click_for(&mut window, NEARBY, "Goblin");
    let file = window.display.home().join("Winded/my-duel.toml");
    save_with(&mut window, "ctrl+s", &file);

    let built = Library::standard().scenario(file.to_str().unwrap()).unwrap();
    assert_eq!(built.scenario().map.map().unwrap().terrain(Hex::ZERO), Some(Terrain::Water));
    assert!(window.title().ends_with("Edit"), "the Enter that saved also started a bout");

    let mut window = Window::open_on(window.close(), &["edit", file.to_str().unwrap()]);
    window.tap("Return");
    window.wait_for_title("to act");
    let entered = window.events("entered");
    assert_eq!(entered.len(), original.scenario().fighters().count() + 1);
    assert!(entered.iter().any(|event| event["who"] == "Goblin"));
}

#[test]
fn a_bout_is_saved_on_request_and_kept_unasked_to_go_on_with() {
    let mut window = Window::open(&["play", BRAWL, "--seed", "1"]);
    window.wait_for_title("Smith to act");
    window.tap("r");
    window.wait_until("a choice is asked for after the rest", |window| {
        window.events("turn").len() > 1 && window.title().contains("Smith to")
    });
    let title = window.title();
    let file = window.display.home().join("Winded/brawl-1-0.json");
    save_with(&mut window, "ctrl+b", &file);
    assert_eq!(Replay::load(&file).unwrap().verify().unwrap(), None);
    window.wait_until("the bout is kept", |window| !window.saved("data/winded").is_empty());

    let mut window = Window::open_on(window.close(), &["edit", "duel"]);
    window.tap("F1");
    let offer = |window: &Window| {
        window.picture().find([0x7b, 0xd8, 0xb4], [20, 140, 300, 172]).get(1000).copied()
    };
    window.wait_until("the bout is offered", |window| offer(window).is_some());
    window.click(offer(&window).unwrap());
    window.wait_for_title(&title);
}
