//! What the network is told of a turn: the position, each place that he could end on, and each
//! maneuver.
//!
//! No rule is named. Fatigue comes in as exact odds and solved worths, so that the network can play
//! a rule that it has never met. A doctrine's weights are left out, so that it cannot undo them.
//! The divisors only bring each number near 1. Stored networks depend on the order of the inputs.

use std::ops::Range;

use super::inputs::{Input, InputWriter};
use super::network::{Layer, Network, Perceptron};
use crate::ai::{
    ground::Aim,
    pack::Muster,
    stakes::Stakes,
    turn::{Candidate, Planner},
};
use crate::board::{AttackArc, Facing, Hex, Map, Pose};
use crate::combat::{AllOut, BonusAgainst, Fighter, Maneuver};

pub(super) const POSITION_INPUTS: u16 = 128;
const PLACE_INPUTS: Range<u16> = POSITION_INPUTS..POSITION_INPUTS + 48;
const MANEUVER_INPUTS: Range<u16> = PLACE_INPUTS.end..PLACE_INPUTS.end + 44;
pub(super) const INPUTS: u16 = MANEUVER_INPUTS.end;

/// The inputs for every candidate of one turn. Candidates share the position, and often a place.
pub(in crate::ai) struct TurnInputs {
    list: Vec<Input>,
    position: Range<usize>,
    places: Vec<(Pose, Range<usize>)>,
    /// For each candidate, his place and his own inputs.
    maneuvers: Vec<(usize, Range<usize>)>,
}

impl TurnInputs {
    pub fn new(planner: &Planner, candidates: &[Candidate]) -> Self {
        let mut list = Vec::with_capacity(usize::from(INPUTS) + 24 * candidates.len());
        let mut writer = InputWriter::new(&mut list, 0..POSITION_INPUTS);
        write_position(&mut writer, planner, candidates);
        let position = writer.finish();
        let mut places = Vec::<(Pose, _)>::with_capacity(16);
        let maneuvers = candidates.iter().map(|candidate| {
            let known = places.iter().position(|(pose, _)| *pose == candidate.pose);
            let place = known.unwrap_or_else(|| {
                let mut writer = InputWriter::new(&mut list, PLACE_INPUTS);
                write_place(&mut writer, planner, candidate);
                places.push((candidate.pose, writer.finish()));
                places.len() - 1
            });
            let mut writer = InputWriter::new(&mut list, MANEUVER_INPUTS);
            write_maneuver(&mut writer, planner, candidate);
            (place, writer.finish())
        });
        let maneuvers = maneuvers.collect();
        Self { list, position, places, maneuvers }
    }

    /// The network's rating of each candidate.
    pub fn ratings<'a>(&'a self, network: &'a Network) -> impl Iterator<Item = f32> {
        self.sums(&network.actor).map(|sums| network.actor.output(&sums))
    }

    /// What the hidden units are given for each candidate.
    pub(super) fn sums<'a>(&'a self, actor: &'a Perceptron) -> impl Iterator<Item = Layer> {
        let position = actor.sums(self.position());
        let at_place =
            |(_, inputs): &(_, Range<usize>)| actor.add(position, &self.list[inputs.clone()]);
        let places: Vec<_> = self.places.iter().map(at_place).collect();
        self.maneuvers
            .iter()
            .map(move |(place, own)| actor.add(places[*place], &self.list[own.clone()]))
    }

    pub(super) fn position(&self) -> &[Input] {
        &self.list[self.position.clone()]
    }

    /// The inputs of one candidate's place, and of his maneuver.
    pub(super) fn of_candidate(&self, index: usize) -> [&[Input]; 2] {
        let (place, own) = &self.maneuvers[index];
        [&self.list[self.places[*place].1.clone()], &self.list[own.clone()]]
    }
}

