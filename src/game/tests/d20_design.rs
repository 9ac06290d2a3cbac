//! Making a d20 fight, a day and a rule, and learning what the rule does.

use bevy::input::keyboard::Key;
use bevy::prelude::{KeyCode, State};
use serde_json::json;

use super::{Home, TestWindow};
use crate::combat::{Host, Rest};
use crate::content::{Class, FighterSpec, Import, Scenario};
use crate::game::workbench::{LIBRARY, WorkKind};
use crate::game::{Screen, board::EditorPreview, storage::Preferences, verdict::LiveVerdict};
use crate::lab::{Measure, Variant};

const D20: &str = "d20 (5E compatible)";
const THREE_D6: &str = "3d6 (GURPS-like)";

const MARSH_BRUTE: &str = "Marsh Brute
Large giant, chaotic evil
Armor Class 14 (natural armor)
Hit Points 76 (8d10 + 32)
Speed 40 ft.
STR DEX CON INT WIS CHA
20 (+5) 10 (+0) 18 (+4) 6 (-2) 9 (-1) 6 (-2)
Damage Resistances cold
Challenge 4 (1,100 XP)
Bog Lights. Whoever sees the lights around the brute must follow them for a minute.
Actions
Multiattack. The brute makes two club attacks.
Club. Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 18 (3d8 + 5) bludgeoning damage.
";

impl TestWindow {
    fn scenario(&self) -> &Scenario {
        self.bench().design().scenario()
    }

    #[track_caller]
    fn fighter_called(&self, name: &str) -> &FighterSpec {
        self.scenario().fighters().find(|fighter| fighter.name == name).unwrap()
    }

    fn names_and_stages_of_foes(&self) -> Vec<(&str, u32)> {
        let foes = self.scenario().sides[1].fighters.iter();
        foes.map(|foe| (foe.name.as_str(), foe.stage)).collect()
    }

    fn names_on_the_board(&self) -> Vec<&str> {
        let entrants = self.resource::<EditorPreview>().0.as_ref().unwrap().entrants.iter();
        entrants.filter(|entrant| entrant.stage == 0).map(|own| own.sheet.name.as_str()).collect()
    }

    #[track_caller]
    pub(super) fn assert_says(&self, words: &str) {
        assert!(self.says(words), "no “{words}” in:\n{}", self.text());
    }

    #[track_caller]
    pub(super) fn assert_says_none_of(&self, all: &[&str]) {
        for words in all {
            assert!(!self.says(words), "“{words}” in:\n{}", self.text());
        }
    }
}

fn new_d20_fight(home: &Home) -> TestWindow {
    let mut window = home.open();
    window.click_each(&[D20, "New fight"]);
    window
}

#[test]
fn a_game_master_makes_a_party_pastes_a_monster_and_learns_what_exhaustion_does_to_a_day() {
    let mut window = Home::new().open();
    window.assert_says("Which game do you play?");
    window.click_each(&[D20, "New fight"]);
    window.click_each(&["Class of Rogue", "Barbarian", "Level of Wizard", "Level 2"]);
    window.click_each(&["Add a stage", "Paste a stat block…"]);
    window.paste(MARSH_BRUTE);
    window.click_each(&["Add to the fight", "Add a stage", "Same foes again"]);
    window.pick("Before it", "Short rest");
    assert_eq!(
        window.names_and_stages_of_foes(),
        [("Goblin", 1), ("Marsh Brute", 2), ("Marsh Brute B", 3)]
    );
    assert_eq!(window.setting("fighters.Wizard.level"), 2);
    assert_eq!(window.setting("fighters.Barbarian.class"), "barbarian");

    window.click_each(&["Write a rule", "Exhaustion at 0 HP"]);
    window.wait_for("AGAINST NONE");
    window.assert_says("drops to 0 HP");
    window.assert_says("Any dead");
    let verdict = window.resource::<LiveVerdict>();
    let results = verdict.results().unwrap().as_ref().unwrap();
    assert_eq!(results.headline_measure(), Measure::AnyoneDead);
    let days = results.variants().iter().map(Variant::setup);
    let days: Vec<_> = days.map(|day| (day.stages.len(), day.rules.fatigue.len())).collect();
    assert_eq!(days, [(3, 0), (3, 1)]);

    window.click("Open the full report");
    window.wait_for("Save the page…");
    window.assert_says(Measure::AnyoneDead.title());
}

