use bevy_egui::egui;
use egui_kittest::kittest::Queryable;
use proptest::{prelude::*, test_runner::RngSeed};
use tempfile::TempDir;

use super::draft::{FighterSlot, ScenarioDraft};
use super::file_actions::{FileActions, blank_design};
use super::{inspector, map::MapOutline, recovery::ScenarioDrafts};
use crate::board::{Facing, Hex, Terrain};
use crate::combat::{Orders, Role};
use crate::content::TERRAIN_SYMBOLS;
use crate::game::storage::{DraftStore, json_file};
use crate::game::{design::LIBRARY, ui::theme};

const HERO: FighterSlot = FighterSlot { side: 0, entry: 0 };
const HOME: Hex = Hex::new(-3, 0);

fn blank() -> ScenarioDraft {
    ScenarioDraft::new(blank_design().unwrap())
}

const PANEL_SIZE: [f32; 2] = [340.0, 2000.0];

fn drafts_in(file: &std::path::Path) -> ScenarioDrafts {
    ScenarioDrafts(DraftStore::open(file).unwrap())
}

#[test]
fn a_stroke_undoes_and_redoes_as_one() {
    let mut draft = blank();
    draft.paint(Hex::ZERO, Some(Terrain::Water));
    draft.paint(Hex::X, Some(Terrain::Water));
    let painted = draft.design().clone();
    draft.undo();
    assert!(draft.is_saved());
    draft.redo();
    assert_eq!(draft.design(), &painted);
}

#[test]
fn a_problem_shows_as_it_is_made_and_the_board_still_shows_everyone() {
    let mut draft = blank();
    draft.paint(HOME, Some(Terrain::Wall));
    assert!(draft.problems().unwrap().to_string().contains("in a wall"));
    assert_eq!(draft.slot_at(HOME), Some(HERO));
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("broken.toml");
    assert!(draft.save(&path).unwrap_err().to_string().contains("in a wall") && !path.exists());
    draft.place(HERO, Hex::ZERO);
    assert!(draft.problems().is_none());
}

#[test]
fn resizing_keeps_the_terrain_that_still_fits() {
    let mut draft = blank();
    draft.paint(Hex::new(1, 1), Some(Terrain::Mud));
    draft.resize(MapOutline::Rectangle { columns: 12, rows: 5 });
    let map = draft.map().unwrap();
    assert_eq!(
        (map.hexes().count(), MapOutline::size_of(map), map.terrain(Hex::new(1, 1))),
        (60, (12, 5), Some(Terrain::Mud))
    );
}

#[test]
fn a_clone_gets_its_own_name_and_hex() {
    let mut draft = blank();
    draft.clone_fighter(HERO);
    draft.clone_fighter(draft.selected.unwrap());
    let names: Vec<_> =
        draft.scenario().sides[0].fighters.iter().map(|fighter| fighter.name.as_str()).collect();
    assert_eq!((names, draft.problems()), (vec!["Fi Tor", "Fi Tor 2", "Fi Tor 3"], None));
}

#[test]
fn a_fighter_turns_from_the_facing_that_is_shown() {
    let (mut draft, foe) = (blank(), FighterSlot { side: 1, entry: 0 });
    draft.turn(foe, 1);
    assert_eq!(draft.fighter(foe).unwrap().facing, Some(Facing::NorthWest));
}

#[test]
fn unsaved_work_is_not_replaced_by_the_scenario_being_played() {
    let (mut draft, duel) = (blank(), LIBRARY.scenario("duel").unwrap());
    draft.open_played(&duel);
    assert_eq!(draft.design(), &duel);
    draft.clone_fighter(HERO);
    draft.open_played(&LIBRARY.scenario("champion").unwrap());
    assert_eq!(draft.scenario().name, duel.scenario().name);
}

#[test]
fn saving_asks_before_it_overwrites_an_edit_made_elsewhere() {
    let (folder, mut draft, mut file_actions) =
        (TempDir::new().unwrap(), blank(), FileActions::default());
    let path = folder.path().join("cave.toml");
    draft.save(&path).unwrap();
    let theirs = std::fs::read_to_string(&path).unwrap().replace("My scenario", "Theirs");
    std::fs::write(&path, &theirs).unwrap();
    draft.clone_fighter(HERO);
    file_actions.save(&mut draft);
    assert!(file_actions.is_asking());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), theirs);
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let (folder, mut draft) = (TempDir::new().unwrap(), blank());
    let file = folder.path().join("unsaved.json");
    draft.paint(HOME, Some(Terrain::Wall));
    draft.end_gesture();
    drafts_in(&file).keep(&mut draft).unwrap();

    let offer = |ui: &mut egui::Ui, (drafts, draft): &mut (ScenarioDrafts, ScenarioDraft)| {
        drafts.show_offer(ui, draft);
    };
    let mut next_run = theme::harness(PANEL_SIZE, offer, (drafts_in(&file), blank()));
    next_run.get_by_label("Restore it").click();
    next_run.run();
    assert_eq!(next_run.state().1.design(), draft.design());
}

