//! Getting into a bout, winding it back, and getting out.

use super::harness::{Window, middle};

const SPAR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/spar.toml");
const INSET: [u8; 3] = [0x0f, 0x11, 0x16];

fn is_dimmed(window: &Window) -> bool {
    !window.picture().is(4, 4, [0x1b, 0x1f, 0x28])
}

#[test]
fn the_start_screen_leads_by_keys_to_a_scenario_and_through_the_tutorial() {
    let mut window = Window::open(&["play", SPAR]);
    window.tap("F1");
    window.wait_until("the start screen is up", |window| window.title() == "Winded");
    // His own fight is the first card, and the challenges follow it.
    window.tap("Right Right Return");
    window.wait_for_title("Hold the door");
    window.wait_until("its briefing dims the window", is_dimmed);
    window.tap("Escape");
    window.wait_until("the briefing has gone", |window| !is_dimmed(window));
    window.tap("F1");
    window.wait_until("the start screen is up", |window| window.title() == "Winded");
    window.tap("t");
    window.wait_for_title("The practice yard · Round 1 · Fi Tor to act");
    for (keys, then) in [
        ("a", "to defend"),
        ("Return", "Round 2 · Fi Tor to act"),
        ("p", "Round 1 · Fi Tor to act"),
        ("a", "Round 2 · Fi Tor to act"),
        ("a", "to choose"),
        ("p", "Champion"),
    ] {
        window.tap(keys);
        window.wait_for_title(then);
    }
    window.tap("p");
    window.wait_until("the tutorial is remembered as done", |window| {
        window.saved("config/winded").concat().contains(r#""tutorial_done": true"#)
    });
}

#[test]
fn dragging_the_chart_looks_back_and_playing_on_starts_from_there() {
    let mut window = Window::open(&["play", SPAR, "--seed", "1", "--round", "8"]);
    window.wait_for_title("Round 8 · Red to act");
    window.tap("c");
    // Each round has 96 pixels of the chart, which begins at 110.
    window.wait_until("the chart is wound back", |window| {
        // A frame slow enough to swallow a whole drag shows nothing of it.
        window.drag((680, 647), (110 + 96 * 2 + 60, 647));
        window.title().ends_with("Round 3 · paused")
    });
    window.wait_until("a key goes back further", |window| {
        // A key that lands in the same frame as the end of the drag is overruled by it.
        window.tap("comma");
        ["Round 1 · paused", "Round 2 · paused"].iter().any(|end| window.title().ends_with(end))
    });
    window.tap("p");
    window.wait_until("an earlier round is being played", |window| {
        window.title().contains("Red to") && !window.title().contains("Round 8")
    });
}

#[test]
fn a_playtest_note_is_kept_with_the_replay() {
    let mut window = Window::open(&["play", SPAR, "--seed", "1", "--round", "400"]);
    let field = |window: &Window| window.picture().find(INSET, [870, 170, 1240, 590]);
    window.wait_until("the ending is up", |window| field(window).len() > 10_000);
    window.click(middle(&field(&window)));
    window.wait_until("the note takes the keys", |window| {
        // Until the field has the focus, these keys do nothing.
        window.tap("b y v");
        window.saved("data/winded/history").iter().filter(|file| file.contains("byv")).count() == 2
    });
}
