//! How often a fighter can expect to be offered a bonus to a roll, and what it is then worth.

use super::constants::RARE_OFFER;
use crate::combat::{Purchase, ThreeD6, shortfall, success_chance};
use crate::table::RollBonus;

/// A roll that he makes often, with its target.
#[derive(Clone, Copy)]
pub(super) enum UsualRoll {
    ToHit(i32),
    ToDefend(i32),
}

pub(super) struct UsualOffer {
    pub purchase: Purchase,
    /// On each roll.
    pub chance: f32,
    /// In turns of ordinary attacking, or in rounds of being attacked.
    pub worth: f32,
}

impl UsualRoll {
    pub fn offers(self, option: u8, bonus: RollBonus) -> Vec<UsualOffer> {
        // A turn is worth 1 for the hits in it, and a round costs 1 for the failed defences.
        let (target, of_a_success) = match self {
            Self::ToHit(target) => (target, 1.0 / success_chance(target)),
            Self::ToDefend(target) => (target, 1.0 / (1.0 - success_chance(target))),
        };
        if !bonus.after {
            let gain = success_chance(target + bonus.bonus) - success_chance(target);
            let purchase = Purchase::new(option, bonus, 1);
            return vec![UsualOffer { purchase, chance: 1.0, worth: gain * of_a_success }];
        }
        let shortfalls = ThreeD6::all_rolls(target).filter_map(shortfall);
        let mut times: Vec<_> = shortfalls.map(|shortfall| bonus.times_for(shortfall)).collect();
        times.retain(|&times| times <= bonus.most_times);
        times.sort_unstable();
        let rolls = ThreeD6::all_rolls(target).count() as f32;
        let offers = times.chunk_by(i32::eq).map(|alike| UsualOffer {
            purchase: Purchase::new(option, bonus, alike[0]),
            chance: alike.len() as f32 / rolls,
            worth: of_a_success,
        });
        offers.filter(|offer| offer.chance > RARE_OFFER).collect()
    }
}
