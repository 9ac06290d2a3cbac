use std::fs;
use std::path::PathBuf;

use super::*;
use crate::game::storage::{UserFolders, json_file};
use crate::game::tuning::tweak_drafts::TweakDraft;

const HOUSE: &str = "# Our table's rules\n[stamina]\ndrop_on = 1 # for now\n";

/// A scenario file and the ruleset file that it names, open in the window.
struct OpenFiles {
    folder: tempfile::TempDir,
    fixture: Fixture,
}

impl OpenFiles {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scenario = folder.path().join("spar.toml");
        fs::write(folder.path().join("house.toml"), HOUSE).unwrap();
        fs::write(&scenario, SPAR.replace("\"stamina-die\"", "\"house.toml\" # ours")).unwrap();
        let fixture = Fixture::new(LIBRARY.scenario(scenario.to_str().unwrap()).unwrap());
        Self { folder, fixture }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.fixture.edit(TunedDesign::reload);
    }
}

/// A run of the game that keeps its drafts in `folders`, after its first frame.
fn with_drafts(design: Design, folders: &std::path::Path) -> Fixture {
    let mut fixture = Fixture::new(design);
    fixture.0.insert_resource(UserFolders::within(folders, folders, folders)).update();
    fixture
}

#[test]
fn a_save_in_place_or_by_rename_reaches_the_bout_and_spares_other_tweaks() {
    let mut open = OpenFiles::new();
    open.fixture.set("victory.touches", "9");
    open.write("house.toml", "[stamina]\ndrop_on = 2");
    assert_eq!(open.fixture.get("stamina.drop_on"), 2);

    open.write("copy", &open.read("spar.toml").replace("Sparring", "Prize fight"));
    fs::rename(open.path("copy"), open.path("spar.toml")).unwrap();
    open.fixture.edit(TunedDesign::reload);
    assert_eq!(open.fixture.bout().setup().name, "Prize fight");
    assert_eq!(open.fixture.get("victory.touches"), 9);
}

#[test]
fn a_half_written_file_shows_its_error_and_keeps_the_last_good_values() {
    let mut open = OpenFiles::new();
    open.write("house.toml", "[stamina]\ndrop_on = 2");
    open.write("house.toml", "[stamina]\ndrop_on =");
    assert_eq!(open.fixture.get("stamina.drop_on"), 2);
    let screen = open.fixture.on_screen();
    screen.get_by_label_contains("house.toml:2");
    open.fixture = screen.into_state();
    open.write("house.toml", "[stamina]\ndrop_on = 3");
    assert!(
        open.fixture.get("stamina.drop_on") == 3 && open.fixture.tuned().file_problems.is_none()
    );
}

#[test]
fn saving_puts_each_change_in_its_own_file_and_touches_nothing_else() {
    let mut open = OpenFiles::new();
    let scenario = open.read("spar.toml");
    open.fixture.set("stamina.drop_on", "2");
    open.fixture.set("victory.touches", "9");
    open.fixture.edit(TunedDesign::save).unwrap();
    assert_eq!(open.read("house.toml"), HOUSE.replace("= 1", "= 2"));
    assert_eq!(open.read("spar.toml"), scenario.replace("touches = 5", "touches = 9"));
    assert!(open.fixture.tuned().changes().is_empty());
    open.fixture.edit(TunedDesign::undo);
    assert_eq!(open.fixture.tuned().changes().len(), 1);
}

#[test]
fn a_conflict_with_an_outside_edit_asks_before_anything_is_written() {
    for (answer, kept) in [("Keep mine", 2), ("Keep the file's", 3)] {
        let mut open = OpenFiles::new();
        open.fixture.set("stamina.drop_on", "2");
        let theirs = HOUSE.replace("= 1", "= 3");
        fs::write(open.path("house.toml"), &theirs).unwrap();
        assert!(open.fixture.edit(TunedDesign::save).is_err());
        assert_eq!(open.read("house.toml"), theirs);
        let mut screen = open.fixture.on_screen();
        click(&mut screen, answer);
        assert_eq!(screen.state().get("stamina.drop_on"), kept);
    }
}

