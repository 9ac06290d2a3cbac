//! A d20 bout, played with the pointer, the keys and a finger.

use bevy::input::keyboard::Key;
use bevy::prelude::KeyCode;

use super::{Home, TestWindow};
use crate::board::Hex;
use crate::combat::{Event, Fighter, Presence, Purpose, SideId};
use crate::dice::LoadedRoll;
use crate::game::Screen;
use crate::game::board::{HexMark, Highlights};
use crate::game::bout::{CurrentBout, HumanSides, Playback};

const FIGHTER: &str = "class = 'fighter', level = 5";
const WIZARD: &str = "class = 'wizard', level = 5";

/// Ann stands at the middle of the map and acts first. Everyone else acts after her.
fn yard(rules: &str, ann: &str, friends: &[&str], foes: &[&str]) -> String {
    let listed = |fighters: &[&str]| -> String {
        fighters.iter().map(|fighter| format!("{{ {fighter} }},\n")).collect::<Vec<_>>().concat()
    };
    format!(
        "name = 'Yard'\nhost = 'd20'\nrules = '{rules}'\nmap.radius = 8\n\
         [[sides]]\nname = 'Us'\nfighters = [{{ name = 'Ann', at = [0, 0], initiative = 20, {ann} }},\n{}]\n\
         [[sides]]\nname = 'Them'\nai = 'drill'\nfighters = [{}]",
        listed(friends),
        listed(foes)
    )
}

/// A foe who stands still, and whose club does 1 damage.
fn dummy(name: &str, [x, y]: [i32; 2], hp: i32) -> String {
    format!(
        "name = '{name}', at = [{x}, {y}], ac = 12, hp = {hp}, initiative = -5, \
         attacks = [{{ name = 'Club', to_hit = 0, damage = '1 bludgeoning' }}]"
    )
}

fn open(home: &Home, scenario: &str, screen: Screen) -> TestWindow {
    home.write("yard.toml", scenario);
    let mut window = home.open_file("yard.toml", screen);
    if screen == Screen::Play {
        window.wait_for_turn();
    }
    window
}

fn against_bob(ann: &str, at: [i32; 2]) -> TestWindow {
    open(&Home::new(), &yard("stamina-die", ann, &[], &[&dummy("Bob", at, 200)]), Screen::Play)
}

/// He is beside Ann and, unlike one who drills, uses his reaction.
fn against_a_watchful_bob() -> TestWindow {
    let scenario = yard("none", FIGHTER, &[], &[&dummy("Bob", [1, 0], 200)]);
    open(&Home::new(), &scenario.replace("ai = 'drill'", ""), Screen::Play)
}

impl TestWindow {
    fn fighter(&self, name: &str) -> Fighter<'_> {
        *self.bout().view().fighter(self.bout().setup().fighter_named(name).unwrap())
    }

    fn count_events(&self, is_it: impl Fn(&Event) -> bool) -> usize {
        self.bout().log().iter().filter(|entry| is_it(&entry.event)).count()
    }

    fn attacks_by(&self, name: &str) -> usize {
        let who = self.fighter(name).id;
        self.count_events(|event| {
            matches!(event, Event::Roll(roll) if roll.who == who && roll.purpose == Purpose::Attack)
        })
    }

    fn load(&mut self, name: &str, purpose: &str, face: u8) {
        self.resource_mut::<CurrentBout>().force(LoadedRoll::next(purpose, [face]).by(name));
        self.settle();
    }

    fn order(&mut self, keys: &str) {
        self.type_text(keys);
        self.wait_for_turn();
    }

    fn order_at(&mut self, x: i32, y: i32) {
        self.click_hex(Hex::new(x, y));
        self.wait_for_turn();
    }

    fn marked(&self, wanted: HexMark) -> Vec<Hex> {
        let hexes = self.resource::<Highlights>().hexes.iter();
        hexes.filter(|(_, mark)| *mark == wanted).map(|&(hex, _)| hex).collect()
    }
}

