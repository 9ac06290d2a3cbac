//! Stat blocks as files, and the monsters that are built in.

use std::{fs, path::PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;
use winded::internals::{
    combat::Host,
    content::{FileKind, Import, Library},
};

use super::{ODDITIES, REAVER, read, with_entries};
use crate::import::text;

const LIBRARY: Library = Library::standard();

fn put(folder: &TempDir, name: &str, contents: &str) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    path
}

#[test]
fn the_file_that_import_writes_of_a_stat_block_loads_as_the_same_fighter() {
    let folder = TempDir::new().unwrap();
    let block = with_entries(ODDITIES);
    let (path, file) = (put(&folder, "reaver.md", &block), folder.path().join("reaver.toml"));
    cargo_bin_cmd!("winded").args(["import", text(&path), "-o", text(&file)]).assert().success();
    assert_eq!(LIBRARY.fighter(text(&file)).unwrap(), read(&block).fighter);
}

#[test]
fn a_d20_scenario_takes_a_stat_block_in_and_a_3d6_one_refuses_it() {
    let folder = TempDir::new().unwrap();
    let block = put(&folder, "reaver.txt", REAVER);
    let sides = "host = 'd20'
        sides = [{ name = 'A', fighters = [{ from = 'reaver.txt', ac = 9, at = [0, 0] }] },
                 { name = 'B', fighters = [{ from = 'd20-orc', at = [1, 0] }] }]";
    let design = LIBRARY.scenario(text(&put(&folder, "fen.toml", sides))).unwrap();
    let design = design.with_fighter(&LIBRARY, "Orc", text(&block)).unwrap();
    let numbers = design.scenario().fighters().map(|fighter| fighter.numbers.d20().unwrap());
    let numbers: Vec<_> = numbers.map(|numbers| (numbers.ac, numbers.hp)).collect();
    assert_eq!(numbers, [(Some(9), Some(22)), (Some(14), Some(22))]);

    let duel = LIBRARY.scenario("duel").unwrap().with_fighter(&LIBRARY, "Fi Tor", text(&block));
    assert!(duel.unwrap_err().to_string().contains("d20"));
}

#[test]
fn a_text_file_is_taken_for_a_stat_block_only_if_it_looks_like_one() {
    let folder = TempDir::new().unwrap();
    assert_eq!(Library::file_kind(&put(&folder, "reaver.TXT", REAVER)), Ok(FileKind::Fighter));
    let letter = put(&folder, "letter.txt", "Here is my result.");
    assert!(!Import::can_read(&letter));
    let refusal = LIBRARY.fighter(text(&letter)).unwrap_err().to_string();
    assert!(refusal.contains("letter.txt: this is not a stat block"), "{refusal}");
    let fighter_file = put(&folder, "ann.toml.txt", "name = 'Ann'\nac = 12\nhp = 9");
    assert_eq!(LIBRARY.fighter(text(&fighter_file)).unwrap().name, "Ann");
}

#[test]
fn a_stat_block_with_no_name_takes_the_files() {
    let folder = TempDir::new().unwrap();
    let path = put(&folder, "lurker.txt", REAVER.split_once('\n').unwrap().1);
    assert_eq!(Import::read(&path).unwrap().fighter.name, "lurker");
}

#[test]
fn every_built_in_monster_loads_and_says_where_its_numbers_are_from() {
    let listed = LIBRARY.list_for(FileKind::Fighter, Host::D20);
    let fighters = listed.iter().map(|listing| LIBRARY.fighter(listing.name).unwrap());
    let monsters: Vec<_> =
        fighters.filter(|it| it.numbers.d20().unwrap().class.is_none()).collect();
    assert!(monsters.len() > 20);
    for monster in monsters {
        let numbers = monster.numbers.d20().unwrap();
        assert!(monster.notes.contains("SRD 5."), "{}", monster.name);
        assert_eq!(
            numbers.hp,
            numbers.hit_dice.map(|dice| dice.0.mean() as i32),
            "{}",
            monster.name
        );
    }
}

#[test]
fn the_page_of_licences_has_each_attribution_in_the_notice() {
    let page = include_str!("../../../../.ci/licences/page.hbs");
    assert!(include_str!("../../../../NOTICE").lines().all(|line| page.contains(line)));
}
