//! Forecasts spells and psionic powers.

use smallvec::SmallVec;

use super::constants::{FALL_EXTRA, SHORT_RANGE, USUAL_ROLL};
use super::turn::{Candidates, Spot, Turn};
use super::{duty::can_afford, harm::Guard, valuation::Valuation};
use crate::ai::candidate::{Forecast, NEGLIGIBLE};
use crate::board::Pose;
use crate::combat::{
    Exertion, Fighter, Maneuver, Spell, SpellEffect, landing_chance, success_chance,
};

impl Turn<'_> {
    pub(super) fn spells(&self, all: &mut Candidates) {
        let me = self.valuation.me;
        if me.sheet.spells.is_empty() {
            return;
        }
        // One who was told which weapon to fight with still heals.
        let foes = self.foes_to_weigh().into_iter().filter(|_| me.sheet.orders.weapon.is_none());
        for subject in foes.chain(self.positioning.duty.patient) {
            let is_friend = subject.side == me.side;
            let spells = (0..=u8::MAX).zip(&me.sheet.spells).filter(|(_, spell)| {
                spell.heals.is_some() == is_friend
                    && can_afford(me, spell)
                    && subject.distance_to(me) <= spell.range + 1
            });
            let spells: SmallVec<[_; 4]> = spells
                .map(|(index, spell)| (index, spell, self.prize(index, spell, subject)))
                .collect();
            let is_near = subject.id != me.id && subject.distance_to(me) <= SHORT_RANGE;
            let mut cast_from = |spot| self.best_spell(all, spot, subject, &spells);
            if is_near {
                self.steps.iter().for_each(&mut cast_from);
            } else {
                self.here_and_best_step().for_each(&mut cast_from);
            }
        }
    }

    /// What `spell` is worth on `subject`, if it takes effect.
    fn prize(&self, index: u8, spell: &Spell, subject: &Fighter) -> f32 {
        let Valuation { stats, me, .. } = *self.valuation;
        let theirs = self.valuation.of(subject);
        let focus = self.positioning.focus(subject);
        match (spell.effect(), &stats.of(me.id).arsenal.bolts[usize::from(index)]) {
            (Some(SpellEffect::Heal(amount)), _) => self.healing(subject, amount),
            (Some(SpellEffect::Shove(_)), _) if !subject.is_prone() => {
                focus * (f32::from(me.rules.combat.stand_up_turns) + FALL_EXTRA) * theirs.attack
            }
            (_, Some(odds)) => {
                let harm = odds.harm(0, subject, theirs.hp);
                focus * (harm.life * theirs.per_hp + harm.hinders * theirs.attack)
            }
            _ => 0.0,
        }
    }

    /// Adds the best of `spells`, each with its prize, that he could cast on `subject` from `spot`.
    fn best_spell(
        &self,
        all: &mut Candidates,
        spot: &Spot,
        subject: &Fighter,
        spells: &[(u8, &Spell, f32)],
    ) {
        let Valuation { view, me, .. } = *self.valuation;
        let is_on_himself = subject.id == me.id;
        let stance = if is_on_himself { spot.safest() } else { self.stance_for(spot, subject) };
        let caster = me.at(Pose { hex: spot.hex(), facing: stance.facing });
        let subject = if is_on_himself { &caster } else { subject };
        if spells.is_empty() || !view.setup.map.in_sight(spot.hex(), subject.pose.hex) {
            return;
        }
        let in_range =
            spells.iter().filter(|(_, spell, _)| caster.distance_to(subject) <= spell.range);
        let candidates = in_range.filter_map(|&(index, spell, prize)| {
            let forecast = self.casting(&caster, spell, subject, prize);
            let maneuver = Maneuver::Cast { target: subject.id, spell: index };
            (forecast.offence > NEGLIGIBLE).then(|| self.candidate(maneuver, stance, forecast))
        });
        let rate = |forecast| self.weights.rate(&forecast);
        all.extend(candidates.max_by(|a, b| rate(a.forecast).total_cmp(&rate(b.forecast))));
    }

    fn casting(&self, caster: &Fighter, spell: &Spell, subject: &Fighter, prize: f32) -> Forecast {
        let roll: i32 = caster.cast_target(spell, subject);
        let succeeds = success_chance(roll);
        let mut forecast = Forecast { setup: self.positioning.urge, ..Forecast::default() };
        let takes_effect = match spell.effect() {
            Some(SpellEffect::Bolt(_)) => {
                let bolt = caster.bolt(subject, spell, self.valuation.me.pose.hex);
                let defence = bolt.and_then(|blow| Guard::of(subject, &blow).standing);
                if defence.is_some() {
                    forecast.attrition =
                        succeeds * self.valuation.of_tiring(subject, Exertion::Defence);
                }
                landing_chance(roll, defence)
            }
            Some(SpellEffect::Shove(_)) => {
                succeeds * (1.0 - success_chance(subject.shove_resistance(roll - USUAL_ROLL)))
            }
            _ => succeeds,
        };
        Forecast { offence: takes_effect * prize, ..forecast }
    }
}
