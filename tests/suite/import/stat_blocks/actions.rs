//! Multiattacks, riders and breaths.

use serde_json::{Value, json};

use super::{assert_has, assert_notes, keys, read, with_entries};

const WEAPONS: &str = "
Fang. Melee Attack Roll: +4, reach 5 ft. Hit: 1d4 piercing damage.
Gaff. Melee Attack Roll: +4, reach 5 ft. Hit: 1d8 piercing damage.
Long Sling. Ranged Attack Roll: +4, range 40/80 ft. Hit: 2d8 bludgeoning damage.";

fn with_multiattack(text: &str) -> String {
    with_entries(&format!("Actions\nMultiattack. {text}{WEAPONS}"))
}

fn with_hit(text: &str) -> String {
    with_entries(&format!(
        "Actions\nFang. Melee Attack Roll: +4, reach 5 ft. Hit: 2 (1d4) piercing damage{text}"
    ))
}

fn riders(text: &str) -> Value {
    keys(&with_hit(text))["attacks"][0]["riders"].take()
}

#[test]
fn a_multiattack_is_its_strongest_melee_routine_and_keeps_the_others() {
    let slings = "Long Sling + Long Sling";
    for (text, best, others) in [
        ("He attacks twice with his fang.", &["Fang", "Fang"][..], json!(null)),
        ("He makes 2 gaff attacks.", &["Gaff", "Gaff"], json!(null)),
        (
            "He makes three attacks: two with his fangs and one with his gaff.",
            &["Fang", "Fang", "Gaff"],
            json!(null),
        ),
        ("He makes two sling attacks or two fang attacks.", &["Fang", "Fang"], json!([slings])),
        ("He makes two melee attacks.", &["Gaff", "Gaff"], json!(["Fang + Fang"])),
        (
            "He makes two attacks, using Fang and Gaff in any combination.",
            &["Gaff", "Gaff"],
            json!(["Fang + Gaff", "Fang + Fang"]),
        ),
        (
            "He makes two fang attacks. He can replace one attack with a gaff attack.",
            &["Gaff", "Fang"],
            json!(["Fang + Fang"]),
        ),
        (
            "He makes two fang attacks. He can also make a gaff attack.",
            &["Fang", "Fang", "Gaff"],
            json!(["Fang + Fang"]),
        ),
        (
            "He makes two melee attacks, only one of which may be a gaff.",
            &["Fang", "Gaff"],
            json!(["Fang + Fang"]),
        ),
    ] {
        let text = with_multiattack(text);
        assert_has(
            &keys(&text),
            json!({"multiattack": best, "other_multiattacks": others, "notes": ""}),
        );
    }
}

#[test]
fn a_multiattack_that_is_not_all_understood_says_what_is_played() {
    assert_notes(
        &with_multiattack("He makes two fang attacks and uses Croak."),
        "only as Fang + Fang",
    );
    for text in
        ["He makes 1d4 fang attacks.", "He makes two oar attacks.", "He makes 99 fang attacks."]
    {
        assert_eq!(keys(&with_multiattack(text))["multiattack"], json!(null));
        assert_notes(&with_multiattack(text), "is left out");
    }
}

#[test]
fn a_rider_has_its_save_and_its_damage_or_its_condition() {
    for (text, expected) in [
        (
            ", and he rolls a DC 12 Constitution save, taking 7 (2d6) poison damage, or half as much if he passes.",
            json!({"save": "con", "dc": 12, "damage": "2d6 poison", "half_on_success": true}),
        ),
        (
            ". He must pass a DC 13 Strength save or fall prone.",
            json!({"save": "str", "dc": 13, "condition": "prone"}),
        ),
        (
            ". He must pass a DC 9 Con save or be poisoned for 1 minute.",
            json!({"condition": "poisoned", "rounds": 10}),
        ),
        (
            ". Wisdom Saving Throw: DC 14. Failure: He has the Stunned condition until his next turn.",
            json!({"save": "wis", "dc": 14, "condition": "stunned", "rounds": 1}),
        ),
        (
            ". If the target is Small or smaller, he falls prone.",
            json!({"save": null, "condition": "prone", "largest": "small"}),
        ),
        (
            ". If the reaver moved 15+ feet toward him, he takes an extra 3 (1d6) damage.",
            json!({"after_moving": 15, "damage": "1d6 piercing"}),
        ),
    ] {
        assert_has(&riders(text)[0], expected);
        assert_eq!(read(&with_hit(text)).notes, [""; 0]);
    }
}

