//! Order of play, movement and terrain.

use winded::internals::board::{Facing, PathStride};

use super::prelude::*;

fn field() -> Duel {
    duel().place(BOB, [0, -9], West)
}

fn cost(duel: &Duel, action: Action) -> i32 {
    let table = duel.start();
    table.engine.view().check_action(&table.fighter(ANN), &action).unwrap().0.cost
}

fn facing(facing: Facing, action: Action) -> Action {
    Action { facing: Some(facing), ..action }
}

#[test]
fn play_goes_by_speed_then_dx() {
    let duel = duel().with_cat(BLUE, [5, 0], West).sheet(ANN, |ann| (ann.speed, ann.dx) = (5.0, 9));
    assert_eq!(duel.start().engine.progress().order, [BOB, CAT, ANN]);
}

#[test]
fn a_tie_is_rolled_off_once_a_bout() {
    let mut engine = duel().sheet(BOB, |bob| bob.speed = 5.5).start().engine;
    let ann_first = (0..200).filter(|&bout| {
        engine.start(1, bout);
        engine.progress().order[0] == ANN
    });
    assert!((70..=130).contains(&ann_first.count()));
}

#[test]
fn forward_costs_one_and_turning_a_hex_side_one_more() {
    let costs = Facing::ALL.map(|way| cost(&field(), after(&[way], Maneuver::Move)));
    assert_eq!(costs, [1, 1, 2, 3, 2, 1]);
}

#[test]
fn sideways_or_back_costs_two_and_keeps_his_facing() {
    for towards in [SouthWest, West] {
        let path = [PathStride { towards, sidestep: true }].into_iter().collect();
        let action = Action { path, ..Maneuver::Move.into() };
        assert_eq!(cost(&field(), action.clone()), 2);
        assert_eq!(field().start().act(ANN, action).fighter(ANN).pose.facing, East);
    }
}

#[test]
fn a_step_is_one_hex_with_any_facing_whatever_the_ground() {
    let table = field().ground([-1, 0], Terrain::Mud).start();
    let guard = Maneuver::AllOutDefence(Dodge);
    assert_eq!(table.refusal(ANN, facing(East, after(&[West], guard))), None);
    assert_eq!(table.refusal(ANN, after(&[East, East], guard)), Some(Refusal::TooFar));
}

#[test]
fn do_nothing_and_wait_neither_move_nor_turn() {
    let table = field().start();
    for maneuver in [Maneuver::DoNothing, WAIT] {
        assert_eq!(table.refusal(ANN, after(&[East], maneuver)), Some(Refusal::TooFar));
        assert_eq!(table.refusal(ANN, facing(West, maneuver.into())), Some(Refusal::CannotTurn));
    }
}

#[test]
fn after_half_move_he_may_face_any_way_and_after_a_full_one_turn_one_side() {
    let table = field().start();
    assert_eq!(table.refusal(ANN, facing(West, go_east(2))), None);
    assert_eq!(table.refusal(ANN, facing(SouthEast, go_east(5))), None);
    assert_eq!(table.refusal(ANN, facing(SouthWest, go_east(5))), Some(Refusal::CannotTurn));
}

#[test]
fn an_all_out_attack_goes_up_to_half_move_and_only_forward() {
    let all_out = Maneuver::AllOutAttack(ChosenStrike::plain(BOB, 0), AllOut::Strong);
    assert_eq!(duel().apart(3).start().refusal(ANN, after(&[East; 2], all_out)), None);
    assert_eq!(
        duel().apart(4).start().refusal(ANN, after(&[East; 3], all_out)),
        Some(Refusal::TooFar)
    );
    let backwards = duel().place(BOB, [-2, 0], East).start();
    assert_eq!(backwards.refusal(ANN, after(&[West], all_out)), Some(Refusal::NotForward));
}

