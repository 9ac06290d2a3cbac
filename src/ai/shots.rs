//! Scoring missiles: when to shoot, and when another turn of aiming is worth more.

use super::{
    Tactic,
    constants::{AIM_DISTURBED, AIM_KEPT, AIM_KEPT_UNDER_THREAT, ALL_OUT_SHOT},
    mark::Mark,
    stakes::Stakes,
    turn::{Candidate, Planner, Score, Spot},
};
use crate::{
    board::Pose,
    combat::{AllOut, AttackStyle, BonusAgainst, Maneuver},
};

impl Planner<'_> {
    /// What the turns of reloading after a shot will cost.
    pub fn reloading(&self, mark: &Mark) -> f32 {
        let weapon = self.stakes.me.weapon(mark.strike.weapon);
        if weapon.is_missile() { f32::from(weapon.reload) * self.shooting_pace(mark) } else { 0.0 }
    }

    /// What throwing the last of a weapon takes from his melee attacks for the rest of the fight.
    pub fn throwing_away(&self, mark: &Mark) -> f32 {
        let Stakes { me, appraisal, lasting, .. } = *self.stakes;
        let weapon = mark.strike.weapon;
        let Some((best, armed)) = appraisal.rates(me, mark.foe).melee else { return 0.0 };
        let thrown = me.weapon(weapon);
        if !thrown.thrown || me.weapons_left(weapon) > 1 || !thrown.is_same_weapon(me.weapon(best))
        {
            return 0.0;
        }
        let after = appraisal.of(me.id).rates_after_throwing[mark.foe.id.index()].melee;
        (armed - after.map_or(0.0, |(_, rate)| rate)) * mark.worth * lasting[0].min(lasting[1])
    }

    /// What a turn spent on `mark` with a missile weapon is worth, over loading, aiming and shooting.
    pub fn shooting_pace(&self, mark: &Mark) -> f32 {
        let me = self.stakes.me;
        let weapon = me.weapon(mark.strike.weapon);
        let swing = self.swing(mark, me.pose, AttackStyle::Plain);
        let unaimed =
            swing.target - BonusAgainst::over(me.turn_state.aim.map(|(edge, _)| edge), mark.foe.id);
        let pace = |bonus: i32, turns: u8| {
            self.at_target(mark, unaimed + bonus, swing.guard, swing.defence).lands
                / (f32::from(weapon.reload) + f32::from(turns))
        };
        mark.prize() * pace(0, 1).max(pace(weapon.accuracy, 2)).max(pace(weapon.accuracy + 1, 3))
    }

    pub fn shots(&self, all: &mut Vec<Candidate>, mark: &Mark) {
        let Stakes { me, view, doctrine, .. } = *self.stakes;
        let (foe, weapon) = (mark.foe, mark.strike.weapon);
        let sees = |spot: &&Spot| view.setup.map.in_sight(spot.walk.end.hex, foe.pose.hex);
        for spot in self.quiet_steps().chain(self.steps.first()).filter(sees) {
            let pose = Pose::looking_at(spot.walk.end.hex, foe.pose.hex);
            let swing = self.swing(mark, pose, AttackStyle::Plain);
            self.add_attack(
                all,
                Maneuver::Attack(mark.strike),
                mark,
                spot,
                (swing.lands, mark.harm),
                mark.attrition(swing),
            );
            if doctrine.allows(Tactic::AllOutAttack) && spot.walk.hexes == 0 {
                let swing = self.swing(mark, pose, AttackStyle::AllOut(AllOut::Determined));
                // Out of anyone's reach it is nearly free, but it is a habit worth a little care.
                self.add_attack(
                    all,
                    Maneuver::AllOutAttack(mark.strike, AllOut::Determined),
                    mark,
                    spot,
                    (ALL_OUT_SHOT * swing.lands, mark.harm),
                    mark.attrition(swing),
                );
            }
            let gained = me.aim_after_aiming(foe.id, weapon)
                - BonusAgainst::over(me.turn_state.aim.map(|(edge, _)| edge), foe.id);
            if gained > 0 {
                let facing = Self::facing(spot, foe);
                let loss = self.threats.loss(&spot.exposure, facing, &self.on_guard, None);
                let kept = if loss > AIM_DISTURBED { AIM_KEPT_UNDER_THREAT } else { AIM_KEPT };
                let aimed =
                    self.at_target(mark, swing.target + gained, swing.guard, swing.defence).lands;
                let next_shot = mark.prize() * (kept * aimed + (1.0 - kept) * swing.lands);
                let setup = next_shot
                    - self.reloading(mark)
                    - self.throwing_away(mark)
                    - self.shooting_pace(mark)
                    + self.ground.urge;
                self.add(
                    all,
                    Maneuver::Aim { target: foe.id, weapon },
                    spot,
                    facing,
                    loss,
                    Score { setup, ..Score::default() },
                );
            }
        }
    }
}
