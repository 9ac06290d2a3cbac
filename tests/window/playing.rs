//! Playing and watching, with real keys and clicks.

use std::ffi::OsStr;

use super::harness::{Display, Picture, Window, middle};

const TIRED: [u8; 3] = [0xf2, 0xcf, 0x5e];
const FRESH: [u8; 3] = [0x7b, 0xd8, 0xb4];
const ACCENT: [u8; 3] = [0x56, 0xa8, 0xf5];
const SELECTED: [u8; 3] = [0x2e, 0x3b, 0x55];
const ORANGE: [u8; 3] = [0xf5, 0x96, 0x48];
const DICE_ON_HIS_CARD: [u32; 4] = [10, 191, 260, 236];
/// What the board shows in both Play and Watch, clear of every card and panel.
const BOARD: [u32; 4] = [280, 120, 950, 490];
/// Where the list of keys shows the one for Rest.
const REST_KEY: (u32, u32) = (198, 226);
const SETTINGS: (u32, u32) = (1180, 24);
const BUTTONS: [u32; 4] = [200, 595, 1080, 675];

/// Two fencers side by side, to two touches. Red acts first, and every stamina roll drops a die.
const SPAR: &str = r#"
name = "Spar"
rules = "both"
map = { radius = 3 }
victory = { touches = 2 }

[[sides]]
name = "Red"
ai = "drill"
[[sides.fighters]]
name = "Red"
at = [0, 0]
st = 10
dx = 13
iq = 10
ht = 10
stamina_die = "d8"
attacks = [{ name = "Foil", skill = 14, damage = "1d cr" }]

[[sides]]
name = "Blue"
ai = "drill"
[[sides.fighters]]
name = "Blue"
at = [1, 0]
st = 10
dx = 10
iq = 10
ht = 10
attacks = [{ name = "Foil", skill = 14, damage = "1d cr" }]
"#;

fn spar(command: &str, flags: &[&str]) -> Window {
    let display = Display::start();
    std::fs::write(display.home().join("spar.toml"), SPAR).unwrap();
    Window::open_on(display, &[&[command, "spar.toml", "--seed", "3"], flags].concat())
}

fn turns_of(window: &Window, who: &str) -> Vec<String> {
    let turns = window
        .events("turn")
        .into_iter()
        .filter(|turn| turn["who"] == who && turn["forced"] == false);
    turns.map(|turn| turn["action"].as_str().unwrap().to_owned()).collect()
}

/// Answers each question with `answer`, which is given the title, until the bout is over.
fn play_out(window: &mut Window, answer: impl Fn(&mut Window, &str)) {
    loop {
        window.wait_until("there is a question", |window| {
            window.title().contains("Red to") || window.title().ends_with("over")
        });
        let title = window.title();
        let heard = window.event_count();
        if title.ends_with("over") {
            return;
        }
        answer(window, &title);
        window.wait_until("the answer is taken", |window| {
            window.event_count() > heard || window.title() != title
        });
    }
}

#[test]
fn quick_taps_play_a_turn_and_the_falling_die_is_logged_and_drawn() {
    let mut window = spar(
        "play",
        &["--set", "stamina.drop_on=8", "--set", "victory.touches=9", "--rules", "stamina-die"],
    );
    window.wait_for_title("Red to act");
    window.wait_until("his card shows a fresh die", |window| {
        window.picture().find(FRESH, DICE_ON_HIS_CARD).len() > 200
    });
    window.tap("a");
    window.wait_until("the die is rolled", |window| !window.events("stamina_roll").is_empty());
    assert_eq!(turns_of(&window, "Red"), ["attack"]);
    let roll = &window.events("stamina_roll")[0];
    assert_eq!((&roll["who"], &roll["die"], &roll["now"]), (&"Red".into(), &8.into(), &6.into()));
    window.wait_until("his card shows a tired die", |window| {
        let picture = window.picture();
        picture.find(TIRED, DICE_ON_HIS_CARD).len() > 200
            && picture.find(FRESH, DICE_ON_HIS_CARD).is_empty()
    });
}

#[test]
fn a_bout_can_be_finished_by_keys_alone() {
    let mut window = spar("play", &[]);
    window.tap("bracketright bracketright bracketright");
    window.wait_for_title("Red to act");
    window.tap("m Left Return Return");
    window.wait_for_title("Round 2 · Red to act");
    window.tap("BackSpace");
    window.wait_for_title("Round 1 · Red to act");
    play_out(&mut window, |window, title| {
        window.tap(if title.ends_with("to act") { "a" } else { "Return" });
    });
    assert_eq!(turns_of(&window, "Red")[..2], ["move", "attack"]);
    assert_eq!(window.events("end").len(), 1);
}

#[test]
fn a_bout_can_be_finished_by_mouse_alone() {
    let mut window = spar("play", &[]);
    play_out(&mut window, |window, title| {
        window.hover((100, 690));
        // He clicks the foe, or else the button that the prompt has lit.
        let is_turn = title.ends_with("to act");
        let (colour, region) = if is_turn { (ORANGE, BOARD) } else { (SELECTED, BUTTONS) };
        window.wait_until("there is something to click, and it is still", |window| {
            let place = || Some(window.picture().find(colour, region)).filter(|it| it.len() > 100);
            let before = place();
            std::thread::sleep(std::time::Duration::from_millis(300));
            before
                .zip(place())
                .is_some_and(|(before, now)| middle(&before).0.abs_diff(middle(&now).0) < 6)
        });
        window.click(middle(&window.picture().find(colour, region)));
    });
    assert!(turns_of(&window, "Red").iter().all(|action| action == "attack"));
    assert!(
        window
            .events("roll")
            .iter()
            .any(|roll| roll["who"] == "Red" && roll["purpose"] == "defence")
    );
    assert_eq!(window.events("end").len(), 1);
}

