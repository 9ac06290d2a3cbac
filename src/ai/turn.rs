//! Choosing a maneuver: every sensible one is scored, and the best legal one is taken.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::{
    Tactic,
    constants::{
        CLIMB_FAILS, ENGAGED, FAR_SPOTS, FOLLOW_UP, HEX_MOVED, HEX_OF_DISTANCE, MOST_ATTACK,
        MOST_DISTANCE, MOVEMENT_POINT, STRENUOUS_HEX, UNWATCHED,
    },
    ground::{Aim, Ground},
    pack::Pack,
    stakes::Stakes,
    threat::{Danger, Exposure, Posture, Threats},
};
use crate::{
    board::{Facing, Occupancy, Path, PathStride, Pose, ReachableHexes, Walk},
    combat::{Action, BoutView, Maneuver, MoveAllowance},
};

/// The parts of a choice's worth, each a gain, in turns of ordinary fighting.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Score {
    /// Harm done, or good done to a friend.
    pub offence: f32,
    /// What it sets up for next turn.
    pub setup: f32,
    /// Breath that it costs a foe.
    pub attrition: f32,
    /// Harm risked.
    pub safety: f32,
    /// Where it leaves him.
    pub ground: f32,
    /// His own breath.
    pub breath: f32,
    /// His FP.
    pub fp: f32,
    /// What the correction adds.
    pub learned: f32,
    /// How many blows it lands, on average. This is no part of the total.
    pub lands: f32,
}

impl Score {
    pub fn total(&self) -> f32 {
        self.offence
            + self.setup
            + self.attrition
            + self.safety
            + self.ground
            + self.breath
            + self.fp
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub maneuver: Maneuver,
    pub pose: Pose,
    pub walk: Walk,
    pub danger: Danger,
    /// What his side stands to lose before his next turn, whatever his caution.
    pub loss: f32,
    pub score: Score,
    pub total: f32,
}

/// A hex that he could go to, sized up.
pub(super) struct Spot {
    pub walk: Walk,
    pub exposure: Exposure,
    pub danger: Danger,
    pub ground: f32,
    /// The facings worth taking there with what each risks on an ordinary guard, safest first.
    pub facings: SmallVec<[(Facing, f32); 6]>,
}

impl Spot {
    pub fn pose(&self) -> Pose {
        Pose { hex: self.walk.end.hex, facing: self.facings[0].0 }
    }
}

pub(super) struct Planner<'a> {
    pub stakes: &'a Stakes<'a>,
    pub threats: Threats<'a>,
    pub ground: Ground<'a>,
    pub caution: f32,
    /// The guard that most maneuvers leave him with.
    pub on_guard: Posture,
    /// What any All-Out Attack leaves him with.
    pub unguarded: OnceCell<Posture>,
    /// His own hex first, then each that a step takes him to.
    pub steps: SmallVec<[Spot; 7]>,
    /// Searched only if he has reason to go further.
    pub far: Option<ReachableHexes>,
}

impl<'a> Planner<'a> {
    pub fn new(stakes: &'a Stakes<'a>) -> Self {
        let Stakes { view, me, .. } = *stakes;
        let threats = Threats::new(stakes);
        let ground = Ground::new(stakes, Threats::under_fire(&threats.exposure(me.pose.hex)));
        let on_guard = threats.posture(Maneuver::Move);
        let mut planner = Self {
            stakes,
            caution: ground.caution(),
            threats,
            ground,
            on_guard,
            unguarded: OnceCell::new(),
            steps: SmallVec::new(),
            far: None,
        };
        let start = Walk::start(me.pose);
        planner.steps.push(planner.spot(start));
        if me.is_prone() || me.sheet.movement == 0 {
            return planner;
        }
        for towards in me.pose.facing.by_smallest_turn() {
            let walk = start.then(
                PathStride::forward(towards),
                &view.setup.map,
                me.rules.combat.hex_costs(),
            );
            if let Some(walk) =
                walk.filter(|walk| view.occupancy(me, walk.end.hex) == Occupancy::Free)
            {
                planner.steps.push(planner.spot(walk));
            }
        }
        // With a bonus saved up, or allies to distract the foe, a run round him may be worth it.
        let may_lunge = me.turn_state.evaluation.is_some() || !stakes.allies.is_empty();
        let allowance = planner
            .has_reason_to_go_far()
            .then_some(MoveAllowance::FullMove)
            .or(may_lunge.then_some(MoveAllowance::HalfMove));
        planner.far = allowance.map(|allowance| {
            let (costs, budget) =
                (me.rules.combat.hex_costs(), BoutView::budget(me, allowance, false));
            let others = stakes.allies.iter().chain(&stakes.foes);
            let taken: SmallVec<[_; 8]> = others.map(|other| other.pose.hex).collect();
            ReachableHexes::search_roughly(&view.setup.map, costs, me.pose, budget, |hex| {
                if taken.contains(&hex) { view.occupancy(me, hex) } else { Occupancy::Free }
            })
        });
        planner
    }