#[test]
fn one_click_on_a_foe_walks_up_and_makes_both_attacks_and_the_turn_goes_on() {
    let mut window = against_bob(FIGHTER, [3, 0]);
    window.assert_says("Action · Bonus action · 30 ft.");
    window.point_at_hex(Hex::new(3, 0));
    window.assert_says("Longsword ×2 at Bob");
    let details = window.details_of("Attack Bob");
    assert!(details.contains("to fall to d") && details.ends_with("80%"), "{details}");

    window.order_at(3, 0);
    assert_eq!((window.fighter("Ann").pose.hex, window.attacks_by("Ann")), (Hex::new(2, 0), 2));
    assert!(window.details_of("Attack").starts_with("No action is left"));
    assert_eq!(window.attacks_by("Bob"), 0);
    window.order("e");
    assert_eq!(window.attacks_by("Bob"), 1);
}

#[test]
fn the_attack_that_is_left_when_a_foe_falls_is_his_to_aim() {
    let foes = [dummy("Bob", [1, 0], 1), dummy("Cy", [-1, 0], 200)];
    let scenario = yard("none", FIGHTER, &[], &[&foes[0], &foes[1]]);
    let mut window = open(&Home::new(), &scenario, Screen::Play);
    window.load("Ann", "attack", 15);
    window.order_at(1, 0);
    assert_eq!(window.attacks_by("Ann"), 1);
    window.assert_says("Another attack");
    window.order_at(-1, 0);
    assert_eq!(window.attacks_by("Ann"), 2);
}

#[test]
fn he_can_ask_for_one_attack_at_a_time() {
    let mut window = against_bob(FIGHTER, [1, 0]);
    window.order("xa");
    assert_eq!(window.attacks_by("Ann"), 1);
}

#[test]
fn a_move_that_provokes_says_so_and_goes_on_after_the_blow() {
    let mut window = against_a_watchful_bob();
    window.point_at_hex(Hex::new(-1, 0));
    window.assert_says("Provokes an opportunity attack from Bob");
    assert!(window.marked(HexMark::Threat).contains(&Hex::new(-1, 0)));
    assert!(!window.marked(HexMark::Threat).contains(&Hex::new(0, 1)));
    window.order_at(-1, 0);
    assert_eq!((window.fighter("Ann").pose.hex, window.attacks_by("Bob")), (Hex::new(-1, 0), 1));
}

#[test]
fn after_disengaging_he_walks_away_freely_and_can_take_it_all_back() {
    let mut window = against_a_watchful_bob();
    window.order("w");
    window.order_at(-1, 0);
    assert_eq!((window.fighter("Ann").pose.hex, window.attacks_by("Bob")), (Hex::new(-1, 0), 0));
    for _ in 0..2 {
        window.press(KeyCode::Backspace, &Key::Backspace);
        window.wait_for_turn();
    }
    assert_eq!(window.fighter("Ann").pose.hex, Hex::ZERO);
    window.assert_says("Action · Bonus action · 30 ft.");
}

#[test]
fn a_hex_beyond_his_speed_is_a_dash() {
    let mut window = against_bob("ac = 10, hp = 9, speed = 10", [6, 0]);
    window.order_at(3, 0);
    let ann = window.fighter("Ann");
    assert_eq!((ann.pose.hex, ann.creature_state.turn.dashes), (Hex::new(3, 0), 1));
}

#[test]
fn dodging_and_resting_gives_his_die_back() {
    let mut window = against_bob(FIGHTER, [4, 0]);
    window.load("Ann", "stamina", 1);
    window.order("2a");
    window.order("e");
    assert!(window.fighter("Ann").is_tired());
    assert!(window.details_of("Dodge and rest").starts_with("Back up to"));
    window.order("r");
    assert!(!window.fighter("Ann").is_tired());
}

#[test]
fn a_wizard_who_clicks_on_a_foe_casts_his_cantrip_from_where_he_stands() {
    let mut window = against_bob(WIZARD, [3, 0]);
    window.order_at(3, 0);
    let ann = window.fighter("Ann");
    assert_eq!((ann.pose.hex, ann.slots_left(1), window.attacks_by("Ann")), (Hex::ZERO, 4, 1));
}

