//! Rolling for the order of play.

use std::cmp::Reverse;

use super::{INITIATIVE, Resolver};
use crate::combat::{Event, FighterId};

impl Resolver<'_, '_> {
    pub(in crate::combat::resolve) fn roll_initiative(&mut self) {
        let (mut order, absent): (Vec<_>, Vec<_>) =
            self.setup.ids().partition(|&who| self.is_fighting(who));
        let rolls = self.sort_by_initiative(&mut order);
        for (who, face, total) in rolls {
            self.bout.record(Event::Initiative { who, face, total });
        }
        order.extend(absent);
        self.bout.progress.order = order;
    }

    /// Those who tie roll again among themselves. Returns each one's first face and total, in order.
    fn sort_by_initiative(&mut self, fighters: &mut [FighterId]) -> Vec<(FighterId, u8, i32)> {
        let mut roll = |who: FighterId| {
            let mut face = [0];
            self.dice.throw(self.fighters[who.index()].streams, INITIATIVE, 20, &mut face);
            (who, face[0], i32::from(face[0]) + self.creature(who).initiative)
        };
        let mut rolls: Vec<_> = fighters.iter().map(|&who| roll(who)).collect();
        rolls.sort_by_key(|&(.., total)| Reverse(total));
        for tied in rolls.chunk_by_mut(|one, next| one.2 == next.2).filter(|tied| tied.len() > 1) {
            let mut order: Vec<_> = tied.iter().map(|&(who, ..)| who).collect();
            self.sort_by_initiative(&mut order);
            tied.sort_by_key(|(who, ..)| order.iter().position(|other| other == who));
        }
        for (place, &(who, ..)) in fighters.iter_mut().zip(&rolls) {
            *place = who;
        }
        rolls
    }
}
