//! One fighter's turn: where he could go, and every sensible thing that he could do from there.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::constants::{
    CLIMB_FAILS, ENGAGED, FOLLOW_UP, HEX_MOVED, MOST_ATTACK, STRENUOUS_HEX, UNWATCHED,
    WORTH_BREAKING_OFF,
};
use super::threats::{Danger, Exposure, Posture, Threats};
use super::{breath::Moment, pack::Pack, positioning::Positioning, valuation::Valuation};
use crate::ai::candidate::{Candidate, Conduct, Forecast};
use crate::ai::{objective::WinCondition, scorer::Weights};
use crate::board::{Facing, Hex, Occupancy, Path, PathStride, Pose, ReachableHexes, Walk};
use crate::combat::{Action, ActionCost, BoutView, Fighter, Maneuver, MoveAllowance};

/// A maneuver and where he makes it. Its path is found only if it comes to be wanted.
#[derive(Debug, Clone, Copy)]
pub struct PlannedAction {
    pub maneuver: Maneuver,
    pub(super) pose: Pose,
    pub(super) walk: Walk,
    pub(super) danger: Danger,
    /// How many blows it lands, on average.
    pub(super) lands: f32,
}

pub(super) type Candidates = Vec<Candidate<PlannedAction>>;

/// A hex that he could go to, sized up.
pub(super) struct Spot {
    pub walk: Walk,
    pub exposure: Exposure,
    pub danger: Danger,
    /// How many hexes it is from where he should be.
    pub to_go: i32,
    /// What standing there is worth.
    pub position: f32,
    /// The facings worth taking there with what each risks on an ordinary guard, safest first.
    pub facings: SmallVec<[(Facing, f32); 6]>,
}

/// A way to end his turn: on a spot, with a facing, and standing to lose so much.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    pub spot: &'a Spot,
    pub facing: Facing,
    pub risk: f32,
}

impl Spot {
    pub fn hex(&self) -> Hex {
        self.walk.end.hex
    }

    /// The safest stance there, on an ordinary guard.
    pub fn safest(&self) -> Stance<'_> {
        let (facing, risk) = self.facings[0];
        Stance { spot: self, facing, risk }
    }

    /// The safest facing there that has `other` in front.
    pub fn facing_for(&self, other: &Fighter) -> Facing {
        let sees_him = |&facing: &Facing| Pose { hex: self.hex(), facing }.faces(other.pose.hex);
        let mut facings = self.facings.iter().map(|&(facing, _)| facing);
        facings.find(sees_him).unwrap_or_else(|| Facing::towards(self.hex(), other.pose.hex))
    }
}

pub struct Turn<'a> {
    pub valuation: &'a Valuation<'a>,
    /// His doctrine's, with the caution that his position calls for.
    pub weights: Weights,
    pub(super) threats: Threats<'a>,
    pub(super) positioning: Positioning<'a>,
    /// The guard that most maneuvers leave him with.
    pub(super) on_guard: Posture,
    /// What any All-Out Attack leaves him with.
    pub(super) unguarded: OnceCell<Posture>,
    /// His own hex first, then each that a step takes him to.
    pub(super) steps: SmallVec<[Spot; 7]>,
    /// How far beyond a step he has reason to look, and what he can reach with that.
    pub(super) beyond_a_step: Option<(MoveAllowance, ReachableHexes)>,
}

impl<'a> Turn<'a> {
    pub fn new(valuation: &'a Valuation<'a>) -> Self {
        let Valuation { view, me, .. } = *valuation;
        let threats = Threats::new(valuation);
        let exposure = threats.exposure(me.pose.hex);
        let positioning = Positioning::new(valuation, exposure.under_fire());
        let mut turn = Self {
            valuation,
            weights: Weights { caution: positioning.caution(), ..valuation.weights() },
            on_guard: threats.posture(Maneuver::Move),
            threats,
            positioning,
            unguarded: OnceCell::new(),
            steps: SmallVec::new(),
            beyond_a_step: None,
        };
        let start = Walk::start(me.pose);
        turn.steps.push(turn.spot_with(start, exposure));
        if me.is_prone() || !me.can_move() {
            return turn;
        }
        let steps = me.pose.facing.by_smallest_turn().into_iter().filter_map(|towards| {
            start.then(PathStride::forward(towards), &view.setup.map, me.rules.combat.hex_costs())
        });
        let mut steps: SmallVec<[_; 6]> =
            steps.filter(|walk| view.occupancy(me, walk.end.hex) == Occupancy::Free).collect();
        if turn.is_far_from_the_fight() {
            steps.sort_by_cached_key(|walk| turn.positioning.distance_to_go(walk.end.hex));
            steps.truncate(1);
        }
        for walk in steps {
            turn.steps.push(turn.spot(walk));
        }
        turn.beyond_a_step =
            turn.allowance_to_search().map(|allowance| (allowance, turn.search(allowance)));
        turn
    }

