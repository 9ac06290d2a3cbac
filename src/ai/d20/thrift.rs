//! Spreading slots and uses over the day: each is priced by what it could do in a later fight.

use super::Situation;
use super::constants::{A_SLOT, A_SLOT_LEVEL, A_USE, LEAST_PRICE, SLOTS_A_FIGHT, USUAL_LEAD};
use crate::combat::{Rest, SideId};

impl Situation<'_> {
    /// The fights that he has after this one, before any break of so many `minutes`.
    pub(super) fn later_fights(&self, minutes: u32) -> f32 {
        let setup = self.view.setup;
        let later = setup.stages.iter().enumerate().skip(self.view.progress.stage + 1);
        let unrested = later.take_while(|(_, stage)| stage.minutes_before() < minutes);
        let has_foes = |index: usize| {
            setup.entrants.iter().any(|own| own.stage == index && own.side != SideId::FIRST)
        };
        let fights = unrested.filter(|&(index, _)| has_foes(index)).count();
        if self.me.side == SideId::FIRST { fights as f32 } else { 0.0 }
    }

    /// A turn in an easy fight matters less than one in an ordinary fight, by this many times.
    fn ease(&self) -> f32 {
        (self.lead() / USUAL_LEAD).clamp(0.5, 6.0)
    }

    pub(super) fn price_of_slot(&self, slot: u8) -> f32 {
        if slot == 0 {
            return 0.0;
        }
        let levels = 1..=self.me.creature().slots.len() as u8;
        let left: usize = levels.map(|level| self.me.slots_left(level)).sum();
        let wanted = SLOTS_A_FIGHT * self.later_fights(Rest::Long.minutes());
        let scarcity = (wanted / left.max(1) as f32).min(1.0);
        let level = f32::from(slot);
        LEAST_PRICE * level + self.ease() * scarcity * (A_SLOT + A_SLOT_LEVEL * level)
    }

    pub(super) fn price_of_feature(&self, index: u8, slot: u8) -> f32 {
        let feature = self.me.creature().feature(index);
        let of_use = self.me.uses_left(index).filter(|_| feature.recharge.is_none()).map(|left| {
            let rest = if feature.short_rest_regains > 0 { Rest::Short } else { Rest::Long };
            LEAST_PRICE
                + self.ease()
                    * A_USE
                    * (self.later_fights(rest.minutes()) / left.max(1) as f32).min(1.0)
        });
        self.price_of_slot(slot) + of_use.unwrap_or(0.0)
    }
}
