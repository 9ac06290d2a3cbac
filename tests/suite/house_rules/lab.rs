//! A house rule in the lab: its measures, its exact odds and its words.

use assert_cmd::Command;
use serde_json::Value;
use winded::internals::lab::{Measure, Variant};

use super::*;
use crate::spar::{SPAR, play, spar};

fn winded(arguments: &[&str]) -> String {
    let run = Command::cargo_bin("winded").unwrap().args(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&winded(&[arguments, &["--json"]].concat())).unwrap()
}

#[test]
fn the_stamina_die_as_tables_gives_the_very_bouts_and_measures_of_the_built_in_one() {
    let results =
        play(&["stamina-die", "house-stamina-die", &example("cascade")].map(spar), 3, 200);
    assert!(results.stats().iter().all(|stats| *stats == results.stats()[0]));
    assert!(results.stats()[0].get(Measure::ForcedRests).value > 0.5);
}

#[test]
fn bookkeeping_counts_each_die_and_each_number_that_a_table_has_him_keep() {
    let per_turn = |tables: &str| {
        let rules = try_rule(&format!("extends = 'none'\ntracks.wind.max = 900\n{tables}"))
            .unwrap()
            .rules()
            .clone();
        let mut design = LIBRARY.scenario(SPAR).unwrap();
        design.set_rules(rules);
        let results = play(&[Variant::new("", design).unwrap()], 1, 30);
        [Measure::ExtraDice, Measure::NumbersChanged, Measure::Spent]
            .map(|it| format!("{:.1}", results.stats()[0].get(it).value))
    };
    let on_attack =
        |more: &str| per_turn(&format!("when.a = {{ on = 'attack', track = 'wind', {more} }}"));
    assert_eq!(on_attack("lose = 1"), ["0.0", "1.0", "0.0"]);
    assert_eq!(on_attack("lose = '2d6'"), ["2.0", "1.0", "0.0"]);
    assert_eq!(on_attack("lose = 1, roll = 'd20', fails_on = 0"), ["1.0", "0.0", "0.0"]);
    assert_eq!(on_attack("lose = 1, check = 'HT'"), ["3.0", "0.5", "0.0"]);
    assert_eq!(on_attack("lose = 1, every = 100"), ["0.0", "1.0", "0.0"]);
    // An empty track that does nothing to him does not make him spent.
    assert_eq!(on_attack("lose = 'all'")[2..], ["0.0"]);
}

#[test]
fn odds_are_exact_for_any_rule() {
    let odds = json(&["odds", "--rules", &example("exhaustion"), "--rounds", "6"]);
    assert!(odds.get("stamina").is_none());
    let tired: Vec<_> = odds["paces"][0]["tired_after"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_f64().unwrap())
        .collect();
    assert_eq!(tired.len(), 6);
    assert!(
        tired
            .iter()
            .zip([0.0, 0.0, 0.5, 0.5, 0.5, 0.75])
            .all(|(found, exact)| (found - exact).abs() < 1e-9),
        "{tired:?}"
    );

    // From 10, less 4 and plus 2 a turn, he attacks four times and then has to rest.
    let odds = json(&["odds", "--rules", &example("pool"), "--rounds", "5"]);
    assert!((odds["paces"][0]["turns_lost"].as_f64().unwrap() - 0.2).abs() < 1e-9);

    let lost = |tags: &[&str]| {
        json(&[&["odds", "--rules", "house-armour"], tags].concat())["paces"][0]["turns_lost"]
            .as_f64()
    };
    assert!(lost(&["--tag", "heavy"]) > lost(&[]));
}

#[test]
fn a_rule_is_put_in_words_with_its_own_numbers() {
    let words =
        winded(&["describe", &example("overdraw"), "--markdown", "--set", "when.breather.gain=4"]);
    for sentence in [
        "Each fighter has a pool of endurance equal to ST + HT.",
        "When a fighter attacks or runs, he loses 1d6 endurance.",
        "When a fighter rests for a turn, he regains 4 endurance.",
        "A fighter cannot attack and cannot run while his endurance is 0.",
        "once a turn, while his endurance is 0: he loses 2 HP and he regains 6 endurance.",
    ] {
        assert!(words.replace('\\', "").contains(sentence), "{words}");
    }
}

#[test]
fn a_setting_of_a_house_rule_applies_to_the_ruleset_that_has_it_in_a_comparison_or_a_sweep() {
    let rules = format!("none,{}", example("pool"));
    let rounds = |more: &[&str]| {
        json(&[&["compare", SPAR, "--rules", &rules, "--bouts", "40"], more].concat())["variants"]
            [1]["mean_rounds"]
            .as_f64()
    };
    assert!(rounds(&["--set", "when.swing.lose=10"]) > rounds(&[]));
    let sweep = json(&[
        "sweep",
        SPAR,
        "--rules",
        &example("pool"),
        "--vary",
        "fighters.Red.when.swing.lose=2..4",
        "--bouts",
        "40",
    ]);
    assert_eq!(sweep["cells"][2]["settings"]["fighters.Red.when.swing.lose"], "4");
    assert_ne!(sweep["cells"][0]["sides"], sweep["cells"][2]["sides"]);
}

/// Nobody tires here, since only the built-in die can stun one who is spent.
#[test]
fn under_d20_the_stamina_die_as_tables_is_rolled_as_often_as_the_built_in_one() {
    let dice_rolled = |ruling| {
        let under = |(rules, fails_on)| {
            let design = LIBRARY.scenario("d20-pack").unwrap().with_rules(&LIBRARY, rules).unwrap();
            let settings = [("d20.defence", ruling), (fails_on, "0")];
            Variant::new(rules, design).unwrap().with_all(&settings).unwrap()
        };
        let rules =
            [("stamina-die", "stamina.drop_on"), ("house-stamina-die", "when.effort.fails_on")];
        let results = play(&rules.map(under), 3, 20);
        assert_eq!(results.stats()[0], results.stats()[1], "{ruling}");
        results.stats()[0].get(Measure::ExtraDice).value
    };
    assert!(dice_rolled("for_every_swing") > dice_rolled("for_each_foe"));
}
