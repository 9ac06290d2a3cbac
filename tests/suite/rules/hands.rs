//! What a fighter can do with two hands: unbalanced, two-handed and thrown weapons, and a shield.

use winded::internals::combat::{Sheet, Weapon};

use super::prelude::*;

fn weapon(name: &str) -> Weapon {
    Weapon::melee(name, 12, "1d cr".parse().unwrap())
}

fn with_attack(weapon: u8) -> Maneuver {
    Maneuver::Attack(ChosenStrike::plain(BOB, weapon))
}

/// Ann makes `maneuver`, and then Bob hits her.
fn struck_after(duel: &Duel, maneuver: Maneuver) -> Table {
    let mut table = duel.start();
    table.act(ANN, maneuver).hit(BOB, attack(ANN));
    table
}

/// A mace, as attack 0, that attack 1 throws.
fn with_maces(count: u8) -> impl FnOnce(&mut Sheet) {
    move |sheet| {
        let throw = Weapon { range: Some(10), thrown: true, count, ..weapon("Mace (thrown)") };
        sheet.attacks = vec![weapon("Mace (swung)"), throw];
    }
}

#[test]
fn an_unbalanced_weapon_cannot_parry_after_any_of_its_uses_has_attacked() {
    let named = |name, item: &str| Weapon { item: Some(item.into()), ..weapon(name) };
    for (swing, thrust, can_parry) in [
        (weapon("Halberd (swing)"), weapon("halberd (thrust)"), false),
        (named("Swing", "Halberd"), named("Thrust", "Halberd"), false),
        (weapon("Axe"), weapon("Dagger"), true),
        (named("Axe (left)", "Left axe"), weapon("Axe (right)"), true),
    ] {
        let attacks = [swing, thrust].map(|weapon| Weapon { unbalanced: true, ..weapon });
        let duel = duel().sheet(ANN, |ann| ann.attacks = attacks.into());
        for used in [0, 1] {
            let refusal = struck_after(&duel, with_attack(used)).defence_refusal(Parry);
            assert_eq!(refusal, (!can_parry).then_some(Refusal::NothingToParryWith));
        }
        assert_eq!(struck_after(&duel, Maneuver::DoNothing).defence_refusal(Parry), None);
    }
}

#[test]
fn one_who_shoots_or_aims_a_bow_has_no_shield_and_no_other_weapon_until_his_next_turn() {
    let duel = duel().sheet(ANN, with_a_bow).sheet(ANN, with_a_shield);
    for maneuver in [shoot(BOB), Maneuver::Aim { target: BOB, weapon: 1 }] {
        let mut table = struck_after(&duel, maneuver);
        assert_eq!(table.defence_refusal(Block), Some(Refusal::BothHandsOnWeapon));
        assert_eq!(table.defence_refusal(Parry), Some(Refusal::NothingToParryWith));
        table.defend(Dodge).pass(ANN).hit(BOB, attack(ANN)).defend(Dodge);
        assert_eq!(table.targets(Purpose::Defence), [8, 10]);
    }
}

#[test]
fn one_who_has_just_blocked_cannot_use_both_hands_on_his_next_turn() {
    let duel = duel().sheet(ANN, with_a_bow).sheet(ANN, with_a_shield);
    let mut table = struck_after(&duel, Maneuver::DoNothing);
    assert_eq!(table.defend(Block).refusal(ANN, shoot(BOB)), Some(Refusal::HandOnShield));
    assert_eq!(table.refusal(ANN, Maneuver::Draw { weapon: 0 }), None);
    assert_eq!(table.pass(ANN).until(ANN).refusal(ANN, shoot(BOB)), None);
}

#[test]
fn a_two_handed_weapon_parries_without_the_shield_or_not_at_all() {
    let duel =
        duel().sheet(ANN, with_a_shield).sheet(ANN, |ann| ann.attacks[0].two_handed = Some(true));
    let mut swung = struck_after(&duel, attack(BOB));
    assert_eq!(swung.defence_refusal(Block), Some(Refusal::BothHandsOnWeapon));
    assert_eq!(swung.defend(Parry).targets(Purpose::Defence), [9]);

    let mut shielded = struck_after(&duel, Maneuver::DoNothing);
    assert_eq!(shielded.defence_refusal(Parry), Some(Refusal::NothingToParryWith));
    assert_eq!(shielded.defend(Block).targets(Purpose::Defence), [11]);
}

#[test]
fn one_who_throws_his_only_mace_can_neither_swing_it_nor_parry_with_it() {
    let mut table = struck_after(&duel().sheet(ANN, with_maces(1)), with_attack(1));
    assert_eq!(table.defence_refusal(Parry), Some(Refusal::NothingToParryWith));
    table.defend(Dodge);
    for used in [0, 1] {
        assert_eq!(table.refusal(ANN, with_attack(used)), Some(Refusal::Thrown));
    }
}

#[test]
fn he_can_throw_as_many_as_he_carries() {
    let mut table = duel().sheet(ANN, with_maces(2)).start();
    assert_eq!(table.act(ANN, with_attack(1)).refusal(ANN, with_attack(0)), None);
    assert_eq!(table.act(ANN, with_attack(1)).refusal(ANN, with_attack(0)), Some(Refusal::Thrown));
}

#[test]
fn a_thrown_weapon_is_picked_up_between_fights() {
    let stage = serde_json::json!({"name": "fight"});
    let duel = duel().sheet(ANN, with_maces(1)).with_cat(BLUE, [1, -1], SouthWest);
    let duel = duel.stage(BOB, stage.clone()).stage(CAT, stage);
    let mut table = duel.ending(|victory| victory.touches = Some(1)).start();
    table.dice("attack", [1, 1, 2]).act(ANN, with_attack(1));
    assert_eq!(table.refusal(ANN, attack(CAT)), None);
}
