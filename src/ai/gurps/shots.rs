//! Forecasts missiles: when to shoot, and when another turn of aiming is worth more.

use super::constants::{AIM_DISTURBED, AIM_KEPT, AIM_KEPT_UNDER_THREAT, ALL_OUT_SHOT};
use super::target::{Swing, Target};
use super::turn::{Candidates, Spot, Turn};
use super::{attacks::AttackOutcome, pauses::setting_up, valuation::Valuation};
use crate::ai::Tactic;
use crate::board::Pose;
use crate::combat::{AllOut, AttackStyle, BonusAgainst, Maneuver};

impl Turn<'_> {
    pub(super) fn shots(&self, all: &mut Candidates, target: &Target) {
        let Valuation { me, view, doctrine, .. } = *self.valuation;
        if self.cost_of_throwing_away(target) > target.prize() / 2.0 {
            return;
        }
        let foe = target.foe.pose.hex;
        let sees_him = |spot: &&Spot| view.setup.map.in_sight(spot.hex(), foe);
        let mut spots = self.here_and_best_step().filter(sees_him).peekable();
        let round_a_corner = spots.peek().is_none().then(|| self.steps.iter().find(sees_him));
        for spot in spots.chain(round_a_corner.flatten()) {
            let pose = Pose::looking_at(spot.hex(), foe);
            let swing = self.swing(target, pose, AttackStyle::Plain);
            let shot = Maneuver::Attack(target.strike);
            self.add_attack(all, shot, target, spot, AttackOutcome::of(swing, target));
            if doctrine.allows(Tactic::AllOutAttack) && spot.walk.hexes == 0 {
                let mut swing = self.swing(target, pose, AttackStyle::AllOut(AllOut::Determined));
                swing.lands *= ALL_OUT_SHOT;
                let shot = Maneuver::AllOutAttack(target.strike, AllOut::Determined);
                self.add_attack(all, shot, target, spot, AttackOutcome::of(swing, target));
            }
            let gained =
                me.aim_after_aiming(target.foe.id, target.strike.weapon) - self.aim_on(target);
            if gained > 0 {
                self.aim(all, target, spot, swing, gained);
            }
        }
    }

    /// Adds a turn of aiming, by which `swing` would gain so much.
    fn aim(&self, all: &mut Candidates, target: &Target, spot: &Spot, swing: Swing, gained: i32) {
        let stance = self.stance_for(spot, target.foe);
        let kept = if stance.risk > AIM_DISTURBED { AIM_KEPT_UNDER_THREAT } else { AIM_KEPT };
        let aimed = self.swing_at(target, swing.roll + gained, swing.guard, swing.defence).lands;
        let next_shot = target.prize() * (kept * aimed + (1.0 - kept) * swing.lands);
        let setup = next_shot + self.positioning.urge
            - self.cost_of_readying(target)
            - self.cost_of_throwing_away(target)
            - self.shooting_pace(target);
        let aim = Maneuver::Aim { target: target.foe.id, weapon: target.strike.weapon };
        all.push(self.candidate(aim, stance, setting_up(setup)));
    }

    /// The bonus that he has built up by aiming at `target`.
    fn aim_on(&self, target: &Target) -> i32 {
        let aim = self.valuation.me.turn_state.aim.map(|(bonus, _)| bonus);
        BonusAgainst::over(aim, target.foe.id)
    }

    /// What a turn spent on `target` with a missile weapon is worth, over loading, aiming and shooting.
    pub(super) fn shooting_pace(&self, target: &Target) -> f32 {
        let me = self.valuation.me;
        let weapon = me.weapon(target.strike.weapon);
        let swing = self.swing(target, me.pose, AttackStyle::Plain);
        let unaimed = swing.roll - self.aim_on(target);
        let pace = |bonus: i32, turns: u8| {
            let lands = self.swing_at(target, unaimed + bonus, swing.guard, swing.defence).lands;
            lands / (weapon.mean_turns_to_ready() + f32::from(turns))
        };
        target.prize() * pace(0, 1).max(pace(weapon.accuracy, 2)).max(pace(weapon.accuracy + 1, 3))
    }

    /// What the turns of making the weapon ready again will cost, after an attack on `target`.
    pub(super) fn cost_of_readying(&self, target: &Target) -> f32 {
        let Valuation { me, stats, .. } = *self.valuation;
        let weapon = me.weapon(target.strike.weapon);
        match me.turns_to_ready_after(target.strike.weapon) {
            0 => 0.0,
            turns if weapon.is_missile() => f32::from(turns) * self.shooting_pace(target),
            _ => stats.rates(me, target.foe).melee.map_or(0.0, |(_, rate)| rate * target.per_hp),
        }
    }

    /// What throwing the last of a weapon takes from his melee attacks for the rest of the fight.
    pub(super) fn cost_of_throwing_away(&self, target: &Target) -> f32 {
        let Valuation { me, stats, .. } = *self.valuation;
        let thrown = me.weapon(target.strike.weapon);
        if !thrown.thrown || me.weapons_left(target.strike.weapon) > 1 {
            return 0.0;
        }
        let best = stats.rates(me, target.foe).melee;
        let Some((_, armed)) = best.filter(|&(best, _)| thrown.is_same_weapon(me.weapon(best)))
        else {
            return 0.0;
        };
        let after = stats.of(me.id).rates_after_throwing[target.foe.id.index()].melee;
        (armed - after.map_or(0.0, |(_, rate)| rate)) * target.per_hp * self.valuation.rounds_left()
    }
}