    /// Every sensible thing that he could do, in no order. A few may turn out to be illegal.
    pub fn candidates(&self) -> Candidates {
        let mut all = Vec::with_capacity(48);
        self.pauses(&mut all);
        if !self.valuation.me.effects().must_idle {
            self.moves(&mut all);
            self.readying(&mut all);
            self.options(&mut all);
            self.attacks(&mut all);
            self.spells(&mut all);
        }
        self.judge_conduct(&mut all);
        all
    }

    /// The action that `planned` stands for, if the engine would allow it.
    pub fn legal_action(&self, planned: &PlannedAction) -> Option<Action> {
        let PlannedAction { maneuver, pose, walk, .. } = *planned;
        let Valuation { view, me, .. } = *self.valuation;
        let path = match walk.hexes {
            0 => Path::new(),
            1 => smallvec::smallvec![PathStride::forward(Facing::towards(me.pose.hex, pose.hex))],
            _ => self.beyond_a_step.as_ref()?.1.path_to(pose.hex, pose.facing)?.1,
        };
        let may_turn = maneuver.kind().allowance() != MoveAllowance::Still;
        let action = Action { maneuver, path, facing: may_turn.then_some(pose.facing) };
        view.check_action(me, &action).is_ok().then_some(action)
    }

    /// The hex that he is on.
    pub(super) fn here(&self) -> &Spot {
        &self.steps[0]
    }

    /// Whether he is on his way somewhere with no foe near, so that only a step onwards is worth weighing.
    fn is_far_from_the_fight(&self) -> bool {
        let Valuation { me, foes, .. } = self.valuation;
        let near = self.positioning.striking_distance + ENGAGED;
        self.here().to_go > 1
            && !self.here().danger.is_pressing()
            && foes.iter().all(|foe| foe.distance_to(me) > near)
    }

    /// Whether he would like to be further from his foes.
    pub(super) fn wants_distance(&self) -> bool {
        let Valuation { me, win_condition, doctrine, .. } = self.valuation;
        let pressed_by = self.here().danger.stepping;
        let is_out_of_place = || {
            self.positioning.shoots
                || self.positioning.screen.is_some()
                || doctrine.pacing * self.valuation.tiredness(me) > WORTH_BREAKING_OFF
        };
        *win_condition == WinCondition::Survive
            || pressed_by > 2
            || (pressed_by > 0 && is_out_of_place())
    }

    /// Whether a step would let him attack his main foe.
    pub(super) fn can_strike(&self) -> bool {
        let Positioning { main_foe, striking_distance, shoots, .. } = self.positioning;
        let reach = if shoots { striking_distance } else { striking_distance - 1 };
        main_foe.is_some_and(|foe| {
            self.steps.iter().any(|spot| {
                spot.hex().distance_to(foe.pose.hex) <= reach
                    && self.valuation.view.setup.map.in_sight(spot.hex(), foe.pose.hex)
            })
        })
    }

    /// How far beyond a step is worth looking. Searching the map is much of a choice's cost.
    fn allowance_to_search(&self) -> Option<MoveAllowance> {
        let Valuation { me, allies, win_condition, .. } = self.valuation;
        let may_go_far = !self.can_strike()
            || self.here().to_go > 0
            || win_condition.is_a_race()
            || self.wants_distance()
            || self.positioning.pack.as_ref().is_some_and(Pack::could_close_the_ring);
        // With a bonus saved up, or allies to distract the foe, a run round him may be worth it.
        let is_in_view = |foe: &Fighter| foe.pose.faces(me.pose.hex);
        let may_lunge = (me.turn_state.evaluation.is_some() || !allies.is_empty())
            && self.positioning.main_foe.is_some_and(is_in_view);
        may_go_far
            .then_some(MoveAllowance::FullMove)
            .or(may_lunge.then_some(MoveAllowance::HalfMove))
    }

    fn search(&self, allowance: MoveAllowance) -> ReachableHexes {
        let Valuation { view, me, allies, foes, .. } = self.valuation;
        let budget = BoutView::budget(me, allowance, false);
        let others = allies.iter().chain(foes).filter(|other| other.distance_to(me) <= budget);
        let taken: SmallVec<[_; 8]> = others.map(|other| other.pose.hex).collect();
        let costs = me.rules.combat.hex_costs();
        ReachableHexes::search_roughly(&view.setup.map, costs, me.pose, budget, |hex| {
            if taken.contains(&hex) { view.occupancy(me, hex) } else { Occupancy::Free }
        })
    }

    pub(super) fn spot(&self, walk: Walk) -> Spot {
        self.spot_with(walk, self.threats.exposure(walk.end.hex))
    }

    fn spot_with(&self, walk: Walk, exposure: Exposure) -> Spot {
        let hex = walk.end.hex;
        let risk = |facing| (facing, self.threats.risk(&exposure, facing, &self.on_guard, None));
        let mut facings: SmallVec<[_; 6]> =
            self.facings_after(walk, &exposure).into_iter().map(risk).collect();
        facings.sort_by(|a, b| a.1.total_cmp(&b.1));
        let to_go = self.positioning.distance_to_go(hex);
        Spot {
            walk,
            danger: exposure.danger(),
            exposure,
            to_go,
            position: self.positioning.worth(hex, to_go, walk.hexes) + self.follow_up(hex),
            facings,
        }
    }

