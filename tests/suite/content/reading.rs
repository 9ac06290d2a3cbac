use strum::IntoEnumIterator;
use tempfile::tempdir;
use winded::internals::{
    board::{Facing, Hex, Terrain},
    content::FileKind,
    dice::Die,
};

use super::*;

fn starts(design: &Design) -> Vec<(String, Hex)> {
    let setup = design.matchup().unwrap().setup;
    setup.entrants.iter().map(|entrant| (entrant.sheet.name.clone(), entrant.pose.hex)).collect()
}

#[test]
fn everything_built_in_loads_and_says_what_it_is() {
    for category in FileKind::iter() {
        for listing in LIBRARY.list(category) {
            assert!(!listing.summary.is_empty(), "{}", listing.name);
            match category {
                FileKind::Scenario => LIBRARY.scenario(listing.name).map(drop),
                FileKind::Ruleset => LIBRARY.rules(listing.name).map(drop),
                FileKind::Doctrine => LIBRARY.doctrine(listing.name).map(drop),
                FileKind::Fighter => LIBRARY.fighter(listing.name).map(drop),
            }
            .unwrap();
        }
    }
}

#[test]
fn each_built_in_ruleset_has_the_rules_that_its_name_says() {
    let on = |name| {
        LIBRARY
            .rules(name)
            .unwrap()
            .ruleset()
            .unwrap()
            .fatigue
            .iter()
            .map(|rule| rule.key())
            .collect::<Vec<_>>()
    };
    assert!(on("none").is_empty() && on("by-the-book").is_empty());
    assert_eq!(on("stamina-brutal"), ["stamina"]);
    assert_eq!(on("both"), ["stamina", "triples"]);
    assert_eq!(on("action-points"), ["action_points"]);
}

#[test]
fn what_a_fighter_leaves_out_is_derived_and_he_faces_the_nearest_foe() {
    let setup = load(SPAR).matchup().unwrap().setup;
    let [blue, red] = &setup.entrants[..] else { panic!("two fighters spar") };
    assert_eq!((red.sheet.hp, red.sheet.fp, red.sheet.movement, red.sheet.dodge), (10, 10, 5, 8));
    assert_eq!((red.sheet.stamina_die, blue.sheet.stamina_die), (Some(Die::D4), Some(Die::D8)));
    assert_eq!((red.pose.facing, blue.pose.facing), (Facing::East, Facing::West));
}

#[test]
fn the_usual_ways_of_typing_a_thing_all_mean_the_same() {
    let spellings = [
        ("\"d4\"", "\"D4\""),
        ("\"d4\"", "\"1d4\""),
        ("\"d4\"", "4"),
        ("stamina_die", "\"Stamina Die\""),
        ("st = 10", "ST = \" 10 \""),
        ("st = 10", "st = 10.0"),
        ("1d cr", " 1D6 + 0  Crushing"),
        ("1d cr", "1d−0 cr"),
        ("\"stamina-die\"", "\" Stamina Die\""),
        ("\"drill\"", "\"DRILL\""),
        ("[victory]", "[Victory]"),
        ("[1, 0]", "[\"1\", \"0\"]"),
        ("name = \"Sparring\"", "format = 2\nname = \" Sparring \""),
    ];
    for (from, to) in spellings {
        assert_eq!(load(&spar_with(from, to)), load(SPAR), "{to}");
    }
}

#[test]
fn a_file_reads_the_same_however_notepad_saved_it() {
    let text = spar_with("Sparring", "Σπάρτη и 東");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let folder = tempdir().unwrap();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(LIBRARY.scenario(&put(folder.path(), "spar.toml", bytes)).unwrap(), load(&text));
    }
}

#[test]
fn odd_but_real_numbers_are_legal() {
    for (from, to) in [
        ("st = 10", "st = 0"),
        ("skill = 13", "skill = 1"),
        ("iq = 10", "dr = 50"),
        ("1d cr", "1d4-1 cr"),
    ] {
        assert_ne!(load(&spar_with(from, to)), load(SPAR));
    }
}

#[test]
fn a_ruleset_extends_another_and_lists_only_its_changes() {
    let folder = tempdir().unwrap();
    put(folder.path(), "base/harsh.toml", "extends = 'both'\nstamina.drop_on = 2");
    let path = put(
        folder.path(),
        "mine.toml",
        "extends = 'base/harsh.toml'\n[stamina]\nPenalty_To_Defense = 'yes'",
    );
    let design = load(SPAR).with_rules(&LIBRARY, &path).unwrap();
    let both = load(SPAR).with_rules(&LIBRARY, "both").unwrap();
    let changed: Vec<_> =
        both.differences(&design).into_iter().map(|difference| difference.key).collect();
    assert_eq!(changed, ["stamina.drop_on", "stamina.penalty_to_defence"]);
    assert_eq!((design.rules().name.as_str(), design.files().len()), ("mine", 2));
}

