//! Scoring the maneuvers that make no attack: rests, guards, reloads, potions and spells.

use super::{
    constants::{
        COMES_FROM_A_STEP, COMES_FROM_AFAR, FALL_EXTRA, IDLE_EVALUATION, IDLE_GUARD,
        LEAST_ATTACK_STANDING, LEAST_RELOAD, MOST_SUBJECTS, NOTHING_DONE, OUTWAITING, POTION_PRICE,
        SAVED, SPARED_A_ROLL, STALLING_ALONE, STALLING_WITH_ALLIES, STANDING_UP, UNHURRIED,
        URGE_AGAINST_NOTHING, URGE_AGAINST_WAITING, USUAL_ROLL,
    },
    ground::Aim,
    harm::{Guard, any_blow},
    stakes::Stakes,
    threat::Threats,
    turn::{Candidate, Planner, Score},
};
use crate::{
    board::{AttackArc, Pose},
    combat::{
        AttackStyle, BonusAgainst, Exertion, Fighter, Maneuver, Pool, Potion, RestKind, Spell,
        SpellEffect, landing_chance,
    },
    dice::{DiceExpr, success_chance},
};

impl Planner<'_> {
    pub fn pauses(&self, all: &mut Vec<Candidate>) {
        let me = self.stakes.me;
        let here = &self.steps[0];
        let as_he_stands = self.threats.loss(&here.exposure, me.pose.facing, &self.on_guard, None);
        // At 0 HP or FP, only doing nothing spares him a roll to stay in the fight.
        let spared = if me.is_exhausted() || me.hp() <= 0 { SPARED_A_ROLL } else { 0.0 };
        self.add(
            all,
            Maneuver::DoNothing,
            here,
            me.pose.facing,
            as_he_stands,
            Score {
                setup: spared - NOTHING_DONE - self.ground.urge.min(URGE_AGAINST_NOTHING),
                ..Score::default()
            },
        );
        if me.is_prone() {
            let setup = STANDING_UP * self.stakes.of(me).attack.max(LEAST_ATTACK_STANDING)
                + self.ground.urge;
            self.add(
                all,
                Maneuver::StandUp,
                here,
                me.pose.facing,
                as_he_stands,
                Score { setup, ..Score::default() },
            );
        }
        self.wait(all, as_he_stands);
        let evaluation = self.evaluation();
        let hunkered = self.hunker().map(|maneuver| (maneuver, self.threats.posture(maneuver)));
        // With allies, even a wasted turn of his keeps a foe busy.
        let wasted =
            if self.stakes.allies.is_empty() { STALLING_ALONE } else { STALLING_WITH_ALLIES };
        let (chores, stalling) = (self.chores(), self.would_be_stalling());
        for spot in self.quiet_steps() {
            let (facing, loss) = spot.facings[0];
            if let Some((foe, setup)) = evaluation {
                let near = spot.walk.end.hex.distance_to(foe.pose.hex)
                    <= self.ground.striking_distance + 1;
                self.add(
                    all,
                    Maneuver::Evaluate(foe.id),
                    spot,
                    facing,
                    loss,
                    Score {
                        setup: self.outwaiting(foe) + if near { setup } else { -IDLE_EVALUATION },
                        ..Score::default()
                    },
                );
            }
            // Against nothing worse than a charge, the network would guard all the way into the fight.
            let is_worth_weighing =
                loss > 0.0 && (self.stakes.network.is_none() || spot.danger.is_pressing());
            if let Some((maneuver, posture)) = hunkered.as_ref().filter(|_| is_worth_weighing) {
                let guarded = self.threats.loss(&spot.exposure, facing, posture, None);
                let setup = if stalling { wasted * self.caution * (guarded - loss) } else { 0.0 }
                    - IDLE_GUARD;
                self.add(
                    all,
                    *maneuver,
                    spot,
                    facing,
                    guarded,
                    Score { setup, ..Score::default() },
                );
            }
            for &(maneuver, offence) in &chores {
                self.add(all, maneuver, spot, facing, loss, Score { offence, ..Score::default() });
            }
        }
    }

    fn outwaiting(&self, foe: &Fighter) -> f32 {
        let is_waited_for = matches!(foe.turn_state.maneuver, Some(Maneuver::Wait { .. }));
        if is_waited_for
            && self.stakes.network.is_none()
            && self.stakes.allies.is_empty()
            && self.ground.aim == Aim::Win
        {
            OUTWAITING
        } else {
            0.0
        }
    }

    /// Whether a guard would only put off the same choice: he has had a turn of it, or he is in the
    /// fight with no breath to catch, no shock to wait out, and no ally to strike for him.
    fn would_be_stalling(&self) -> bool {
        let Stakes { me, allies, .. } = self.stakes;
        let engaged = self.steps[0].danger.stepping > 0;
        let again = matches!(me.turn_state.maneuver, Some(Maneuver::AllOutDefence(_)));
        let gains = me.fatigue.gains_from(RestKind::AllOutDefence) || me.body.shock < 0;
        self.ground.aim == Aim::Win && !gains && (again || (engaged && allies.is_empty()))
    }

    /// The All-Out Defence that suits him best.
    fn hunker(&self) -> Option<Maneuver> {
        let (me, foe) = (self.stakes.me, self.ground.goal?);
        let fresh = me.turn_state.taking(Maneuver::Move, me.pose.hex);
        let me = Fighter { turn_state: &fresh, ..*me };
        let blow = any_blow(
            foe,
            &me,
            AttackArc::Front,
            self.steps[0].danger.stepping == 0
                && Threats::under_fire(&self.steps[0].exposure) > 0.0,
        );
        let with_retreat = |kind| {
            Some(
                me.defence_target::<i32>(&blow, crate::combat::Defence::from(kind)).ok()?
                    + if blow.missile { 0 } else { me.rules.combat.retreat_bonus(kind) },
            )
        };
        crate::combat::DefenceKind::ALL
            .into_iter()
            .min_by_key(|&kind| std::cmp::Reverse(with_retreat(kind)))
            .map(Maneuver::AllOutDefence)
    }

    /// The foe to evaluate, and what the bonus would add to next turn's attack.
    fn evaluation(&self) -> Option<(&Fighter<'_>, f32)> {
        let Stakes { me, appraisal, .. } = *self.stakes;
        let foe = self.ground.goal?;
        let Some((weapon, _)) = appraisal
            .rates(me, foe)
            .melee
            .filter(|_| foe.distance_to(me) <= self.ground.striking_distance + 2)
        else {
            return Some((foe, 0.0));
        };
        let mark = self.mark(foe, weapon);
        let front = Pose::looking_at(foe.pose.hex + foe.pose.facing.offset(), foe.pose.hex);
        let guard = self.swing(&mark, front, AttackStyle::Plain);
        let next_turn = me.weapon_target::<i32>(weapon) - me.body.shock;
        let so_far = if matches!(me.turn_state.maneuver, Some(Maneuver::Evaluate(_))) {
            BonusAgainst::over(me.turn_state.evaluation, foe.id)
        } else {
            0
        };
        let lands =
            |bonus: i32| self.at_target(&mark, next_turn + bonus, guard.guard, guard.defence).lands;
        let limit = me.rules.combat.evaluate_limit;
        // At the limit, more of it only puts off the same choice.
        let kept = if so_far >= limit { SAVED / 2.0 } else { SAVED };
        Some((foe, kept * mark.prize() * (lands((so_far + 1).min(limit)) - lands(0))))
    }

    /// Waiting pays if a foe has to come within reach in order to attack.
    fn wait(&self, all: &mut Vec<Candidate>, loss: f32) {
        let Stakes { me, appraisal, .. } = *self.stakes;
        let comers = self.stakes.foes.iter().filter(|foe| {
            me.pose.faces(foe.pose.hex)
                && !foe.body.stunned
                && !foe.is_prone()
                && !foe.fatigue.must_rest()
        });
        let Some(foe) = comers.min_by_key(|foe| foe.distance_to(me)) else { return };
        let (Some((weapon, _)), theirs) =
            (appraisal.rates(me, foe).melee, appraisal.rates(foe, me))
        else {
            return;
        };
        let (reach, distance) = (me.weapon(weapon).reach.farthest, foe.distance_to(me));
        let Some(their_reach) = theirs
            .melee
            .filter(|_| !theirs.prefers_range())
            .map(|(weapon, _)| foe.weapon(weapon).reach.farthest)
        else {
            return;
        };
        let must_come = distance > their_reach && their_reach <= reach;
        // Another foe may come, or this one may circle him, which only the correction can judge.
        if distance > reach + foe.movement() || (!must_come && self.stakes.network.is_none()) {
            return;
        }
        // A foe who is waiting himself, or sizing him up, is in no hurry to come.
        let eager = !foe.turn_state.waiting
            && !matches!(foe.turn_state.maneuver, Some(Maneuver::Evaluate(_)));
        let steps_in =
            if distance <= their_reach + 1 { COMES_FROM_A_STEP } else { COMES_FROM_AFAR }
                * if eager { 1.0 } else { UNHURRIED };
        let mark = self.mark(foe, weapon);
        let guard = Guard::of(foe, &any_blow(me, foe, AttackArc::Front, false));
        let swing = self.at_target(&mark, me.weapon_target(weapon), guard, guard.standing);
        let score = Score {
            offence: if must_come { steps_in * swing.lands * mark.prize() } else { 0.0 },
            setup: -self.ground.urge.min(URGE_AGAINST_WAITING),
            ..Score::default()
        };
        self.add(
            all,
            Maneuver::Wait { weapon, deceptive: swing.deceptive },
            &self.steps[0],
            me.pose.facing,
            loss,
            score,
        );
    }

    /// Reloads and potions, with what each is worth.
    fn chores(&self) -> smallvec::SmallVec<[(Maneuver, f32); 2]> {
        let me = self.stakes.me;
        let unloaded = (0..me.sheet.attacks.len() as u8)
            .filter(|&weapon| !me.is_loaded(weapon) && me.has_weapon(weapon))
            // At 0 HP each maneuver risks fainting, and a shot would take two.
            .filter(|_| me.hp() > 0);
        let reloads = unloaded.filter_map(|weapon| {
            Some((
                Maneuver::Reload { weapon },
                self.shooting_pace(&self.mark(self.ground.goal?, weapon)).max(LEAST_RELOAD)
                    + self.ground.urge,
            ))
        });
        let drinks = (0..=u8::MAX)
            .zip(&me.sheet.potions)
            .filter(|&(potion, _)| me.potions_left(potion) > 0)
            .filter(|(_, drink)| self.stakes.later_stages() == 0 || needs_all_of(me, drink))
            .map(|(potion, drink)| {
                let worth = match drink.restores {
                    Pool::Hp => self.healing(me, drink.amount),
                    Pool::Fp => {
                        self.stakes.fp_regained(me, drink.amount.mean() as i32)
                            * used(me.body.fp_lost, drink.amount)
                    }
                };
                // There is only so much of it, so a small gain is not worth the bottle.
                (Maneuver::Drink { potion }, worth - POTION_PRICE)
            })
            .filter(|&(_, gain)| gain > 0.0);
        reloads.chain(drinks).collect()
    }

    fn healing(&self, patient: &Fighter, amount: DiceExpr) -> f32 {
        let share = used(patient.body.injury, amount);
        share * share.sqrt() * amount.mean() as f32 * self.stakes.of(patient).worth
    }

    pub fn casts(&self, all: &mut Vec<Candidate>) {
        let Stakes { me, allies, foes, .. } = self.stakes;
        for (index, spell) in (0..=u8::MAX).zip(&me.sheet.spells) {
            let friends = allies
                .iter()
                .chain([me])
                .filter(|friend| friend.body.injury > 0 && spell.heals.is_some())
                // Below 0 FP a spell costs the caster HP, which a scratch is not worth.
                .filter(|friend| spell.cost <= me.fp() || friend.hp() <= 0);
            let subjects = friends
                .chain(foes.iter().filter(|_| spell.heals.is_none()))
                .filter(|subject| subject.distance_to(me) <= spell.range + 1);
            for subject in subjects.take(MOST_SUBJECTS) {
                for spot in self.quiet_steps() {
                    let facing = if subject.id == me.id {
                        spot.facings[0].0
                    } else {
                        Self::facing(spot, subject)
                    };
                    let caster = me.at(Pose { hex: spot.walk.end.hex, facing });
                    let score = self.casting(
                        &caster,
                        index,
                        spell,
                        if subject.id == me.id { &caster } else { subject },
                    );
                    let loss = self.threats.loss(&spot.exposure, facing, &self.on_guard, None);
                    self.add(
                        all,
                        Maneuver::Cast { target: subject.id, spell: index },
                        spot,
                        facing,
                        loss,
                        score,
                    );
                }
            }
        }
    }

    fn casting(&self, caster: &Fighter, index: u8, spell: &Spell, subject: &Fighter) -> Score {
        let (stakes, target) = (self.stakes, caster.cast_target::<i32>(spell, subject));
        let (chance, theirs) = (success_chance(target), stakes.of(subject));
        let mut score = Score {
            setup: if spell.heals.is_some() { 0.0 } else { self.ground.urge },
            ..Score::default()
        };
        score.offence = match (
            spell.effect(),
            &stakes.appraisal.of(caster.id).arsenal.bolts[usize::from(index)],
        ) {
            (Some(SpellEffect::Heal(amount)), _) => chance * self.healing(subject, amount),
            (Some(SpellEffect::Shove(_)), _) if !subject.is_prone() => {
                let falls =
                    1.0 - success_chance(subject.shove_resistance((target - USUAL_ROLL).max(0)));
                chance
                    * falls
                    * self.ground.focus(subject)
                    * (f32::from(caster.rules.combat.stand_up_turns) + FALL_EXTRA)
                    * theirs.attack
            }
            (_, Some(odds)) => {
                let defence = caster
                    .bolt(subject, spell, stakes.me.pose.hex)
                    .and_then(|blow| Guard::of(subject, &blow).standing);
                let harm = odds.harm(0, subject, theirs.vigour);
                score.attrition = defence
                    .map_or(0.0, |_| chance * stakes.of_straining(subject, Exertion::Defence));
                landing_chance(target, defence)
                    * self.ground.focus(subject)
                    * (harm.life * theirs.worth + harm.hinders * theirs.attack)
            }
            _ => 0.0,
        };
        score
    }
}

/// Whether none of an average dose would be wasted on him. Until then it is kept for a later fight.
fn needs_all_of(me: &Fighter, drink: &Potion) -> bool {
    let short = if drink.restores == Pool::Hp { me.body.injury } else { me.body.fp_lost };
    used(short, drink.amount) >= 1.0
}

/// The share of a dose of `amount` that someone who is `short` by so much has a use for.
fn used(short: i32, amount: DiceExpr) -> f32 {
    (short as f32 / (amount.mean() as f32).max(0.5)).min(1.0)
}