fn write_position(inputs: &mut InputWriter, planner: &Planner, candidates: &[Candidate]) {
    let (stakes, ground) = (planner.stakes, &planner.ground);
    let Stakes { view, me, allies, foes, lasting, .. } = stakes;
    inputs.number(1.0);
    inputs.balance(lasting[0], lasting[1]);
    inputs.unbounded(lasting[0].min(lasting[1]) / 8.0);
    inputs.unbounded((lasting[0] - lasting[1]) / (lasting[0] + lasting[1]).sqrt());
    inputs.balance((allies.len() + 1) as f32, foes.len() as f32);
    inputs.band(allies.len() as i32, [0, 1, 3]);
    inputs.band(foes.len() as i32, [1, 2, 4]);
    inputs.unbounded(view.progress.quiet_rounds() as f32 / 3.0);
    inputs.flags([
        stakes.allies_are_engaged(),
        ground.pack.is_some(),
        ground.pack.as_ref().is_some_and(|pack| pack.muster == Muster::Gathering),
        ground.is_screened(),
    ]);
    inputs.unbounded(candidates.iter().map(|it| it.score.offence).fold(0.0, f32::max));
    inputs.unbounded(candidates.iter().map(|it| it.loss).fold(f32::MAX, f32::min));
    inputs.unbounded(planner.steps[0].facings[0].1);
    inputs.band(planner.steps[0].danger.stepping.into(), [0, 1, 2]);
    write_ending(inputs, planner);
    write_side(inputs, stakes, allies);
    write_side(inputs, stakes, foes);

    let Some(goal) = ground.goal else { return };
    inputs.band(me.distance_to(goal), [1, 2, 3, 4, 6, 10]);
    inputs.flags([me.pose.faces(goal.pose.hex), goal.pose.faces(me.pose.hex)]);
    inputs.balance(me.movement() as f32, goal.movement() as f32);
    write_fighter(inputs, stakes, me, goal);
    write_fighter(inputs, stakes, goal, me);
}

fn write_ending(inputs: &mut InputWriter, planner: &Planner) {
    let Stakes { view, appraisal, me, allies, foes, lasting, .. } = planner.stakes;
    let (setup, aim) = (view.setup, planner.ground.aim);
    inputs
        .flags([setup.victory.touches.is_some(), foes.iter().any(|foe| foe.side != foes[0].side)]);
    inputs.unbounded(planner.stakes.later_stages() as f32);

    let rounds_left = planner.stakes.rounds_to_survive();
    let outlasts = rounds_left.map(|left| {
        let lasts = lasting[usize::from(aim != Aim::Survive)];
        (lasts - left) / (lasts + left)
    });
    let turns_to_exit =
        |it: &&Fighter| appraisal.route_to_exit(it.pose.hex) as f32 / it.movement().max(1) as f32;
    let escapes = setup.runners().map(|runners| {
        let ours = allies.iter().chain([me]).map(turns_to_exit);
        let theirs = foes.iter().map(turns_to_exit);
        if runners == me.side {
            (ours.fold(0.0, f32::max), theirs.fold(f32::MAX, f32::min))
        } else {
            (theirs.fold(0.0, f32::max), ours.fold(f32::MAX, f32::min))
        }
    });
    // The side that holds out or runs has inputs of its own, since each means the opposite to its foes.
    for is_his_aim in [true, false] {
        let outlasts = outlasts.filter(|_| (aim == Aim::Survive) == is_his_aim);
        let escapes = escapes.filter(|_| (aim == Aim::Escape) == is_his_aim);
        inputs.flags([outlasts.is_some(), escapes.is_some()]);
        inputs.unbounded(2.0 * outlasts.unwrap_or(0.0));
        inputs.unbounded(escapes.map_or(0.0, |(runners, _)| runners / 4.0));
        inputs.unbounded(escapes.map_or(0.0, |(runners, hunters)| hunters - runners));
    }
}

fn write_side(inputs: &mut InputWriter, stakes: &Stakes, side: &[&Fighter]) {
    let mut totals = [0.0; 5];
    for fighter in side {
        let is_floored = fighter.body.stunned || fighter.is_prone();
        let is_near = fighter.distance_to(stakes.me) <= 3;
        let facts =
            [is_floored, fighter.fatigue.is_tired(), is_open(fighter), is_near, fighter.hp() <= 0];
        totals = std::array::from_fn(|at| totals[at] + f32::from(facts[at]));
    }
    for total in totals {
        inputs.number(total / side.len().max(1) as f32);
    }
}