#[test]
fn a_standing_order_spares_the_prompts() {
    let mut window = spar("play", &["--rules", "none", "--set", "victory.touches=3"]);
    window.tap("bracketright bracketright bracketright");
    let prompts = std::cell::Cell::new(0);
    play_out(&mut window, |window, title| {
        prompts.set(prompts.get() + u32::from(title.ends_with("to defend")));
        window.tap(if title.ends_with("to act") { "r" } else { "o" });
    });
    let defences = window
        .events("roll")
        .iter()
        .filter(|roll| roll["who"] == "Red" && roll["purpose"] == "defence")
        .count();
    assert!(defences > 1);
    assert_eq!(prompts.get(), 1);
}

#[test]
fn a_watcher_can_pause_and_step_a_turn_at_a_time() {
    let mut window = spar("watch", &["--set", "victory.touches=50", "--rules", "none"]);
    window.tap("period");
    window.wait_for_title("paused");
    let turns = window.events("turn").len();
    window.tap("period");
    window.wait_until("another turn is shown", |window| window.events("turn").len() > turns);
    assert_eq!(window.events("turn").len(), turns + 1);
    window.tap("space");
    window.wait_until("the bout goes on", |window| window.events("turn").len() > turns + 2);
}

#[test]
fn a_screenshot_shows_both_sides_on_the_board() {
    let display = Display::start();
    assert!(
        display
            .winded(&["watch", "champion", "--round", "2", "--screenshot", "shot.png"])
            .status()
            .unwrap()
            .success()
    );
    let picture = Picture::load(&display.home().join("shot.png"));
    assert_eq!(picture.size(), super::harness::SIZE);
    assert!(picture.find(ACCENT, BOARD).len() > 50 && picture.find(ORANGE, BOARD).len() > 200);
}

#[test]
fn a_machine_with_no_vulkan_driver_is_told_what_to_install() {
    let display = Display::start();
    let nowhere = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"]
        .map(|name| (name, OsStr::new("no-such-driver.json")));
    let output = display.winded(&["play", "duel"]).envs(nowhere).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("no Vulkan driver") && !said.contains("panicked"), "{said}");
}

#[test]
fn an_idle_window_stops_drawing_until_a_saved_file_wakes_it() {
    let brief = SPAR.replace("touches = 2", "round_limit = 1").replace("[1, 0]", "[3, 0]");
    let display = Display::start();
    let file = display.home().join("brief.toml");
    std::fs::write(&file, &brief).unwrap();
    let mut window = Window::open_on(display, &["play", "brief.toml"]);
    window.wait_until("the window sleeps", Window::is_asleep);
    std::fs::write(&file, brief.replace("skill = 14", "skill = 15")).unwrap();
    window.wait_until("the edit is played", |window| !window.events("edit").is_empty());
}

#[test]
fn a_changed_key_works_and_is_remembered() {
    let mut window = Window::open(&["play", "duel"]);
    window.tap("slash");
    window.wait_until("the list of keys dims the window", |window| {
        !window.picture().is(4, 4, [0x1b, 0x1f, 0x28])
    });
    window.wait_until("the list has settled", |window| {
        window.hover(REST_KEY);
        window.picture().is(REST_KEY.0 - 30, REST_KEY.1, SELECTED)
    });
    window.click(REST_KEY);
    let preferences = window.display.home().join("config/winded/preferences.json");
    window.wait_until("the change is saved", |window| {
        window.tap("b");
        std::fs::read_to_string(&preferences).is_ok_and(|text| text.contains("KeyB"))
    });

    let mut window = Window::open_on(window.close(), &["play", "duel", "--round", "1"]);
    window.wait_for_title("to act");
    let heard = window.events("turn").len();
    window.tap("b");
    window.wait_until("the new key rests", |window| window.events("turn").len() > heard);
}

#[test]
fn a_live_bout_is_not_dropped_unasked() {
    let mut window = spar("play", &["--set", "victory.touches=50", "--rules", "none"]);
    let play_to = |window: &mut Window, round: u32| {
        window.wait_until("the bout goes on", |window| {
            window.tap("r o");
            window.events("turn").iter().any(|turn| turn["round"] == round)
        });
    };
    play_to(&mut window, 2);
    let entrances = window.events("entered").len();
    window.tap("n");
    window.wait_until("he is asked", |window| !window.picture().is(4, 4, [0x1b, 0x1f, 0x28]));
    window.tap("Escape");
    play_to(&mut window, 6);
    assert_eq!(window.events("entered").len(), entrances);
}

#[test]
fn the_click_that_closes_a_menu_gives_no_order() {
    let mut window = spar("play", &[]);
    window.wait_for_title("Red to act");
    window
        .wait_until("the foe is drawn", |window| window.picture().find(ORANGE, BOARD).len() > 100);
    let foe = middle(&window.picture().find(ORANGE, BOARD));
    let is_open = |window: &Window| window.picture().is(1014, 100, [0x1b, 0x1f, 0x28]);
    window.click(SETTINGS);
    window.wait_until("the settings are open", is_open);
    window.click(foe);
    window.wait_until("they have closed", |window| !is_open(window));
    window.tap("r");
    window.wait_until("Red takes his turn", |window| !window.events("turn").is_empty());
    assert_ne!(window.events("turn")[0]["action"], "attack");
}
