use proptest::{prelude::*, test_runner::RngSeed};
use tempfile::tempdir;

use super::*;

fn refusal(text: &str) -> String {
    LIBRARY.scenario_from_text(text).unwrap_err().to_string()
}

/// Each change to the spar must be refused with a message that has the given words in it.
fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (from, to, words) in cases {
        let message = refusal(&spar_with(from, to));
        assert!(message.contains(words), "{to:?} gave {message:?}");
    }
}

#[test]
fn all_of_a_files_errors_come_at_once_each_with_its_line() {
    let text = spar_with("stamina-die", "stamina-dye").replacen("touches", "tuches", 1).replacen(
        "dx = 12",
        "dx = 'high'",
        1,
    );
    assert_eq!(
        refusal(&text),
        "scenario:3:9: there is no ruleset or file called `stamina-dye`; did you mean `stamina-die`?\n\
         scenario:9:1: unknown key `tuches`; did you mean `touches`?\n\
         scenario:20:6: `dx` must be a whole number from 0 to 100, not \"high\""
    );
}

#[test]
fn a_value_that_could_be_misread_is_refused() {
    assert_refused(&[
        ("st = 10", "st = 10.5", "whole number"),
        ("st = 10", "speed = nan", "`speed` must be a number"),
        ("st = 10", "speed = '5,25'", "`speed` must be a number"),
        ("st = 10", "st = 10\nST = 11", "given twice"),
        ("\"d4\"", "\"2d4\"", "one of d4"),
        ("\"d4\"", "-4", "one of d4"),
        ("1d cr", "1d", "must end in one of"),
        ("[0, 0]", "[0, 0, 0]", "a list of 2"),
        ("parry = 11", "dr = 2", "belongs under the heading for `sides.fighters`"),
        ("\"drill\"", "'drill.'", "did you mean `drill`?"),
        ("radius = 3", "rules = 'none'", "belongs at the top"),
        ("skill = 13", "", "`skill` is missing"),
        ("\"1d cr\"", "1d cr", "text goes in quotes"),
        ("\"Sparring\"", "“Sparring”", "straight quotes"),
        ("Sparring", "\\u001b[2J", "control character"),
        ("name = \"Sparring\"", "format = 3\nfuture = true", "format 3, newer than format 2"),
    ]);
}

#[test]
fn an_order_that_names_nothing_in_the_fight_is_refused() {
    assert_refused(&[
        ("st = 10", "orders.target = 'Ogre'", "has no foe called `Ogre`"),
        ("st = 10", "orders.guard = 'Wizard'", "has no ally called `Wizard`"),
        ("st = 10", "orders.weapon = 'Lance'", "has no weapon called `Lance`"),
        ("st = 10", "orders.hold = [9, 0]", "a wall or off the map"),
        ("st = 10", "role = 'heeler'", "did you mean `healer`?"),
    ]);
}

#[test]
fn a_fight_that_cannot_be_played_is_refused_with_the_reason() {
    assert_refused(&[
        ("[1, 0]", "[0, 0]", "on the same hex"),
        ("[1, 0]", "[9, 0]", "off the map"),
        ("at = [1, 0]", "", "has no `at`"),
        ("radius = 3", "terrain = '. . #'", "in a wall"),
        ("radius = 3", "terrain = '. . ?'", "not a terrain"),
        ("radius = 3", "terrain = '...'", "between two hexes"),
        ("radius = 3", "radius = 3\nterrain = '. . .'", "not both"),
        ("touches = 5", "escape = 'Red'", "no exit"),
        ("touches = 5", "escape = 'Rde'", "did you mean `Red`"),
        ("touches = 5", "survive = 501", "`round_limit` is 500"),
        ("st = 10", "count = 0", "`Red` is empty"),
        ("st = 10", "count = 40", "no free hex"),
        ("st = 10", "stage = 2", "the last is stage 1"),
        ("name = \"Blue\"\nat", "name = \"red\"\nat", "two fighters are called"),
        ("name = \"Blue\"", "name = \"Red\"", "two sides are called"),
        (
            "st = 10",
            "spells = [{ name = 'Zap', skill = 9, cost = 1, range = 1 }]",
            "exactly one of",
        ),
    ]);
    assert!(refusal("").contains("at least two sides"));
}

