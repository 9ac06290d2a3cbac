//! How a bout ends.

use winded::internals::combat::{Ending, FighterId, Outcome, SideId};

use super::prelude::*;

fn won(side: SideId, ending: Ending, rounds: u32) -> Outcome {
    Outcome { winner: Some(side), ending, rounds }
}

fn knock_out(table: &mut Table, by: FighterId, foe: FighterId) -> Option<Outcome> {
    table.hit(by, attack(foe)).dice("check", [5, 5, 6]).suffer(6).engine.outcome()
}

/// Ann and Cat each have an exit behind them.
fn race(escapees: Option<u32>) -> Table {
    let duel = duel().with_cat(RED, [0, 1], East).ground([-1, 0], Terrain::Exit);
    let duel = duel.ground([-1, 1], Terrain::Exit);
    duel.ending(|victory| (victory.escape, victory.escapees) = (Some("Red".into()), escapees))
        .start()
}

fn leave(table: &mut Table, who: FighterId) -> Option<Outcome> {
    table.act(who, after(&[West], Maneuver::Move)).engine.outcome()
}

#[test]
fn the_last_side_standing_wins() {
    let mut table = duel().with_cat(SideId(2), [0, 1], NorthWest).start();
    assert_eq!(knock_out(&mut table, ANN, BOB), None);
    assert_eq!(knock_out(&mut table, CAT, ANN), Some(won(SideId(2), Ending::LastStanding, 1)));
    assert_eq!(table.engine.answer(Choice::Defend(None)), Err(Refusal::NotAsked));
}

#[test]
fn an_undefended_hit_scores_a_touch_and_does_no_harm() {
    let mut table = duel().ending(|victory| victory.touches = Some(2)).start();
    table.hit(ANN, attack(BOB)).answer(Choice::Defend(None)).hit(ANN, attack(BOB)).defend(Parry);
    assert_eq!(table.engine.progress().scores, [1, 0]);
    table.hit(ANN, attack(BOB)).dice("defence", FAIL).defend(Parry);
    assert_eq!(table.engine.outcome(), Some(won(RED, Ending::Touches, 3)));
    assert_eq!(table.fighter(BOB).hp(), 10);
}

#[test]
fn a_side_wins_when_all_of_it_or_as_many_as_are_asked_for_reach_the_exits() {
    let escaped = Some(won(RED, Ending::Escaped, 1));
    let mut table = race(None);
    assert_eq!([leave(&mut table, ANN), leave(&mut table, CAT)], [None, escaped]);
    assert_eq!(leave(&mut race(Some(1)), ANN), escaped);
}

#[test]
fn runners_lose_as_soon_as_too_few_are_left_to_get_out() {
    assert_eq!(knock_out(&mut race(None), BOB, ANN), Some(won(BLUE, Ending::LastStanding, 1)));
    assert_eq!(knock_out(&mut race(Some(1)), BOB, ANN), None);
}

#[test]
fn an_exit_is_plain_ground_to_anyone_else() {
    let mut table = race(None);
    table.act(BOB, after(&[NorthWest, West, SouthWest], Maneuver::Move));
    assert_eq!(table.fighter(BOB).pose.hex, winded::internals::board::Hex::new(-1, 0));
    assert!(table.fighter(BOB).is_fighting());
}

#[test]
fn a_side_wins_by_surviving_its_rounds() {
    let siege = duel()
        .ending(|victory| (victory.survive, victory.survivor) = (Some(2), Some("Blue".into())));
    let mut table = siege.start();
    assert_eq!(table.pass(BOB).engine.outcome(), None);
    assert_eq!(table.pass(BOB).engine.outcome(), Some(won(BLUE, Ending::Survived, 2)));
}

#[test]
fn a_stand_off_is_a_draw_at_the_round_limit() {
    let mut table = duel().ending(|victory| victory.round_limit = 2).start();
    let draw = Outcome { winner: None, ending: Ending::RoundLimit, rounds: 2 };
    assert_eq!(table.pass(BOB).pass(BOB).engine.outcome(), Some(draw));
}