    /// Whether more than a step may be called for. Searching the map is most of a choice's cost.
    fn has_reason_to_go_far(&self) -> bool {
        let (ground, me) = (&self.ground, self.stakes.me);
        let pressed = self.steps[0].danger.stepping;
        let can_strike = ground
            .goal
            .is_some_and(|goal| self.steps.iter().any(|spot| self.is_in_reach(spot, goal)));
        let tired = me.fatigue.is_tired();
        let wants_behind = ground.pack.as_ref().is_some_and(Pack::could_close_the_ring);
        !can_strike
            || ground.aim != Aim::Win
            || pressed > 2
            || wants_behind
            || (pressed > 0 && (tired || ground.shoots))
    }

    fn is_in_reach(&self, spot: &Spot, foe: &crate::combat::Fighter) -> bool {
        let (hex, reach) =
            (spot.walk.end.hex, self.ground.striking_distance - i32::from(!self.ground.shoots));
        hex.distance_to(foe.pose.hex) <= reach
            && self.stakes.view.setup.map.in_sight(hex, foe.pose.hex)
    }

    pub fn spot(&self, walk: Walk) -> Spot {
        let (me, hex) = (self.stakes.me, walk.end.hex);
        let exposure = self.threats.exposure(hex);
        let mut facings = self.threats.facings(hex, &exposure);
        if me.runs(&walk) {
            // After a run he can turn one side, and one more for each point to spare.
            let turns = 1 + (me.movement() - walk.cost).max(0);
            let wanted = facings[0];
            facings.retain(|facing| walk.end.facing.sides_to(*facing) <= turns);
            if facings.is_empty() || self.ground.aim == Aim::Escape {
                let nearest = [0, 1, -1]
                    .map(|sides| walk.end.facing.turned(sides))
                    .into_iter()
                    .min_by_key(|facing| facing.sides_to(wanted));
                facings = nearest
                    .filter(|_| self.ground.aim != Aim::Escape)
                    .or(Some(walk.end.facing))
                    .into_iter()
                    .collect();
            }
        }
        let mut facings: SmallVec<[_; 6]> = facings
            .into_iter()
            .map(|facing| (facing, self.threats.loss(&exposure, facing, &self.on_guard, None)))
            .collect();
        facings.sort_by(|a, b| a.1.total_cmp(&b.1));
        Spot {
            walk,
            danger: exposure.danger(),
            exposure,
            ground: self.ground.worth(hex, walk.hexes) + self.follow_up(walk),
            facings,
        }
    }

    /// What he can expect to do next turn from the end of `walk`.
    fn follow_up(&self, walk: Walk) -> f32 {
        let Stakes { me, allies, foes, .. } = self.stakes;
        if self.ground.aim != Aim::Win {
            return 0.0;
        }
        let hex = walk.end.hex;
        let in_reach = foes
            .iter()
            .filter(|foe| hex.distance_to(foe.pose.hex) <= self.ground.striking_distance);
        let chances = in_reach.map(|foe| {
            let unwatched = !foe.pose.faces(hex)
                && (foe.body.stunned || allies.iter().any(|ally| ally.distance_to(foe) <= ENGAGED));
            self.ground.focus(foe) * (FOLLOW_UP + if unwatched { UNWATCHED } else { 0.0 })
        });
        self.stakes.of(me).attack.min(MOST_ATTACK) * chances.fold(0.0, f32::max)
    }