#[test]
fn his_game_is_asked_once_is_listed_first_and_can_be_changed() {
    let home = Home::new();
    let place_of = |window: &TestWindow, words| window.text().rfind(words).unwrap();
    let mut window = home.open();
    assert!(place_of(&window, "Cave lion") < place_of(&window, "Adventuring day"));
    window.click(D20);
    drop(window);

    let mut window = home.open();
    window.assert_says_none_of(&["Which game"]);
    assert_eq!(window.bench().host(), Host::D20);
    assert!(place_of(&window, "Adventuring day") < place_of(&window, "Cave lion"));
    window.click_each(&[THREE_D6, "New fight"]);
    assert_eq!(window.resource::<Preferences>().game, Some(Host::ThreeD6));
    assert_eq!(window.scenario().sides[0].fighters[0].name, "Fi Tor");
}

#[test]
fn lists_offer_only_the_rules_and_the_fighters_that_fit_the_open_fight() {
    let mut window = new_d20_fight(&Home::new());
    window.click_beside("Rule");
    window.assert_says("d20-exhaustion-2024");
    window.assert_says_none_of(&["triples", "action-points"]);
    window.click_each(&["d20-exhaustion-2024", "Add a foe"]);
    window.assert_says_none_of(&["sellsword"]);
    window.click("Ogre");
    assert_eq!(window.names_and_stages_of_foes(), [("Goblin", 1), ("Ogre", 1)]);
    window.click_each(&["Lab", "Compare"]);
    window.assert_says_none_of(&["triples"]);

    window.pick("Fight", "Duel");
    window.click_beside("Rule");
    window.assert_says("triples");
    window.assert_says_none_of(&["d20-natural-one"]);
}

#[test]
fn a_fight_that_the_open_rule_does_not_fit_brings_its_own_and_his_draft_is_kept() {
    let mut window = Home::new().open();
    window.go_to_tuning();
    window.pick("Rule", "triples");
    window.tune("combat.retreat_dodge", "2");
    let draft = window.bench().design().rules().clone();
    window.pick("Fight", "Adventuring day");
    assert_eq!(window.open_titles(), ["d20-exhaustion-at-zero", "Adventuring day"]);
    window.assert_says("triples need three dice");
    assert_eq!(window.bout().design().host(), Host::D20);

    window.click_each(&["Library", "My triples"]);
    assert_eq!(window.open_titles(), ["My triples", "Duel"]);
    window.assert_says("The open fight is now “Duel”");
    assert_eq!(window.bench().design().rules(), &draft);
}

#[test]
fn a_character_keeps_the_numbers_that_were_changed_and_is_saved_with_them() {
    let home = Home::new();
    let mut window = new_d20_fight(&home);
    window.click_each(&["Remove Wizard", "Level of Fighter", "Level 5", "Add a character"]);
    window.click("Barbarian");
    assert_eq!(window.setting("fighters.Barbarian.level"), 5);
    window.click_each(&["Cleric", "Raise fighters.Cleric.ac", "Add an attack", "Mace", "Discard"]);
    window.assert_says_none_of(&["Turn left", "Facing", "FP"]);
    window.click_each(&["Level of Cleric", "Level 4"]);
    let cleric = window.fighter_called("Cleric").sheet().creature.unwrap();
    let attacks: Vec<_> = cleric.attacks.iter().map(|attack| attack.name.as_str()).collect();
    assert_eq!((cleric.ac, attacks, cleric.slots.clone()), (17, vec!["Attack 2"], vec![4, 3]));

    window.click_each(&["Attack 2", "Discard", "Save"]);
    window.answer_name("Crypt");
    let saved = LIBRARY.scenario(home.path("Winded/crypt.toml").to_str().unwrap()).unwrap();
    assert_eq!(saved.scenario(), window.scenario());
    assert!(window.fighter_called("Cleric").sheet().attack_name(0).is_none());

    window.click("Back to the class's numbers");
    let numbers = window.fighter_called("Cleric").numbers.d20().unwrap();
    assert_eq!((numbers.class, numbers.level, numbers.ac), (Some(Class::Cleric), Some(4), None));
}

