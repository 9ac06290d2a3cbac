//! Forecasts the maneuvers that do nothing to anyone: guards, rests, Waits and single steps.

use std::cmp::Reverse;

use super::constants::{
    COMES_FROM_A_STEP, COMES_FROM_AFAR, GOOD_REST, IDLING, LEAST_ATTACK_STANDING, SAVED,
    SPARED_A_ROLL, STALLING_ALONE, STALLING_WITH_ALLIES, STANDING_UP, UNHURRIED,
    URGE_AGAINST_WAITING,
};
use super::harm::{Guard, any_blow};
use super::turn::{Candidates, Spot, Stance, Turn};
use super::{breath::Moment, threats::Posture, valuation::Valuation};
use crate::ai::candidate::{Forecast, NEGLIGIBLE};
use crate::board::{AttackArc, Pose, Walk};
use crate::combat::{AttackStyle, BonusAgainst, DefenceKind, Fighter, Maneuver};

impl Turn<'_> {
    pub(super) fn pauses(&self, all: &mut Candidates) {
        let me = self.valuation.me;
        let here = self.here();
        let risk = self.threats.risk(&here.exposure, me.pose.facing, &self.on_guard, None);
        let as_he_stands = Stance { spot: here, facing: me.pose.facing, risk };
        let guard = Maneuver::AllOutDefence(self.best_all_out_defence());
        let breath_from_guarding = self.breath_from(guard);
        // Anything that gives no more breath than a guard is worse than one, where he could be struck.
        let beats_a_guard =
            |maneuver| self.breath_from(maneuver) > breath_from_guarding + NEGLIGIBLE;

        // At 0 HP or FP, only doing nothing spares him a roll to stay in the fight.
        let may_faint = me.is_exhausted() || me.hp() <= 0;
        let is_held_to_a_rest = me.must_rest || me.fatigue.owed() > 0;
        if may_faint || is_held_to_a_rest || beats_a_guard(Maneuver::DoNothing) {
            let spared = if may_faint { SPARED_A_ROLL } else { 0.0 };
            all.push(self.candidate(
                Maneuver::DoNothing,
                as_he_stands,
                setting_up(spared - IDLING),
            ));
        }
        self.wait(all, as_he_stands);
        self.evaluations(all);
        if me.effects().must_idle {
            return;
        }
        if me.is_prone() {
            let worth = STANDING_UP * self.valuation.of(me).attack.max(LEAST_ATTACK_STANDING);
            let forecast = setting_up(worth + self.positioning.urge);
            all.push(self.candidate(Maneuver::StandUp, as_he_stands, forecast));
        }

        let posture = self.threats.posture(guard);
        let stalling = self.share_that_is_stalling(breath_from_guarding);
        let is_a_walk_better = beats_a_guard(Maneuver::Move);
        for spot in &self.steps {
            let needs_a_guard = spot.danger.is_pressing() || spot.walk.hexes == 0;
            if needs_a_guard {
                self.guard(all, guard, spot, &posture, stalling);
            }
            if !needs_a_guard || is_a_walk_better {
                all.push(self.candidate(Maneuver::Move, spot.safest(), Forecast::default()));
            }
        }
    }

    /// What `maneuver` does for his breath, if he makes it where he stands.
    fn breath_from(&self, maneuver: Maneuver) -> f32 {
        let cost = self.valuation.me.action_cost(maneuver, &Walk::default());
        let paid = self.valuation.of_cost(cost, Moment::InHisTurn);
        paid.breath + paid.fp + paid.health
    }

    fn guard(
        &self,
        all: &mut Candidates,
        guard: Maneuver,
        spot: &Spot,
        posture: &Posture,
        stalling: f32,
    ) {
        let unguarded = spot.safest();
        let risk = self.threats.risk(&spot.exposure, unguarded.facing, posture, None);
        let only_put_off = stalling * self.weights.caution * (unguarded.risk - risk);
        all.push(self.candidate(
            guard,
            Stance { risk, ..unguarded },
            setting_up(-only_put_off - IDLING),
        ));
    }

    /// The share of a guard's safety that only puts off the same choice. That is most of it if he has
    /// just had a turn of it or is alone in the fight, unless it gains `breath` or waits out a shock.
    fn share_that_is_stalling(&self, breath: f32) -> f32 {
        let Valuation { me, allies, win_condition, doctrine, .. } = self.valuation;
        let is_again = matches!(me.turn_state.maneuver, Some(Maneuver::AllOutDefence(_)));
        let is_alone_in_the_fight = self.here().danger.stepping > 0 && allies.is_empty();
        if !win_condition.is_to_fight() || me.body.shock < 0 || !(is_again || is_alone_in_the_fight)
        {
            return 0.0;
        }
        // With allies, even a wasted turn of his keeps a foe busy.
        let share = if allies.is_empty() { STALLING_ALONE } else { STALLING_WITH_ALLIES };
        share * (1.0 - doctrine.pacing * breath / GOOD_REST).clamp(0.0, 1.0)
    }

    fn best_all_out_defence(&self) -> DefenceKind {
        let me = self.valuation.me;
        let Some(foe) = self.positioning.main_foe else { return DefenceKind::Dodge };
        let next_turn = me.turn_state.taking(Maneuver::Move, me.pose.hex);
        let me = Fighter { turn_state: &next_turn, ..*me };
        let danger = self.here().danger;
        let blow = any_blow(foe, &me, AttackArc::Front, danger.stepping == 0 && danger.is_shot_at);
        let target = |&kind: &DefenceKind| {
            let retreat = if blow.missile { 0 } else { me.rules.combat.retreat_bonus(kind) };
            Reverse(
                me.defence_target::<i32>(&blow, kind.into()).ok().map(|target| target + retreat),
            )
        };
        DefenceKind::ALL.into_iter().min_by_key(target).unwrap_or(DefenceKind::Dodge)
    }

    fn evaluations(&self, all: &mut Candidates) {
        let Valuation { view, me, .. } = *self.valuation;
        let Some(foe) = self.positioning.main_foe else { return };
        let range = me.evaluate_range();
        let mut gain = None;
        let breath = self.breath_from(Maneuver::Evaluate(foe.id));
        let is_a_rest = breath > NEGLIGIBLE || me.fatigue.owed() > 0;
        for spot in &self.steps {
            let distance = spot.hex().distance_to(foe.pose.hex);
            let could_follow_it_up = !self.positioning.shoots
                && self.positioning.screen.is_none()
                && distance <= self.positioning.striking_distance + 1;
            if (could_follow_it_up || is_a_rest)
                && distance <= range
                && view.setup.map.in_sight(spot.hex(), foe.pose.hex)
            {
                let gain = *gain.get_or_insert_with(|| self.gain_from_evaluating(foe));
                let setup = if could_follow_it_up { gain } else { 0.0 } - IDLING;
                all.push(self.candidate(
                    Maneuver::Evaluate(foe.id),
                    spot.safest(),
                    setting_up(setup),
                ));
            }
        }
    }

    /// What one more turn of Evaluate would add to next turn's attack on `foe`.
    fn gain_from_evaluating(&self, foe: &Fighter) -> f32 {
        let Valuation { me, stats, .. } = *self.valuation;
        let Some((weapon, _)) = stats.rates(me, foe).melee else { return 0.0 };
        let target = self.target(foe, weapon);
        let front = Pose::looking_at(foe.pose.hex + foe.pose.facing.offset(), foe.pose.hex);
        let swing = self.swing(&target, front, AttackStyle::Plain);
        let skill = me.weapon_target::<i32>(weapon) - me.body.shock;
        let lands =
            |bonus: i32| self.swing_at(&target, skill + bonus, swing.guard, swing.defence).lands;

        let is_evaluating = matches!(me.turn_state.maneuver, Some(Maneuver::Evaluate(_)));
        let so_far = BonusAgainst::over(me.turn_state.evaluation.filter(|_| is_evaluating), foe.id);
        let limit = me.rules.combat.evaluate_limit;
        // At the limit, more of it only puts off the same choice.
        let kept = if so_far >= limit { SAVED / 2.0 } else { SAVED };
        kept * target.prize() * (lands((so_far + 1).min(limit)) - lands(0))
    }

    /// Waiting pays if a foe has to come within reach in order to attack.
    fn wait(&self, all: &mut Candidates, stance: Stance) {
        let Valuation { me, stats, foes, .. } = self.valuation;
        let able_to_come = foes.iter().filter(|foe| {
            me.pose.faces(foe.pose.hex) && !foe.body.stunned && !foe.is_prone() && !foe.must_rest
        });
        let Some(foe) = able_to_come.min_by_key(|foe| foe.distance_to(me)) else { return };
        let ours = stats.rates(me, foe);
        let theirs = stats.rates(foe, me);
        let Some((weapon, _)) = ours.melee.filter(|&(weapon, _)| me.is_ready(weapon)) else {
            return;
        };
        let distance = foe.distance_to(me);
        if theirs.is_ranged() || distance > ours.melee_reach + foe.sprint() {
            return;
        }
        // A foe who is waiting himself, or sizing him up, is in no hurry to come.
        let is_unhurried = foe.turn_state.waiting
            || matches!(foe.turn_state.maneuver, Some(Maneuver::Evaluate(_)));
        let comes = match distance - theirs.melee_reach {
            _ if theirs.melee_reach > ours.melee_reach => 0.0,
            ..=0 => 0.0,
            1 => COMES_FROM_A_STEP,
            _ => COMES_FROM_AFAR,
        };
        // With nobody to come, it is a worse guard than All-Out Defence, unless he may do no more.
        if comes == 0.0 && foes.len() == 1 && me.fatigue.owed() == 0 {
            return;
        }
        let comes = if is_unhurried { UNHURRIED * comes } else { comes };
        let target = self.target(foe, weapon);
        let guard = Guard::of(foe, &any_blow(me, foe, AttackArc::Front, false));
        let swing = self.swing_at(&target, me.weapon_target(weapon), guard, guard.standing);
        let forecast = Forecast {
            offence: comes * swing.lands * target.prize(),
            ..setting_up(-self.positioning.urge.min(URGE_AGAINST_WAITING))
        };
        all.push(self.candidate(
            Maneuver::Wait { weapon, deceptive: swing.deceptive },
            stance,
            forecast,
        ));
    }
}

pub(super) fn setting_up(setup: f32) -> Forecast {
    Forecast { setup, ..Forecast::default() }
}