    /// Every candidate, in no order.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(48);
        self.pauses(&mut all);
        self.moves(&mut all);
        if !self.stakes.me.fatigue.effects().must_idle {
            self.options(&mut all);
            self.attacks(&mut all);
            self.casts(&mut all);
        }
        // A guard or a walk gives breath back too, so those must go as well, while he has a blow to strike.
        let Stakes { me, doctrine, .. } = *self.stakes;
        if !doctrine.allows(Tactic::Resting)
            && all
                .iter()
                .any(|it| matches!(it.maneuver, Maneuver::Attack(_)) && self.action(it).is_some())
        {
            all.retain(|it| {
                !me.action_cost(it.maneuver, &it.walk)
                    .rest
                    .is_some_and(|pause| me.fatigue.gains_from(pause))
            });
        }
        all
    }

    /// Adds `maneuver` from `spot`, with its own part of the score and what it risks there.
    pub fn add(
        &self,
        all: &mut Vec<Candidate>,
        maneuver: Maneuver,
        spot: &Spot,
        facing: Facing,
        loss: f32,
        score: Score,
    ) {
        let (breath, fp) =
            self.stakes.of_cost(self.stakes.me.action_cost(maneuver, &spot.walk), true);
        let slip = CLIMB_FAILS * f32::from(spot.walk.climbs) * score.offence;
        let score = Score {
            offence: score.offence - slip,
            safety: -self.caution * loss,
            ground: spot.ground,
            breath,
            fp,
            ..score
        };
        let total = score.total() - HEX_MOVED * spot.walk.hexes as f32;
        all.push(Candidate {
            maneuver,
            pose: Pose { hex: spot.walk.end.hex, facing },
            walk: spot.walk,
            danger: spot.danger,
            loss,
            score,
            total,
        });
    }

    /// The steps to weigh when he is not attacking. By the hand-weighted scores alone, only the best two can win.
    pub fn quiet_steps(&self) -> impl Iterator<Item = &Spot> {
        let worth = |spot: &Spot| {
            spot.ground
                - self.caution * spot.facings[0].1
                - STRENUOUS_HEX * spot.walk.strenuous_hexes() as f32
        };
        let mut spots: SmallVec<[_; 7]> = self.steps.iter().collect();
        spots.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        spots.into_iter().take(if self.stakes.network.is_some() { usize::MAX } else { 2 })
    }

    fn moves(&self, all: &mut Vec<Candidate>) {
        let me = self.stakes.me;
        let mut add = |spot: &Spot| {
            self.add(
                all,
                Maneuver::Move,
                spot,
                spot.facings[0].0,
                spot.facings[0].1,
                Score::default(),
            );
        };
        self.quiet_steps().filter(|spot| spot.pose() != me.pose).for_each(&mut add);
        // If he looked further only for an attack, a longer walk is too seldom right to put to the network.
        let may_walk = self.stakes.network.is_none() || self.has_reason_to_go_far();
        let Some(far) = self.far.as_ref().filter(|_| may_walk) else { return };
        // A rough first look picks the few hexes that are worth a close one.
        let wary = self.steps[0].danger.stepping > 0 || self.ground.aim == Aim::Survive;
        let mut best: [SmallVec<[(f32, Walk); FAR_SPOTS + 1]>; 3] = Default::default();
        for &walk in far.stops().filter(|walk| walk.hexes > 1) {
            let hex = walk.end.hex;
            let worth = self.ground.worth(hex, walk.hexes)
                - STRENUOUS_HEX * walk.strenuous_hexes() as f32
                - MOVEMENT_POINT * walk.cost as f32;
            let gap =
                self.stakes.foes.iter().map(|foe| foe.pose.hex.distance_to(hex)).min().unwrap_or(0);
            let (list, worth) = match gap {
                ..=2 => (0, worth + self.follow_up(walk)),
                _ => (
                    1 + usize::from(me.runs(&walk)),
                    worth
                        + if wary { HEX_OF_DISTANCE * gap.min(MOST_DISTANCE) as f32 } else { 0.0 },
                ),
            };
            let place = best[list].iter().take_while(|(better, _)| *better >= worth).count();
            best[list].insert(place, (worth, walk));
            best[list].truncate(FAR_SPOTS);
        }
        for &(_, walk) in best.iter().flatten() {
            add(&self.spot(walk));
        }
    }

    /// The legal action that `candidate` stands for, if there is one.
    pub fn action(&self, candidate: &Candidate) -> Option<Action> {
        let Candidate { maneuver, pose, walk, .. } = *candidate;
        let Stakes { view, me, .. } = *self.stakes;
        let path = match walk.hexes {
            0 => Path::new(),
            1 => smallvec::smallvec![PathStride::forward(Facing::towards(me.pose.hex, pose.hex))],

            _ => self.far.as_ref()?.path_to(pose.hex, pose.facing)?.1,
        };
        let action = Action {
            maneuver,
            path,
            facing: (maneuver.kind().allowance() != MoveAllowance::Still).then_some(pose.facing),
        };
        view.check_action(me, &action).is_ok().then_some(action)
    }
}