#[test]
fn a_multiattack_follows_its_attack_to_a_new_name_and_goes_with_it() {
    let mut window = new_d20_fight(&Home::new());
    window.click("Paste a stat block…");
    window.paste(MARSH_BRUTE);
    window.click_each(&["Add to the fight", "Marsh Brute", "Club"]);
    window.fill("Club", "Tree");
    window.press_enter();
    assert_eq!(window.setting("fighters.Marsh Brute.multiattack"), json!(["Tree", "Tree"]));
    window.click("Discard");
    assert!(window.setting("fighters.Marsh Brute.multiattack").is_null());
    assert_eq!(window.bench().problems(), None);
}

#[test]
fn a_paste_shows_what_was_read_and_left_out_and_other_text_adds_nobody() {
    let mut window = new_d20_fight(&Home::new());
    window.click("Paste a stat block…");
    window.paste("Eggs, milk and a loaf of bread.");
    let refusal = Import::from_stat_block("Eggs, milk and a loaf of bread.");
    window.assert_says(&refusal.unwrap_err().in_words());
    window.click("Add to the fight");
    assert_eq!(window.names_and_stages_of_foes(), [("Goblin", 1)]);

    window.click_each(&["Cancel", "Paste a stat block…"]);
    window.paste(&MARSH_BRUTE.replace('\n', "\r\n"));
    window.assert_says("AC 14, 76 HP, speed 40 ft.");
    window.assert_says("Resists cold");
    window.assert_says("Club: +7 to hit, reach 10 ft., 3d8+5 bludgeoning");
    assert!(window.text().split("LEFT OUT").nth(1).unwrap().contains("Bog Lights"));
}

#[test]
fn a_dropped_stat_block_joins_the_foes_and_is_refused_in_words_by_a_3d6_fight() {
    let home = Home::new();
    home.write("brute.txt", MARSH_BRUTE);
    home.write("shopping.txt", "Eggs, milk and a loaf of bread.");
    let mut window = home.open();
    window.drop_file(&home.path("brute.txt"));
    window.assert_says("Marsh Brute is a d20 fighter, and this is a 3d6 fight.");
    assert!(window.own_titles(WorkKind::Fight).is_empty());

    window.click_each(&["Dismiss", D20, "New fight"]);
    window.drop_file(&home.path("brute.txt"));
    assert_eq!(window.names_and_stages_of_foes(), [("Goblin", 1), ("Marsh Brute", 1)]);
    window.assert_says("note: Marsh Brute");
    window.drop_file(&home.path("shopping.txt"));
    window.assert_says("stat block");
    assert!(window.bench().refusal.is_some());
    assert_eq!(**window.resource::<State<Screen>>(), Screen::Edit);
}

#[test]
fn a_3d6_day_is_built_a_stage_at_a_time_and_a_stage_takes_its_foes_with_it() {
    let mut window = Home::new().open();
    window.click_each(&["New fight", "Add a stage", "Same foes again", "Add a stage"]);
    window.fill("Fight 3", "The vault");
    window.pick("Before it", "Long rest");
    assert_eq!(window.names_on_the_board(), ["Fi Tor"]);
    window.click_each(&["Stage 2", "Sellsword B"]);
    assert_eq!(window.names_on_the_board(), ["Fi Tor", "Sellsword B"]);
    window.pick("Comes in", "3: The vault");
    window.assert_says("Stage 3 of 3.");

    window.click_each(&["‹ The whole fight", "Stage 1", "Remove the stage"]);
    assert_eq!(window.names_and_stages_of_foes(), [("Sellsword B", 2)]);
    let stages = window.scenario().stages.iter();
    let stages: Vec<_> = stages.map(|stage| (stage.name.as_str(), stage.rest)).collect();
    assert_eq!(stages, [("Fight 2", None), ("The vault", Some(Rest::Long))]);
    assert_eq!(window.bench().problems(), None);
    window.click("Remove the stage");
    assert!(window.scenario().stages.is_empty());
    assert_eq!(window.names_on_the_board(), ["Fi Tor", "Sellsword B"]);
}