#[test]
fn an_area_is_shown_as_it_is_aimed_and_takes_the_slot_that_he_picks() {
    let friend = format!("name = 'Di', at = [0, 1], initiative = -5, {FIGHTER}");
    let scenario = yard("none", WIZARD, &[&friend], &[&dummy("Bob", [2, 0], 200)]);
    let mut window = open(&Home::new(), &scenario, Screen::Play);
    window.click("Burning Hands");
    assert!(window.marked(HexMark::Area).contains(&Hex::new(2, 0)));
    assert!(!window.says("Also catches"), "{}", window.text());
    window.point_at_hex(Hex::new(0, 1));
    window.assert_says("Also catches Di");
    window.type_text("x");
    window.order_at(2, 0);
    assert_eq!([1, 2].map(|level| window.fighter("Ann").slots_left(level)), [4, 2]);
    assert!(window.fighter("Bob").hp() < 200);
    window.click("Fireball");
    window.assert_says("No action is left");
}

#[test]
fn shield_is_asked_and_turns_the_hit() {
    let mut window = against_bob(WIZARD, [1, 0]);
    window.load("Bob", "attack", 13);
    window.order("e");
    window.assert_says("Bob hits Ann");
    window.click("Shield");
    window.wait_for_turn();
    let ann = window.fighter("Ann");
    assert_eq!((ann.body.injury, ann.slots_left(1)), (0, 3));
}

#[test]
fn his_opportunity_attack_is_made_for_him_unless_he_asks_to_be_asked() {
    for is_asked in [false, true] {
        let mut window = against_bob(FIGHTER, [1, 0]);
        if is_asked {
            window.click_each(&["Players", "Ask me every time", "Players"]);
        }
        window.resource_mut::<HumanSides>().push(SideId(1));
        window.order("e");
        window.order_at(2, 0);
        assert_eq!(window.says("Bob is leaving Ann’s reach"), is_asked, "{}", window.text());
        assert_eq!(window.attacks_by("Ann"), usize::from(!is_asked));
    }
}

#[test]
fn a_healer_who_clicks_on_a_dying_friend_brings_him_round() {
    let friend = format!("name = 'Di', at = [2, 0], hp = 2, initiative = -5, {FIGHTER}");
    let bob = dummy("Bob", [3, 0], 200)
        .replace("initiative = -5", "initiative = 15")
        .replace("'1 ", "'2 ");
    let scenario = yard("none", "class = 'cleric', level = 3", &[&friend], &[&bob]);
    let mut window = open(&Home::new(), &scenario, Screen::Play);
    window.load("Bob", "attack", 19);
    window.load("Di", "check", 12);
    while window.fighter("Di").is_fighting() || !window.says("Ann's turn") {
        window.order("e");
    }
    assert_eq!(window.fighter("Di").body.presence, Presence::Dying);
    window.point_at_hex(Hex::new(2, 0));
    window.assert_says("Death saves made: 1 of 3");
    window.assert_says("Healing Word on Di");
    window.order_at(2, 0);
    assert!(window.fighter("Di").is_fighting());

    window.order("e");
    window.order_at(3, 0);
    assert_eq!((window.fighter("Di").is_prone(), window.attacks_by("Di") >= 2), (false, true));
}

#[test]
fn the_ai_plays_the_rest_of_one_turn_for_him() {
    let mut window = against_bob(FIGHTER, [3, 0]);
    window.type_text("g");
    window.wait_until(|window| window.bout().engine().progress().round == 2);
    window.wait_for_turn();
    assert!(window.attacks_by("Ann") >= 2);
    assert!(window.bout().is_between_turns() && window.says("Ann's turn"), "{}", window.text());
}

#[test]
fn a_miss_can_be_bought_and_his_second_attack_then_follows() {
    let scenario = yard("house-push", FIGHTER, &[], &[&dummy("Bob", [1, 0], 200)]);
    let mut window = open(&Home::new(), &scenario, Screen::Play);
    window.load("Ann", "attack", 4);
    window.load("Ann", "attack", 15);
    window.order("a");
    window.assert_says("Ann’s attack on Bob misses by 1");
    window.order("1");
    assert_eq!(window.count_events(|event| matches!(event, Event::Damage { .. })), 2);
}

