use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::Value;
use tempfile::tempdir;
use winded::internals::{
    board::{Hex, Map},
    content::{FighterSpec, FileKind, MapSpec, Setting, SettingKind, TERRAIN_SYMBOLS},
    platform::files,
};

use super::*;
use winded::internals::combat::Host;

/// Some legal value for `knob`, if it is of a kind that can be picked from.
fn some_value(knob: &Setting, pick: Index) -> Option<Value> {
    Some(match &knob.kind {
        _ if knob.optional && pick.index(4) == 0 => Value::Null,
        SettingKind::Flag => (knob.value == false).into(),
        SettingKind::Integer { min, max } => {
            (min + pick.index((max - min + 1).min(12) as usize) as i64).into()
        }
        SettingKind::Number { min, max } => {
            (min + (max - min) * pick.index(1000) as f64 / 1000.0).into()
        }
        SettingKind::Choice(names) => pick.get(names).as_str().into(),
        SettingKind::Choices(names) => names[..pick.index(names.len())].into(),
        SettingKind::Text | SettingKind::Sum => return None,
    })
}

fn tuned(mut design: Design, edits: &[(Index, Index)]) -> Design {
    let knobs = design.settings();
    for (knob, pick) in edits {
        let knob = knob.get(&knobs);
        let mut changed = design.clone();
        if some_value(knob, *pick).is_some_and(|value| changed.set_value(&knob.key, value).is_ok())
            && changed.matchup().is_ok()
        {
            design = changed;
        }
    }
    design
}

fn edits() -> impl Strategy<Value = Vec<(Index, Index)>> {
    prop::collection::vec(any::<(Index, Index)>(), 0..12)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_design_loads_as_it_was_written(scenario: Index, edits in edits(), name in r#"[a-zΩж東"'\\#=.\[]{1,8}"#) {
        let mut design = LIBRARY.scenario(scenario.get(&LIBRARY.list_for(FileKind::Scenario, Host::ThreeD6)).name).unwrap();
        design.scenario_mut().sides[0].fighters[0].name = name;
        let design = tuned(design, &edits);
        prop_assert_eq!(load(&design.scenario_toml()), design);
    }

    #[test]
    fn a_design_saved_over_its_file_loads_as_it_was_and_the_comments_stay(scenario: Index, edits in edits(), reorder: bool) {
        let folder = tempdir().unwrap();
        for (path, text) in LIBRARY.starter_files().unwrap() {
            put(folder.path(), path.to_str().unwrap(), text);
        }
        let path = folder.path().join(format!("scenarios/{}.toml", scenario.get(&LIBRARY.list_for(FileKind::Scenario, Host::ThreeD6)).name));
        let mut design = tuned(LIBRARY.scenario(path.to_str().unwrap()).unwrap(), &edits);
        if reorder {
            design.scenario_mut().sides[1].fighters.reverse();
        }
        design.save_scenario(&path).unwrap();
        prop_assert_eq!(LIBRARY.scenario(path.to_str().unwrap()).unwrap(), design);
        prop_assert!(fs::read_to_string(&path).unwrap().starts_with("#:schema"));
    }

    #[test]
    fn a_ruleset_loads_as_it_was_saved_whatever_was_there(first in edits(), second in edits()) {
        let folder = tempdir().unwrap();
        let path = put(folder.path(), "mine.toml", "# Mine\nextends = 'triples'\n");
        for edits in [first, second] {
            let design = tuned(load(SPAR).with_rules(&LIBRARY, &path).unwrap(), &edits);
            design.rules().save(&[], Path::new(&path)).unwrap();
            prop_assert_eq!(&LIBRARY.rules(&path).unwrap(), design.rules());
            prop_assert_eq!(&LIBRARY.rules(&put(folder.path(), "new.toml", design.rules().to_toml(&[]))).unwrap(), design.rules());
            prop_assert!(fs::read_to_string(&path).unwrap().starts_with("# Mine"));
        }
    }

    #[test]
    fn any_map_is_drawn_as_itself(hexes in prop::collection::vec((-6..6, -6..6, 0..TERRAIN_SYMBOLS.len()), 1..40)) {
        let map = Map::new(hexes.into_iter().map(|(q, r, terrain)| (Hex::new(q, r), TERRAIN_SYMBOLS[terrain].1)));
        prop_assert_eq!(MapSpec::of(&map).map().unwrap(), map);
    }
}

#[test]
fn every_fighter_of_the_roster_loads_as_he_was_written() {
    let folder = tempdir().unwrap();
    for listing in LIBRARY.list_for(FileKind::Fighter, Host::ThreeD6) {
        let fighter = LIBRARY.fighter(listing.name).unwrap();
        assert_eq!(
            LIBRARY.fighter(&put(folder.path(), "copy.toml", fighter.to_toml())).unwrap(),
            fighter
        );
    }
}

#[test]
fn saving_touches_only_the_line_that_changed() {
    let folder = tempdir().unwrap();
    let text = spar_with("dx = 12", "# Quick hands.\nDX = '12'   # for now");
    let path = put(folder.path(), "spar.toml", &text);
    let mut design = LIBRARY.scenario(&path).unwrap();
    design.set("fighters.Red.dx", "13").unwrap();
    design.save_scenario(Path::new(&path)).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("'12'", "13"));
}

#[test]
fn fighters_can_be_added_and_moved_between_sides_without_losing_comments() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "spar.toml", SPAR);
    let mut design = LIBRARY.scenario(&path).unwrap();
    let sides = &mut design.scenario_mut().sides;
    sides[0]
        .fighters
        .insert(0, FighterSpec { at: Some([-1, 0]), ..LIBRARY.fighter("archer").unwrap() });
    let red = sides[0].fighters.remove(1);
    sides[1].fighters.push(red);
    sides.reverse();
    design.save_scenario(Path::new(&path)).unwrap();
    assert_eq!(LIBRARY.scenario(&path).unwrap(), design);
    assert_eq!(fs::read_to_string(&path).unwrap().lines().next(), SPAR.lines().next());
}

#[test]
fn a_file_that_cannot_be_edited_is_kept_beside_the_new_one() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "spar.toml", "half an idea [");
    load(SPAR).save_scenario(Path::new(&path)).unwrap();
    assert_eq!(LIBRARY.scenario(&path).unwrap(), load(SPAR));
    assert_eq!(fs::read_to_string(format!("{path}.bak")).unwrap(), "half an idea [");
}

#[test]
fn a_read_only_file_is_left_whole() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "spar.toml", SPAR);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(files::write(Path::new(&path), "new").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&path).unwrap(), SPAR);
}