#[test]
fn the_rule_editor_writes_saves_and_disadvantage_and_offers_only_what_can_happen() {
    let mut window = Home::new().open();
    window.click_each(&[D20, "Write a rule", "A blank page", "Add a track", "Add a “when”"]);
    window.click("attacks");
    window.assert_says_none_of(&["feints", "All-Out", "runs"]);
    window.click_each(&["Dashes", "comes round from 0 HP", "takes a short rest"]);
    window.press(KeyCode::Escape, &Key::Escape);
    let events = json!(["attack", "run", "revived", "short_rest"]);
    assert_eq!(window.setting("when.effort.on"), events);

    window.click_each(&["More for effort", "He makes a save first"]);
    window.press(KeyCode::Escape, &Key::Escape);
    window.click_each(&["Con", "Wis"]);
    assert_eq!(window.setting("when.effort.check"), "wis");

    window.click_each(&["Add a “while”", "More for tired", "Disadvantage", "A modifier to AC"]);
    assert_eq!(window.setting("while.tired.disadvantage"), json!(["attack"]));
    assert_eq!(window.setting("while.tired.defence"), -1);
    assert_eq!((window.bench().problems(), window.bench().sentences().1), (None, None));
}

#[test]
fn the_dc_of_a_save_is_picked_in_its_sentence() {
    let mut window = Home::new().open();
    window.click_each(&[D20, "Write a rule", "Levels of fatigue"]);
    assert!(window.controls().iter().any(|(words, _)| *words == "Con"));
    window.click_each(&["10", "15"]);
    assert_eq!(window.setting("when.toil.dc"), 15);
}

#[test]
fn tuning_has_the_d20_ruling_and_the_measure_and_no_rule_that_needs_3d6() {
    let mut window = Home::new().open();
    window.click(D20);
    window.go_to_tuning();
    window.pick("Fight", "Veteran and owlbear");
    window.assert_says("D20 RULINGS");
    window.assert_says_none_of(&["TRIPLES", "FATIGUE POINTS"]);
    window.pick("Measure", Measure::AnyoneDead.title());
    assert_eq!(window.setting("measure"), "anyone_dead");
    assert_eq!(window.bench().baseline_design(), window.bench().design());
    window.click("What if…");
    window.assert_says("Natural 20");
    window.assert_says_none_of(&["triple"]);
}

#[test]
fn the_editor_measures_the_rule_against_none_and_the_lab_finds_a_fair_fight() {
    let mut window = new_d20_fight(&Home::new());
    window.click_each(&["Remove Wizard", "Remove Cleric", "Remove Rogue"]);
    window.click("With the rule and without");
    window.wait_for("AGAINST NONE");
    window.click_each(&["Lab", "Fair fight"]);
    window.run_study("4");
    window.assert_says("How many Goblins until someone goes down one time in four?");
}

#[test]
fn a_shared_d20_day_opens_as_it_was_made() {
    let mut designer = new_d20_fight(&Home::new());
    designer.click_each(&["Add a stage", "Paste a stat block…"]);
    designer.paste(MARSH_BRUTE);
    designer.click("Add to the fight");
    designer.pick("Rule", "d20-exhaustion-2014");
    designer.click_each(&["Library", "Share"]);
    designer.fill("https://…", "example.org");
    designer.click("Copy the link");

    let player = Home::new().open_link(&designer.clipboard);
    player.assert_says("You command");
    assert!(player.bout().design().plays_like(designer.bench().design()));
}
