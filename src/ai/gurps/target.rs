//! Sizing up one attack on one foe.

use std::cell::{Cell, OnceCell};

use super::harm::{Guard, Harm};
use super::{turn::Turn, valuation::Valuation};
use crate::ai::Tactic;
use crate::board::{AttackArc, Pose};
use crate::combat::{
    AttackStyle, ChosenStrike, Exertion, Fighter, critical_chance, landing_chance, success_chance,
};

/// One foe and one weapon, with what does not depend on where he strikes from.
pub(super) struct Target<'a> {
    pub foe: &'a Fighter<'a>,
    pub strike: ChosenStrike,
    /// The worth of a point of the foe's life.
    pub per_hp: f32,
    pub harm: Harm,
    /// What a strong All-Out Attack would do, once that has been asked.
    pub strong_harm: OnceCell<Harm>,
    /// What the foe's breath that goes on a defence is worth, and that which goes on being attacked.
    tiring_by_defence: f32,
    tiring_by_attack: f32,
    /// By the arc that the attack comes from.
    guards: [Cell<Option<Guard>>; 4],
}

/// One attack roll, sized up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Swing {
    /// The number that he must roll.
    pub roll: i32,
    pub guard: Guard,
    /// The defence that he expects it to meet.
    pub defence: Option<i32>,
    pub deceptive: u8,
    pub lands: f32,
}

impl Target<'_> {
    /// The worth of a blow that lands.
    pub fn prize(&self) -> f32 {
        self.harm.life * self.per_hp
    }

    pub fn attrition(&self, swing: Swing) -> f32 {
        let defended = match swing.defence {
            Some(_) => success_chance(swing.roll) - critical_chance(swing.roll),
            None => 0.0,
        };
        defended * self.tiring_by_defence + self.tiring_by_attack
    }
}

impl<'a> Turn<'a> {
    pub(super) fn target(&self, foe: &'a Fighter<'a>, weapon: u8) -> Target<'a> {
        let valuation = self.valuation;
        let focus = self.positioning.focus(foe);
        Target {
            foe,
            strike: ChosenStrike::plain(foe.id, weapon),
            per_hp: focus * valuation.of(foe).per_hp,
            harm: self.harm(foe, weapon, valuation.me.effects().damage),
            tiring_by_defence: focus * valuation.of_tiring(foe, Exertion::Defence),
            tiring_by_attack: focus * valuation.of_tiring(foe, Exertion::Attacked),
            strong_harm: OnceCell::new(),
            guards: Default::default(),
        }
    }

    pub(super) fn harm(&self, foe: &Fighter, weapon: u8, bonus: i32) -> Harm {
        let Valuation { stats, me, .. } = *self.valuation;
        let odds = &stats.of(me.id).arsenal.weapons[usize::from(weapon)];
        odds.harm(bonus, foe, self.valuation.of(foe).hp)
    }

    /// Sizes up an attack on `target` from `pose`.
    pub(super) fn swing(&self, target: &Target, pose: Pose, style: AttackStyle) -> Swing {
        let Valuation { view, me, .. } = *self.valuation;
        let Target { foe, strike, .. } = *target;
        let there = me.at(pose);
        let blow = there.blow(foe, strike, style, me.pose.hex);
        let known = &target.guards[blow.approach as usize];
        let guard = known.get().unwrap_or_else(|| match foe.cannot_defend(&blow) {
            Some(_) => Guard::default(),
            None => Guard::of(foe, &blow),
        });
        known.set(Some(guard));
        let can_retreat = blow.approach != AttackArc::Rear
            && guard.retreating != guard.standing
            && view.ways_back(foe.pose.hex, pose.hex).next().is_some();
        let defence = if can_retreat { guard.retreating } else { guard.standing };
        self.swing_at(target, there.attack_target(foe, strike, style), guard, defence)
    }

    /// An attack on `target` that needs `roll` before any deception, and meets `defence`.
    pub(super) fn swing_at(
        &self,
        target: &Target,
        roll: i32,
        guard: Guard,
        defence: Option<i32>,
    ) -> Swing {
        let Valuation { me, doctrine, .. } = *self.valuation;
        let may_deceive =
            doctrine.allows(Tactic::Deception) && !me.weapon(target.strike.weapon).is_missile();
        let (deceptive, lands) = match defence {
            _ if roll < me.rules.combat.lowest_attack => (0, 0.0),
            Some(defence) if may_deceive => me.best_deception(roll, defence),
            _ => (0, landing_chance(roll, defence)),
        };
        let roll = roll - me.rules.combat.deceptive_cost * i32::from(deceptive);
        Swing { roll, guard, defence, deceptive, lands }
    }
}