    fn facings_after(&self, walk: Walk, exposure: &Exposure) -> SmallVec<[Facing; 6]> {
        let me = self.valuation.me;
        let heading = walk.end.facing;
        // Turning round would cost half his next Move.
        let is_fleeing =
            self.valuation.win_condition == WinCondition::Escape || self.valuation.can_keep_away();
        if is_fleeing && walk.hexes > 1 {
            return smallvec::smallvec![heading];
        }
        let mut facings = self.threats.facings(walk.end.hex, exposure);
        if me.runs(&walk) {
            // After a run he can turn one side, and one more for each point to spare.
            let turns = 1 + (me.movement() - walk.cost).max(0);
            let wanted = facings[0];
            facings.retain(|facing| heading.sides_to(*facing) <= turns);
            if facings.is_empty() {
                let nearby = [0, 1, -1].map(|sides| heading.turned(sides));
                facings.extend(nearby.into_iter().min_by_key(|facing| facing.sides_to(wanted)));
            }
        }
        facings
    }

    /// What he can expect to do next turn from `hex`.
    pub(super) fn follow_up(&self, hex: Hex) -> f32 {
        let Valuation { me, allies, foes, win_condition, .. } = self.valuation;
        let Positioning { screen, shoots, striking_distance, .. } = self.positioning;
        if !win_condition.is_to_fight() || (screen.is_some() && !shoots) {
            return 0.0;
        }
        let in_reach = foes.iter().filter(|foe| hex.distance_to(foe.pose.hex) <= striking_distance);
        let chances = in_reach.map(|foe| {
            let is_unwatched = !foe.pose.faces(hex)
                && (foe.body.stunned || allies.iter().any(|ally| ally.distance_to(foe) <= ENGAGED));
            self.positioning.focus(foe) * (FOLLOW_UP + if is_unwatched { UNWATCHED } else { 0.0 })
        });
        self.valuation.of(me).attack.min(MOST_ATTACK) * chances.fold(0.0, f32::max)
    }

    /// The stance on `spot`, on an ordinary guard, that has `other` in front.
    pub(super) fn stance_for<'s>(&self, spot: &'s Spot, other: &Fighter) -> Stance<'s> {
        let facing = spot.facing_for(other);
        Stance {
            spot,
            facing,
            risk: self.threats.risk(&spot.exposure, facing, &self.on_guard, None),
        }
    }

    /// His own hex and the best of his steps, for what he could do about as well from any.
    pub(super) fn here_and_best_step(&self) -> impl Iterator<Item = &Spot> {
        let worth = |spot: &Spot| {
            spot.position
                - self.weights.caution * spot.safest().risk
                - STRENUOUS_HEX * spot.walk.strenuous_hexes() as f32
        };
        let best = self.steps[1..].iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
        [self.here()].into_iter().chain(best)
    }

    /// `maneuver` in `stance`. To its `own` part of the forecast it adds the place's and the cost's.
    pub(super) fn candidate(
        &self,
        maneuver: Maneuver,
        stance: Stance,
        own: Forecast,
    ) -> Candidate<PlannedAction> {
        let cost = self.valuation.me.action_cost(maneuver, &stance.spot.walk);
        self.candidate_costing(maneuver, cost, stance, own)
    }

    pub(super) fn candidate_costing(
        &self,
        maneuver: Maneuver,
        cost: ActionCost,
        Stance { spot, facing, risk }: Stance,
        own: Forecast,
    ) -> Candidate<PlannedAction> {
        let paid = self.valuation.of_cost(cost, Moment::InHisTurn);
        let pose = Pose { hex: spot.hex(), facing };
        let forecast = Forecast {
            offence: own.offence * (1.0 - CLIMB_FAILS * f32::from(spot.walk.climbs)),
            risk,
            position: spot.position - HEX_MOVED * spot.walk.hexes as f32,
            breath: paid.breath,
            fp: paid.fp,
            health: paid.health,
            ..own
        };
        Candidate {
            action: PlannedAction {
                maneuver,
                pose,
                walk: spot.walk,
                danger: spot.danger,
                lands: 0.0,
            },
            key: key(maneuver, pose.hex - self.valuation.me.pose.hex),
            forecast,
            conduct: Conduct { progress: self.here().to_go - spot.to_go, ..Conduct::default() },
            score: 0.0,
        }
    }
}

/// Tells apart what he does, with what, to whom, and by how far he `moves`.
fn key(maneuver: Maneuver, moves: Hex) -> u64 {
    let detail = match maneuver {
        Maneuver::Attack(strike) => strike.effort.into(),
        Maneuver::Drink { potion } => potion,
        Maneuver::Cast { spell, .. } => spell,
        Maneuver::Use(chosen) => u8::MAX - chosen.option,
        _ => 0,
    };
    let target = maneuver.target().map_or(u8::MAX, |target| target.0);
    let weapon = maneuver.weapon().unwrap_or(u8::MAX);
    u64::from_le_bytes([
        maneuver.kind() as u8,
        detail,
        target,
        weapon,
        moves.x as u8,
        moves.y as u8,
        0,
        0,
    ])
}
