//! Choosing a defence, and answering a fatigue rule's dilemma.

use smallvec::SmallVec;

use super::{
    Tactic,
    constants::{
        ABLE_TO_ANSWER, BESET_BEHIND, BESET_IN_FRONT, ELBOW_ROOM, ENGAGED, IDLING_IN_THE_THICK,
        IDLING_OUT_OF_IT, IN_RESERVE, LEAST_CAUTION, LEAST_TURN, MOST_TO_COME, NEAR_A_RETREAT,
        PARRY_RESERVE, RETREAT_GROUND, ROUNDS_OF_NEXT_FIGHT,
    },
    ground::Ground,
    harm::DamageOdds,
    stakes::Stakes,
    turn::Planner,
};
use crate::{
    board::{Facing, Pose},
    combat::{Defence, DefenceKind, Dilemma, Fighter, IncomingBlow},
    dice::success_chance,
};

/// Each sensible way to meet `blow`, with its worth. The first is to let it land.
pub(super) fn defences(
    stakes: &Stakes,
    blow: &IncomingBlow,
) -> SmallVec<[(Option<Defence>, f32); 8]> {
    let Stakes { view, appraisal, doctrine, me, .. } = *stakes;
    let (stake, arsenal) = (stakes.of(me), &appraisal.of(blow.attacker).arsenal);
    let known = arsenal
        .weapons
        .iter()
        .chain(arsenal.bolts.iter().flatten())
        .find(|odds| odds.is_for(blow.damage));
    let harm = known.map_or_else(
        || DamageOdds::new(blow.damage).harm(blow.bonus, me, stake.vigour),
        |odds| odds.harm(blow.bonus, me, stake.vigour),
    );
    let hurt = doctrine.caution.max(LEAST_CAUTION)
        * (harm.life * stake.worth + harm.hinders * stake.attack);
    let still_to_come = still_to_come(stakes, blow);

    let retreat = best_retreat(stakes, blow).filter(|_| doctrine.allows(Tactic::Retreating));
    // A block keeps him from a two-handed weapon on his next turn.
    let rates = appraisal.rates(me, view.fighter(blow.attacker));
    let needs_both_hands = rates.melee.is_none_or(|(weapon, _)| me.weapon(weapon).is_two_handed());
    let forgone = if needs_both_hands { stake.attack } else { 0.0 };

    let mut options: SmallVec<[_; 8]> = smallvec::smallvec![(None, -hurt)];
    for (way, place) in
        [(None, 0.0)].into_iter().chain(retreat.map(|(way, place)| (Some(way), place)))
    {
        let usable = DefenceKind::ALL.into_iter().filter_map(|kind| {
            let target = me
                .defence_target::<i32>(blow, Defence { kind, retreat: way, effort: false })
                .ok()?;
            let used_up = if kind == DefenceKind::Dodge {
                0.0
            } else {
                IN_RESERVE * still_to_come * PARRY_RESERVE
            };
            Some((
                kind,
                target,
                -hurt * (1.0 - success_chance(target))
                    - used_up
                    - if kind == DefenceKind::Block { forgone } else { 0.0 },
            ))
        });
        let Some((kind, target, worth)) =
            usable.reduce(|best, next| if next.2 > best.2 { next } else { best })
        else {
            continue;
        };
        let worth = worth + place - way.map_or(0.0, |_| IN_RESERVE * still_to_come);
        let extra =
            hurt * (success_chance(target + me.rules.fp.effort_defence) - success_chance(target));
        let efforts = [(false, 0.0), (true, extra)]
            .into_iter()
            .filter(|&(effort, _)| !effort || doctrine.allows(Tactic::ExtraEffort));
        for (effort, gain) in efforts {
            let defence = Defence { kind, retreat: way, effort };
            if view.check_defence(blow, defence).is_ok() {
                let (breath, fp) = stakes.of_cost(me.defence_cost(defence), false);
                options.push((Some(defence), worth + gain + breath + fp));
            }
        }
    }
    options
}

/// The worth of the attacks that other foes may yet make on him before his turn.
fn still_to_come(stakes: &Stakes, blow: &IncomingBlow) -> f32 {
    let Stakes { view, me, .. } = *stakes;
    let order = &view.progress.order;
    let waiting = order
        .iter()
        .cycle()
        .skip(view.progress.turn + 1)
        .take(order.len())
        .take_while(|&&id| id != me.id);
    let pressing = |foe: &&Fighter| {
        foe.is_fighting()
            && foe.side != me.side
            && foe.id != blow.attacker
            && foe.distance_to(me) <= 2
            && !foe.body.stunned
    };
    waiting
        .map(|&id| view.fighter(id))
        .filter(pressing)
        .map(|foe| stakes.of(foe).attack)
        .sum::<f32>()
        .min(MOST_TO_COME)
}

