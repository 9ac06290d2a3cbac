//! Importing GURPS Character Sheet files, tried on small sheets written for the purpose.

use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;
use winded::internals::content::FighterSpec;
use winded::internals::{
    combat::{Fitness, Shield, Weapon},
    content::{Library, gcs::Import},
    dice::Die,
    replay::Playthrough,
};

/// A version 5 sheet: a guard with an axe and a shield, carrying 40 lb at a Basic Lift of 29 lb.
pub fn guard() -> Value {
    let values = [
        ("st", 12.0),
        ("dx", 11.0),
        ("iq", 9.0),
        ("ht", 13.0),
        ("hp", 14.0),
        ("fp", 15.0),
        ("will", 10.0),
        ("basic_speed", 6.25),
    ];
    json!({
        "version": 5,
        "profile": {"name": "Guard"},
        "settings": {"body_type": {"locations": [{"id": "skull", "calc": {"dr": {"all": 9}}}, {"id": "torso", "calc": {"dr": {"all": 3}}}]}},
        "attributes": values.map(|(id, value)| json!({"attr_id": id, "calc": {"value": value}})),
        "traits": [],
        "equipment": [
            {"description": "Axe", "equipped": true, "calc": {"extended_weight": "25 lb"},
             "weapons": [{"id": "w1", "usage": "Swung", "reach": "1", "calc": {"level": 14, "damage": "2d+1 cut", "parry": "12U"}}]},
            {"description": "Shield", "equipped": true, "calc": {"extended_weight": "15 lb"},
             "features": [{"attribute": "block", "amount": 2}],
             "weapons": [{"id": "w2", "reach": "1", "calc": {"level": 12, "damage": "1d cr", "block": "11"}}]},
        ],
        "calc": {"basic_lift": "29 lb", "move": [6, 4, 3, 2, 1], "dodge": [11, 10, 9, 8, 7]},
    })
}

fn with_traits(traits: Value) -> Value {
    let mut sheet = guard();
    sheet["traits"] = traits;
    sheet
}

fn saved(sheet: &impl ToString) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("hero.gcs");
    std::fs::write(&path, sheet.to_string()).unwrap();
    (folder, path)
}

