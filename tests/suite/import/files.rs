//! The files that `import` reads, writes and refuses.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;
use winded::internals::content::{Import, Library};

use super::{guard, imported, saved, set_attribute, text, with_traits};

#[test]
fn what_the_host_cannot_play_leaves_a_note_on_import_and_check_but_not_on_every_run() {
    let attack =
        |usage, damage| json!({"id": "w", "usage": usage, "calc": {"level": 10, "damage": damage}});
    let (_folder, path) = saved(&with_traits(
        json!([{"weapons": [attack("Grapple", "1d ctrl"), attack("Sting", "1d imp + Paralysis")]}]),
    ));
    let swap = format!("Fi Tor={}", text(&path));
    let remarks = |words: &[&str]| {
        let output = cargo_bin_cmd!("winded").args(words).assert().success().get_output().clone();
        String::from_utf8(output.stderr).unwrap()
    };
    for command in ["import", "check"] {
        let remarks = remarks(&[command, text(&path)]);
        assert!(
            remarks.contains("Grapple is left out") && remarks.contains("Paralysis"),
            "{remarks}"
        );
    }
    assert_eq!(remarks(&["bout", "champion", "--fighter", &swap]), "");
}

#[test]
fn the_file_that_import_writes_loads_as_the_same_fighter() {
    let mut sheet = with_traits(
        json!([{"name": "Odd\nname", "weapons": [{"id": "w", "calc": {"damage": "Special"}}]}]),
    );
    sheet["profile"]["name"] = "Ærø \"the\" Страж".into();
    let (folder, path) = saved(&sheet);
    let file = folder.path().join("guard.toml");
    cargo_bin_cmd!("winded")
        .args(["import", text(&path), "-o", text(&file)])
        .assert()
        .success()
        .stdout("");
    assert_eq!(Library::standard().fighter(text(&file)).unwrap(), imported(&sheet).fighter);
}

#[test]
fn a_scenario_takes_a_sheet_in_and_overrides_its_keys() {
    let (folder, _) = saved(&guard());
    let scenario = folder.path().join("gate.toml");
    let sides = "[[sides]]\nname = 'A'\nfighters = [{from = 'hero.gcs', dr = 7, at = [0, 0]}]\n[[sides]]\nname = 'B'\nfighters = [{from = 'goblin', at = [1, 0]}]";
    std::fs::write(&scenario, sides).unwrap();
    let design = Library::standard().scenario(text(&scenario)).unwrap();
    let guard = design.scenario().fighters().next().unwrap();
    assert_eq!(
        (guard.name.as_str(), guard.numbers.gurps().unwrap().hp, guard.numbers.gurps().unwrap().dr),
        ("Guard", Some(14), 7)
    );
}

#[test]
fn a_sheet_that_cannot_be_read_says_what_to_do() {
    for (sheet, advice) in [
        (r#"<?xml version="1.0"?><character version="4"/>"#, "use the converter"),
        (r#"{"version": 1}"#, "save it with an earlier GCS"),
        ("", "is empty"),
        (r#"{"version": 6}"#, "version 6"),
        (r#"{"version": 5, "rows": []}"#, "template or a library"),
        ("{\"version\": 5,\n\"traits\": [", "line 2"),
    ] {
        let error = Import::read(&saved(&sheet).1).unwrap_err().to_string();
        assert!(error.contains("hero.gcs") && error.contains(advice), "{error}");
    }
}

#[test]
fn import_will_not_write_over_the_sheet() {
    let (_folder, path) = saved(&guard());
    cargo_bin_cmd!("winded").args(["import", text(&path), "-o", text(&path)]).assert().code(1);
    assert!(Import::read(&path).is_ok());
}

#[test]
fn a_sheet_with_no_ht_is_told_so_and_only_one_with_no_calculated_ht_is_told_to_save_again() {
    let refusal = |sheet: &Value| Import::read(&saved(sheet).1).unwrap_err().to_string();
    let mut sheet = guard();
    set_attribute(&mut sheet, "ht", json!({}));
    assert!(refusal(&sheet).contains("for HT: open it in a current GCS and save it"));
    sheet["attributes"].as_array_mut().unwrap().retain(|attribute| attribute["attr_id"] != "ht");
    let message = refusal(&sheet);
    assert!(message.contains("has no HT") && !message.contains("save"), "{message}");
}

#[test]
fn another_programs_file_is_named_and_its_owner_is_not_sent_to_open_it_in_gcs() {
    let folder = TempDir::new().unwrap();
    for (name, contents, format) in [
        ("a.gca5", &b"PK\x03\x04\xff"[..], "Character Assistant"),
        ("a.xml", b"<?xml version='1.0'?><gca5></gca5>", "Character Assistant"),
        ("a.json", br#"{"type": "character", "system": {}, "items": []}"#, "Foundry"),
        ("a.gcs", br#"{"version": 1}"#, "version 1"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        let refusal = Library::standard().fighter(text(&path)).unwrap_err().to_string();
        assert!(refusal.contains(format) && refusal.contains("write a fighter file"), "{refusal}");
    }
}
