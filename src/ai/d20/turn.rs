//! Every sensible plan for the rest of his turn.

use smallvec::SmallVec;

use super::constants::{DODGE_SAVES, MOST_RESTS_IN_A_ROW};
use super::places::{Destination, Threat};
use super::{Situation, inputs};
use crate::ai::candidate::{Candidate, Conduct, Forecast, NEGLIGIBLE};
use crate::ai::deliberation::HostTurn;
use crate::ai::learned::TurnInputs;
use crate::ai::objective::{Circumstances, Objective, WinCondition};
use crate::ai::{
    noise::Noise,
    scorer::{Weights, highest},
};
use crate::board::{Hex, Terrain};
use crate::combat::d20::{Act, Aim, BasicAction, PartOfTurn, Reach, StrikeWith};
use crate::combat::{ActionCost, Choice, Exertion, FighterId, OptionUse, RestKind, Role};
use crate::dice::mix;

/// Going to a place, and doing something there.
#[derive(Debug, Clone, Copy)]
pub struct TurnPlan {
    pub(super) place: Destination,
    pub(super) deed: Deed,
    /// The chance that it fells somebody.
    pub(super) chance_to_fell: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Attack {
        attack: u8,
        target: FighterId,
    },
    Use {
        feature: u8,
        slot: u8,
        aim: Aim,
    },
    /// Dash and Disengage come before the move, and Dodge after it.
    Basic(BasicAction),
    Option(OptionUse),
    Nothing,
}

pub(super) type Candidates = Vec<Candidate<TurnPlan>>;

pub struct Turn<'a> {
    pub(super) situation: &'a Situation<'a>,
    pub(super) threats: Vec<Threat<'a>>,
    reach: Reach,
    /// Where he stands.
    pub(super) here: Destination,
    /// Those that he can get to with his action still in hand, best first.
    pub(super) places: Vec<Destination>,
    /// Those that only his action, given to a Dash, would bring him to.
    farther: Vec<Destination>,
    can_get_at_a_foe: bool,
}

impl Deed {
    pub(super) fn act(self) -> Act {
        match self {
            Self::Attack { attack, target } => Act::Attack { attack, target },
            Self::Use { feature, slot, aim } => Act::Use { feature, slot, aim },
            Self::Basic(action) => Act::Basic(action),
            Self::Option(chosen) => Act::Option(chosen),
            Self::Nothing => Act::EndTurn,
        }
    }

    /// The same wherever he does it from, so that he leans the same way once he has got there. It is
    /// also the same with any weapon or slot, so that chance never has him pick a plainly worse one.
    fn key(self) -> u64 {
        let (kind, which, whom) = match self {
            Self::Attack { target, .. } => (0_u8, 0, target.0),
            Self::Use { feature, aim: Aim::Fighter(target), .. } => (4, feature, target.0),
            Self::Use { feature, aim: Aim::Hex(_), .. } => (4, feature, 0),
            Self::Basic(action) => (1, action as u8, 0),
            Self::Option(chosen) => (2, chosen.option, chosen.ally.map_or(0, |ally| ally.0)),
            Self::Nothing => (3, 0, 0),
        };
        mix(kind.into(), u16::from_le_bytes([which, whom]).into())
    }
}