#[test]
fn giving_a_rule_a_table_switches_it_on_unless_it_says_otherwise() {
    let rules =
        |table: &str| load(&spar_with("rules = \"stamina-die\"", table)).rules().is_on("stamina");
    assert!(rules("rules.stamina.drop_on = 2"));
    assert!(!rules("rules.stamina = { drop_on = 2, enabled = false }"));
}

#[test]
fn a_fighter_file_is_found_beside_the_scenario_and_its_keys_can_be_overridden() {
    let folder = tempdir().unwrap();
    put(
        folder.path(),
        "cave/party/knight.toml",
        "from = 'fi-tor'\nname = 'Knight'\ndx = 15\nhp = 20",
    );
    let text =
        format!("{SPAR}\n[[sides.fighters]]\nfrom = 'party/knight.toml'\nat = [2, 0]\nhp = 30");
    let design = LIBRARY.scenario(&put(folder.path(), "cave/fight.toml", text)).unwrap();
    let knight = design.scenario().fighters().last().unwrap();
    assert_eq!(
        (
            knight.name.as_str(),
            knight.numbers.gurps().unwrap().st,
            knight.numbers.gurps().unwrap().dx,
            knight.numbers.gurps().unwrap().hp
        ),
        ("Knight", LIBRARY.fighter("fi-tor").unwrap().numbers.gurps().unwrap().st, 15, Some(30))
    );
}

#[test]
fn a_swapped_in_fighter_keeps_the_name_and_place_of_the_old_one() {
    let design = load(SPAR).with_fighter(&LIBRARY, "blue", "clay-golem").unwrap();
    assert_eq!(starts(&design), starts(&load(SPAR)));
    assert_eq!(design.get("fighters.Blue.stamina_die").unwrap(), "none");
}

#[test]
fn a_doctrine_file_named_like_a_built_in_does_not_replace_it_for_others() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "drill.toml", "extends = 'rush'");
    let doctrines =
        load(SPAR).with_ai(&LIBRARY, "Red", &path).unwrap().matchup().unwrap().doctrines;
    assert_eq!(
        [&*doctrines[0], &*doctrines[1]],
        [&LIBRARY.doctrine("drill").unwrap(), &LIBRARY.doctrine("rush").unwrap()]
    );
}

#[test]
fn copies_take_the_nearest_free_hexes_whatever_the_order_of_the_file() {
    let entry =
        |name, q| format!("\n[[sides.fighters]]\nname = '{name}'\nat = [{q}, 0]\ncount = 4\n");
    let imps = entry("Imp", -1);
    let orcs = entry("Orc", -2);
    let placed = starts(&load(&format!("{SPAR}{imps}{orcs}")));
    assert_eq!(placed, starts(&load(&format!("{SPAR}{orcs}{imps}"))));
    let imps: Vec<_> = placed
        .iter()
        .filter(|(name, _)| name.starts_with("Imp"))
        .map(|(_, hex)| hex.distance_to(Hex::new(-1, 0)))
        .collect();
    assert_eq!(imps, [0, 1, 1, 1]);
}

#[test]
fn a_drawing_has_its_middle_at_the_origin() {
    let design = load(&spar_with("radius = 3", "terrain = '''\n    # ~\n   : . e\n    ^ %\n'''"));
    let map = design.scenario().map.map().unwrap();
    let round = Facing::ALL.map(|facing| map.terrain(facing.offset()).unwrap());
    assert_eq!(
        round,
        [
            Terrain::Exit,
            Terrain::Mud,
            Terrain::Ledge,
            Terrain::Rough,
            Terrain::Wall,
            Terrain::Water
        ]
    );
}

#[test]
fn reloading_picks_up_an_edit_and_keeps_what_was_swapped_in() {
    let folder = tempdir().unwrap();
    let rules = put(folder.path(), "mine.toml", "stamina.drop_on = 2");
    let design = LIBRARY
        .scenario("duel")
        .unwrap()
        .with_rules(&LIBRARY, &rules)
        .unwrap()
        .with_ai(&LIBRARY, "Axe", "rush")
        .unwrap();
    put(folder.path(), "mine.toml", "stamina.drop_on = 3");
    let changes = design.differences(&LIBRARY.reload(&design).unwrap());
    assert_eq!(
        changes.iter().map(|change| (change.key.as_str(), change.to.as_i64())).collect::<Vec<_>>(),
        [("stamina.drop_on", Some(3))]
    );
}

#[test]
fn the_examples_in_the_manual_load() {
    let manual = include_str!("../../../docs/files.md");
    let examples: Vec<_> =
        manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let folder = tempdir().unwrap();
    assert_eq!(starts(&load(examples[0])).len(), 4);
    assert!(LIBRARY.rules(&put(folder.path(), "mine.toml", examples[3])).unwrap().is_on("triples"));
}
