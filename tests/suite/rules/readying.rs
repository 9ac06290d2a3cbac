//! What takes a Ready: a change of weapon, and a heavy weapon after its blow.

use winded::internals::combat::{Role, Sheet, Weapon};

use super::prelude::*;

const CLUB: u8 = 0;
const BOW: u8 = 1;

#[test]
fn changing_between_a_melee_weapon_and_a_missile_weapon_takes_a_ready_each_way() {
    let mut table = duel().sheet(ANN, with_a_bow).sheet(ANN, |ann| ann.given_role = None).start();
    assert_eq!(table.refusal(ANN, shoot(BOB)), Some(Refusal::NotInHand));
    assert_eq!(table.refusal(ANN, Maneuver::Draw { weapon: CLUB }), Some(Refusal::AlreadyInHand));
    table.act(ANN, Maneuver::Draw { weapon: BOW }).until(ANN);
    assert_eq!(table.refusal(ANN, shoot(BOB)), None);
    assert_eq!(table.refusal(ANN, attack(BOB)), Some(Refusal::NotInHand));
    table.act(ANN, Maneuver::Draw { weapon: CLUB }).until(ANN);
    assert_eq!(table.refusal(ANN, attack(BOB)), None);
}

#[test]
fn an_archer_starts_with_his_bow_in_hand_unless_he_is_told_to_use_another_weapon() {
    let archer =
        duel().sheet(ANN, with_a_bow).sheet(ANN, |ann| ann.given_role = Some(Role::Archer));
    assert_eq!(archer.start().refusal(ANN, attack(BOB)), Some(Refusal::NotInHand));
    let told = archer.sheet(ANN, |ann| ann.orders.weapon = Some("Club".into()));
    assert_eq!(told.start().refusal(ANN, attack(BOB)), None);
}

#[test]
fn a_natural_weapon_needs_no_ready_and_nor_does_any_with_the_setting_off() {
    let archer = duel().sheet(ANN, with_a_bow);
    let bites = archer.clone().sheet(ANN, |ann| ann.attacks[0].natural = true);
    for duel in [bites, archer.set("combat.ready_to_change_weapons", false)] {
        let table = duel.start();
        assert_eq!([attack(BOB), shoot(BOB)].map(|it| table.refusal(ANN, it)), [None, None]);
    }
}

fn with_a_halberd(sheet: &mut Sheet) {
    let using = |name| Weapon::melee(name, 12, "1d cr".parse().unwrap());
    let swing = Weapon { unready_after_attack: true, ..using("Halberd (swing)") };
    sheet.attacks = vec![swing, using("Halberd (thrust)")];
}

#[test]
fn a_heavy_weapon_can_neither_attack_nor_parry_after_its_blow_until_it_is_readied() {
    let thrust = Maneuver::Attack(ChosenStrike::plain(BOB, 1));
    let mut table = duel().sheet(ANN, with_a_halberd).start();
    table.act(ANN, attack(BOB)).hit(BOB, attack(ANN));
    assert_eq!(table.defence_refusal(Parry), Some(Refusal::NothingToParryWith));
    table.defend(Dodge).until(ANN);
    for maneuver in [attack(BOB), thrust] {
        assert_eq!(table.refusal(ANN, maneuver), Some(Refusal::Unready));
    }
    table.act(ANN, Maneuver::Reload { weapon: 0 }).until(ANN);
    assert_eq!(table.act(ANN, thrust).until(ANN).refusal(ANN, attack(BOB)), None);
}

#[test]
fn a_heavy_weapon_strikes_once_a_turn() {
    let duel = duel().sheet(ANN, with_a_halberd).sheet(ANN, |ann| ann.extra_attacks = 2);
    let mut table = duel.start();
    let twice = Maneuver::AllOutAttack(ChosenStrike::plain(BOB, 0), AllOut::Double);
    assert_eq!(table.refusal(ANN, twice), Some(Refusal::OnlyOneBlow));
    assert_eq!(table.act(ANN, attack(BOB)).rolls(Purpose::Attack).len(), 1);
}

#[test]
fn a_weapon_needs_reloading_only_once_its_shots_are_gone_and_with_no_reload_it_is_done() {
    for (reload, refusal) in [(1, Refusal::Unloaded), (0, Refusal::OutOfShots)] {
        let mut table = duel()
            .apart(5)
            .sheet(ANN, with_a_bow)
            .sheet(ANN, |ann| (ann.attacks[1].shots, ann.attacks[1].reload) = (Some(2), reload))
            .start();
        table.act(ANN, shoot(BOB)).act(ANN, shoot(BOB));
        assert_eq!(table.refusal(ANN, shoot(BOB)), Some(refusal));
        if reload > 0 {
            table.act(ANN, Maneuver::Reload { weapon: 1 });
            assert_eq!(table.fighter(ANN).shots_left(1), Some(2));
        }
    }
}