#[test]
fn unsaved_work_is_kept_when_another_scenario_is_opened_over_it() {
    let (folder, mut draft) = (TempDir::new().unwrap(), blank());
    let file = folder.path().join("unsaved.json");
    draft.paint(HOME, Some(Terrain::Wall));
    let painted = draft.design().clone();
    draft.open(LIBRARY.scenario("duel").unwrap());
    drafts_in(&file).keep(&mut draft).unwrap();
    assert_eq!(json_file::load(&file).unwrap(), Some(vec![painted]));
}

#[test]
fn scenarios_kept_in_format_1_still_play() {
    let kept: Vec<crate::content::Design> = json_file::sample("format-1-scenarios.json");
    assert!(kept[0].matchup().is_ok());
}

#[test]
fn a_file_that_cannot_be_played_opens_to_be_mended_and_a_change_to_its_rules_is_noticed() {
    let (folder, mut draft) = (TempDir::new().unwrap(), blank());
    let path = folder.path().join("lonely.toml");
    let text = "rules = 'none'\nsides = [{ name = 'One', fighters = [{ from = 'goblin' }] }]";
    std::fs::write(&path, text).unwrap();
    draft.open_named(&path).unwrap();
    assert!(draft.problems().is_some() && !draft.was_changed_elsewhere());
    std::fs::write(&path, text.replace("none", "triples")).unwrap();
    assert!(draft.was_changed_elsewhere());
}

#[test]
fn the_inspector_sets_a_doctrine_and_an_ending_and_clones_a_fighter() {
    let mut panel = theme::harness(PANEL_SIZE, |ui, draft| _ = inspector::show(ui, draft), blank());
    panel.get_all_by_role(egui::accesskit::Role::ComboBox).nth(2).unwrap().click();
    for label in ["rush", "First to a score", "Fi Tor", "Clone"] {
        panel.run();
        panel.get_by_label(label).click();
    }
    panel.run();
    let heroes = &panel.state().scenario().sides[0];
    assert_eq!((heroes.ai.as_str(), heroes.fighters.len()), ("rush", 2));
    assert_eq!(panel.state().scenario().victory.touches, Some(5));
}

#[test]
fn the_inspector_gives_a_role_and_orders() {
    let mut draft = blank();
    draft.selected = Some(HERO);
    let foe = draft.scenario().sides[1].fighters[0].name.clone();
    let mut panel = theme::harness(PANEL_SIZE, |ui, draft| _ = inspector::show(ui, draft), draft);
    for (list, option) in [("Role", "healer"), ("Target", &foe)] {
        panel.get_by_role_and_label(egui::accesskit::Role::ComboBox, list).click();
        panel.run();
        panel.get_by_label(option).click();
        panel.run();
    }
    panel.get_by_label("Holds a hex").click();
    panel.run();
    let hero = panel.state().fighter(HERO).unwrap();
    assert_eq!(hero.role, Some(Role::Healer));
    assert_eq!(hero.orders, Orders { target: Some(foe), hold: hero.at, ..Orders::default() });
    assert_eq!(panel.state().problems(), None);
}

#[test]
fn orders_follow_what_they_name_when_it_is_renamed_and_go_when_it_goes() {
    let (mut draft, foe) = (blank(), FighterSlot { side: 1, entry: 0 });
    let target = Some(draft.fighter(foe).unwrap().name.clone());
    draft.change_fighter(HERO, |hero| {
        let weapon = Some(hero.attacks[0].name.clone());
        hero.orders = Orders { target, weapon, ..Orders::default() };
    });
    draft.rename_fighter(foe, "Grub");
    draft.change_attacks(HERO, |attacks| attacks[0].name = "Cleaver".into());
    let orders = &draft.fighter(HERO).unwrap().orders;
    assert_eq!(
        (orders.target.as_deref(), orders.weapon.as_deref()),
        (Some("Grub"), Some("Cleaver"))
    );
    draft.remove_fighter(foe);
    draft.change_attacks(HERO, |attacks| _ = attacks.remove(0));
    assert!(draft.fighter(HERO).unwrap().orders.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_built_reopens_as_it_was_saved(strokes in prop::collection::vec((-6..7, -6..7, 0..TERRAIN_SYMBOLS.len() + 3), 1..12)) {
        let (folder, mut draft) = (TempDir::new().unwrap(), blank());
        let path = folder.path().join("built.toml");
        for (q, r, tool) in strokes {
            match tool.checked_sub(TERRAIN_SYMBOLS.len()) {
                None | Some(0) => draft.paint(Hex::new(q, r), TERRAIN_SYMBOLS.get(tool).map(|(_, terrain)| *terrain)),
                Some(1) => draft.add_fighter(1, LIBRARY.fighter("goblin").unwrap(), Hex::new(q, r)),
                Some(_) => draft.turn(HERO, q),
            }
            let built = draft.design().clone();
            if draft.problems().is_none() {
                draft.save(&path).unwrap();
                prop_assert_eq!(LIBRARY.scenario(&path.to_string_lossy()).unwrap(), built);
            }
        }
    }
}