#[test]
fn allies_can_be_passed_through_but_not_stood_on_and_foes_neither() {
    let ally = field().with_cat(RED, [1, 0], East);
    let foe = field().with_cat(BLUE, [1, 0], East);
    assert_eq!(ally.start().act(ANN, go_east(2)).fighter(ANN).pose.hex.x, 2);
    assert_eq!(ally.start().refusal(ANN, go_east(1)), Some(Refusal::Occupied));
    assert_eq!(foe.start().refusal(ANN, go_east(2)), Some(Refusal::Blocked));
}

#[test]
fn from_the_second_turn_of_running_a_move_is_a_sprint() {
    let mut table = field().start();
    assert_eq!(table.refusal(ANN, go_east(6)), Some(Refusal::TooFar));
    table.act(ANN, go_east(5)).until(ANN);
    assert_eq!(table.refusal(ANN, go_east(7)), Some(Refusal::TooFar));
    table.act(ANN, go_east(6)).pass(ANN);
    assert_eq!(table.refusal(ANN, after(&Facing::ALL, Maneuver::Move)), Some(Refusal::TooFar));
}

#[test]
fn each_fifteen_turns_of_sprinting_take_an_ht_roll_or_a_fatigue_point() {
    let mut table = field().set("combat.sprint_turns", 15).start();
    let lap = || after(&Facing::ALL, Maneuver::Move);
    table.act(ANN, go_east(3));
    for _ in 0..14 {
        table.act(ANN, lap());
    }
    assert!(table.rolls(Purpose::Sprint).is_empty());
    table.dice("check", FAIL).act(ANN, lap());
    assert_eq!((table.targets(Purpose::Sprint), table.fighter(ANN).fp()), (vec![10], 9));
}

#[test]
fn rough_ground_mud_and_water_cost_one_more() {
    for terrain in [Terrain::Rough, Terrain::Mud, Terrain::Water] {
        assert_eq!(cost(&field().ground([1, 0], terrain), go_east(2)), 3);
    }
}

#[test]
fn walls_and_the_edge_of_the_map_block_moves() {
    for duel in [field().ground([1, 0], Terrain::Wall), field().place(ANN, [14, 0], East)] {
        assert_eq!(duel.start().refusal(ANN, go_east(1)), Some(Refusal::Blocked));
    }
}

#[test]
fn a_ledge_takes_one_dx_roll_to_get_up_and_a_failure_ends_the_move() {
    for (faces, gets_to) in [(PASS, 4), (FAIL, 1)] {
        let mut table =
            field().ground([2, 0], Terrain::Ledge).ground([3, 0], Terrain::Ledge).start();
        table.dice("check", faces).act(ANN, go_east(4));
        assert_eq!(
            (table.targets(Purpose::Climb), table.fighter(ANN).pose.hex.x),
            (vec![10], gets_to)
        );
    }
}

#[test]
fn a_failed_climb_loses_the_attack_that_it_was_to_bring_in_reach() {
    let mut table = duel().apart(2).ground([1, 0], Terrain::Ledge).start();
    table.dice("check", FAIL).act(ANN, after(&[East], attack(BOB)));
    assert!(table.rolls(Purpose::Attack).is_empty());
}

#[test]
fn one_who_is_stopped_while_passing_an_ally_stays_on_the_last_free_hex() {
    let mut table = field().with_cat(RED, [1, 0], East).ground([2, 0], Terrain::Ledge).start();
    assert_eq!(table.dice("check", FAIL).act(ANN, go_east(2)).fighter(ANN).pose.hex.x, 0);
}

#[test]
fn one_who_went_faster_than_his_move_cannot_retreat() {
    for (hexes, refusal) in [(5, None), (6, Some(Refusal::AfterSprint))] {
        let mut table = duel().apart(6 + hexes as i32).start();
        table.act(ANN, go_east(5)).act(ANN, go_east(hexes)).hit(BOB, attack(ANN));
        assert_eq!(table.defence_refusal(Defence { retreat: Some(West), ..Dodge.into() }), refusal);
    }
}