#[test]
fn a_condition_that_a_later_save_may_end_lasts_two_rounds_with_a_note() {
    let text = ". He must pass a DC 9 Con save or be stunned for 1 minute. He repeats the save at the end of each turn.";
    assert_eq!(riders(text)[0]["rounds"], 2);
    assert_notes(&with_hit(text), "the save is not repeated");
}

#[test]
fn what_a_hit_does_only_sometimes_or_that_is_not_played_is_quoted_in_a_note() {
    for (text, quoted) in [
        (", or 5 (1d10) piercing damage in both hands.", "1d10 piercing in both hands"),
        (" plus 3 (1d6) fire damage if he is dry.", "fire damage if he is dry"),
        (". If the target is asleep, he takes 7 (2d6) cold damage.", "If the target is asleep"),
        (", and the target is grappled.", "grappled"),
        (". He takes 2 (1d4) acid damage at the start of each turn.", "acid damage"),
    ] {
        let attack = json!({"name": "Fang", "to_hit": 4, "damage": "1d4 piercing"});
        assert_eq!(keys(&with_hit(text))["attacks"], json!([attack]));
        assert_notes(&with_hit(text), quoted);
    }
}

#[test]
fn a_thrown_weapon_may_have_its_own_damage() {
    let text = with_hit(" in melee or 1 piercing damage at range.")
        .replace("5 ft. Hit", "5 ft. or range 10/20 ft. Hit");
    assert_eq!(keys(&text)["attacks"][0]["damage_at_range"], "1 piercing");
}

#[test]
fn dice_that_do_not_fit_their_average_leave_a_note() {
    assert_notes(&with_hit(".").replace("2 (1d4)", "9 (1d4)"), "1d4 does not average 9");
}

#[test]
fn a_breath_has_its_area_its_save_and_its_limit() {
    let older =
        "Each foe there rolls a DC 12 Dexterity save, taking 7 (2d6) acid damage, or half as much.";
    let newer = "Failure: 7 (2d6) Acid damage. Success: Half.";
    for (entry, expected) in [
        (
            format!("Bile (Recharge 5–6). It spews a 20-foot cone. {older}"),
            json!({"recharge": 5, "area": "cone", "size": 20}),
        ),
        (
            format!(
                "Breaths (Recharge 6). Pick one of the following.\nBile Breath. It spews a 25-foot line. {older}"
            ),
            json!({"name": "Bile Breath", "recharge": 6, "area": "line", "size": 25}),
        ),
        (
            format!(
                "Bile (2/Day). Dexterity Saving Throw: DC 12, each foe in a 10-foot-radius ball at a point within 40 feet. {newer}"
            ),
            json!({"uses": 2, "area": "sphere", "size": 10, "range": 40}),
        ),
    ] {
        let feature = &keys(&with_entries(&format!("Actions\n{entry}")))["features"][0];
        assert_has(feature, expected);
        assert_has(
            feature,
            json!({"save": "dex", "dc": 12, "damage": "2d6 acid", "half_on_success": true}),
        );
    }
}

#[test]
fn a_missile_that_must_recharge_is_not_thrown_every_turn() {
    let text =
        with_entries(&format!("Actions{}", WEAPONS.replace("Sling.", "Sling (Recharge 6).")));
    assert_eq!(keys(&text)["attacks"].as_array().unwrap().len(), 2);
    assert_has(&keys(&text)["features"][0], json!({"recharge": 6, "to_hit": 4, "range": 40}));
}

#[test]
fn what_is_not_played_is_listed_under_its_heading_and_a_harmless_monster_is_warned_of() {
    let text = with_entries(&format!(
        "Damp Skin. He drips.\nActions\nCroak. It is loud.\nReactions\nSulk. He sulks.\nLegendary Actions{WEAPONS}"
    ));
    assert_eq!(
        read(&text).remarks().collect::<Vec<_>>(),
        [
            "note: Bog Reaver: traits that are left out: Damp Skin",
            "note: Bog Reaver: actions that are left out: Croak",
            "note: Bog Reaver: reactions that are left out: Sulk",
            "note: Bog Reaver: legendary and lair actions that are left out: Fang, Gaff, Long Sling",
            "warning: Bog Reaver has no usable attack, and can only move and defend",
        ]
    );
}