fn write_fighter(inputs: &mut InputWriter, stakes: &Stakes, fighter: &Fighter, foe: &Fighter) {
    let (stake, dossier) = (stakes.of(fighter), stakes.appraisal.of(fighter.id));
    let (turn, rates) = (fighter.turn_state, stakes.appraisal.rates(fighter, foe));
    let shock = if fighter.id == stakes.me.id {
        fighter.body.shock
    } else {
        fighter.shock_of(fighter.body.fresh_injury)
    };
    inputs.unbounded(fighter.body.injury as f32 / fighter.sheet.hp as f32);
    inputs.unbounded(shock as f32 / 3.0);
    inputs.unbounded(stake.attack);
    inputs.unbounded(stake.worth * stake.vigour.life / 8.0);
    inputs.unbounded(dossier.openness / 3.0);
    inputs.number(dossier.accuracy);
    inputs.unbounded(stakes.shortfall_from_fresh(fighter));
    inputs.unbounded(dossier.fp_drag(fighter.body.fp_lost));
    inputs.unbounded(fighter.fatigue.effects().actions as f32 / 2.0);
    inputs.unbounded(fighter.fatigue.effects().defences as f32 / 2.0);
    inputs.unbounded(BonusAgainst::over(turn.evaluation, foe.id) as f32 / 2.0);
    inputs.unbounded(BonusAgainst::over(turn.feint, foe.id) as f32 / 3.0);
    inputs.unbounded(BonusAgainst::over(turn.aim.map(|(aim, _)| aim), foe.id) as f32 / 3.0);
    inputs.band(turn.idle_turns.into(), [0, 1]);
    // Extra effort makes FP a second guard, which attacks wear away.
    let has_effort = fighter.sheet.tires() && fighter.rules.fp.effort_defence > 0;
    inputs.flags([has_effort]);
    inputs.unbounded(if has_effort { fighter.fp().max(0) as f32 / 8.0 } else { 0.0 });
    inputs.unbounded(fighter.body.fp_lost as f32 / 6.0);
    inputs.flags([
        fighter.hp() <= 0,
        fighter.body.stunned || turn.was_stunned,
        fighter.is_prone(),
        fighter.fatigue.is_tired(),
        fighter.fatigue.must_rest() || fighter.fatigue.is_spent(),
        fighter.fatigue.table().has_levels(),
        rates.prefers_range(),
        melee_reach(stakes, fighter, foe) > 1,
        turn.retreated_from.is_some(),
        turn.waiting,
        is_open(fighter),
        matches!(turn.maneuver, Some(Maneuver::AllOutDefence(_))),
        matches!(turn.maneuver, Some(Maneuver::Move | Maneuver::MoveAndAttack(_))),
    ]);
}

fn write_place(inputs: &mut InputWriter, planner: &Planner, candidate: &Candidate) {
    let Stakes { view, appraisal, me, allies, foes, .. } = planner.stakes;
    let Candidate { pose, walk, danger, .. } = *candidate;
    let (hex, map) = (pose.hex, &view.setup.map);
    inputs.band(walk.hexes, [0, 1]);
    inputs.flags([me.runs(&walk), walk.strenuous_hexes() > 0]);
    inputs.band(danger.stepping.into(), [0, 1, 2]);
    inputs.unbounded(danger.lunging.into());
    inputs.flags([danger.is_charged, danger.is_ambushed, danger.is_cornered, danger.is_shot_at]);
    inputs.number(confinement(map, hex));

    let (mut nearest, mut gap, mut unwatched, mut flanked) = (None, i32::MAX, 0_u8, 0_u8);
    for foe in foes {
        let distance = foe.pose.hex.distance_to(hex);
        unwatched += u8::from(distance <= 2 && !pose.faces(foe.pose.hex));
        flanked += u8::from(distance <= 2 && !foe.pose.faces(hex));
        if distance < gap {
            (nearest, gap) = (Some(foe), distance);
        }
    }
    let (Some(nearest), Some(goal)) = (nearest, planner.ground.goal) else { return };
    let (mut beside, mut ahead, mut on_goal) = (0_u8, 0_u8, 0_u8);
    for ally in allies {
        beside += u8::from(ally.pose.hex.distance_to(hex) <= 2);
        ahead += u8::from(ally.distance_to(nearest) < gap);
        on_goal += u8::from(ally.distance_to(goal) <= 2);
    }
    for count in [unwatched, flanked, beside, ahead, on_goal] {
        inputs.unbounded(count.into());
    }
    let (beyond_reach, movement) =
        (gap - melee_reach(planner.stakes, nearest, me), nearest.movement());
    inputs.band(beyond_reach, [0, 1, 2]);
    inputs.flags([beyond_reach <= movement / 2, beyond_reach <= movement]);
    inputs.unbounded(beyond_reach as f32 / movement.max(1) as f32 / 2.0);

    let (there, distance) = (goal.pose.hex, goal.pose.hex.distance_to(hex));
    inputs.band(distance - melee_reach(planner.stakes, me, goal), [-1, 0, 1, 2, 3, 6]);
    let nearer = appraisal.route_gained(me.pose.hex, hex, there);
    inputs.flags([nearer > 0, nearer < 0]);
    inputs.unbounded(nearer as f32 / 3.0);
    let arc = goal.pose.arc_of(hex);
    let towards_him = Facing::towards(hex, there);
    inputs.flags([
        arc == AttackArc::ShieldSide,
        arc == AttackArc::WeaponSide,
        arc == AttackArc::Rear,
        there + goal.pose.facing.offset() * distance == hex,
        pose.facing == towards_him,
        pose.faces(there),
        planner.ground.shoots && map.in_sight(hex, there),
    ]);
    inputs.number(confinement(map, hex - towards_him.offset()));
    inputs.number(confinement(map, there + towards_him.offset()));
    let gains = |_| appraisal.route_to_exit(me.pose.hex) - appraisal.route_to_exit(hex);
    inputs.unbounded(view.setup.runners().map_or(0, gains) as f32 / me.movement().max(1) as f32);
}

