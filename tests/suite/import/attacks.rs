//! A sheet's weapons and spells.

use serde_json::{Value, json};
use winded::internals::{
    combat::Weapon,
    content::{Import, Library},
    replay::Playthrough,
};

use super::{guard, imported, saved, text, with_traits};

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
fn a_hidden_attack_is_left_out() {
    let mut sheet = guard();
    let hidden = json!({"id": "w", "usage": "Two hands", "hide": true, "calc": {"level": 18, "damage": "3d cut"}});
    sheet["equipment"][0]["weapons"].as_array_mut().unwrap().push(hidden);
    assert_eq!(imported(&sheet), imported(&guard()));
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
        let [spell] = &fighter.numbers.gurps().unwrap().spells[..] else {
            panic!("{cost}: {:?}", fighter.numbers.gurps().unwrap().spells)
        };
        assert_eq!((spell.cost, spell.damage.unwrap().to_string().as_str(), spell.range), expected);
        assert_eq!((spell.skill, fighter.numbers.gurps().unwrap().attacks.len()), (12, 2));
    }
}

#[test]
fn minor_and_major_healing_heal_and_other_spells_are_named() {
    let spells = ["Minor Healing", "Major Healing", "Light"]
        .map(|name| json!({"name": name, "calc": {"level": 13}}));
    let Import { fighter, notes } =
        imported(&with_spells(json!([{"name": "Book", "children": spells}])));
    let healing = fighter
        .numbers
        .gurps()
        .unwrap()
        .spells
        .iter()
        .map(|it| (it.skill, it.cost, it.heals.unwrap().mean()));
    assert_eq!(healing.collect::<Vec<_>>(), [(13, 3, 3.0), (13, 4, 8.0)]);
    assert!(notes.iter().any(|note| note.ends_with("left out: Light")), "{notes:?}");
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
    let attacks = imported(&sheet).fighter.numbers.gurps().cloned().unwrap().attacks;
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
        assert_eq!(
            imported(&sheet).fighter.numbers.gurps().cloned().unwrap().attacks[0]
                .unready_after_attack,
            is_unready,
            "{needs}"
        );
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
    assert_eq!(imported(&with_gear(flail)).fighter.numbers.gurps().cloned().unwrap().shield, None);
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
    assert!(
        fighter.numbers.gurps().cloned().unwrap().attacks.iter().all(|attack| !attack.is_missile())
    );
    assert!(
        fighter
            .numbers
            .gurps()
            .cloned()
            .unwrap()
            .attacks
            .iter()
            .any(|attack| attack.name == "Fangs")
    );
    assert!(notes.iter().any(|note| note.contains("only follows")), "{notes:?}");
}

#[test]
fn an_older_sheet_leaves_out_a_quantity_of_none() {
    let mut sheet = guard();
    sheet["version"] = 4.into();
    sheet["equipment"][0]["quantity"] = 1.into();
    let fighter = imported(&sheet).fighter;
    assert_eq!(
        (
            fighter.numbers.gurps().cloned().unwrap().attacks.len(),
            fighter.numbers.gurps().unwrap().shield
        ),
        (1, None)
    );
}

#[test]
fn a_jet_reaches_as_far_as_its_energy_and_high_skill_makes_it_cheaper() {
    for (skill, cost) in [(14, 3), (15, 2), (19, 2), (20, 1), (35, 0)] {
        let mut sheet = guard();
        sheet["spells"] = json!([{"name": "Gout of Flame", "casting_cost": "1-3", "calc": {"level": skill},
            "weapons": [{"id": "w1", "reach": "1/point", "calc": {"level": 12, "damage": "1d burn/point"}}]}]);
        let spell = imported(&sheet).fighter.numbers.gurps().cloned().unwrap().spells.remove(0);
        assert_eq!((spell.range, spell.cost), (3, cost));
        assert_eq!(spell.damage.unwrap().to_string(), "3d burn");
    }
}

#[test]
fn a_gun_keeps_its_armour_divisor_and_its_shots() {
    for (written, shots, reload) in [("30+1(3)", 30, 3), ("4(3i)", 4, 12), ("5", 5, 0)] {
        let gun = json!({"description": "Gun", "equipped": true, "weapons":
            [{"id": "W1", "range": "100", "shots": written, "calc": {"level": 12, "damage": "2d(2) pi"}}]});
        let gun =
            imported(&with_gear(gun)).fighter.numbers.gurps().cloned().unwrap().attacks.remove(0);
        assert_eq!((gun.shots, gun.reload), (Some(shots), reload));
        assert_eq!(gun.damage.to_string(), "2d(2) pi");
    }
}
