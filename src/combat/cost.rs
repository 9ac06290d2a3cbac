//! What a choice will cost in fatigue, worked out from a fighter's tracks.

use smallvec::SmallVec;

use super::{AttackStyle, Defence, Exertion, Fighter, Maneuver, RestKind, RuleStatus};
use crate::board::Walk;

/// Everything about one choice that a fatigue rule might charge for or give back.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct ActionCost {
    /// Its strenuous acts.
    pub exertions: SmallVec<[Exertion; 8]>,
    pub hexes: i32,
    /// The kind of rest that it is, if it has nothing strenuous in it.
    pub rest: Option<RestKind>,
    /// FP that the host charges, for extra effort or a spell.
    pub fp: i32,
}

/// What an [`ActionCost`] is likely to do under one rule.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct FatigueForecast {
    /// The chance of losing a level or more.
    pub chance_to_fall: f32,
    /// Levels lost, on average.
    pub loss: f32,
    /// Levels regained, on average.
    pub gain: f32,
    /// FP that he must burn to pay, or `None` if he cannot pay at all.
    pub burn: Option<i32>,
    /// FP that it may cost besides, on average.
    pub fp_risk: f32,
}

impl Maneuver {
    /// The kind of rest that it is, when any movement in it is easy.
    pub const fn rest_kind(self) -> Option<RestKind> {
        Some(match self {
            Self::AllOutDefence(_) => RestKind::AllOutDefence,
            Self::Move => RestKind::Walk,
            Self::Evaluate(_) => RestKind::Evaluate,
            Self::Aim { .. } => RestKind::Aim,
            Self::Wait { .. } => RestKind::Wait,
            Self::Reload { .. } | Self::Drink { .. } => RestKind::Ready,
            Self::Cast { .. } => RestKind::Cast,
            Self::StandUp => RestKind::StandUp,
            Self::DoNothing => RestKind::DoNothing,
            Self::Attack(_)
            | Self::AllOutAttack(..)
            | Self::MoveAndAttack(_)
            | Self::Feint { .. } => return None,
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
        exertion(Exertion::Run, self.runs(walk).into());
        exertion(Exertion::Wade, walk.wades);
        exertion(Exertion::Climb, walk.climbs);
        cost.rest = maneuver.rest_kind().filter(|_| cost.exertions.is_empty());
        match maneuver {
            Maneuver::Attack(strike)
            | Maneuver::AllOutAttack(strike, _)
            | Maneuver::MoveAndAttack(strike) => {
                cost.exertions.extend(self.attack_rolls(strike.weapon, AttackStyle::of(maneuver)));
            }
            Maneuver::Feint { .. } => cost.exertions.push(Exertion::Feint),
            Maneuver::StandUp if self.body.turns_to_stand == 1 => {
                cost.exertions.push(Exertion::StandUp);
            }
            Maneuver::Reload { weapon } if self.turns_to_reload(weapon) == 1 => {
                cost.exertions.push(Exertion::Draw);
            }
            Maneuver::Cast { spell, .. } => {
                let spell = &self.sheet.spells[usize::from(spell)];
                cost.exertions.push(if spell.psionic { Exertion::Power } else { Exertion::Spell });
                cost.fp = spell.cost;
            }
            _ => {}
        }
        if maneuver.strike().is_some_and(|strike| strike.effort) {
            cost.fp = self.rules.fp.effort_cost;
        }
        cost
    }

    pub fn defence_cost(&self, defence: Defence) -> ActionCost {
        let mut cost = ActionCost {
            fp: if defence.effort { self.rules.fp.effort_cost } else { 0 },
            ..ActionCost::default()
        };
        cost.exertions.push(Exertion::Defence);
        if defence.retreat.is_some() {
            cost.exertions.push(Exertion::Retreat);
        }
        cost
    }

    /// What `cost` is likely to do to him under the rule of `status`.
    pub fn forecast(&self, status: &RuleStatus, cost: &ActionCost) -> FatigueForecast {
        let level = status.level();
        let moving = status
            .track()
            .toll
            .map_or(0, |toll| toll.of(cost.hexes, self.movement(), self.turn_state.hexes_moved));
        let mut forecast =
            FatigueForecast { loss: moving as f32, burn: Some(0), ..FatigueForecast::default() };
        let mut chance_to_hold = f32::from(moving == 0);
        for transition in cost
            .exertions
            .iter()
            .map(|&exertion| level[exertion])
            .chain(cost.rest.map(|rest| level[rest]))
        {
            forecast.fp_risk += transition.fp;
            if transition.rungs < 0.0 {
                forecast.loss -= transition.mean();
                chance_to_hold *= 1.0 - transition.chance;
            } else {
                forecast.gain += transition.mean();
            }
        }
        if cost.exertions.first() == Some(&Exertion::Defence) {
            forecast.loss = (forecast.loss - status.now.lent as f32).max(0.0);
        }
        forecast.chance_to_fall = if forecast.loss > 0.0 { 1.0 - chance_to_hold } else { 0.0 };
        forecast.gain = forecast.gain.min(status.below_top() as f32 + forecast.loss);
        if let Some(refill) = status.track().refill {
            let short = forecast.loss.ceil() as i32 - status.level_index() as i32;
            if short > 0 {
                forecast.burn = (refill.rungs > 0)
                    .then(|| refill.fp * ((short + refill.rungs - 1) / refill.rungs));
            }
        }
        forecast
    }

    /// The FP that `cost` is sure to cost, or `None` if he cannot pay it and stay conscious.
    pub fn fp_to_pay(&self, cost: &ActionCost) -> Option<i32> {
        let must_pay =
            self.fatigue.statuses().iter().filter(|status| status.track().refill.is_some());
        let burns: Option<i32> = must_pay.map(|status| self.forecast(status, cost).burn).sum();
        burns.map(|burn| burn + cost.fp).filter(|&fp| fp == 0 || self.fp() - fp > -self.sheet.fp)
    }
}
