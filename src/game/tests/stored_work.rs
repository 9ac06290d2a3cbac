//! What was stored by an earlier version, or on another computer, opens whole.

use std::path::Path;

use super::Home;
use crate::game::workbench::WorkKind;

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name))
        .unwrap()
}

#[test]
fn tweaks_and_scenarios_that_were_unsaved_in_format_1_become_drafts() {
    let home = Home::new();
    home.write("data/drafts/Duel.json", &sample("window/format-1-tweaks.json"));
    home.write("data/unsaved-scenarios.json", &sample("window/format-1-scenarios.json"));
    home.write("data/unfinished-bout.json", &sample("replays/format-1-unfinished.json"));
    drop(home.open());

    let mut window = home.open();
    let [rules, fights] = WorkKind::ALL.map(|kind| window.own_titles(kind));
    assert_eq!((rules.len(), fights.len()), (2, 1), "{rules:?} {fights:?}");
    window.click_each(&[&fights[0], &rules[1]]);
    assert!(window.setting("stamina.drop_on") == 3 && window.bench().problems().is_none());
    window.click_starting("Go on with Brawl");
    assert!(window.bout().position() > 0);
}

#[test]
fn everything_is_saved_as_one_file_and_brought_back_without_replacing_anything() {
    let home = Home::new();
    let mut window = home.open();
    window.save_harsh_rule();
    window.tune("stamina.penalty_per_size", "-2");
    window.click_each(&[
        "Library",
        "New fight",
        "Library",
        "Keep and recover",
        "Save everything as one file…",
    ]);
    window.answer_path(&home.path("all.json"));

    let other = Home::new();
    let mine = "name = 'Mine'\n[triples]\nenabled = true";
    other.write("Winded/harsh.toml", mine);
    let mut window = other.open();
    for _ in 0..2 {
        window.drop_file(&home.path("all.json"));
    }
    assert_eq!(other.read("Winded/harsh.toml"), mine);
    assert_eq!(window.own_titles(WorkKind::Fight), ["My fight"]);
    let rules = window.bench().shelf(WorkKind::Rule).entries();
    let penalty = |entry: &crate::game::workbench::ShelfEntry| {
        let design =
            window.bench().design().under(window.bench().rule(&entry.item.source).unwrap());
        ["drop_on", "penalty_per_size"].map(|key| design.get(&format!("stamina.{key}")).unwrap())
    };
    assert!(
        rules.iter().any(|entry| penalty(entry) == [3, -2]),
        "{:?}",
        window.own_titles(WorkKind::Rule)
    );
    assert!(rules.iter().any(|entry| entry.title == "Mine" && !entry.is_draft));
}

#[test]
fn a_backup_in_format_1_brings_back_its_files_drafts_and_earlier_versions() {
    let home = Home::new();
    home.write("all.json", &sample("window/format-1-backup.json"));
    let mut window = home.open();
    window.drop_file(&home.path("all.json"));
    window.click_each(&["My fight", "Harsh"]);
    assert_eq!(
        [window.setting("stamina.drop_on"), window.setting("stamina.penalty_per_size")],
        [3, -2]
    );
    window.click_each(&["Keep and recover", "Earlier and deleted…", "Bring it back"]);
    assert_eq!(window.own_titles(WorkKind::Rule), ["Harsh", "My triples"]);
}
