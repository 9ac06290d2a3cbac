use std::fs;
use std::path::PathBuf;

use super::*;
use crate::game::tuning::saving::save;
use crate::game::tuning::watcher::Watcher;

const HOUSE: &str = "# Our table's rules\n[stamina]\ndrop_on = 1 # for now\n";

/// A scenario file and the ruleset file that it names, open in the window.
struct Desk {
    folder: tempfile::TempDir,
    table: Table,
    watcher: Watcher,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scenario = folder.path().join("spar.toml");
        fs::write(folder.path().join("house.toml"), HOUSE).unwrap();
        fs::write(&scenario, SPAR.replace("\"stamina-die\"", "\"house.toml\" # ours")).unwrap();
        let table = Table::new(LIBRARY.scenario(scenario.to_str().unwrap()).unwrap());
        let mut desk = Self { folder, table, watcher: Watcher::default() };
        desk.look();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.look();
    }

    fn look(&mut self) {
        self.watcher.follow(&mut self.table.bench);
        self.watcher.follow(&mut self.table.bench);
        self.table.sync();
    }
}

#[test]
fn a_save_in_place_or_by_rename_reaches_the_bout_and_spares_other_tweaks() {
    let mut desk = Desk::new();
    desk.table.set("victory.touches", "9");
    desk.write("house.toml", "[stamina]\ndrop_on = 2");
    assert_eq!(desk.table.get("stamina.drop_on"), 2);

    desk.write("copy", &desk.read("spar.toml").replace("Sparring", "Prize fight"));
    fs::rename(desk.path("copy"), desk.path("spar.toml")).unwrap();
    desk.look();
    assert_eq!(desk.table.session.setup().name, "Prize fight");
    assert_eq!(desk.table.get("victory.touches"), 9);
}

#[test]
fn a_half_written_file_shows_its_error_and_keeps_the_last_good_values() {
    let mut desk = Desk::new();
    desk.write("house.toml", "[stamina]\ndrop_on = 2");
    desk.write("house.toml", "[stamina]\ndrop_on =");
    assert_eq!(desk.table.get("stamina.drop_on"), 2);
    let screen = desk.table.on_screen();
    screen.get_by_label_contains("house.toml:2");
    desk.table = screen.into_state();
    desk.write("house.toml", "[stamina]\ndrop_on = 3");
    assert!(desk.table.get("stamina.drop_on") == 3 && desk.table.bench.broken_file.is_none());
}

#[test]
fn saving_puts_each_change_in_its_own_file_and_touches_nothing_else() {
    let mut desk = Desk::new();
    let scenario = desk.read("spar.toml");
    desk.table.set("stamina.drop_on", "2");
    desk.table.set("victory.touches", "9");
    save(&mut desk.table.bench).unwrap();
    assert_eq!(desk.read("house.toml"), HOUSE.replace("= 1", "= 2"));
    assert_eq!(desk.read("spar.toml"), scenario.replace("touches = 5", "touches = 9"));
    assert!(desk.table.bench.changes().is_empty());
    desk.table.bench.undo();
    assert_eq!(desk.table.bench.changes().len(), 1);
}

#[test]
fn a_clash_with_an_outside_edit_asks_before_anything_is_written() {
    for (answer, kept) in [("Keep mine", 2), ("Keep the file's", 3)] {
        let mut desk = Desk::new();
        desk.table.set("stamina.drop_on", "2");
        let theirs = HOUSE.replace("= 1", "= 3");
        fs::write(desk.path("house.toml"), &theirs).unwrap();
        assert!(save(&mut desk.table.bench).is_err());
        assert_eq!(desk.read("house.toml"), theirs);
        let mut screen = desk.table.on_screen();
        click(&mut screen, answer);
        assert_eq!(screen.state().get("stamina.drop_on"), kept);
    }
}

#[test]
fn save_as_makes_a_ruleset_file_that_is_live_from_then_on() {
    let mut desk = Desk::new();
    let path = desk.path("harsh.toml");
    desk.table.set("stamina.drop_on", "3");
    let mut screen = desk.table.on_screen();
    click(&mut screen, "Save as…");
    screen.get_by_role_and_label(Role::TextInput, "File").focus();
    screen.run();
    screen.key_press_modifiers(bevy_egui::egui::Modifiers::COMMAND, Key::A);
    screen.get_by_role_and_label(Role::TextInput, "File").type_text(path.to_str().unwrap());
    screen.run();
    click(&mut screen, "Write the file");
    desk.table = screen.into_state();
    desk.look();
    desk.write("harsh.toml", &desk.read("harsh.toml").replace("drop_on = 3", "drop_on = 4"));
    assert_eq!(desk.table.get("stamina.drop_on"), 4);
    assert_eq!(desk.read("house.toml"), HOUSE);
}

#[test]
fn unsaved_tweaks_are_offered_back_even_after_a_run_that_ignored_them() {
    let home = tempfile::tempdir().unwrap();
    let open = || {
        let mut table = Table::new(spar());
        table.drafts = Drafts::open(home.path(), &table.bench).unwrap();
        table
    };
    for (key, value) in [("stamina.drop_on", "3"), ("victory.touches", "9")] {
        let mut table = open();
        table.set(key, value);
        table.drafts.keep(&table.bench).unwrap();
    }
    let mut screen = open().on_screen();
    assert_eq!(*screen.state().session.design(), spar());
    click(&mut screen, "Restore");
    click(&mut screen, "Restore");
    assert_eq!(["stamina.drop_on", "victory.touches"].map(|key| screen.state().get(key)), [3, 9]);
}

#[test]
fn winding_back_to_another_ruleset_does_not_save_that_over_the_file() {
    let mut desk = Desk::new();
    desk.table = Table::new(spar().with_rules(&LIBRARY, "triples").unwrap());
    desk.table.bench.choose_ruleset(desk.path("house.toml").to_str().unwrap());
    desk.table.sync();
    desk.table.session.rewrite(|bout| bout.seek(0));
    desk.table.sync();
    save(&mut desk.table.bench).unwrap();
    assert_eq!(desk.read("house.toml"), HOUSE);
}

#[test]
fn tweaks_kept_in_format_1_still_apply() {
    let kept: Vec<super::super::drafts::Draft> =
        crate::game::stored::sample("format-1-tweaks.json");
    let mut table = Table::new(spar());
    table.bench.apply(&kept[0].tweaks);
    table.sync();
    assert_eq!(table.get("stamina.drop_on"), 3);
}

#[test]
fn saving_leaves_a_scenario_from_the_editor_on_the_table() {
    let mut design = LIBRARY.scenario("duel").unwrap();
    let mut recruit = design.scenario().sides[0].fighters[0].clone();
    (recruit.name, recruit.at) = ("Recruit".into(), Some([0, 1]));
    design.scenario_mut().sides[0].fighters.push(recruit);
    let mut table = Table::new(design.clone());
    save(&mut table.bench).unwrap();
    assert_eq!(*table.bench.design(), design);
}