impl<'a> Turn<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let me = situation.me;
        let so_far = &me.creature_state.turn;
        let threats = situation.threats_to(me);
        // One who has walked, and has yet to act, has come to where he meant to.
        let has_arrived = so_far.hexes > 0 && so_far.actions_taken == 0;
        let movement = if has_arrived { 0 } else { me.movement_left() };
        let is_far = |threat: &Threat| me.distance_to(threat.foe) > movement + 1;
        let wants_to_dash = !has_arrived
            && (situation.win_condition() != WinCondition::Defeat
                || threats.iter().all(is_far)
                || has_walls_between(situation))
            && situation.view.check_act(me, &Act::Basic(BasicAction::Dash)).is_ok();
        let quick_dash =
            wants_to_dash && me.part_taken_by(BasicAction::Dash) == PartOfTurn::BonusAction;
        let dashes = i32::from(wants_to_dash)
            + i32::from(quick_dash && situation.win_condition().is_a_race());
        let reach = situation.view.reach_of(me, movement + dashes * me.movement());

        let mut places = situation.places(&reach, &threats);
        let here = places[0];
        if me.table.demands_payment() {
            let can_pay =
                |hexes| me.fp_to_pay(&ActionCost { hexes, ..ActionCost::default() }).is_some();
            let affordable: Vec<_> = (0..=movement + dashes * me.movement())
                .map(|more| can_pay(so_far.hexes + more))
                .collect();
            places.retain(|place| place.route.hexes == 0 || affordable[place.route.hexes as usize]);
        }
        let with_action_in_hand = movement + i32::from(quick_dash) * me.movement();
        let (places, farther): (Vec<_>, _) =
            places.into_iter().partition(|own| own.route.cost <= with_action_in_hand);
        let can_get_at_a_foe =
            situation.post().is_none() && places.iter().any(|place| place.distance == 0);
        let mut turn = Self { situation, threats, reach, here, places, farther, can_get_at_a_foe };
        let mut rated: Vec<_> =
            turn.places.iter().map(|place| (turn.worth_of_place(place), *place)).collect();
        rated.sort_by(|one, other| other.0.total_cmp(&one.0));
        turn.places = rated.into_iter().map(|(_, place)| place).collect();
        turn
    }

    /// The bonus action that getting to `place` calls for, if it calls for one that he has.
    fn quick_action_for(&self, place: &Destination) -> Option<BasicAction> {
        let me = self.situation.me;
        let wanted = match () {
            () if place.route.cost > me.movement_left() => BasicAction::Dash,
            () if place.route.provokes => BasicAction::Disengage,
            () => return None,
        };
        let is_open = me.part_taken_by(wanted) == PartOfTurn::BonusAction
            && self.situation.view.check_act(me, &Act::Basic(wanted)).is_ok();
        is_open.then_some(wanted)
    }

    /// Whether going to `place` gives a foe a free blow, which no bonus action of his can prevent.
    fn is_exposed_on_the_way(&self, place: &Destination) -> bool {
        place.route.provokes && self.quick_action_for(place) != Some(BasicAction::Disengage)
    }

    fn risk_on_the_way(&self, place: &Destination) -> f32 {
        if self.is_exposed_on_the_way(place) { place.risk_on_the_way } else { 0.0 }
    }

    /// The chance that he is still on his feet when he gets to `place`, to do what he went there for.
    pub(super) fn chance_to_arrive(&self, place: &Destination) -> f32 {
        if !self.is_exposed_on_the_way(place) {
            return 1.0;
        }
        1.0 - self.situation.chance_to_fall_on(&place.route, &self.threats)
    }

    fn worth_of_place(&self, place: &Destination) -> f32 {
        place.position
            - self.situation.doctrine.caution * (place.risk + self.risk_on_the_way(place))
    }

    /// The best place that `suits`.
    pub(super) fn best_place(&self, suits: impl Fn(Hex) -> bool) -> Option<Destination> {
        self.places.iter().find(|place| suits(place.route.hex)).copied()
    }

    /// The plan to do `deed` at `place`. `gain` is what the deed itself brings, and `cost` what it costs.
    pub(super) fn plan(
        &self,
        place: Destination,
        deed: Deed,
        gain: Forecast,
        mut cost: ActionCost,
    ) -> Candidate<TurnPlan> {
        let situation = self.situation;
        let me = situation.me;
        let state = me.creature_state;
        let quick = self.quick_action_for(&place);
        if quick == Some(BasicAction::Dash) {
            cost.exertions.insert(0, Exertion::Run);
        }
        cost.hexes = state.turn.hexes + place.route.hexes;
        if state.turn.is_strenuous
            || !cost.exertions.is_empty() && cost.rest != Some(RestKind::Cast)
        {
            cost.rest = None;
        }
        let of_cost = situation.of_cost(&cost);
        let dodges = deed == Deed::Basic(BasicAction::Dodge) || me.is_dodging();
        let disengages = deed == Deed::Basic(BasicAction::Disengage);
        let on_the_way = if disengages { 0.0 } else { self.risk_on_the_way(&place) };
        let forecast = Forecast {
            offence: gain.offence * self.chance_to_arrive(&place),
            risk: gain.risk + on_the_way + place.risk * (1.0 - DODGE_SAVES * f32::from(dodges)),
            position: place.position,
            breath: gain.breath + of_cost.breath,
            health: gain.health + of_cost.health,
            ..gain
        };
        let conduct = self.conduct_of(&place, deed, &cost);
        Candidate {
            action: TurnPlan { place, deed, chance_to_fell: 0.0 },
            key: deed.key(),
            forecast,
            conduct,
            score: 0.0,
        }
    }

    fn conduct_of(&self, place: &Destination, deed: Deed, cost: &ActionCost) -> Conduct {
        let situation = self.situation;
        let me = situation.me;
        let hex = place.route.hex;
        let is_passive = matches!(deed, Deed::Basic(_) | Deed::Nothing | Deed::Option(_));
        // Walking up to a foe is no excuse for not striking him.
        let progress = if is_passive && self.should_strike() {
            0
        } else {
            self.here.distance - place.distance
        };
        let target = deed.act().target().map(|target| situation.view.fighter(target));
        let has_ordered_target =
            situation.foes.first().is_some_and(|foe| situation.is_ordered_target(foe));
        let strikes_another =
            target.is_some_and(|own| own.side != me.side && !situation.is_ordered_target(own));
        let is_on_his_way = place.distance == 0 || progress > 0;
        let is_escaping = situation.win_condition() == WinCondition::Escape;
        Conduct {
            is_passive,
            progress,
            runs: cost.exertions.contains(&Exertion::Run),
            comes_within_a_charge: !situation.win_condition().is_a_race()
                && (place.distance == 0
                    || progress > 0
                        && place.distance <= me.movement()
                        && situation.stats.of(me).range <= 2),
            meets_a_charge: false,
            takes_an_exit: is_escaping
                && situation.view.setup.map.terrain(hex) == Some(Terrain::Exit),
            is_out_of_all_reach: self
                .threats
                .iter()
                .all(|own| own.foe.pose.hex.distance_to(hex) > own.charge),
            breaks_orders: (has_ordered_target && strikes_another)
                || (situation.post().is_some() && !is_on_his_way),
            breaks_role: self.should_strike() && self.shoots_from_the_front(place, deed),
        }
    }

    /// Whether he could strike in his usual manner in this turn, and nothing but breath should stop him.
    fn should_strike(&self) -> bool {
        let situation = self.situation;
        let me = situation.me;
        let is_in_trouble = situation.stats.of(me).role != Role::Front
            && me.is_bloodied()
            && situation.foes.iter().any(|foe| foe.distance_to(me) <= 1);
        self.can_get_at_a_foe
            && situation.win_condition().is_to_fight()
            && me.has_left(PartOfTurn::Action)
            && !is_in_trouble
    }

    fn shoots_from_the_front(&self, place: &Destination, deed: Deed) -> bool {
        let situation = self.situation;
        let Deed::Attack { attack, target } = deed else { return false };
        let me = situation.me_at(place);
        situation.stats.of(&me).role == Role::Front
            && !me.is_melee(situation.view.fighter(target), StrikeWith::Attack(attack))
            && situation.stats.of(&me).range <= me.creature().melee_reach()
    }

    /// Plans that harm nobody: a Dash, a Disengage, a Dodge, a rule's option, or nothing.
    fn add_quiet_plans(&self, candidates: &mut Candidates) {
        let situation = self.situation;
        let me = situation.me;
        let none = Forecast::default();
        let best = self.places[0];
        let nearest =
            self.places.iter().copied().min_by_key(|place| place.distance).unwrap_or(best);
        let resting = |kind| ActionCost { rest: Some(kind), ..ActionCost::default() };
        let idling = |place: Destination| {
            let moves = place.route.hexes > 0
                && me.creature_state.rest_so_far() == Some(RestKind::DoNothing);
            let rest = if moves { Some(RestKind::Walk) } else { me.creature_state.rest_so_far() };
            self.plan(place, Deed::Nothing, none, ActionCost { rest, ..ActionCost::default() })
        };
        let weights = situation.weights();
        let better = |one: Candidate<TurnPlan>, other: Candidate<TurnPlan>| {
            if weights.rate(&other.forecast) > weights.rate(&one.forecast) { other } else { one }
        };
        let idle = better(idling(self.here), idling(best));
        if !me.has_left(PartOfTurn::Action) {
            let is_in_a_hurry = me.creature_state.turn.dashes > 0
                && situation.win_condition() != WinCondition::Survive;
            return candidates.push(if is_in_a_hurry { idling(nearest) } else { idle });
        }
        let can = |action| situation.view.check_act(me, &Act::Basic(action)).is_ok();
        let mut stops: SmallVec<[Destination; 3]> = SmallVec::new();
        for place in [self.here, best, nearest] {
            if stops.iter().all(|known| known.route.hex != place.route.hex) {
                stops.push(place);
            }
        }
        for (number, &place) in (0..).zip(&stops) {
            let guarding =
                ActionCost { is_all_out_defence: true, ..resting(RestKind::AllOutDefence) };
            let dodge = self.plan(place, Deed::Basic(BasicAction::Dodge), none, guarding);
            // Doing nothing is never better than a Dodge, unless a rule makes it so.
            let quiet =
                if can(BasicAction::Dodge) { better(dodge, idling(place)) } else { idling(place) };
            candidates.push(Candidate { key: mix(Deed::Nothing.key(), number), ..quiet });
        }
        let farthest = self.farther.iter().min_by(|one, other| {
            let order = |place: &Destination| (place.distance, place.route.provokes);
            order(one)
                .cmp(&order(other))
                .then(self.worth_of_place(other).total_cmp(&self.worth_of_place(one)))
        });
        if let Some(&place) =
            farthest.filter(|own| own.distance < nearest.distance || own.risk < best.risk)
        {
            candidates.push(self.plan(
                place,
                Deed::Basic(BasicAction::Dash),
                none,
                ActionCost::of(Exertion::Run),
            ));
        }
        let worth = |place: &&Destination| place.position - situation.doctrine.caution * place.risk;
        let escapes = self
            .places
            .iter()
            .filter(|own| own.route.provokes && self.quick_action_for(own).is_none());
        let escape = escapes.max_by(|one, other| worth(one).total_cmp(&worth(other)));
        if let Some(&place) = escape.filter(|_| can(BasicAction::Disengage)) {
            let cost = ActionCost {
                exertions: [Exertion::Retreat].into_iter().collect(),
                ..resting(RestKind::Walk)
            };
            let is_free = !me.table.heard().contains(Exertion::Retreat);
            let cost = if is_free { resting(RestKind::Walk) } else { cost };
            candidates.push(self.plan(place, Deed::Basic(BasicAction::Disengage), none, cost));
        }
        for chosen in situation.view.open_options(me, true) {
            let cost = ActionCost { option: Some(chosen.option), ..ActionCost::default() };
            let candidate =
                self.plan(self.here, Deed::Option(chosen), situation.of_gift(chosen), cost);
            candidates.extend(
                (candidate.forecast.breath + candidate.forecast.health > NEGLIGIBLE)
                    .then_some(candidate),
            );
        }
    }
}

