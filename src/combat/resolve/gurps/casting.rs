//! Spells, psionic powers and potions.

use super::{PendingRoll, Resolver, Step};
use crate::{
    board::{Facing, Pose},
    combat::{
        Exertion, FighterId, MoveKind, Pool, Purpose, RolledWith, SpellEffect, Stake, ThreeD6,
    },
    dice::{SuccessDice, SuccessRoll},
};

impl Resolver<'_, '_> {
    pub(in crate::combat::resolve) fn cast(
        &mut self,
        who: FighterId,
        target: FighterId,
        index: u8,
    ) {
        let spell = &self.setup.entrant(who).sheet.spells[usize::from(index)];
        let pending = PendingRoll::physical(
            who,
            Purpose::Cast,
            self.fighter(who).cast_target(spell, &self.fighter(target)),
        );
        let exertion = if spell.psionic { Exertion::Power } else { Exertion::Spell };
        let pending = PendingRoll { physical: spell.psionic, ..pending }.against(
            target,
            RolledWith::Spell(index),
            exertion,
        );
        self.roll_for(Stake::Spell { target, spell: index }, pending);
    }

    pub(in crate::combat::resolve) fn follow_casting(
        &mut self,
        who: FighterId,
        target: FighterId,
        index: u8,
        roll: SuccessRoll,
    ) {
        let spell = &self.setup.entrant(who).sheet.spells[usize::from(index)];
        if spell.heals.is_none() {
            self.bout.progress.last_attack = self.bout.progress.round;
        }
        let cost = if roll.success {
            spell.cost
        } else {
            spell.cost.min(self.setup.rules.host.fp.failed_cast)
        };
        if roll.success {
            self.bout.then([Step::ApplySpell {
                who,
                target,
                spell: index,
                margin: ThreeD6.margin(roll),
                critical: roll.is_critical_success(),
            }]);
        }
        self.bout.then([Step::ChangeFp { who, change: -cost, cause: "spell".into() }]);
    }

    pub(in crate::combat::resolve) fn apply_spell(
        &mut self,
        who: FighterId,
        target: FighterId,
        spell: u8,
        margin: i32,
        critical: bool,
    ) {
        let spell = &self.setup.entrant(who).sheet.spells[usize::from(spell)];
        let caster = self.fighter(who);
        let subject = self.fighter(target);
        match spell.effect().filter(|_| subject.is_fighting()) {
            Some(SpellEffect::Bolt(_)) => {
                let blow = caster.bolt(&subject, spell, caster.turn_state.began_at);
                self.bout.steps.extend(blow.map(|blow| Step::AskForDefence { blow, critical }));
                self.exert(target, Exertion::Attacked);
            }
            Some(SpellEffect::Heal(amount)) => {
                let (_, points) = self.roll_amount(who, amount);
                self.heal(target, points, "spell".into());
            }
            Some(SpellEffect::Shove(hexes)) => {
                let pending = PendingRoll::physical(
                    target,
                    Purpose::ResistShove,
                    subject.shove_resistance(margin),
                );
                if !self.roll(PendingRoll { against: Some(who), ..pending }).success {
                    self.bout.then([Step::Shove { who: target, by: who, hexes }]);
                }
            }
            None => {}
        }
    }

    pub(in crate::combat::resolve) fn shove(&mut self, who: FighterId, by: FighterId, hexes: i32) {
        if !self.is_fighting(who) {
            return;
        }
        let away = Facing::towards(self.body(by).pose.hex, self.body(who).pose.hex).offset();
        for _ in 0..hexes {
            let pose = self.body(who).pose;
            if self.view().has_room(pose.hex + away) {
                self.place(who, Pose { hex: pose.hex + away, ..pose }, MoveKind::Shoved);
            }
        }
        self.knock_down(who);
    }

    pub(in crate::combat::resolve) fn drink(&mut self, who: FighterId, index: u8) {
        let potion = &self.setup.entrant(who).sheet.potions[usize::from(index)];
        self.used_items(who).drunk.push(index);
        let (_, points) = self.roll_amount(who, potion.amount);
        match potion.restores {
            Pool::Hp => self.heal(who, points, "potion".into()),
            Pool::Fp => self.change_fp(who, points.max(0), "potion".into()),
        }
    }
}