#[test]
fn save_as_makes_a_ruleset_file_that_is_live_from_then_on() {
    let mut open = OpenFiles::new();
    let path = open.path("harsh.toml");
    open.fixture.set("stamina.drop_on", "3");
    let mut screen = open.fixture.on_screen();
    screen.get_by_label("Save as…").click();
    crate::game::ui::save_as(&mut screen, &path);
    open.fixture = screen.into_state();
    open.write("harsh.toml", &open.read("harsh.toml").replace("drop_on = 3", "drop_on = 4"));
    assert_eq!(open.fixture.get("stamina.drop_on"), 4);
    assert_eq!(open.read("house.toml"), HOUSE);
}

#[test]
fn unsaved_tweaks_are_offered_back_even_after_a_run_that_ignored_them() {
    let folders = tempfile::tempdir().unwrap();
    let open = || with_drafts(spar(), folders.path());
    for (key, value) in [("stamina.drop_on", "3"), ("victory.touches", "9")] {
        let mut fixture = open();
        fixture.set(key, value);
        fixture.0.update();
    }
    let mut screen = open().on_screen();
    assert_eq!(*screen.state().bout().design(), spar());
    click(&mut screen, "Restore");
    click(&mut screen, "Restore");
    assert_eq!(["stamina.drop_on", "victory.touches"].map(|key| screen.state().get(key)), [3, 9]);
}

#[test]
fn winding_back_to_another_ruleset_does_not_save_that_over_the_file() {
    let mut open = OpenFiles::new();
    open.fixture = Fixture::new(spar().with_rules(&LIBRARY, "triples").unwrap());
    let house = open.path("house.toml");
    open.fixture.edit(move |tuned| tuned.choose_ruleset(house.to_str().unwrap()));
    open.fixture.bout_mut().seek(0);
    open.fixture.trigger(crate::game::bout::lifecycle::EditReplayed);
    open.fixture.edit(TunedDesign::save).unwrap();
    assert_eq!(open.read("house.toml"), HOUSE);
}

#[test]
fn tweaks_kept_in_format_1_still_apply() {
    let kept: Vec<TweakDraft> = json_file::sample("format-1-tweaks.json");
    let mut fixture = Fixture::new(spar());
    fixture.edit(move |tuned| kept[0].clone().restore(tuned));
    assert_eq!(fixture.get("stamina.drop_on"), 3);
}

#[test]
fn saving_leaves_a_scenario_from_the_editor_as_it_is() {
    let mut design = LIBRARY.scenario("duel").unwrap();
    let mut recruit = design.scenario().sides[0].fighters[0].clone();
    (recruit.name, recruit.at) = ("Recruit".into(), Some([0, 1]));
    design.scenario_mut().sides[0].fighters.push(recruit);
    let mut fixture = Fixture::new(design.clone());
    fixture.edit(TunedDesign::save).unwrap();
    assert_eq!(*fixture.tuned().design(), design);
}

#[test]
fn a_draft_that_cannot_be_written_is_reported_even_as_the_scenario_gets_a_new_file() {
    for saves_as in [false, true] {
        let folders = tempfile::tempdir().unwrap();
        let mut fixture = with_drafts(spar(), folders.path());
        fixture.set("stamina.drop_on", "3");
        fixture.0.update();
        fs::remove_dir_all(folders.path().join("drafts")).unwrap();
        fs::write(folders.path().join("drafts"), "a file where the folder should be").unwrap();

        fixture.set("stamina.drop_on", "2");
        if saves_as {
            let path = folders.path().join("mine.toml");
            fixture
                .edit(move |tuned| tuned.save_as(crate::game::design::SaveScope::Scenario, &path))
                .unwrap();
        }
        fixture.0.update();
        fixture.on_screen().get_by_label_contains("Unsaved changes are not being kept");
    }
}