/// The best way to give ground, and what standing there is worth against staying put.
fn best_retreat(stakes: &Stakes, blow: &IncomingBlow) -> Option<(Facing, f32)> {
    let Stakes { view, me, .. } = *stakes;
    let mut ways = view.retreats(blow).peekable();
    ways.peek()?;
    let (ground, attacker) = (Ground::new(stakes, 0.0), view.fighter(blow.attacker));
    let others = stakes.foes.iter().filter(|foe| {
        foe.id != attacker.id && foe.distance_to(me) <= NEAR_A_RETREAT && !foe.body.stunned
    });
    let worth = |hex| {
        let pose = Pose { hex, ..me.pose };
        let beset: f32 = others
            .clone()
            .filter(|foe| foe.pose.hex.distance_to(hex) <= ENGAGED)
            .map(|foe| {
                stakes.of(foe).attack
                    * if pose.faces(foe.pose.hex) { BESET_IN_FRONT } else { BESET_BEHIND }
            })
            .sum();
        let can_answer = ground
            .goal
            .is_some_and(|goal| hex.distance_to(goal.pose.hex) <= ground.striking_distance);
        let elbow_room =
            hex.all_neighbors().into_iter().filter(|&next| view.setup.map.is_ground(next)).count();
        RETREAT_GROUND * ground.worth(hex, me.turn_state.hexes_moved) - beset
            + if can_answer { ABLE_TO_ANSWER * stakes.of(me).attack } else { 0.0 }
            + ELBOW_ROOM * elbow_room as f32
    };
    let here = worth(me.pose.hex);
    ways.map(|way| (way, worth(me.pose.hex + way.offset()) - here))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The worth of each of a dilemma's alternatives.
pub(super) fn alternatives(stakes: &Stakes, dilemma: &Dilemma) -> SmallVec<[f32; 2]> {
    let Stakes { view, doctrine, me, .. } = *stakes;
    let idles = dilemma.alternatives.iter().any(|alternative| alternative.idle_turns > 0.0);
    let (this_turn, later_turns) = if idles { cost_of_idling(stakes) } else { (0.0, 0.0) };

    let worth = dilemma.alternatives.iter().map(|alternative| {
        let turns = alternative.idle_turns;
        let idling = turns.min(1.0) * this_turn
            + (turns - 1.0).max(0.0).min(
                stakes.lasting[0]
                    .min(stakes.lasting[1])
                    .max(f32::from(!view.progress.in_combat) * ROUNDS_OF_NEXT_FIGHT),
            ) * later_turns;
        let lost_recovery = if me.body.fp_lost > 0 {
            me.sheet.fitness.fp_regained(alternative.minutes, &me.rules.fp)
        } else {
            0.0
        };
        let forbidden = (turns > 0.0 && !doctrine.allows(Tactic::Resting))
            || (alternative.fp > 0 && !doctrine.allows(Tactic::PayingFp));
        -idling
            - (alternative.fp as f32 + lost_recovery) * stakes.fp_price(alternative.fp)
            - if forbidden { 1000.0 } else { 0.0 }
    });
    worth.collect()
}

/// What he gives up by idling this turn, and what each later turn of it is likely to cost.
fn cost_of_idling(stakes: &Stakes) -> (f32, f32) {
    let usual = stakes.of(stakes.me).attack.max(LEAST_TURN);
    if stakes.view.progress.acting() != Some(stakes.me.id) || stakes.foes.is_empty() {
        return (IDLING_IN_THE_THICK * usual, IDLING_IN_THE_THICK * usual);
    }
    let planner = Planner::new(stakes);
    let all = planner.candidates();
    let best = |idle_only: bool| {
        all.iter()
            .filter(|candidate| !idle_only || candidate.maneuver.kind().is_idle())
            .map(|candidate| candidate.total)
            .fold(f32::MIN, f32::max)
    };
    let now = best(false) - best(true);
    let in_the_thick = planner.steps[0].danger.stepping > 0;
    (now, now.max(if in_the_thick { IDLING_IN_THE_THICK } else { IDLING_OUT_OF_IT } * usual))
}
