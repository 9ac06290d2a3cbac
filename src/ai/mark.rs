//! Sizing up one attack on one foe.

use std::cell::Cell;

use super::{
    Tactic,
    harm::{Guard, Harm},
    stakes::Stakes,
    turn::Planner,
};
use crate::{
    board::{AttackArc, Pose},
    combat::{AttackStyle, ChosenStrike, Exertion, Fighter, landing_chance},
    dice::{critical_chance, success_chance},
};

/// One foe and one weapon, with what does not depend on where he strikes from.
pub(super) struct Mark<'a> {
    pub foe: &'a Fighter<'a>,
    pub strike: ChosenStrike,
    /// The worth of a point of the foe's life.
    pub worth: f32,
    pub harm: Harm,
    /// What it is worth to make him roll a defence, and to attack him at all.
    tiring: (f32, f32),
    guards: [Cell<Option<Guard>>; 4],
}

/// One attack roll, sized up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Swing {
    pub target: i32,
    pub guard: Guard,
    /// The defence that he expects it to meet.
    pub defence: Option<i32>,
    pub deceptive: u8,
    pub lands: f32,
}

impl Mark<'_> {
    /// The worth of a blow that lands.
    pub fn prize(&self) -> f32 {
        self.harm.life * self.worth
    }

    pub fn attrition(&self, swing: Swing) -> f32 {
        let defended = swing
            .defence
            .map_or(0.0, |_| success_chance(swing.target) - critical_chance(swing.target));
        defended * self.tiring.0 + self.tiring.1
    }
}

impl<'a> Planner<'a> {
    pub fn mark(&self, foe: &'a Fighter<'a>, weapon: u8) -> Mark<'a> {
        let stakes = self.stakes;
        let focus = self.ground.focus(foe);
        let tiring = (
            focus * stakes.of_straining(foe, Exertion::Defence),
            focus * stakes.of_straining(foe, Exertion::Attacked),
        );
        Mark {
            foe,
            strike: ChosenStrike::plain(foe.id, weapon),
            worth: focus * stakes.of(foe).worth,
            harm: self.harm(foe, weapon, stakes.me.fatigue.effects().damage),
            tiring,
            guards: Default::default(),
        }
    }

    pub fn harm(&self, foe: &Fighter, weapon: u8, bonus: i32) -> Harm {
        let Stakes { appraisal, me, .. } = *self.stakes;
        appraisal.of(me.id).arsenal.weapons[usize::from(weapon)].harm(
            bonus,
            foe,
            self.stakes.of(foe).vigour,
        )
    }

    /// Sizes up an attack on `mark` from `pose`.
    pub fn swing(&self, mark: &Mark, pose: Pose, style: AttackStyle) -> Swing {
        let Stakes { view, me, .. } = *self.stakes;
        let there = me.at(pose);
        let blow = there.blow(mark.foe, mark.strike, style, me.pose.hex);
        let known = &mark.guards[blow.approach as usize];
        let guard = known.get().unwrap_or_else(|| {
            if mark.foe.cannot_defend(&blow).is_some() {
                Guard::default()
            } else {
                Guard::of(mark.foe, &blow)
            }
        });
        known.set(Some(guard));
        let room = || {
            guard.retreating != guard.standing
                && view.ways_back(mark.foe.pose.hex, pose.hex).next().is_some()
        };
        let defence = if blow.approach != AttackArc::Rear && room() {
            guard.retreating
        } else {
            guard.standing
        };
        self.at_target(mark, there.attack_target(mark.foe, mark.strike, style), guard, defence)
    }

    /// The same attack, were its target and the defence otherwise.
    pub fn at_target(&self, mark: &Mark, target: i32, guard: Guard, defence: Option<i32>) -> Swing {
        let Stakes { me, doctrine, .. } = *self.stakes;
        let may_deceive =
            doctrine.allows(Tactic::Deception) && !me.weapon(mark.strike.weapon).is_missile();
        let (deceptive, lands) = match defence {
            _ if target < me.rules.combat.lowest_attack => (0, 0.0),
            Some(defence) if may_deceive => me.best_deception(target, defence),
            _ => (0, landing_chance(target, defence)),
        };
        Swing {
            target: target - me.rules.combat.deceptive_cost * i32::from(deceptive),
            guard,
            defence,
            deceptive,
            lands,
        }
    }
}