#[test]
fn a_wound_can_be_soaked_and_an_option_taken() {
    let home = Home::new();
    home.write(
        "grit.toml",
        "extends = 'none'\n[tracks.grit]\nmax = 5\nsoaks = true\nby_choice = true\n\
         [may.rally]\ntakes = 'turn'\ntrack = 'grit'\ngain = 1",
    );
    let scenario = yard("grit.toml", FIGHTER, &[], &[&dummy("Bob", [1, 0], 200)]);
    let mut window = open(&home, &scenario, Screen::Play);
    window.load("Bob", "attack", 19);
    window.order("e");
    window.click("Soak 1");
    window.wait_for_turn();
    window.assert_says("4 / 5");
    window.click("Rally");
    window.wait_for_turn();
    window.assert_says("5 / 5");
    assert!(window.details_of("Attack").starts_with("No action is left"));
}

#[test]
fn playing_on_from_an_earlier_round_gives_him_that_turn_again() {
    let mut window = against_bob(FIGHTER, [3, 0]);
    window.order("a");
    window.order("e");
    window.press(KeyCode::Comma, &Key::Character(",".into()));
    window.order("p");
    assert_eq!((window.fighter("Ann").pose.hex, window.attacks_by("Ann")), (Hex::ZERO, 0));
    window.assert_says("Action · Bonus action · 30 ft.");
}

#[test]
fn a_step_shows_one_whole_turn() {
    let scenario = yard("none", FIGHTER, &[], &[&dummy("Bob", [3, 0], 900)]);
    let mut window = open(&Home::new(), &scenario, Screen::Watch);
    let turns_shown = |window: &TestWindow| {
        let shown = &window.bout().log()[..window.resource::<Playback>().shown];
        shown.iter().filter(|entry| entry.event.turn_of().is_some()).count()
    };
    let step = |window: &mut TestWindow| {
        window.press(KeyCode::Period, &Key::Character(".".into()));
        window.wait_until(|window| window.bout().is_between_turns());
    };
    step(&mut window);
    for _ in 0..3 {
        let before = turns_shown(&window);
        step(&mut window);
        assert_eq!(turns_shown(&window), before + 1);
    }
}

#[test]
fn on_a_phone_his_actions_are_in_a_menu_and_the_first_tap_only_shows_a_move() {
    let mut window = against_bob(WIZARD, [3, 0]);
    window.resize(super::phone::PHONE);
    window.assert_fits_a_phone();
    window.tap_hex(Hex::new(1, 0));
    assert_eq!(window.fighter("Ann").pose.hex, Hex::ZERO);
    window.tap_hex(Hex::new(1, 0));
    window.wait_for_turn();
    assert_eq!(window.fighter("Ann").pose.hex, Hex::new(1, 0));

    window.click("Actions");
    window.assert_fits_a_phone();
    window.click_each(&["Magic Missile", "Magic Missile on Bob"]);
    window.wait_for_turn();
    assert_eq!(window.fighter("Ann").slots_left(1), 3);
}

#[test]
fn a_whole_bout_is_played_with_no_word_of_the_other_host() {
    let home = Home::new();
    let pack = include_str!("../../../assets/d20/scenarios/d20-pack.toml");
    let mut window = open(&home, pack, Screen::Play);
    window.type_text("h");
    loop {
        let text = window.text();
        for word in ["FP", "hexes", "DR ", "3d6", "aneuver", "Facing", "Evaluate", "challenge"] {
            assert!(!text.contains(word), "“{word}” in:\n{text}");
        }
        if window.bout().is_over() {
            return window.assert_says("Rematch");
        }
        let position = window.bout().position();
        window.press_enter();
        if window.bout().position() == position {
            window.type_text("e");
        }
        window.wait_for_turn();
    }
}
