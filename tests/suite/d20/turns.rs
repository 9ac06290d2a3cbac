//! What a turn allows, and opportunity attacks.

use winded::internals::board::Facing::{East, NorthEast, West};
use winded::internals::combat::d20::{Act, BasicAction};
use winded::internals::combat::{Choice, Event, Refusal};

use super::table::{ANN, BOB, SWORDSMAN, scene, steps, swordsman};

#[test]
fn he_may_move_before_and_after_his_action_up_to_his_speed() {
    let mut table = scene(SWORDSMAN, "ac = 10, hp = 20").apart(4).start();
    table.walk(East, 3).attack(BOB, 2);
    assert_eq!(table.refusal(steps(West, 4)), Some(Refusal::NoMovementLeft));
    assert_eq!(table.refusal(steps(West, 3)), None);
    assert_eq!(table.refusal(Act::Basic(BasicAction::Dodge)), Some(Refusal::NoActionLeft));
}

#[test]
fn a_dash_doubles_his_movement_and_cunning_action_leaves_him_his_action() {
    let mut table = scene("class = 'rogue', level = 2", SWORDSMAN).apart(13).start();
    table.take(BasicAction::Dash).walk(East, 12);
    assert_eq!(table.refusal(Act::Attack { attack: 0, target: BOB }), None);
}

#[test]
fn leaving_a_foes_reach_provokes_him_and_circling_or_disengaging_does_not() {
    let start = || scene(SWORDSMAN, SWORDSMAN).start();
    assert!(!start().walk(NorthEast, 1).is_offered_a_reaction());
    assert!(!start().take(BasicAction::Disengage).walk(West, 2).is_offered_a_reaction());

    let mut table = start();
    table.walk(West, 2).dice("attack", [15]).dice("damage", [2]).answer(Choice::React(true));
    assert_eq!((table.hp(ANN), table.engine.view().fighter(ANN).pose.hex.x), (15, -2));
    assert!(!table.walk(East, 2).walk(West, 1).is_offered_a_reaction(), "he has had his reaction");
}

#[test]
fn a_multiattack_allows_its_own_attacks_in_any_order_and_no_more() {
    let mut table = scene("from = 'owlbear'", "ac = 30, hp = 200").start();
    let [beak, claws] = [0, 1].map(|attack| Act::Attack { attack, target: BOB });
    table.act(claws.clone());
    assert_eq!(table.refusal(claws), Some(Refusal::NoActionLeft));
    assert_eq!(table.act(beak.clone()).refusal(beak), Some(Refusal::NoActionLeft));
}

#[test]
fn getting_up_takes_half_his_speed() {
    let tripper = "ac = 10, hp = 9, attacks = [{ name = 'Trip', to_hit = 5, damage = '1 piercing', riders = [{ condition = 'prone' }] }]";
    let mut table = scene(tripper, SWORDSMAN).start();
    table.attack(BOB, 15).end().act(Act::StandUp);
    assert_eq!(table.engine.view().fighter(BOB).movement_left(), 3);
}

#[test]
fn one_who_is_stunned_loses_one_turn() {
    let stunner = "ac = 10, hp = 9, attacks = [{ name = 'Rap', to_hit = 5, damage = '1 force', riders = [{ condition = 'stunned' }] }]";
    let mut table = scene(stunner, &swordsman("speed = 30")).start();
    assert_eq!(table.attack(BOB, 15).end().acting(), ANN);
    assert!(
        table
            .events()
            .any(|event| matches!(event, Event::TurnBegan { who: BOB, forced: true, .. }))
    );
    assert_eq!(table.end().acting(), BOB);
}

#[test]
fn a_3d6_maneuver_is_refused() {
    let table = scene(SWORDSMAN, SWORDSMAN).start();
    let choice = Choice::Act(winded::internals::combat::Maneuver::DoNothing.into());
    assert_eq!(table.engine.view().check(&choice), Err(Refusal::NotAsked));
}
