//! What a maneuver or a defence is, to a fatigue rule.

use crate::board::Walk;
use crate::combat::{
    ActionCost, AttackStyle, Defence, Exertion, Fighter, IncomingBlow, Maneuver, RestKind,
};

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
}
