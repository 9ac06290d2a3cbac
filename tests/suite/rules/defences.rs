//! Dodge, parry, block and retreat.

use winded::internals::{board::Facing, combat::DefenceKind};

use super::prelude::*;

/// Ann's facing when Bob, to her east, is on that side of her.
const SHIELD_SIDE: Facing = SouthWest;
const WEAPON_SIDE: Facing = NorthWest;
const DOUBLE: Maneuver = Maneuver::AllOutAttack(ChosenStrike::plain(ANN, 0), AllOut::Double);

fn shielded() -> Duel {
    duel().sheet(ANN, with_a_shield)
}

fn retreating(kind: DefenceKind) -> Defence {
    Defence { retreat: Some(West), ..kind.into() }
}

/// What Ann rolls against with `defence`, or why she may not, after `turn` and a hit from Bob.
fn target_after(duel: &Duel, turn: Maneuver, defence: Defence) -> Result<i32, Refusal> {
    let mut table = duel.start();
    table.act(ANN, turn).hit(BOB, attack(ANN));
    table.defence_refusal(defence).map_or(Ok(()), Err)?;
    Ok(table.defend(defence).targets(Purpose::Defence)[0])
}

/// Her Dodge, Parry and Block, standing her ground.
fn targets(duel: &Duel, turn: Maneuver) -> [Result<i32, Refusal>; 3] {
    DefenceKind::ALL.map(|kind| target_after(duel, turn, kind.into()))
}

#[test]
fn a_defence_is_rolled_only_against_a_hit_and_only_if_he_chooses() {
    let mut table = duel().start();
    assert!(!table.act(BOB, attack(ANN)).asks_for_a_defence());
    assert_eq!(table.hit(BOB, attack(ANN)).defend(Dodge).fighter(ANN).hp(), 10);
    assert_eq!(table.hit(BOB, attack(ANN)).suffer(2).fighter(ANN).hp(), 8);
    assert_eq!(table.hit(BOB, attack(ANN)).dice("defence", HIT).defend(Dodge).fighter(ANN).hp(), 5);
    assert_eq!(table.rolls(Purpose::Defence).len(), 2);
}

#[test]
fn a_shield_adds_to_every_defence_from_the_front() {
    assert_eq!(targets(&duel(), Maneuver::DoNothing), [Ok(8), Ok(9), Err(Refusal::NoShield)]);
    assert_eq!(targets(&shielded(), Maneuver::DoNothing), [Ok(10), Ok(11), Ok(11)]);
}

#[test]
fn defences_given_in_a_file_already_include_the_shield() {
    let duel = shielded().sheet(ANN, |ann| {
        ann.dodge = 7;
        ann.attacks[0].parry = Some(13);
        ann.shield = Some(winded::internals::combat::Shield { block: Some(14), ..SHIELD });
    });
    assert_eq!(targets(&duel, Maneuver::DoNothing), [Ok(7), Ok(13), Ok(14)]);
}

#[test]
fn the_shield_side_is_minus_two_with_the_shield_and_no_parry() {
    let duel = shielded().place(ANN, [0, 0], SHIELD_SIDE);
    assert_eq!(targets(&duel, Maneuver::DoNothing), [Ok(8), Err(Refusal::WrongSide), Ok(9)]);
}

#[test]
fn the_weapon_side_is_minus_two_with_no_shield_and_no_block() {
    let duel = shielded().place(ANN, [0, 0], WEAPON_SIDE);
    assert_eq!(targets(&duel, Maneuver::DoNothing), [Ok(6), Ok(7), Err(Refusal::WrongSide)]);
}

#[test]
fn there_is_no_defence_from_the_rear() {
    let mut table = duel().place(ANN, [0, 0], West).start();
    table.hit(BOB, attack(ANN));
    assert!(table.logged(Event::Undefended { who: ANN, why: Undefended::FromBehind }));
}

#[test]
fn an_attacker_who_began_in_view_and_ran_round_counts_as_from_the_side() {
    let mut table = duel().place(ANN, [0, 0], West).place(BOB, [0, 1], NorthEast).start();
    table.hit(BOB, Action { facing: Some(West), ..after(&[NorthEast], attack(ANN)) }).defend(Dodge);
    assert_eq!(table.targets(Purpose::Defence), [6]);
}

#[test]
fn dodges_are_unlimited_but_each_earlier_parry_since_his_turn_is_minus_four() {
    for (kind, expected) in [(Dodge, [8, 8, 8, 8]), (Parry, [9, 5, 1, 9])] {
        let mut table = duel().with_cat(BLUE, [0, 1], NorthWest).start();
        table.hit(BOB, DOUBLE).dice("attack", HIT).defend(kind).defend(kind);
        table.hit(CAT, attack(ANN)).defend(kind).hit(BOB, attack(ANN)).defend(kind);
        assert_eq!(table.targets(Purpose::Defence), expected);
    }
}

