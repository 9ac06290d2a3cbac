//! What a choice will cost in fatigue, worked out from a fighter's table.

use smallvec::SmallVec;

use super::{
    AttackStyle, Defence, Exertion, FatigueEvent, Fighter, IncomingBlow, Maneuver, RestKind, Weapon,
};
use crate::{
    board::Walk,
    table::{FatigueState, Occasion, Outcomes, OwnRoll, TestResult, TrackId},
};

/// Everything about one choice that a fatigue rule might charge for or give back.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct ActionCost {
    /// Its strenuous acts.
    pub exertions: SmallVec<[Exertion; 8]>,
    /// Its attacks are with a missile weapon.
    pub is_missile: bool,
    /// Its first attack, or its defence, is made with extra effort.
    pub has_extra_effort: bool,
    pub is_all_out_defence: bool,
    pub hexes: i32,
    /// The kind of rest that it is, if it has nothing strenuous in it.
    pub rest: Option<RestKind>,
    /// FP that the host charges, for extra effort or a spell.
    pub fp: i32,
    /// The option of his table that it takes.
    pub option: Option<u8>,
    /// The target of its roll, where that is known. Otherwise his usual one is assumed.
    pub target: Option<i32>,
}

impl ActionCost {
    pub fn of(exertion: Exertion) -> Self {
        Self { exertions: smallvec::smallvec![exertion], ..Self::default() }
    }

    pub fn attack_rolls(&self) -> usize {
        self.exertions.iter().filter(|exertion| Exertion::ATTACKS.contains(exertion)).count()
    }

    /// Its events, in the order in which they happen.
    fn events(&self) -> impl Iterator<Item = FatigueEvent> {
        let moving = (self.hexes > 0).then_some(FatigueEvent::Move);
        let exertions = self.exertions.iter().map(|&exertion| exertion.into());
        let guarding = self.is_all_out_defence.then_some(FatigueEvent::AllOutDefence);
        guarding.into_iter().chain(moving).chain(exertions).chain(self.rest.map(Into::into))
    }
}

impl Maneuver {
    /// Whether the host itself may charge FP for it, whatever the fatigue rules are.
    pub fn may_cost_fp(self) -> bool {
        matches!(self, Self::Cast { .. }) || self.strike().is_some_and(|strike| strike.effort)
    }

    /// The kind of rest that it is, when any movement in it is easy.
    pub const fn rest_kind(self) -> Option<RestKind> {
        Some(match self {
            Self::AllOutDefence(_) => RestKind::AllOutDefence,
            Self::Move => RestKind::Walk,
            Self::Evaluate(_) => RestKind::Evaluate,
            Self::Aim { .. } => RestKind::Aim,
            Self::Wait { .. } => RestKind::Wait,
            Self::Reload { .. } | Self::Draw { .. } | Self::Drink { .. } => RestKind::Ready,
            Self::Cast { .. } => RestKind::Cast,
            Self::StandUp => RestKind::StandUp,
            Self::DoNothing => RestKind::DoNothing,
            Self::Attack(_)
            | Self::AllOutAttack(..)
            | Self::MoveAndAttack(_)
            | Self::Feint { .. }
            | Self::Use(_) => return None,
        })
    }
}

