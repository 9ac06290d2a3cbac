//! What a choice will cost in breath, worked out from a fighter's outlook.

use smallvec::SmallVec;

use super::{AllOut, Defence, Fighter, Gauge, Maneuver, Pause, Strain};
use crate::board::Walk;

/// Everything about one choice that a fatigue rule might charge for or give back.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Bill {
    /// Its strenuous acts.
    pub strains: SmallVec<[Strain; 8]>,
    /// Hexes moved.
    pub hexes: i32,
    /// The kind of pause that it is, if it has nothing strenuous in it.
    pub pause: Option<Pause>,
    /// FP that the host charges, for extra effort or a spell.
    pub fp: i32,
}

/// What one rule makes of a [`Bill`].
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Quote {
    /// The chance of losing a rung or more.
    pub chance_to_fall: f32,
    /// Rungs lost, on average.
    pub loss: f32,
    /// Rungs regained, on average.
    pub gain: f32,
    /// FP that he must burn to pay, or `None` if he cannot pay at all.
    pub burn: Option<i32>,
    /// FP that it may cost besides, on average.
    pub fp_risk: f32,
}

impl Maneuver {
    /// The pause that it is, when any movement in it is easy.
    pub const fn pause(self) -> Option<Pause> {
        Some(match self {
            Self::AllOutDefence(_) => Pause::AllOutDefence,
            Self::Move => Pause::Walk,
            Self::Evaluate(_) => Pause::Evaluate,
            Self::Aim { .. } => Pause::Aim,
            Self::Wait { .. } => Pause::Wait,
            Self::Reload { .. } | Self::Drink { .. } => Pause::Ready,
            Self::Cast { .. } => Pause::Cast,
            Self::StandUp => Pause::StandUp,
            Self::DoNothing => Pause::DoNothing,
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

    /// The bill for making `maneuver` after `walk`.
    pub fn bill(&self, maneuver: Maneuver, walk: &Walk) -> Bill {
        let mut bill = Bill { hexes: walk.hexes, ..Bill::default() };
        let mut strain = |strain, times: u8| (0..times).for_each(|_| bill.strains.push(strain));
        strain(Strain::Run, self.runs(walk).into());
        strain(Strain::Wade, walk.wades);
        strain(Strain::Climb, walk.climbs);
        bill.pause = maneuver.pause().filter(|_| bill.strains.is_empty());
        match maneuver {
            Maneuver::Attack(_) | Maneuver::MoveAndAttack(_) => bill.strains.push(Strain::Attack),
            Maneuver::AllOutAttack(_, AllOut::Double) => {
                bill.strains.extend([Strain::AllOutAttack, Strain::SecondAttack]);
            }
            Maneuver::AllOutAttack(..) => bill.strains.push(Strain::AllOutAttack),
            Maneuver::Feint { .. } => bill.strains.push(Strain::Feint),
            Maneuver::StandUp if self.body.turns_to_stand == 1 => {
                bill.strains.push(Strain::StandUp);
            }
            Maneuver::Reload { weapon } if self.turns_to_reload(weapon) == 1 => {
                bill.strains.push(Strain::Draw);
            }
            Maneuver::Cast { spell, .. } => {
                let spell = &self.sheet.spells[usize::from(spell)];
                bill.strains.push(if spell.psionic { Strain::Power } else { Strain::Spell });
                bill.fp = spell.cost;
            }
            _ => {}
        }
        if maneuver.strike().is_some_and(|strike| strike.effort) {
            bill.fp = self.rules.fp.effort_cost;
        }
        bill
    }

    /// The bill for making `defence`.
    pub fn defence_bill(&self, defence: Defence) -> Bill {
        let mut bill = Bill {
            fp: if defence.effort { self.rules.fp.effort_cost } else { 0 },
            ..Bill::default()
        };
        bill.strains.push(Strain::Defence);
        if defence.retreat.is_some() {
            bill.strains.push(Strain::Retreat);
        }
        bill
    }

    /// What the rule behind `gauge` makes of `bill`.
    pub fn quote(&self, gauge: &Gauge, bill: &Bill) -> Quote {
        let rung = gauge.rung();
        let toll = gauge
            .ladder
            .toll
            .map_or(0, |toll| toll.of(bill.hexes, self.movement(), self.stance.hexes_moved));
        let mut quote = Quote { loss: toll as f32, burn: Some(0), ..Quote::default() };
        let mut holds = f32::from(toll == 0);
        for price in bill
            .strains
            .iter()
            .map(|&strain| rung[strain])
            .chain(bill.pause.map(|pause| rung[pause]))
        {
            quote.fp_risk += price.fp;
            if price.rungs < 0.0 {
                quote.loss -= price.mean();
                holds *= 1.0 - price.chance;
            } else {
                quote.gain += price.mean();
            }
        }
        if bill.strains.first() == Some(&Strain::Defence) {
            quote.loss = (quote.loss - gauge.now.lent as f32).max(0.0);
        }
        quote.chance_to_fall = if quote.loss > 0.0 { 1.0 - holds } else { 0.0 };
        quote.gain = quote.gain.min(gauge.below_top() as f32 + quote.loss);
        if let Some(refill) = gauge.ladder.refill {
            let short = quote.loss.ceil() as i32 - gauge.now.rung as i32;
            if short > 0 {
                quote.burn = (refill.rungs > 0)
                    .then(|| refill.fp * ((short + refill.rungs - 1) / refill.rungs));
            }
        }
        quote
    }

    /// The FP that `bill` is sure to cost, or `None` if he cannot pay it and stay conscious.
    pub fn fp_to_pay(&self, bill: &Bill) -> Option<i32> {
        let overdrawable = self.outlook.gauges.iter().filter(|gauge| gauge.ladder.refill.is_some());
        let burns: Option<i32> = overdrawable.map(|gauge| self.quote(gauge, bill).burn).sum();
        burns.map(|burn| burn + bill.fp).filter(|&fp| fp == 0 || self.fp() - fp > -self.sheet.fp)
    }
}