#[test]
fn he_may_block_once_a_turn() {
    let mut table = shielded().start();
    table.hit(BOB, DOUBLE).dice("attack", HIT).defend(Block);
    assert_eq!(table.defence_refusal(Block), Some(Refusal::AlreadyBlocked));
    assert_eq!(table.defend(Dodge).hit(BOB, attack(ANN)).defence_refusal(Block), None);
}

#[test]
fn a_missile_can_be_dodged_or_blocked_but_not_parried_or_retreated_from() {
    let mut table = shielded().sheet(BOB, with_a_bow).start();
    table.hit(BOB, shoot(ANN));
    let refusals = DefenceKind::ALL.map(|kind| table.defence_refusal(kind));
    assert_eq!(refusals, [None, Some(Refusal::ParryingAMissile), None]);
    assert_eq!(table.defence_refusal(retreating(Dodge)), Some(Refusal::RetreatFromMissile));
}

#[test]
fn a_retreat_adds_three_to_a_dodge_and_one_otherwise() {
    let target = |kind| target_after(&shielded(), Maneuver::DoNothing, retreating(kind));
    assert_eq!(DefenceKind::ALL.map(target), [Ok(13), Ok(12), Ok(12)]);
}

#[test]
fn a_retreat_is_one_hex_once_a_turn_and_helps_against_that_foe_until_his_next_turn() {
    let mut table = duel().with_cat(BLUE, [-1, 1], NorthWest).start();
    table.hit(BOB, DOUBLE).dice("attack", HIT).defend(retreating(Dodge));
    assert_eq!(
        table.fighter(ANN).pose,
        winded::internals::board::Pose { hex: [-1, 0].into(), facing: East }
    );
    assert_eq!(table.defence_refusal(retreating(Dodge)), Some(Refusal::AlreadyRetreated));
    table.defend(Dodge).hit(CAT, attack(ANN)).defend(Dodge);
    table.hit(BOB, after(&[West], attack(ANN))).defend(Dodge);
    assert_eq!(table.targets(Purpose::Defence), [11, 11, 8, 8]);
}

#[test]
fn a_retreat_needs_a_free_hex_of_easy_ground_further_from_the_foe() {
    let [wall, water, ledge] = [Terrain::Wall, Terrain::Water, Terrain::Ledge]
        .map(|terrain| (duel().ground([-1, 0], terrain), West));
    for (duel, way) in
        [wall, water, ledge, (duel().with_cat(RED, [-1, 0], East), West), (duel(), SouthEast)]
    {
        let defence = Defence { retreat: Some(way), ..Dodge.into() };
        assert_eq!(target_after(&duel, Maneuver::DoNothing, defence), Err(Refusal::NoRoom));
    }
}

#[test]
fn stunned_is_minus_four_and_prone_minus_three_and_neither_may_retreat() {
    for (part, value, dodge, refusal) in [
        ("body.stunned", serde_json::json!(true), 4, Refusal::Reeling),
        ("body.turns_to_stand", serde_json::json!(2), 5, Refusal::Prone),
    ] {
        let mut table = duel().start();
        table.pass(ANN).arrange(ANN, part, value).hit(BOB, attack(ANN));
        assert_eq!(table.defence_refusal(retreating(Dodge)), Some(refusal));
        assert_eq!(table.defend(Dodge).targets(Purpose::Defence), [dodge]);
    }
}

#[test]
fn an_unbalanced_weapon_cannot_parry_after_it_attacks() {
    let duel = duel().sheet(ANN, |ann| ann.attacks[0].unbalanced = true);
    assert_eq!(target_after(&duel, Maneuver::DoNothing, Parry.into()), Ok(9));
    assert_eq!(target_after(&duel, attack(BOB), Parry.into()), Err(Refusal::NothingToParryWith));
}

#[test]
fn all_out_defence_adds_two_to_one_kind_of_defence() {
    assert_eq!(targets(&shielded(), Maneuver::AllOutDefence(Parry)), [Ok(10), Ok(13), Ok(11)]);
}

#[test]
fn move_and_attack_leaves_no_parry_and_no_retreat() {
    let charge = Maneuver::MoveAndAttack(ChosenStrike::plain(BOB, 0));
    assert_eq!(targets(&shielded(), charge), [Ok(10), Err(Refusal::AfterMoveAndAttack), Ok(11)]);
    assert_eq!(target_after(&duel(), charge, retreating(Dodge)), Err(Refusal::AfterMoveAndAttack));
}
