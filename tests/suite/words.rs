//! What the lab calls things, and what it says first.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::lab_commands::{parsed, printed, succeeded, winded};

const WIND: &str = "tracks.wind = { max = 'HT' }
    when.swing = { on = 'attack', track = 'wind', lose = 3, must_pay = true }
    when.breather = { on = 'rest', track = 'wind', gain = '1d6' }";
const OWN_SETTING: [&str; 2] = ["--set", "fighters.Fi Tor.when.swing.lose=1"];

/// It has `wind.toml`, and a cheaper one in `new`.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("new")).unwrap();
    fs::write(folder.path().join("wind.toml"), WIND).unwrap();
    fs::write(folder.path().join("new/wind.toml"), WIND.replace("lose = 3", "lose = 2")).unwrap();
    folder
}

fn run(folder: &TempDir, line: &str, more: &[&str]) -> String {
    succeeded(winded(line).args(more).current_dir(folder).output())
}

fn labels(compared: &Value) -> Value {
    compared["variants"].as_array().unwrap().iter().map(|it| it["rules"].clone()).collect()
}

#[test]
fn a_ruleset_goes_by_its_name_and_namesakes_by_what_differs() {
    let folder = folder();
    fs::write(folder.path().join("a.toml"), format!("name = 'Puff'\n{WIND}")).unwrap();
    let labels = |rules: &str| {
        let line = format!("compare SPAR --bouts 2 --json --rules {rules}");
        labels(&serde_json::from_str(&run(&folder, &line, &[])).unwrap())
    };
    assert_eq!(labels("wind.toml,a.toml"), json!(["wind", "Puff"]));
    assert_eq!(
        labels("wind.toml,new/wind.toml"),
        json!(["wind (when.swing.lose=3)", "wind (when.swing.lose=2)"])
    );
    assert_eq!(
        labels("none,stamina-die --set stamina.drop_on=2"),
        json!(["none", "stamina-die (stamina.drop_on=2)"])
    );
    assert!(
        printed("bout SPAR --set stamina.drop_on=2").contains("under stamina-die (stamina.drop")
    );
}

#[test]
fn four_rulesets_get_one_paragraph_that_begins_with_the_last() {
    let compared =
        parsed("compare SPAR --rules none,triples,stamina-die,house-pool --bouts 40 --json");
    let [paragraph] = &compared["verdict"].as_array().unwrap()[..] else { panic!("{compared}") };
    let paragraph = paragraph.as_str().unwrap();
    assert!(paragraph.starts_with("house-pool against none: "), "{paragraph}");
    assert!(paragraph.contains("Under triples") && paragraph.contains("Under stamina-die"));
}

#[test]
fn fighters_are_listed_by_side() {
    let fighters = parsed("sim cellar --bouts 1 --json")["fighters"].take();
    let mut sides: Vec<_> = fighters.as_array().unwrap().iter().map(|it| &it["side"]).collect();
    sides.dedup();
    assert_eq!(sides.len(), 2);
}

#[test]
fn every_measure_in_the_figures_can_be_put_first() {
    let sim = parsed("sim SPAR --bouts 40 --json");
    let [of_bout, of_side] = [&sim["measures"], &sim["sides"][0]["measures"]];
    let keys = [of_bout, of_side].into_iter().flat_map(|it| it.as_object().unwrap().keys());
    let help = printed("compare --help");
    assert!(keys.clone().all(|key| help.contains(key)) && keys.count() > 40);
    let compared = parsed(
        "compare SPAR --measure death_spiral --rules stamina-brutal,stamina-die --bouts 40 --json",
    );
    assert!(compared["verdict"][0].as_str().unwrap().contains("death spiral of Red"));
    assert_eq!(
        compared["variants"][1]["sides"][0]["measures"]["death_spiral"],
        of_side["death_spiral"]
    );
}

#[test]
fn a_swapped_fighter_is_compared_with_the_one_whom_he_replaces() {
    let compared = parsed("compare SPAR --fighter Red=orc --bouts 30 --json");
    assert_eq!(labels(&compared), json!(["stamina-die", "Red=orc"]));
    for (variant, flags) in ["", "--fighter Red=orc"].into_iter().enumerate() {
        let alone = parsed(&format!("sim SPAR {flags} --bouts 30 --json"));
        assert_eq!(compared["variants"][variant]["sides"], alone["sides"]);
    }
}

#[test]
fn a_rule_in_words_has_both_halves_of_triples_and_a_fighters_own_settings() {
    let unwrapped = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let triples = unwrapped(printed("describe triples --set triples.mental.ones.at_once=lose_fp"));
    assert!(triples.contains("IQ or Will roll, 1-1-1: he loses 1 FP"), "{triples}");

    let page = run(&folder(), "sim duel --rules wind.toml --bouts 1 --markdown", &OWN_SETTING);
    assert!(page.contains("For him: When a fighter attacks, he loses 1 wind."), "{page}");
}

#[test]
fn a_shared_fight_keeps_a_fighters_setting_for_its_second_ruleset_and_its_measure() {
    let folder = folder();
    let flags = "duel --rules none,wind.toml --measure rounds";
    run(&folder, &format!("share {flags} -o sent.toml"), &OWN_SETTING);
    let compared = |line: &str, more| -> Value {
        serde_json::from_str(&run(&folder, &format!("compare {line} --bouts 30 --json"), more))
            .unwrap()
    };
    assert_eq!(compared("sent.toml", &[]), compared(flags, &OWN_SETTING));
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for line in
        ["share duel --seed 3", "share duel --measure flurry", "odds --set victory.touches=3"]
    {
        assert_eq!(winded(line).output().unwrap().status.code(), Some(1), "{line}");
    }
}

#[test]
fn a_page_for_posting_does_not_name_the_authors_folder() {
    let folder = folder();
    let private = folder.path().file_name().unwrap().to_str().unwrap();
    let [rules, other, charts] = ["wind.toml", "new/wind.toml", "charts"]
        .map(|name| folder.path().join(name).display().to_string());
    let rules = ["--rules", &format!("{rules},{other}"), "--charts", &charts];
    for line in [
        "compare duel --markdown",
        "report duel --quick --no-styles",
        "report duel --quick --no-styles --markdown",
    ] {
        let page = succeeded(winded(line).args(["--bouts", "2"]).args(rules).output());
        assert!(!page.contains(private) && page.contains("--rules wind.toml"), "{line}");
    }
}