impl Fighter<'_> {
    /// Whether `walk` is a run: more than a step, and more than half his Move.
    pub fn runs(&self, walk: &Walk) -> bool {
        walk.hexes > 1 && 2 * walk.cost > self.movement()
    }

    /// The cost of making `maneuver` after `walk`.
    pub fn action_cost(&self, maneuver: Maneuver, walk: &Walk) -> ActionCost {
        let mut cost = ActionCost { hexes: walk.hexes, ..ActionCost::default() };
        let mut exertion =
            |exertion, times: u8| (0..times).for_each(|_| cost.exertions.push(exertion));
        exertion(Exertion::Climb, walk.climbs);
        exertion(Exertion::Wade, walk.wades);
        exertion(Exertion::Run, self.runs(walk).into());
        cost.rest = maneuver.rest_kind().filter(|_| cost.exertions.is_empty());
        match maneuver {
            Maneuver::Attack(strike)
            | Maneuver::AllOutAttack(strike, _)
            | Maneuver::MoveAndAttack(strike) => {
                cost.fp = if strike.effort { self.rules.fp.effort_cost } else { 0 };
                cost.has_extra_effort = strike.effort;
                cost.is_missile = self.weapon(strike.weapon).is_missile();
                cost.exertions.extend(AttackStyle::of(maneuver).exertions().iter().copied());
                self.add_extra_attacks(&mut cost, strike.weapon);
            }
            Maneuver::Feint { .. } => cost.exertions.push(Exertion::Feint),
            Maneuver::AllOutDefence(_) => cost.is_all_out_defence = true,
            Maneuver::Use(chosen) => cost.option = Some(chosen.option),
            Maneuver::StandUp if self.body.turns_to_stand == 1 => {
                cost.exertions.push(Exertion::StandUp);
            }
            Maneuver::Reload { weapon } if self.turns_to_reload(weapon) == 1 => {
                cost.exertions.push(Exertion::Draw);
            }
            Maneuver::Draw { .. } => cost.exertions.push(Exertion::Draw),
            Maneuver::Cast { spell, .. } => {
                let spell = &self.sheet.spells[usize::from(spell)];
                cost.exertions.push(if spell.psionic { Exertion::Power } else { Exertion::Spell });
                cost.fp = spell.cost;
            }
            _ => {}
        }
        cost
    }

    /// Adds to `cost` as many of his extra attacks as he can pay for.
    fn add_extra_attacks(&self, cost: &mut ActionCost, weapon: u8) {
        for _ in 0..self.extra_attacks(weapon) {
            cost.exertions.push(Exertion::Attack);
            if self.fp_to_pay(cost).is_none() {
                cost.exertions.pop();
                return;
            }
        }
    }

    pub fn defence_cost(&self, defence: Defence) -> ActionCost {
        let mut cost = ActionCost {
            fp: if defence.effort { self.rules.fp.effort_cost } else { 0 },
            has_extra_effort: defence.effort,
            ..ActionCost::default()
        };
        cost.exertions.push(Exertion::Defence);
        if defence.retreat.is_some() {
            cost.exertions.push(Exertion::Retreat);
        }
        cost
    }

    /// The same, with the target of its roll against `blow`.
    pub fn cost_of_defending(&self, blow: &IncomingBlow, defence: Defence) -> ActionCost {
        ActionCost { target: self.defence_target(blow, defence).ok(), ..self.defence_cost(defence) }
    }

    /// The particulars of `event` as far as they can be foreseen, were it to happen to him now.
    pub fn occasion(&self, event: FatigueEvent, cost: &ActionCost) -> Occasion {
        let usual_target = |exertion| match exertion {
            _ if self.sheet.creature.is_some() => super::d20::USUAL_TARGET,
            Exertion::Defence => self.sheet.dodge,
            Exertion::Climb => self.sheet.dx,
            Exertion::Spell | Exertion::Power => {
                self.sheet.spells.first().map_or(0, |spell| spell.skill)
            }
            _ => self.sheet.attacks.first().map_or(self.sheet.dx, |weapon| weapon.skill),
        };
        let roll = match event {
            FatigueEvent::Exertion(exertion) if exertion.has_roll() => {
                let known = cost.target.filter(|_| exertion != Exertion::Climb);
                OwnRoll::Against(known.unwrap_or_else(|| usual_target(exertion)))
            }
            _ => OwnRoll::None,
        };
        let mut condition_modifier = 0;
        self.add_condition_to_check(&mut condition_modifier);
        Occasion {
            roll,
            injury: 0,
            hexes: cost.hexes,
            movement: self.movement(),
            last_hexes: self.turn_state.hexes_moved,
            minutes: 0,
            is_missile: cost.is_missile,
            has_extra_effort: cost.has_extra_effort,
            condition_modifier,
        }
    }

    /// The events of `cost` that his table hears, in order, each with its particulars.
    fn occasions(&self, cost: &ActionCost) -> impl Iterator<Item = (FatigueEvent, Occasion)> {
        let mut has_attacked = false;
        let heard = cost.events().filter(|&event| self.table.heard().contains(event));
        heard.map(move |event| {
            let mut occasion = self.occasion(event, cost);
            // Extra effort goes into only the first of his blows.
            occasion.has_extra_effort &= !has_attacked;
            has_attacked |= event == Exertion::Attack.into();
            (event, occasion)
        })
    }

    /// Every state that `cost` can leave him in, with its chance. The host's own FP are not taken.
    pub fn forecast(&self, cost: &ActionCost) -> Outcomes {
        self.forecast_from(self.fatigue_state(), cost)
    }

    /// The same, were he in `state`.
    pub fn forecast_from(&self, state: FatigueState, cost: &ActionCost) -> Outcomes {
        let table = self.table;
        let mut outcomes = Outcomes::certain(state);
        for (event, occasion) in self.occasions(cost) {
            outcomes = table.after(outcomes, event, &occasion);
        }
        match cost.option.and_then(|option| table.options.get(usize::from(option))) {
            Some(option) => table.after_one(outcomes, &option.transition, &Occasion::default()),
            None => outcomes,
        }
    }

    /// The FP that `cost` is sure to cost, or `None` if he cannot pay it and stay conscious.
    pub fn fp_to_pay(&self, cost: &ActionCost) -> Option<i32> {
        let mut fp = cost.fp;
        if self.table.demands_payment() {
            let mut state = self.fatigue_state();
            for (event, occasion) in self.occasions(cost) {
                let is_paid = self.table.pay(&mut state, event, &occasion);
                // A rest is never refused, or he could be left with nothing that he may do.
                if !is_paid && !matches!(event, FatigueEvent::Rest(_)) {
                    return None;
                }
            }
            fp += self.fp() - state.fp;
        }
        (fp == 0 || self.fp() - fp > -self.sheet.fp).then_some(fp)
    }

    /// The first of his own tracks that moving changes, if it changes any.
    pub fn track_moved_by_moving(&self) -> Option<TrackId> {
        let changes = self.table.on(FatigueEvent::Move).flat_map(|transition| transition.changes());
        changes.map(|change| change.track).find(|track| matches!(track, TrackId::Own(_)))
    }

    /// The most that going so many `hexes` takes from `track`, after `last_hexes` the turn before.
    pub fn levels_lost_by_moving(&self, track: TrackId, hexes: i32, last_hexes: i32) -> i32 {
        let state = self.fatigue_state();
        let occasion =
            Occasion { hexes, last_hexes, movement: self.movement(), ..Occasion::default() };
        let changes = self.table.on(FatigueEvent::Move).flat_map(|transition| transition.changes());
        let lost = changes.filter(|change| change.track == track).map(|change| {
            let levels =
                self.table.most_levels(change, &state, &occasion, TestResult::UNTESTED).max(0);
            if change.is_gain { -levels } else { levels }
        });
        lost.sum()
    }

    /// Whether fatigue leaves him free to make a plain attack of some kind, and able to pay for it.
    pub fn is_fit_to_attack(&self) -> bool {
        let can_pay = |is_missile: bool| {
            self.fp_to_pay(&ActionCost { is_missile, ..ActionCost::of(Exertion::Attack) }).is_some()
        };
        let can_pay_for_any = || {
            let (shoots, strikes) = match self.sheet.creature.as_deref() {
                Some(creature) => (
                    creature.attacks.iter().any(|own| own.range.is_some()),
                    creature.melee_reach() > 0,
                ),
                None => (
                    self.sheet.attacks.iter().any(Weapon::is_missile),
                    !self.sheet.attacks.iter().all(Weapon::is_missile),
                ),
            };
            let only_shoots = shoots && !strikes;
            (!only_shoots && can_pay(false)) || (shoots && can_pay(true))
        };
        !self.effects().stop_attacks() && (!self.table.demands_payment() || can_pay_for_any())
    }
}