#[test]
fn a_fault_in_a_drawing_is_pointed_at() {
    let message = refusal(&spar_with("radius = 3", "terrain = '''\n. . .\n . X .\n'''"));
    assert!(message.starts_with("scenario:8:4: 'X'"), "{message}");
}

#[test]
fn going_past_a_limit_names_the_limit() {
    let wide = format!("terrain = '{}'", ". ".repeat(129));
    let potions =
        format!("potions = [{}]", "{ name = 'Tea', restores = 'fp', amount = 1 },".repeat(201));
    assert_refused(&[
        ("st = 10", &potions, "201 entries, over the limit of 200"),
        ("radius = 3", "radius = 64", "128 × 128"),
        ("radius = 3", &wide, "128 × 128"),
        ("st = 10", "count = 200", "limit of 200"),
        ("st = 10", "count = 4000000000", "limit is 200"),
        ("round_limit = 500", "round_limit = 10001", "limit is 10000"),
        ("1d cr", "101d cr", "100 dice"),
    ]);
    load(&spar_with("radius = 3", "radius = 63").replacen("st = 10", "count = 199", 1));

    let folder = tempdir().unwrap();
    let huge = put(folder.path(), "huge.toml", format!("{SPAR}#{}", "x".repeat(1 << 20)));
    assert!(LIBRARY.scenario(&huge).unwrap_err().to_string().contains("1 MiB"));
}

#[test]
fn an_error_in_a_file_that_is_taken_in_points_into_that_file() {
    let folder = tempdir().unwrap();
    put(folder.path(), "hero.toml", "st = 12\nstamina_dice = 'd6'");
    let path = put(folder.path(), "fight.toml", spar_with("st = 10", "from = 'hero.toml'"));
    let message = LIBRARY.scenario(&path).unwrap_err().to_string();
    assert!(
        message.ends_with("hero.toml:2:1: unknown key `stamina_dice`; did you mean `stamina_die`?"),
        "{message}"
    );
}

#[test]
fn files_that_extend_each_other_are_refused() {
    let folder = tempdir().unwrap();
    put(folder.path(), "a.toml", "extends = 'b.toml'");
    let path = put(folder.path(), "b.toml", "extends = 'a.toml'");
    assert!(LIBRARY.rules(&path).unwrap_err().to_string().contains("circle"));
}

#[test]
fn a_file_of_the_wrong_kind_or_encoding_is_named_as_that() {
    let folder = tempdir().unwrap();
    let message = |contents: &[u8]| {
        LIBRARY.rules(&put(folder.path(), "file.toml", contents)).unwrap_err().to_string()
    };
    assert!(message(SPAR.as_bytes()).contains("is a scenario, and a ruleset is needed"));
    assert!(message(b"a\0=\x001\0").contains("save the file again as UTF-8"));
    assert!(message(b"").contains("file.toml is empty"));
    assert!(message(b"\nname = 'caf\xe9'").contains("file.toml:2: this is not UTF-8"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_loads_or_is_refused_with_a_place(at in 0..SPAR.len(), cut in 0..12_usize, junk in r#"[-\[\]{}="'.,#\n 0-9a-zé−]{0,6}"#) {
        let text = format!("{}{junk}{}", &SPAR[..at], &SPAR[(at + cut).min(SPAR.len())..]);
        if let Err(problems) = LIBRARY.scenario_from_text(&text) {
            prop_assert!(problems.iter().all(|problem| problem.position().is_some()));
            prop_assert!(problems.render(false).contains("scenario:"));
        }
    }
}
