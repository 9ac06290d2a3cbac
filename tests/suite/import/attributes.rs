//! A sheet's attributes, defences and traits.

use serde_json::{Value, json};
use winded::internals::content::FighterSpec;
use winded::internals::{
    combat::{Fitness, Shield},
    content::Import,
    dice::Die,
};

use super::{guard, imported, set_attribute, with_traits};

#[test]
fn a_sheet_gives_the_numbers_that_gcs_calculated() {
    let Import { fighter, notes } = imported(&guard());
    let sheet = fighter.sheet();
    assert_eq!(
        [sheet.st, sheet.dx, sheet.iq, sheet.ht, sheet.hp, sheet.fp, sheet.will, sheet.dr],
        [12, 11, 9, 13, 14, 15, 10, 3]
    );
    assert_eq!(
        (fighter.numbers.gurps().unwrap().speed, sheet.shield),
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
        assert_eq!(
            (fighter.numbers.gurps().unwrap().fitness, fighter.stamina_die),
            (fitness, Some(die))
        );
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
        (
            fighter.stamina_die,
            fighter.numbers.gurps().unwrap().shield,
            fighter.numbers.gurps().unwrap().attacks.len(),
            fighter.numbers.gurps().unwrap().encumbrance
        ),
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
    let spit = &fighter.numbers.gurps().unwrap().attacks[2];
    assert_eq!((fighter.name.as_str(), fighter.numbers.gurps().unwrap().dr), ("hero", 5));
    assert_eq!(
        (spit.name.as_str(), spit.range, spit.accuracy, spit.reload),
        ("Spit", Some(24), 1, 2)
    );
}

const SHIELD_SIDE: &str = "to Dodge, Parry & Block against attacks from the front or shield side";

fn conditional(situation: &str, amount: i32) -> Value {
    json!({"type": "conditional_modifier", "situation": situation, "amount": amount})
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
        (
            fighter.numbers.gurps().unwrap().dodge,
            fighter.sheet().block(),
            fighter.numbers.gurps().unwrap().attacks.len()
        ),
        (Some(12), Some(13), 1)
    );
    sheet["equipment"][1]["equipped"] = false.into();
    let fighter = imported(&sheet).fighter;
    assert_eq!(
        (
            fighter.numbers.gurps().unwrap().dodge,
            fighter.numbers.gurps().unwrap().shield,
            fighter.numbers.gurps().unwrap().attacks[0].parry
        ),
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
    assert_eq!((fighter.numbers.gurps().unwrap().movement, notes.len()), (Some(1), 0));
}

#[test]
fn replacements_are_filled_into_names() {
    let Import { fighter, notes } = imported(&with_traits(json!([
        {"name": "Striker", "replacements": {"Part": "Tail"},
         "weapons": [{"id": "w", "usage": "@Part@ lash", "calc": {"level": 20, "damage": "1d cr"}}]},
        {"name": "Vulnerability (@Kind@ @ x2)", "replacements": {"Kind": "Fire", "When": "At night"},
         "modifiers": [{"name": "@When@"}]},
    ])));
    assert_eq!(fighter.numbers.gurps().unwrap().attacks[0].name, "Tail lash");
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

#[test]
fn the_four_traits_that_the_host_plays_become_keys_with_their_levels() {
    let keys = |traits| {
        let Import { fighter: it, notes } = imported(&with_traits(traits));
        assert_eq!(notes, [""; 0]);
        (
            it.numbers.gurps().unwrap().high_pain_threshold,
            it.numbers.gurps().unwrap().extra_attacks,
            it.numbers.gurps().unwrap().hard_to_kill,
            it.numbers.gurps().unwrap().hard_to_subdue,
        )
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
fn a_trait_that_is_in_the_attributes_already_is_not_said_to_be_left_out() {
    let bonus =
        json!([{"name": "DX +1", "features": [{"type": "attribute_bonus", "attribute": "dx"}]}]);
    assert_eq!(imported(&with_traits(bonus)).notes, [""; 0]);
}
