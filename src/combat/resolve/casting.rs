//! Spells, psionic powers and potions.

use super::{Attempt, Resolver, Step, wounds::DAMAGE};
use crate::{
    board::{Facing, Pose},
    combat::{Event, FighterId, Motion, Pool, Purpose, SpellEffect, Strain, Using},
};

impl Resolver<'_> {
    pub(super) fn cast(&mut self, who: FighterId, target: FighterId, index: u8) {
        let spell = &self.setup.entrant(who).sheet.spells[usize::from(index)];
        let attempt = Attempt::physical(
            who,
            Purpose::Cast,
            self.fighter(who).cast_target(spell, &self.fighter(target)),
        );
        let strain = if spell.psionic { Strain::Power } else { Strain::Spell };
        let roll = self.roll(Attempt { physical: spell.psionic, ..attempt }.against(
            target,
            Using::Spell(index),
            strain,
        ));
        if spell.heals.is_none() {
            self.bout.progress.last_attack = self.bout.progress.round;
        }
        let cost = if roll.succeeded() {
            spell.cost
        } else {
            spell.cost.min(self.setup.rules.host.fp.failed_cast)
        };
        if roll.succeeded() {
            self.bout.then([Step::SpellWorks {
                who,
                target,
                spell: index,
                margin: roll.margin(),
                critical: roll.is_critical_success(),
            }]);
        }
        self.bout.then([Step::ChangeFp { who, change: -cost, cause: "spell" }]);
    }

    pub(super) fn spell_works(
        &mut self,
        who: FighterId,
        target: FighterId,
        spell: u8,
        margin: i32,
        critical: bool,
    ) {
        let spell = &self.setup.entrant(who).sheet.spells[usize::from(spell)];
        let (caster, subject) = (self.fighter(who), self.fighter(target));
        match spell.effect().filter(|_| subject.is_fighting()) {
            Some(SpellEffect::Bolt(_)) => {
                let blow = caster.bolt(&subject, spell, caster.stance.began_at);
                self.bout.steps.extend(blow.map(|blow| Step::Threaten { blow, critical }));
                self.exert(target, Strain::Attacked);
            }
            Some(SpellEffect::Heal(amount)) => {
                let (_, points) = self.dice.roll_expr(who, DAMAGE, amount);
                self.heal(target, points, "spell");
            }
            Some(SpellEffect::Shove(hexes)) => {
                let attempt = Attempt::physical(
                    target,
                    Purpose::ResistShove,
                    subject.shove_resistance(margin),
                );
                if !self.roll(Attempt { against: Some(who), ..attempt }).succeeded() {
                    self.bout.then([Step::Shove { who: target, by: who, hexes }]);
                }
            }
            None => {}
        }
    }

    pub(super) fn shove(&mut self, who: FighterId, by: FighterId, hexes: i32) {
        if !self.is_fighting(who) {
            return;
        }
        let away = Facing::towards(self.body(by).pose.hex, self.body(who).pose.hex).offset();
        for _ in 0..hexes {
            let pose = self.body(who).pose;
            if self.scene().has_room(pose.hex + away) {
                self.place(who, Pose { hex: pose.hex + away, ..pose }, Motion::Shoved);
            }
        }
        self.knock_down(who);
    }

    pub(super) fn drink(&mut self, who: FighterId, index: u8) {
        let potion = &self.setup.entrant(who).sheet.potions[usize::from(index)];
        self.kit(who).drunk.push(index);
        let (_, points) = self.dice.roll_expr(who, DAMAGE, potion.amount);
        match potion.restores {
            Pool::Hp => self.heal(who, points, "potion"),
            Pool::Fp => self.change_fp(who, points.max(0), "potion"),
        }
    }

    fn heal(&mut self, who: FighterId, points: i32, cause: &'static str) {
        let change = points.min(self.body(who).injury);
        if change > 0 {
            self.body(who).injury -= change;
            self.bout.record(Event::Hp {
                who,
                change,
                now: self.fighter(who).hp(),
                cause: cause.into(),
            });
        }
    }
}
