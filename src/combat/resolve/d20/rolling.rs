//! Throwing a d20, and dice of damage.

use super::super::{ATTACK, CHECK, DAMAGE, PendingRoll, rolling::Throw};
use super::{Resolver, RolledParts, SECOND_DIE};
use crate::combat::d20::{Ability, D20, D20Test, Damage, Edge};
use crate::combat::{FighterId, Purpose, RollTarget, RolledWith};
use crate::dice::SuccessRoll;

impl PendingRoll {
    pub(super) fn d20(who: FighterId, purpose: Purpose, test: D20Test<RollTarget>) -> Self {
        let (bonus, versus) = test.into_parts();
        Self { versus: Some(Box::new(versus)), ..Self::physical(who, purpose, bonus) }
    }
}

impl Resolver<'_, '_> {
    pub(in crate::combat::resolve) fn throw_d20(
        &mut self,
        pending: &PendingRoll,
        edge: Edge,
    ) -> Throw {
        let is_attack = pending.purpose == Purpose::Attack;
        let roller = self.fighters[pending.who.index()].streams;
        let target = pending.number();
        let stream = if is_attack { ATTACK } else { CHECK };
        let mut kept = self.dice.roll_against(roller, stream, &D20, target).dice;
        let was_loaded = self.dice.was_loaded();
        let mut dropped = None;
        if edge != Edge::Plain {
            let mut second = self.dice.roll_against(roller, SECOND_DIE, &D20, target).dice;
            // A designer who has chosen the face gets it, unless he has chosen the other as well.
            if was_loaded && !self.dice.was_loaded() {
                second = kept;
            }
            if (second.total() > kept.total()) == (edge == Edge::Advantage) {
                std::mem::swap(&mut kept, &mut second);
            }
            dropped = Some(second[0]);
        }
        let judge = if is_attack { D20::judge_attack } else { D20::judge_save };
        Throw { result: judge(kept, target), was_loaded, dropped }
    }

    /// Whether `who` makes a save against something of `foe`'s.
    pub(super) fn saves(
        &mut self,
        who: FighterId,
        foe: FighterId,
        ability: Ability,
        dc: i32,
    ) -> bool {
        self.fighter(who).gets_a_save(ability)
            && self.roll_save(who, Purpose::Save, Some(ability), dc, Some(foe)).success
    }

    pub(super) fn roll_save(
        &mut self,
        who: FighterId,
        purpose: Purpose,
        ability: Option<Ability>,
        dc: i32,
        against: Option<FighterId>,
    ) -> SuccessRoll {
        let test = self.fighter(who).save_test(ability, dc);
        self.roll(PendingRoll {
            against,
            using: ability.map(RolledWith::Ability),
            physical: ability.is_none_or(Ability::is_physical),
            ..PendingRoll::d20(who, purpose, test)
        })
    }

    /// A critical hit rolls its dice twice, and adds the rest once.
    pub(super) fn roll_parts(
        &mut self,
        by: FighterId,
        damage: &Damage,
        is_critical: bool,
    ) -> RolledParts {
        let mut rolled = RolledParts::default();
        for &(dice, kind) in damage.parts() {
            let dice = if is_critical { dice.with_more_dice(dice.count()) } else { dice };
            let (faces, total) = self.dice.roll_on(self.fighters[by.index()].streams, DAMAGE, dice);
            rolled.faces.extend(faces);
            match rolled.amounts.iter_mut().find(|(_, known)| *known == kind) {
                Some((amount, _)) => *amount += total,
                None => rolled.amounts.push((total, kind)),
            }
        }
        rolled
    }
}
