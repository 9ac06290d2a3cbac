use bevy::{ecs::system::RunSystemOnce, prelude::World};
use proptest::{prelude::*, test_runner::RngSeed};
use tempfile::TempDir;

use super::fight_editor::{FightEditor, FighterSlot, Selection};
use super::map::MapOutline;
use crate::board::{Facing, Hex, Terrain};
use crate::combat::{Host, Orders, Role};
use crate::content::{Problems, TERRAIN_SYMBOLS};
use crate::game::storage::UserFolders;
use crate::game::tests::{Home, TestWindow};
use crate::game::workbench::{LIBRARY, WorkKind, Workbench};

const HERO: FighterSlot = FighterSlot { side: 0, entry: 0 };
const FOE: FighterSlot = FighterSlot { side: 1, entry: 0 };
const HOME: Hex = Hex::new(-3, 0);

/// Runs `test` on the editor of a new fight.
fn with_new_fight(test: impl Fn(&mut FightEditor) + Send + Sync + 'static) {
    let home = TempDir::new().unwrap();
    let mut world = World::new();
    let folders = UserFolders::within(home.path(), home.path(), home.path());
    let mut bench = Workbench::new(&LIBRARY.scenario("duel").unwrap(), Some(&folders));
    bench.start_fight(Host::ThreeD6);
    world.insert_resource(bench);
    world.init_resource::<Selection>();
    world.run_system_once(move |mut editor: FightEditor| test(&mut editor)).unwrap();
}

fn save(editor: &mut FightEditor) -> Result<(), Problems> {
    editor.bench.edit(Workbench::save_edited_fight)
}

fn window_on_new_fight() -> TestWindow {
    let mut window = Home::new().open();
    window.click("New fight");
    window
}

#[test]
fn a_stroke_undoes_and_redoes_as_one() {
    with_new_fight(|editor| {
        let blank = editor.design().clone();
        editor.paint(Hex::ZERO, Some(Terrain::Water));
        editor.paint(Hex::X, Some(Terrain::Water));
        let painted = editor.design().clone();
        editor.bench.edit(Workbench::undo);
        assert_eq!(editor.design(), &blank);
        editor.bench.edit(Workbench::redo);
        assert_eq!(editor.design(), &painted);
    });
}

#[test]
fn a_problem_shows_as_it_is_made_and_the_board_still_shows_everyone() {
    with_new_fight(|editor| {
        editor.paint(HOME, Some(Terrain::Wall));
        assert!(editor.bench.problems().unwrap().to_string().contains("in a wall"));
        assert_eq!(editor.slot_at(HOME), Some(HERO));
        assert!(save(editor).unwrap_err().to_string().contains("in a wall"));
        editor.place(HERO, Hex::ZERO);
        assert!(editor.bench.problems().is_none());
    });
}

#[test]
fn resizing_keeps_the_terrain_that_still_fits() {
    with_new_fight(|editor| {
        editor.paint(Hex::new(1, 1), Some(Terrain::Mud));
        editor.resize(MapOutline::Rectangle { columns: 12, rows: 5 });
        let map = editor.map().unwrap();
        assert_eq!(
            (map.hexes().count(), MapOutline::size_of(map), map.terrain(Hex::new(1, 1))),
            (60, (12, 5), Some(Terrain::Mud))
        );
    });
}

#[test]
fn a_clone_gets_its_own_name_and_hex() {
    with_new_fight(|editor| {
        editor.clone_fighter(HERO);
        editor.clone_fighter(editor.selected().unwrap());
        let names: Vec<_> = editor.scenario().sides[0]
            .fighters
            .iter()
            .map(|fighter| fighter.name.as_str())
            .collect();
        assert_eq!(
            (names, editor.bench.problems()),
            (vec!["Fi Tor", "Fi Tor 2", "Fi Tor 3"], None)
        );
    });
}

#[test]
fn a_fighter_turns_from_the_facing_that_is_shown() {
    with_new_fight(|editor| {
        editor.turn(FOE, 1);
        assert_eq!(editor.fighter(FOE).unwrap().facing, Some(Facing::NorthWest));
    });
}

#[test]
fn the_inspector_sets_a_doctrine_and_an_ending_and_the_delete_key_removes_a_clone() {
    let mut window = window_on_new_fight();
    window.pick("Doctrine", "rush");
    window.click_each(&["First to a score", "Fi Tor", "Clone"]);
    let scenario = window.bench().design().scenario();
    assert_eq!((scenario.sides[0].ai.as_str(), scenario.sides[0].fighters.len()), ("rush", 2));
    assert_eq!(scenario.victory.touches, Some(5));
    window.press(bevy::prelude::KeyCode::Delete, &bevy::input::keyboard::Key::Delete);
    assert_eq!(window.bench().design().scenario().sides[0].fighters.len(), 1);
}

#[test]
fn the_inspector_gives_a_role_and_orders() {
    let mut window = window_on_new_fight();
    let foe = window.bench().design().scenario().sides[1].fighters[0].name.clone();
    window.click("Fi Tor");
    window.pick("Role", "healer");
    window.pick("Target", &foe);
    window.click("Holds a hex");
    let hero = &window.bench().design().scenario().sides[0].fighters[0];
    assert_eq!(hero.role, Some(Role::Healer));
    assert_eq!(hero.orders, Orders { target: Some(foe), hold: hero.at, ..Orders::default() });
    assert_eq!(window.bench().problems(), None);
}

#[test]
fn orders_follow_what_they_name_when_it_is_renamed_and_go_when_it_goes() {
    with_new_fight(|editor| {
        let target = Some(editor.fighter(FOE).unwrap().name.clone());
        editor.change_fighter(HERO, |hero| {
            let weapon = Some(hero.sheet().attacks[0].name.clone());
            hero.orders = Orders { target, weapon, ..Orders::default() };
        });
        editor.rename_fighter(FOE, "Grub");
        editor.change_attacks(HERO, |attacks| attacks[0].name = "Cleaver".into());
        let orders = &editor.fighter(HERO).unwrap().orders;
        assert_eq!(
            (orders.target.as_deref(), orders.weapon.as_deref()),
            (Some("Grub"), Some("Cleaver"))
        );
        editor.remove_fighter(FOE);
        editor.change_attacks(HERO, |attacks| _ = attacks.remove(0));
        assert!(editor.fighter(HERO).unwrap().orders.is_empty());
    });
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_built_reopens_as_it_was_saved(strokes in prop::collection::vec((-6..7, -6..7, 0..TERRAIN_SYMBOLS.len() + 3), 1..12)) {
        with_new_fight(move |editor| {
            for &(q, r, tool) in &strokes {
                match tool.checked_sub(TERRAIN_SYMBOLS.len()) {
                    None | Some(0) => editor.paint(Hex::new(q, r), TERRAIN_SYMBOLS.get(tool).map(|(_, terrain)| *terrain)),
                    Some(1) => editor.add_fighter(1, LIBRARY.fighter("goblin").unwrap(), Hex::new(q, r)),
                    Some(_) => editor.turn(HERO, q),
                }
                let built = editor.scenario().clone();
                if editor.bench.problems().is_none() {
                    save(editor).unwrap();
                    let file = editor.bench.opened(WorkKind::Fight).0.item.source.argument().unwrap();
                    assert_eq!(LIBRARY.scenario(&file).unwrap().scenario(), &built);
                }
            }
        });
    }
}
