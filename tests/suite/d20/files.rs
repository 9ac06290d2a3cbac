//! Reading, refusing, changing and saving d20 files.

use winded::internals::combat::Host;
use winded::internals::combat::d20::Ability;
use winded::internals::content::{Design, FileKind, Library};
use winded::internals::lab::Variant;

use super::table::{SWORDSMAN, scene};

fn design(ann: &str) -> Design {
    Library::standard().scenario_from_text(&scene(ann, SWORDSMAN).text()).unwrap()
}

fn refusal(text: &str) -> String {
    Library::standard().scenario_from_text(text).unwrap_err().to_string()
}

#[test]
fn a_class_and_a_level_give_his_numbers() {
    for (class, level, hp, to_hit, con_save) in [
        ("fighter", 1, 12, 5, 4),
        ("fighter", 5, 44, 7, 5),
        ("barbarian", 3, 35, 5, 5),
        ("wizard", 5, 32, 5, 2),
    ] {
        let design = design(&format!("class = '{class}', level = {level}"));
        let sheet = design.scenario().sides[0].fighters[0].sheet();
        let creature = sheet.creature.unwrap();
        let numbers = (sheet.hp, creature.attacks[0].to_hit, creature.saves[Ability::Con]);
        assert_eq!(numbers, (hp, Some(to_hit), con_save), "{class} {level}");
    }
}

#[test]
fn a_number_that_is_set_is_his_own_and_the_rest_follow_his_level() {
    let before = design("class = 'fighter'");
    let mut after = before.clone();
    after.set("fighters.Ann.ac", "20").unwrap();
    after.set("fighters.Ann.level", "5").unwrap();
    assert_eq!(
        [after.get("fighters.Ann.ac").unwrap(), after.get("fighters.Ann.hp").unwrap()],
        [20, 44]
    );
    let keys: Vec<_> =
        before.differences(&after).into_iter().map(|difference| difference.key).collect();
    assert_eq!(keys, ["fighters.Ann.level", "fighters.Ann.ac"]);
}

#[test]
fn every_built_in_d20_fight_and_fighter_is_saved_and_read_back_the_same() {
    let library = Library::standard();
    for listed in library.list_for(FileKind::Scenario, Host::D20) {
        let design = library.scenario(listed.name).unwrap();
        assert_eq!(library.shared_scenario(&design.scenario_toml()).unwrap(), design);
        assert_eq!(serde_json::from_value::<Design>(serde_json::json!(design)).unwrap(), design);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fighter.toml");
    for listed in library.list_for(FileKind::Fighter, Host::D20) {
        let fighter = library.fighter(listed.name).unwrap();
        std::fs::write(&path, fighter.to_toml()).unwrap();
        assert_eq!(library.fighter(path.to_str().unwrap()).unwrap(), fighter);
    }
}

#[test]
fn a_fighter_file_that_names_no_host_is_of_the_game_of_its_keys_or_of_its_parent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fighter.toml");
    for (text, host) in [
        ("ac = 12\nhp = 5", Host::D20),
        ("from = 'd20-orc'\nhp = 5", Host::D20),
        ("hp = 5", Host::ThreeD6),
    ] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(
            Library::standard().fighter(path.to_str().unwrap()).unwrap().host(),
            host,
            "{text}"
        );
    }
}

#[test]
fn a_fighter_of_the_other_host_is_refused_in_words() {
    for keys in ["from = 'fi-tor'", "st = 12, dx = 12, ht = 11"] {
        let said = refusal(&scene(keys, SWORDSMAN).text());
        assert!(said.contains("is a 3d6 fighter, and this is a d20 fight"), "{said}");
    }
    let said = refusal(&scene(SWORDSMAN, SWORDSMAN).text().replace("host = 'd20'", ""));
    assert!(said.contains("Ann is a d20 fighter, and this is a 3d6 fight"), "{said}");
}

#[test]
fn each_mistake_in_a_d20_fighter_is_named() {
    for (keys, words) in [
        ("hp = 5", "Ann has no `ac`"),
        ("ac = 5, hp = 5, level = 2", "a `level` needs a `class`"),
        ("class = 'fighter', level = 6", "from 1 to 5"),
        ("class = 'fighter', multiattack = ['Longsord']", "did you mean `Longsword`"),
        (
            "class = 'fighter', attacks = [{ name = 'Axe', damage = '1d8 slashing' }]",
            "needs `to_hit`",
        ),
        (
            "class = 'fighter', attacks = [{ name = 'Axe', to_hit = 1, damage = '1d cut' }]",
            "1d8+3 slashing",
        ),
        ("class = 'fighter', features = [{ name = 'Shrug' }]", "`Shrug` does nothing"),
    ] {
        let said = refusal(&scene(keys, SWORDSMAN).text());
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn a_rule_that_needs_what_the_host_lacks_is_refused_with_the_nearest_thing_that_works() {
    let library = Library::standard();
    for (rules, host, words) in [
        ("triples", Host::D20, "d20-natural-one"),
        ("action-points", Host::D20, "house-pool"),
        ("by-the-book", Host::D20, "needs fatigue points"),
        ("house-deep-reserve", Host::D20, "on = \"attack\""),
        ("d20-exhaustion-2014", Host::ThreeD6, "attack = -2"),
        ("d20-natural-one", Host::ThreeD6, "modifier = -2"),
    ] {
        let said = library.rules(rules).unwrap().check_fits(host).unwrap_err().to_string();
        assert!(said.contains(words), "{rules}: {said}");
    }
}

#[test]
fn the_rules_in_words_name_the_ruling_on_defence_only_if_it_matters() {
    let library = Library::standard();
    let words = |rules| {
        let design = library.scenario("d20-pack").unwrap().with_rules(&library, rules).unwrap();
        Variant::new(rules, design).unwrap().rules_in_words()
    };
    assert!(words("stamina-die").contains("counts as defending once a turn"));
    assert!(!words("d20-exhaustion-2024").contains("counts as defending"));
}
