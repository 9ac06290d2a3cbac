//! Choosing how much of a blow to take on a track, in place of HP.

use smallvec::SmallVec;

use super::{Fighter, FighterId};
use crate::table::{Occasion, Outcomes};

/// Damage that has been rolled, and is not yet logged or taken.
#[derive(Debug, Clone, PartialEq)]
pub struct RolledDamage {
    pub who: FighterId,
    /// `None` in a trial.
    pub by: Option<FighterId>,
    pub dice: SmallVec<[u8; 8]>,
    pub basic: i32,
    pub dr: i32,
    /// The HP that it would take if nothing were soaked.
    pub through_armour: i32,
}

impl Fighter<'_> {
    /// The least and the most of `damage` that he can soak. They differ only if he has a choice.
    pub fn soak_range(&self, damage: &RolledDamage) -> std::ops::RangeInclusive<i32> {
        let most = self.soak_left();
        let least = most - self.table.soak_left_by_choice(&self.stamina.levels);
        least.min(damage.through_armour)..=most.min(damage.through_armour)
    }

    /// Where soaking so many `points` leaves him.
    pub fn forecast_soak(&self, points: i32) -> Outcomes {
        let state = self.fatigue_state();
        let soaking = self.table.soaking(&state, points);
        self.table.after_one(Outcomes::certain(state), &soaking, &Occasion::default())
    }
}