/// Of the plans that differ only in weapon or slot, the forecast alone picks one, so that no
/// correction can have him throw a javelin with an axe in his hand.
fn keep_the_best_of_each_kind(candidates: &mut Candidates, weights: Weights) {
    let kind = |candidate: &Candidate<TurnPlan>| (candidate.key, candidate.conduct.breaks_role);
    let worth = |candidate: &Candidate<TurnPlan>| weights.rate(&candidate.forecast);
    candidates.sort_by(|one, other| {
        kind(one).cmp(&kind(other)).then(worth(other).total_cmp(&worth(one)))
    });
    candidates.dedup_by_key(|candidate| kind(candidate));
}

/// Whether the nearest foe is a longer walk away than he looks.
fn has_walls_between(situation: &Situation) -> bool {
    let me = situation.me;
    let walk = |hex| situation.stats.routes.between(me.pose.hex, hex);
    situation.foes.iter().all(|foe| walk(foe.pose.hex) > me.movement() + 1)
}

impl HostTurn for Turn<'_> {
    type Action = TurnPlan;

    fn candidates(&self) -> Candidates {
        let mut candidates = Vec::new();
        self.add_attacks(&mut candidates);
        self.add_features(&mut candidates);
        keep_the_best_of_each_kind(&mut candidates, self.weights());
        // Nobody leaves an attack unmade that costs him neither his action nor more than it brings.
        let weights = self.weights();
        let stopping = self.here.position - weights.caution * self.here.risk;
        let has_free_attack = !self.situation.me.has_left(PartOfTurn::Action)
            && candidates.iter().any(|own| {
                weights.rate(&own.forecast) > stopping && self.legal_choice(&own.action).is_some()
            });
        if !has_free_attack {
            self.add_quiet_plans(&mut candidates);
        }
        candidates
    }

    fn objective(&self, noise: Noise) -> Objective {
        let situation = self.situation;
        let me = situation.me;
        let idle_turns = me.turn_state.idle_turns;
        let is_at_his_post = situation.post().is_some() && self.here.distance == 0;
        let circumstances = Circumstances {
            idle_turns: if self.should_strike() { u8::MAX } else { idle_turns },
            rests_in_vain: idle_turns >= MOST_RESTS_IN_A_ROW || situation.shortfall() < NEGLIGIBLE,
            is_engaged: self.should_strike()
                || situation.win_condition() != WinCondition::Escape && self.here.distance == 0,
            has_leave_to_stand: is_at_his_post || !me.has_left(PartOfTurn::Action),
            is_racing_for_a_door: false,
            can_keep_away: situation.ours.fighters < 2.0
                && self.threats.iter().all(|threat| threat.foe.movement() < me.movement()),
        };
        Objective::new(situation.win_condition(), circumstances, situation.doctrine, noise)
    }

    fn weights(&self) -> Weights {
        self.situation.weights()
    }

    /// Whether to fight or to rest goes by the solved worth of breath, which holds under any rule. A
    /// network has met only the rules that it was trained under.
    fn settle_by_forecast(&self, candidates: &mut Candidates) {
        if let Some(best) = highest(candidates.iter().map(|candidate| candidate.score)) {
            let is_passive = candidates[best].conduct.is_passive;
            candidates.retain(|candidate| candidate.conduct.is_passive == is_passive);
        }
    }

    fn inputs(&self, candidates: &[Candidate<TurnPlan>]) -> TurnInputs {
        inputs::of_turn(self, candidates)
    }

    /// The first act of `plan`.
    fn legal_choice(&self, &TurnPlan { place, deed, .. }: &TurnPlan) -> Option<Choice> {
        let Situation { view, me, .. } = *self.situation;
        let comes_first = matches!(deed, Deed::Basic(BasicAction::Dash | BasicAction::Disengage));
        let act = match self.quick_action_for(&place) {
            Some(quick) => Act::Basic(quick),
            None if comes_first || place.route.hexes == 0 => deed.act(),
            None => Act::Move(self.reach.steps(&place.route)),
        };
        let is_legal = view.check_act(me, &act).is_ok()
            && (place.route.hexes == 0
                || view.check_act(&self.situation.me_at(&place), &deed.act()).is_ok());
        is_legal.then_some(Choice::Do(act))
    }
}