fn imported(sheet: &Value) -> Import {
    Import::read(&saved(sheet).1).unwrap()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_sheet_gives_the_numbers_that_gcs_calculated() {
    let Import { fighter, notes } = imported(&guard());
    let sheet = fighter.sheet();
    assert_eq!(
        [sheet.st, sheet.dx, sheet.iq, sheet.ht, sheet.hp, sheet.fp, sheet.will, sheet.dr],
        [12, 11, 9, 13, 14, 15, 10, 3]
    );
    assert_eq!(
        (fighter.speed, sheet.shield),
        (Some(6.25), Some(Shield { skill: 12, bonus: 2, block: Some(11) }))
    );
    let axe = &sheet.attacks[0];
    assert_eq!(
        (axe.name.as_str(), axe.skill, axe.damage.to_string().as_str()),
        ("Axe", 14, "2d+1 cut")
    );
    assert_eq!(
        (sheet.parry(axe), axe.unbalanced, sheet.parry(&sheet.attacks[1])),
        (Some(12), true, None)
    );
    assert_eq!(notes, [""; 0]);
}

#[test]
fn move_and_dodge_follow_the_weight_carried() {
    for (axe, level, movement, dodge) in
        [("14 lb", 0, 6, 11), ("14.5 lb", 1, 4, 10), ("30 kg", 2, 3, 9), ("1,000 lb", 4, 1, 7)]
    {
        let mut sheet = guard();
        sheet["equipment"][0]["calc"]["extended_weight"] = axe.into();
        let sheet = imported(&sheet).fighter.sheet();
        assert_eq!(
            (sheet.encumbrance, sheet.movement, sheet.dodge),
            (level, movement, dodge),
            "{axe}"
        );
    }
}

#[test]
fn fitness_sets_the_stamina_die() {
    for (name, fitness, die) in [
        ("Unfit", Fitness::Unfit, Die::D4),
        ("Fit", Fitness::Fit, Die::D6),
        ("Fit, Very", Fitness::VeryFit, Die::D8),
    ] {
        let fighter =
            imported(&with_traits(json!([{"name": "Soldier", "children": [{"name": name}]}])))
                .fighter;
        assert_eq!((fighter.fitness, fighter.stamina_die), (fitness, Some(die)));
    }
}

#[test]
fn a_fighter_with_no_fp_never_tires() {
    let mut sheet = guard();
    sheet["attributes"].as_array_mut().unwrap().retain(|attribute| attribute["attr_id"] != "fp");
    assert_eq!(imported(&sheet).fighter.stamina_die, None);
}

#[test]
fn what_is_disabled_or_packed_away_is_not_used() {
    let mut sheet = with_traits(json!([{"disabled": true, "children": [{"name": "Very Fit"}]}]));
    sheet["equipment"][1].as_object_mut().unwrap().remove("equipped");
    let fighter = imported(&sheet).fighter;
    assert_eq!(
        (fighter.stamina_die, fighter.shield, fighter.attacks.len(), fighter.encumbrance),
        (Some(Die::D6), None, 1, 1)
    );
}

#[test]
fn a_version_2_sheet_is_read_under_its_older_names() {
    let mut sheet = guard();
    let fields = sheet.as_object_mut().unwrap();
    fields.remove("traits");
    fields.remove("profile");
    sheet["version"] = 2.into();
    for gear in sheet["equipment"].as_array_mut().unwrap() {
        gear["quantity"] = 1.into();
    }
    sheet["settings"] =
        json!({"hit_locations": {"locations": [{"id": "torso", "calc": {"dr": 5}}]}});
    let spit = json!({"type": "ranged_weapon", "usage": "Spit", "range": "x1/x2", "accuracy": "+1", "shots": "1(2)",
                      "calc": {"level": 11, "damage": "1d pi", "range": "12/24"}});
    sheet["advantages"] = json!([{"name": "Glands", "weapons": [spit]}]);
    let fighter = imported(&sheet).fighter;
    let spit = &fighter.attacks[2];
    assert_eq!((fighter.name.as_str(), fighter.dr), ("hero", 5));
    assert_eq!(
        (spit.name.as_str(), spit.range, spit.accuracy, spit.reload),
        ("Spit", Some(24), 1, 2)
    );
}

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
fn a_sheet_with_no_attack_imports_with_a_warning_and_can_fight() {
    let mut sheet = guard();
    sheet["equipment"] = json!([]);
    let (_folder, path) = saved(&sheet);
    assert!(
        Import::read(&path).unwrap().remarks().any(|remark| remark.contains("no usable attack"))
    );
    let library = Library::standard();
    let design = library
        .scenario("champion")
        .unwrap()
        .with_fighter(&library, "Fi Tor", text(&path))
        .unwrap();
    let mut bout = Playthrough::new(design, 1, 0).unwrap();
    bout.play_out();
    assert!(bout.is_over());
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
    assert_eq!((guard.name.as_str(), guard.hp, guard.dr), ("Guard", Some(14), 7));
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

const SHIELD_SIDE: &str = "to Dodge, Parry & Block against attacks from the front or shield side";

fn conditional(situation: &str, amount: i32) -> Value {
    json!({"type": "conditional_modifier", "situation": situation, "amount": amount})
}

fn set_attribute(sheet: &mut Value, id: &str, calc: Value) {
    let attributes = sheet["attributes"].as_array_mut().unwrap();
    attributes.retain(|attribute| attribute["attr_id"] != id);
    attributes.push(json!({"attr_id": id, "calc": calc}));
}

#[test]
fn a_shields_conditional_bonus_is_added_to_every_defence_and_its_other_conditional_is_not() {
    let mut sheet = guard();
    sheet["equipment"][1]["features"] =
        json!([conditional("to all melee attack rolls", -2), conditional(SHIELD_SIDE, 3)]);
    sheet["equipment"][1]["modifiers"] =
        json!([{"name": "Deflect", "disabled": true, "features": [conditional(SHIELD_SIDE, 1)]}]);
    let sheet = imported(&sheet).fighter.sheet();
    assert_eq!(
        (sheet.shield_bonus(), sheet.block(), sheet.dodge, sheet.parry(&sheet.attacks[0])),
        (3, Some(11 + 3), 10 + 3, Some(12 + 3))
    );
}

#[test]
fn a_shield_that_is_packed_away_adds_nothing_and_one_whose_bash_is_hidden_still_does() {
    let mut sheet = guard();
    sheet["equipment"][1]["features"] = json!([conditional(SHIELD_SIDE, 2)]);
    sheet["equipment"][1]["weapons"][0]["hide"] = true.into();
    let fighter = imported(&sheet).fighter;
    assert_eq!(
        (fighter.dodge, fighter.sheet().block(), fighter.attacks.len()),
        (Some(12), Some(13), 1)
    );
    sheet["equipment"][1]["equipped"] = false.into();
    let fighter = imported(&sheet).fighter;
    assert_eq!(
        (fighter.dodge, fighter.shield, fighter.attacks[0].parry),
        (Some(10), None, Some(12))
    );
}

#[test]
fn move_and_dodge_that_were_saved_halved_or_quartered_are_played_in_full() {
    for (hp, fp, lift, moves, dodges) in [
        (2, 15, "29 lb", [3, 2, 1, 1, 1], [6, 5, 4, 3, 2]),
        (14, 3, "7.2 lb", [3, 2, 1, 1, 1], [6, 5, 4, 3, 2]),
        (2, 3, "7.2 lb", [2, 1, 1, 1, 1], [3, 2, 1, 1, 1]),
    ] {
        let mut sheet = guard();
        set_attribute(&mut sheet, "basic_move", json!({"value": 6}));
        set_attribute(&mut sheet, "hp", json!({"value": 14, "current": hp}));
        set_attribute(&mut sheet, "fp", json!({"value": 15, "current": fp}));
        sheet["calc"] =
            json!({"basic_lift": lift, "dodge_bonus": 2, "move": moves, "dodge": dodges});
        let Import { fighter, notes } = imported(&sheet);
        let unnoted = FighterSpec { notes: String::new(), ..fighter };
        assert_eq!(unnoted, imported(&guard()).fighter, "{hp} HP, {fp} FP");
        assert!(notes[0].contains("halved"), "{notes:?}");
    }
}

#[test]
fn a_slow_character_is_not_taken_for_a_wounded_one() {
    let mut sheet = guard();
    set_attribute(&mut sheet, "basic_move", json!({"value": 2}));
    sheet["calc"]["move"] = json!([2, 1, 1, 1, 1]);
    let Import { fighter, notes } = imported(&sheet);
    assert_eq!((fighter.movement, notes.len()), (Some(1), 0));
}

#[test]
fn a_hidden_attack_is_left_out() {
    let mut sheet = guard();
    let hidden = json!({"id": "w", "usage": "Two hands", "hide": true, "calc": {"level": 18, "damage": "3d cut"}});
    sheet["equipment"][0]["weapons"].as_array_mut().unwrap().push(hidden);
    assert_eq!(imported(&sheet), imported(&guard()));
}

#[test]
fn replacements_are_filled_into_names() {
    let Import { fighter, notes } = imported(&with_traits(json!([
        {"name": "Striker", "replacements": {"Part": "Tail"},
         "weapons": [{"id": "w", "usage": "@Part@ lash", "calc": {"level": 20, "damage": "1d cr"}}]},
        {"name": "Vulnerability (@Kind@ @ x2)", "replacements": {"Kind": "Fire", "When": "At night"},
         "modifiers": [{"name": "@When@"}]},
    ])));
    assert_eq!(fighter.attacks[0].name, "Tail lash");
    assert!(notes[0].ends_with(": Vulnerability (Fire @ x2) (At night)"), "{notes:?}");
}

#[test]
fn one_note_names_the_traits_that_bear_on_a_fight_and_no_others() {
    let notes = imported(&with_traits(json!([
        {"name": "Berserk", "tags": ["Disadvantage", "Mental"]},
        {"name": "Greed", "tags": ["Disadvantage", "Mental"]},
        {"name": "Honesty", "mental": true},
        {"name": "Status", "tags": ["Social"]},
        {"name": "Night Vision", "levels": 3, "tags": ["Physical"]},
        {"name": "Combat Reflexes", "tags": ["Mental"]},
        {"name": "Regeneration", "disabled": true},
        {"id": "T1", "name": "An empty folder"},
        {"name": "Golem", "children": [
            {"name": "Injury Tolerance", "tags": ["Exotic", "Physical"],
             "modifiers": [{"name": "Homogenous"}, {"name": "Diffuse", "disabled": true}]},
            {"name": "Home-made aura", "tags": ["Mental", "Supernatural"]},
        ]},
    ])))
    .notes;
    let named = "Berserk; Home-made aura; Injury Tolerance (Homogenous)";
    assert_eq!(notes, [format!("traits that bear on a fight are left out: {named}")]);
}

fn with_spells(spells: Value) -> Value {
    let mut sheet = with_traits(json!([{"name": "Magery", "can_level": true, "levels": 2}]));
    sheet["spells"] = spells;
    sheet
}

#[test]
fn an_attack_spell_costs_its_fp_and_is_no_weapon() {
    for (cost, id, damage, expected) in [
        ("1-Magery", "W", "1d+1 cr/point", (2, "2d+2 cr", 50)),
        ("2-2xMagery", "W", "1d burn ex/2 points", (4, "2d burn", 50)),
        ("1-3", "w", "1d-1 cr +1d burn/point", (3, "3d burn", 1)),
        ("1 to 40", "W", "1d imp/point", (15, "15d imp", 50)),
        ("4", "W", "2d cut", (4, "2d cut", 50)),
        ("Varies", "W", "1d burn/point", (1, "1d burn", 50)),
    ] {
        let weapon = json!({"id": id, "range": "25/50", "calc": {"level": 12, "damage": damage}});
        let spell = json!({"name": "Zap", "casting_cost": cost, "calc": {"level": 14}, "weapons": [weapon]});
        let fighter = imported(&with_spells(json!([spell]))).fighter;
        let [spell] = &fighter.spells[..] else { panic!("{cost}: {:?}", fighter.spells) };
        assert_eq!((spell.cost, spell.damage.unwrap().to_string().as_str(), spell.range), expected);
        assert_eq!((spell.skill, fighter.attacks.len()), (12, 2));
    }
}

#[test]
fn minor_and_major_healing_heal_and_other_spells_are_named() {
    let spells = ["Minor Healing", "Major Healing", "Light"]
        .map(|name| json!({"name": name, "calc": {"level": 13}}));
    let Import { fighter, notes } =
        imported(&with_spells(json!([{"name": "Book", "children": spells}])));
    let healing = fighter.spells.iter().map(|it| (it.skill, it.cost, it.heals.unwrap().mean()));
    assert_eq!(healing.collect::<Vec<_>>(), [(13, 3, 3.0), (13, 4, 8.0)]);
    assert!(notes.iter().any(|note| note.ends_with("left out: Light")), "{notes:?}");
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
fn the_four_traits_that_the_host_plays_become_keys_with_their_levels() {
    let keys = |traits| {
        let Import { fighter: it, notes } = imported(&with_traits(traits));
        assert_eq!(notes, [""; 0]);
        (it.high_pain_threshold, it.extra_attacks, it.hard_to_kill, it.hard_to_subdue)
    };
    let enabled = json!([
        {"name": "Ogre", "children": [{"name": "High Pain Threshold"}, {"name": "Hard to Kill", "levels": 2}]},
        {"name": "Hard to Kill", "levels": "1"},
        {"name": "Hard to Subdue 4"},
        {"name": "Extra Attack"},
    ]);
    assert_eq!(keys(enabled), (true, 1, 3, 4));
    let not_in_effect = json!([
        {"name": "Wolf form", "disabled": true, "children": [{"name": "High Pain Threshold"}]},
        {"name": "Hard to Kill", "levels": 2, "disabled": true},
        {"name": "Extra Attack", "can_level": true},
        {"name": "Hard to Subdue", "children": [{"name": "Night Vision"}]},
    ]);
    assert_eq!(keys(not_in_effect), (false, 0, 0, 0));
}

#[test]
fn each_attack_knows_its_weapon_its_hands_and_whether_it_is_thrown() {
    let attack = |id, usage, st, shots, level| {
        let calc = json!({"level": level, "damage": "1d imp", "range": "10/15"});
        json!({"id": id, "usage": usage, "strength": st, "shots": shots, "calc": calc})
    };
    let gear = |name, quantity, weapons: &[Value]| json!({"description": name, "equipped": true, "quantity": quantity, "weapons": weapons});
    let spear = [attack("w", "Long", "9†", "", 15), attack("W", "Thrown", "9", "T(1)", 14)];
    let mut sheet = guard();
    sheet["equipment"] = json!([
        gear("Spear (fine)", 2, &spear),
        gear("Spear (fine)", 1, &spear),
        gear("Spear (cheap)", 1, &[attack("W", "Thrown", "9", "T", 13)]),
        gear("Longbow", 1, &[attack("W", "", "11", "1(2)", 12)]),
        gear("Sling", 1, &[attack("W", "", "6", "1(2)", 11)]),
    ]);
    sheet["skills"] = json!([{"name": "Spear (cheap)"}]);
    let attacks = imported(&sheet).fighter.attacks;
    let read = |it: &Weapon| {
        (it.is_same_weapon(&attacks[0]), it.is_two_handed(), it.thrown.then_some(it.count))
    };
    assert_eq!(
        attacks.iter().map(read).collect::<Vec<_>>(),
        [
            (true, true, None),
            (true, false, Some(3)),
            (false, false, Some(1)),
            (false, true, None),
            (false, false, None)
        ]
    );
}

#[test]
fn a_weapon_marked_with_a_double_dagger_is_unready_after_its_blow_below_half_again_its_st() {
    for (needs, is_unready) in [("9‡", true), ("8‡", false), ("11†", false)] {
        let mut sheet = guard();
        sheet["equipment"][0]["weapons"][0]["strength"] = needs.into();
        assert_eq!(imported(&sheet).fighter.attacks[0].unready_after_attack, is_unready, "{needs}");
    }
}

fn with_gear(gear: Value) -> Value {
    let mut sheet = guard();
    sheet["equipment"] = json!([gear]);
    sheet
}

#[test]
fn a_weapon_that_gcs_gives_a_block_is_no_shield() {
    let flail = json!({"description": "Nunchaku", "equipped": true,
        "weapons": [{"id": "w1", "calc": {"level": 14, "damage": "1d cr", "block": "11"}}]});
    assert_eq!(imported(&with_gear(flail)).fighter.shield, None);
}

#[test]
fn a_follow_up_venom_is_no_missile_and_the_bite_that_carries_one_is_kept() {
    let attack = |name, id, damage| {
        json!({"name": name, "modifiers": [{"name": "Follow-Up (Sting)"}],
            "weapons": [{"id": id, "range": "10/100", "calc": {"level": 12, "damage": damage}}]})
    };
    let traits =
        json!([attack("Innate Attack (Toxic)", "W1", "1d tox"), attack("Fangs", "w2", "1d imp")]);
    let Import { fighter, notes } = imported(&with_traits(traits));
    assert!(fighter.attacks.iter().all(|attack| !attack.is_missile()));
    assert!(fighter.attacks.iter().any(|attack| attack.name == "Fangs"));
    assert!(notes.iter().any(|note| note.contains("only follows")), "{notes:?}");
}

#[test]
fn an_older_sheet_leaves_out_a_quantity_of_none() {
    let mut sheet = guard();
    sheet["version"] = 4.into();
    sheet["equipment"][0]["quantity"] = 1.into();
    let fighter = imported(&sheet).fighter;
    assert_eq!((fighter.attacks.len(), fighter.shield), (1, None));
}

#[test]
fn a_jet_reaches_as_far_as_its_energy_and_high_skill_makes_it_cheaper() {
    for (skill, cost) in [(14, 3), (15, 2), (19, 2), (20, 1), (35, 0)] {
        let mut sheet = guard();
        sheet["spells"] = json!([{"name": "Gout of Flame", "casting_cost": "1-3", "calc": {"level": skill},
            "weapons": [{"id": "w1", "reach": "1/point", "calc": {"level": 12, "damage": "1d burn/point"}}]}]);
        let spell = imported(&sheet).fighter.spells.remove(0);
        assert_eq!((spell.range, spell.cost), (3, cost));
        assert_eq!(spell.damage.unwrap().to_string(), "3d burn");
    }
}

#[test]
fn a_trait_that_is_in_the_attributes_already_is_not_said_to_be_left_out() {
    let bonus =
        json!([{"name": "DX +1", "features": [{"type": "attribute_bonus", "attribute": "dx"}]}]);
    assert_eq!(imported(&with_traits(bonus)).notes, [""; 0]);
}

#[test]
fn a_gun_keeps_its_armour_divisor_and_its_shots() {
    for (written, shots, reload) in [("30+1(3)", 30, 3), ("4(3i)", 4, 12), ("5", 5, 0)] {
        let gun = json!({"description": "Gun", "equipped": true, "weapons":
            [{"id": "W1", "range": "100", "shots": written, "calc": {"level": 12, "damage": "2d(2) pi"}}]});
        let gun = imported(&with_gear(gun)).fighter.attacks.remove(0);
        assert_eq!((gun.shots, gun.reload), (Some(shots), reload));
        assert_eq!(gun.damage.to_string(), "2d(2) pi");
    }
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