fn write_maneuver(inputs: &mut InputWriter, planner: &Planner, candidate: &Candidate) {
    let Stakes { view, doctrine, me, .. } = planner.stakes;
    let Candidate { maneuver, score, loss, .. } = *candidate;
    inputs.one_of(maneuver.kind() as usize, 13);
    let strike = maneuver.strike();
    inputs.flags([
        matches!(maneuver, Maneuver::Drink { .. }),
        matches!(maneuver, Maneuver::Use(_)),
        matches!(maneuver, Maneuver::AllOutAttack(_, AllOut::Double)),
        strike.is_some_and(|strike| strike.effort),
        strike.is_some_and(|strike| me.weapon(strike.weapon).is_missile()),
        score.breath > 0.0,
    ]);
    let unweighted = |part: f32, weight: f32| if weight > 0.0 { part / weight } else { 0.0 };
    inputs.unbounded(score.offence);
    inputs.unbounded(score.setup);
    inputs.unbounded(loss);
    inputs.unbounded(score.ground - planner.steps[0].ground);
    inputs.unbounded(3.0 * unweighted(score.attrition, doctrine.attrition));
    inputs.unbounded(2.0 * unweighted(score.breath, doctrine.pacing));
    inputs.unbounded(unweighted(score.fp, doctrine.thrift));

    let is_aimed_at_him = strike.is_some() || matches!(maneuver, Maneuver::Cast { .. });
    let Some(subject) = maneuver.target().filter(|_| is_aimed_at_him) else { return };
    let subject = view.fighter(subject);
    inputs.unbounded(2.0 * score.lands);
    inputs.unbounded(strike.map_or(0.0, |strike| f32::from(strike.deceptive) / 2.0));
    inputs.unbounded(subject.body.injury as f32 / subject.sheet.hp as f32);
    inputs.unbounded(planner.stakes.of(subject).attack);
    let on_him = planner.stakes.allies.iter().filter(|ally| ally.distance_to(subject) <= 2);
    inputs.unbounded(on_him.count() as f32);
    inputs.flags([
        subject.turn_state.parries > 0 || subject.turn_state.blocked,
        subject.side == me.side,
        subject.hp() <= 0,
        subject.body.stunned || subject.is_prone(),
        subject.body.fresh_injury > 0,
        subject.fatigue.is_tired(),
        subject.turn_state.retreated_from.is_some(),
        subject.turn_state.waiting,
        is_open(subject),
        subject.pose.faces(candidate.pose.hex),
        planner.ground.goal.is_some_and(|goal| goal.id == subject.id),
        planner.stakes.appraisal.rates(subject, me).prefers_range() && subject.side != me.side,
    ]);
}

/// How little room there is around `hex`, from 0 on open ground to about 2 in a doorway.
fn confinement(map: &Map, hex: Hex) -> f32 {
    (Hex::range_count(2) as f32 - f32::from(map.ground_around(hex))) / 8.0
}

fn is_open(fighter: &Fighter) -> bool {
    matches!(fighter.turn_state.maneuver, Some(Maneuver::AllOutAttack(..)))
}

fn melee_reach(stakes: &Stakes, attacker: &Fighter, defender: &Fighter) -> i32 {
    let weapon = stakes.appraisal.rates(attacker, defender).melee;
    weapon.map_or(1, |(weapon, _)| attacker.weapon(weapon).reach.farthest)
}
