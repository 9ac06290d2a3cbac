//! Traits and reactions.

use serde_json::json;

use super::{ODDITIES, assert_has, keys, with_entries};

#[test]
fn each_trait_that_is_played_has_its_effect() {
    for (entry, expected) in [
        (
            "Pack Tactics. He likes company.",
            json!({"when": "ally_near_target", "advantage": ["attack"]}),
        ),
        (
            "Mob. He has advantage on attacks when an ally stands within 5 feet.",
            json!({"name": "Mob", "when": "ally_near_target"}),
        ),
        (
            "Martial Advantage. Once a turn he adds 4 (1d8).",
            json!({"when": "ally_near_target", "extra_damage": "1d8", "once_a_turn": true}),
        ),
        (
            "Sneak Attack (1/Turn). He adds 1d6.",
            json!({"when": "advantage_or_ally", "once_a_turn": true}),
        ),
        (
            "Nimble Escape. He may Disengage for a bonus action.",
            json!({"bonus_actions": ["disengage"]}),
        ),
        (
            "Bonus Actions\nScuttle. He may Dash or Dodge.",
            json!({"bonus_actions": ["dash", "dodge"]}),
        ),
        ("Aggressive. He rushes in.", json!({"bonus_actions": ["dash"]})),
        (
            "Reckless. He is rash in melee.",
            json!({"when": "active", "exposed": true, "melee_only": true}),
        ),
        (
            "Bloodied Frenzy. While Bloodied he has Advantage on attacks and saves.",
            json!({"when": "bloodied", "advantage": ["attack", "checks"]}),
        ),
        (
            "Undead Fortitude. At 0 hit points he saves at DC 7 + the damage, unless it was cold.",
            json!({"stays_up_dc": 7, "stopped_by": ["cold"]}),
        ),
        (
            "Regeneration. He regains 4 hit points at the start of a turn. Not if he takes fire or acid.",
            json!({"regenerates": 4, "stopped_by": ["fire", "acid"]}),
        ),
    ] {
        assert_has(&keys(&with_entries(entry))["traits"][0], expected);
    }
}

#[test]
fn reckless_is_a_choice_that_takes_no_action() {
    let features = &keys(&with_entries("Reckless. He is rash."))["features"];
    assert_has(&features[0], json!({"name": "Reckless", "takes": "nothing"}));
}

#[test]
fn a_parry_raises_his_ac_in_melee() {
    let reactions = &keys(&with_entries(ODDITIES))["reactions"];
    assert_has(&reactions[0], json!({"name": "Parry", "ac_bonus": 2, "melee_only": true}));
}

#[test]
fn a_pounce_is_a_rider_on_the_attack_that_it_names() {
    let attacks = &keys(&with_entries(ODDITIES))["attacks"];
    let pounce = json!({"after_moving": 15, "save": "str", "dc": 12, "condition": "prone", "bonus_attack": "Gaff"});
    assert_has(&attacks[0]["riders"][1], pounce);
    assert_eq!(attacks[1]["riders"], json!(null));
}

#[test]
fn the_damage_of_a_charge_is_not_avoided_by_the_save_against_falling() {
    let text = with_entries(
        "Charge. If he moves 10 feet toward a foe and hits it with his horns, it takes an extra 3 (1d6) damage. \
         It must pass a DC 11 Strength save or fall prone.\n\
         Actions\nHorn. Melee Attack Roll: +4, reach 5 ft. Hit: 1d4 slashing damage.",
    );
    let riders = &keys(&text)["attacks"][0]["riders"];
    assert_has(&riders[0], json!({"after_moving": 10, "save": null, "damage": "1d6 slashing"}));
    assert_has(&riders[1], json!({"after_moving": 10, "save": "str", "damage": null}));
}
