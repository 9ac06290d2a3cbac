//! Scoring attacks, feints and aiming.

use std::cell::Cell;

use smallvec::SmallVec;

use super::{
    Tactic,
    harm::{Guard, Harm},
    stakes::Stakes,
    turn::{Candidate, Planner, Score, Spot},
};
use crate::{
    board::{Approach, Facing, Pose},
    combat::{
        AllOut, Allowance, Edge, Fighter, Maneuver, Scene, Strain, Strike, Style, landing_chance,
    },
    dice::{critical_chance, success_chance},
};

/// How much of a bonus saved for next turn he can count on using.
pub(super) const SAVED: f32 = 0.85;

/// A lone fighter who drops his guard risks the whole bout on one reply, which costs more than the
/// mean harm says. The figure was found by play.
const UNGUARDED: f32 = 1.2;

/// One foe and one weapon, with what does not depend on where he strikes from.
pub(super) struct Mark<'a> {
    pub foe: &'a Fighter<'a>,
    pub strike: Strike,
    /// The worth of a point of the foe's life.
    worth: f32,
    harm: Harm,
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

    fn attrition(&self, swing: Swing) -> f32 {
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
            focus * stakes.of_straining(foe, Strain::Defence),
            focus * stakes.of_straining(foe, Strain::Attacked),
        );
        Mark {
            foe,
            strike: Strike::plain(foe.id, weapon),
            worth: focus * stakes.of(foe).worth,
            harm: self.harm(foe, weapon, 0),
            tiring,
            guards: Default::default(),
        }
    }

    fn harm(&self, foe: &Fighter, weapon: u8, bonus: i32) -> Harm {
        let Stakes { appraisal, me, .. } = *self.stakes;
        appraisal.of(me.id).arsenal.weapons[usize::from(weapon)].harm(
            bonus,
            foe,
            self.stakes.of(foe).vigour,
        )
    }

    /// Sizes up an attack on `mark` from `pose`.
    pub fn swing(&self, mark: &Mark, pose: Pose, style: Style) -> Swing {
        let Stakes { scene, me, .. } = *self.stakes;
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
                && scene.ways_back(mark.foe.pose.hex, pose.hex).next().is_some()
        };
        let defence = if blow.approach != Approach::Rear && room() {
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

    pub fn attacks(&self, all: &mut Vec<Candidate>) {
        let Stakes { me, doctrine, .. } = *self.stakes;
        let mut foes = self.stakes.foes.clone();
        foes.sort_by_key(|foe| foe.distance_to(me));
        let mut far_spots: SmallVec<[Spot; 4]> = SmallVec::new();
        for (weapon, arms) in
            (0..=u8::MAX).zip(&me.sheet.attacks).filter(|&(weapon, _)| me.is_loaded(weapon))
        {
            let stride =
                if self.far.is_some() { me.movement() } else { (me.movement() / 2).max(1) };
            let limit = arms.range.unwrap_or(arms.reach.farthest + stride);
            for &foe in foes.iter().take(6).filter(|foe| foe.distance_to(me) <= limit) {
                let mark = self.mark(foe, weapon);
                if arms.is_missile() {
                    self.shots(all, &mark);
                    continue;
                }
                let reaches = |spot: &&Spot| {
                    arms.covers(spot.walk.end.hex.distance_to(foe.pose.hex))
                        && self.stakes.scene.setup.map.in_sight(spot.walk.end.hex, foe.pose.hex)
                };
                let before = all.len();
                for spot in self.steps.iter().filter(reaches) {
                    self.blows(all, &mark, spot);
                }
                let within_a_step = all.len() > before;
                self.charges(all, &mark, within_a_step, &mut far_spots);
                if doctrine.allows(Tactic::ExtraEffort) {
                    self.with_effort(all, before, &mark);
                }
            }
        }
    }

    /// The safest facing on `spot` that has `foe` in front.
    pub fn facing(spot: &Spot, foe: &Fighter) -> Facing {
        let hex = spot.walk.end.hex;
        let sees = |&facing: &Facing| Pose { hex, facing }.faces(foe.pose.hex);
        spot.facings
            .iter()
            .map(|&(facing, _)| facing)
            .find(sees)
            .unwrap_or_else(|| Facing::towards(hex, foe.pose.hex))
    }

    /// Adds an attack that lands `lands` times on average, each for `harm`.
    fn add_attack(
        &self,
        all: &mut Vec<Candidate>,
        maneuver: Maneuver,
        mark: &Mark,
        spot: &Spot,
        (lands, harm): (f32, Harm),
        attrition: f32,
    ) {
        let (me, facing) = (self.stakes.me, Self::facing(spot, mark.foe));
        let all_out = matches!(maneuver, Maneuver::AllOutAttack(..));
        // Shock hardly hinders a foe who has no defence to get past.
        let hinders = if all_out { 0.6 * harm.hinders } else { harm.hinders };
        let hindered = Some((mark.foe, (lands * hinders).min(0.95)));
        let loss = if matches!(maneuver, Maneuver::Attack(_))
            && !me.weapon(mark.strike.weapon).unbalanced
        {
            self.threats.loss(&spot.exposure, facing, &self.on_guard, hindered)
        } else {
            self.threats.loss(&spot.exposure, facing, &self.threats.posture(maneuver), hindered)
        };
        let loss = if all_out && self.stakes.allies.is_empty() { UNGUARDED * loss } else { loss };
        let offence = (lands * harm.life).min(self.stakes.of(mark.foe).vigour.life) * mark.worth;
        let setup = if lands > 0.0 { self.ground.urge } else { 0.0 } - self.reloading(mark);
        self.add(
            all,
            maneuver,
            spot,
            facing,
            loss,
            Score { offence, setup, attrition, ..Score::default() },
        );
    }

    fn blows(&self, all: &mut Vec<Candidate>, mark: &Mark, spot: &Spot) {
        let pose = Pose::looking_at(spot.walk.end.hex, mark.foe.pose.hex);
        let swing = self.swing(mark, pose, Style::Plain);
        let strike = Strike { deceptive: swing.deceptive, ..mark.strike };
        self.add_attack(
            all,
            Maneuver::Attack(strike),
            mark,
            spot,
            (swing.lands, mark.harm),
            mark.attrition(swing),
        );
        if spot.walk.hexes == 0
            || self.stakes.me.pose.faces(pose.hex)
            || spot.walk.cost <= self.stakes.me.movement() / 2
        {
            self.all_out(all, mark, spot, swing);
        }
        self.feint(all, mark, spot, swing);
    }

    /// Adds the best of the three All-Out Attacks.
    fn all_out(&self, all: &mut Vec<Candidate>, mark: &Mark, spot: &Spot, plain: Swing) {
        let Stakes { me, doctrine, .. } = *self.stakes;
        if !doctrine.allows(Tactic::AllOutAttack) {
            return;
        }
        let undeceived = plain.target + me.rules.combat.deceptive_cost * i32::from(plain.deceptive);
        let determined = self.at_target(
            mark,
            undeceived + me.rules.combat.all_out_melee,
            plain.guard,
            plain.defence,
        );
        let strong = self.harm(
            mark.foe,
            mark.strike.weapon,
            me.damage_bonus(mark.strike, Style::AllOut(AllOut::Strong)),
        );
        let retreats = plain
            .defence
            .zip(plain.guard.standing)
            .map_or(0, |(defence, standing)| (defence - standing).min(1));
        let second = landing_chance(
            plain.target,
            plain.guard.later.map(|later| later + retreats - i32::from(plain.deceptive)),
        );
        let options = [
            (AllOut::Determined, determined, determined.lands, mark.harm, 1.0),
            (AllOut::Strong, plain, plain.lands, strong, 1.0),
            (
                AllOut::Double,
                plain,
                plain.lands + second * (1.0 - 0.25 * plain.lands),
                mark.harm,
                2.0,
            ),
        ];
        let tiring = me
            .outlook
            .gauges
            .iter()
            .map(|gauge| gauge.rung()[Strain::SecondAttack].mean())
            .sum::<f32>();
        let worth = |&(_, swing, lands, harm, rolls): &(AllOut, Swing, f32, Harm, f32)| {
            lands * harm.life * mark.worth + rolls * (mark.attrition(swing) + 0.5 * tiring)
        };
        if let Some((option, swing, lands, harm, rolls)) =
            options.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))
        {
            let maneuver = Maneuver::AllOutAttack(
                Strike { deceptive: swing.deceptive, ..mark.strike },
                option,
            );
            self.add_attack(
                all,
                maneuver,
                mark,
                spot,
                (lands, harm),
                rolls * mark.attrition(swing),
            );
        }
    }

    /// Adds the best of the attacks from `first` on again, with extra effort.
    fn with_effort(&self, all: &mut Vec<Candidate>, first: usize, mark: &Mark) {
        let Stakes { me, scene, .. } = *self.stakes;
        let attacks = all[first..].iter().filter(|candidate| candidate.maneuver.strike().is_some());
        let Some(&best) = attacks
            .max_by(|a, b| a.total.total_cmp(&b.total))
            .filter(|_| me.sheet.tires() && scene.setup.victory.touches.is_none())
        else {
            return;
        };
        let mut maneuver = best.maneuver;
        let (Maneuver::Attack(strike) | Maneuver::AllOutAttack(strike, _)) = &mut maneuver else {
            return;
        };
        let style = Style::of(best.maneuver);
        let usual = self.harm(mark.foe, strike.weapon, me.damage_bonus(*strike, style));
        strike.effort = true;
        let harder = self.harm(mark.foe, strike.weapon, me.damage_bonus(*strike, style));
        let gain =
            best.score.offence * (harder.life / usual.life.max(0.01) - 1.0) / style.blows() as f32;
        let cost = me.rules.fp.effort_cost as f32 * self.stakes.fp_price(me.rules.fp.effort_cost);
        let score =
            Score { offence: best.score.offence + gain, fp: best.score.fp - cost, ..best.score };
        all.push(Candidate { maneuver, score, total: best.total + gain - cost, ..best });
    }

    /// Adds attacks from more than a step away: only on his flank, if a step would reach his front.
    fn charges(
        &self,
        all: &mut Vec<Candidate>,
        mark: &Mark,
        within_a_step: bool,
        spots: &mut SmallVec<[Spot; 4]>,
    ) {
        let Stakes { me, scene, .. } = *self.stakes;
        let Some(far) = &self.far else { return };
        let weapon = me.weapon(mark.strike.weapon);
        let in_reach = far.stops().filter(|walk| {
            walk.hexes > 1 && weapon.covers(walk.end.hex.distance_to(mark.foe.pose.hex))
        });
        let mut walks: SmallVec<[_; 8]> = in_reach.copied().collect();
        // The nearest hex, and the nearest from which the foe is worst placed to defend.
        walks.sort_by_key(|walk| walk.cost);
        let flank = walks.iter().position(|walk| !mark.foe.pose.faces(walk.end.hex));
        let nearest = (!within_a_step && flank != Some(0) && !walks.is_empty()).then_some(0);
        for walk in nearest.into_iter().chain(flank).map(|at| &walks[at]) {
            let at = spots
                .iter()
                .position(|spot| spot.walk.end.hex == walk.end.hex)
                .unwrap_or_else(|| {
                    spots.push(self.spot(*walk));
                    spots.len() - 1
                });
            let (spot, pose) = (&spots[at], Pose::looking_at(walk.end.hex, mark.foe.pose.hex));
            if walk.cost <= Scene::budget(me, Allowance::HalfMove, false)
                && scene.setup.map.in_sight(pose.hex, mark.foe.pose.hex)
            {
                self.all_out(all, mark, spot, self.swing(mark, pose, Style::Plain));
            }
            let moving = self.swing(mark, pose, Style::Moving);
            self.add_attack(
                all,
                Maneuver::MoveAndAttack(mark.strike),
                mark,
                spot,
                (moving.lands, mark.harm),
                mark.attrition(moving),
            );
        }
    }

    fn feint(&self, all: &mut Vec<Candidate>, mark: &Mark, spot: &Spot, swing: Swing) {
        let Stakes { me, doctrine, .. } = *self.stakes;
        let Some(defence) = swing.defence.filter(|_| {
            doctrine.allows(Tactic::Feinting) && me.stance.feint.is_none() && swing.lands < 0.4
        }) else {
            return;
        };
        let skill: i32 = me.weapon_target(mark.strike.weapon);
        // The foe's margin counts only if he succeeds, so poor skill is no worse than 10.
        let edge = skill - mark.foe.feint_resistance::<i32>().max(10);
        if edge < 0 {
            return;
        }
        let next = skill - me.body.shock;
        let with_margin = |margin: i32| {
            self.at_target(mark, next, swing.guard, Some(defence - margin.max(0))).lands
        };
        // Three points stand in for the spread of a contest's margin.
        let lands =
            0.3 * with_margin(edge - 5) + 0.4 * with_margin(edge) + 0.3 * with_margin(edge + 5);
        let facing = Self::facing(spot, mark.foe);
        let loss = self.threats.loss(&spot.exposure, facing, &self.on_guard, None);
        let setup = SAVED * (lands - with_margin(0)) * mark.prize();
        self.add(
            all,
            Maneuver::Feint { target: mark.foe.id, weapon: mark.strike.weapon },
            spot,
            facing,
            loss,
            Score { setup, ..Score::default() },
        );
    }

    /// What the turns of reloading after a shot will cost.
    fn reloading(&self, mark: &Mark) -> f32 {
        let weapon = self.stakes.me.weapon(mark.strike.weapon);
        if weapon.is_missile() { f32::from(weapon.reload) * self.shooting_pace(mark) } else { 0.0 }
    }

    /// What a turn spent on `mark` with a missile weapon is worth, over loading, aiming and shooting.
    pub fn shooting_pace(&self, mark: &Mark) -> f32 {
        let me = self.stakes.me;
        let weapon = me.weapon(mark.strike.weapon);
        let swing = self.swing(mark, me.pose, Style::Plain);
        let unaimed = swing.target - Edge::over(me.stance.aim.map(|(edge, _)| edge), mark.foe.id);
        let pace = |bonus: i32, turns: u8| {
            self.at_target(mark, unaimed + bonus, swing.guard, swing.defence).lands
                / (f32::from(weapon.reload) + f32::from(turns))
        };
        mark.prize() * pace(0, 1).max(pace(weapon.accuracy, 2)).max(pace(weapon.accuracy + 1, 3))
    }

    fn shots(&self, all: &mut Vec<Candidate>, mark: &Mark) {
        let Stakes { me, scene, doctrine, .. } = *self.stakes;
        let (foe, weapon) = (mark.foe, mark.strike.weapon);
        let sees = |spot: &&Spot| scene.setup.map.in_sight(spot.walk.end.hex, foe.pose.hex);
        for spot in self.quiet_steps().chain(self.steps.first()).filter(sees) {
            let pose = Pose::looking_at(spot.walk.end.hex, foe.pose.hex);
            let swing = self.swing(mark, pose, Style::Plain);
            self.add_attack(
                all,
                Maneuver::Attack(mark.strike),
                mark,
                spot,
                (swing.lands, mark.harm),
                mark.attrition(swing),
            );
            if doctrine.allows(Tactic::AllOutAttack) && spot.walk.hexes == 0 {
                let swing = self.swing(mark, pose, Style::AllOut(AllOut::Determined));
                // Out of anyone's reach it is nearly free, but it is a habit worth a little care.
                self.add_attack(
                    all,
                    Maneuver::AllOutAttack(mark.strike, AllOut::Determined),
                    mark,
                    spot,
                    (0.97 * swing.lands, mark.harm),
                    mark.attrition(swing),
                );
            }
            let gained = me.aim_after_aiming(foe.id, weapon)
                - Edge::over(me.stance.aim.map(|(edge, _)| edge), foe.id);
            if gained > 0 {
                let facing = Self::facing(spot, foe);
                let loss = self.threats.loss(&spot.exposure, facing, &self.on_guard, None);
                let kept = if loss > 0.3 { 0.5 } else { 0.97 };
                let aimed =
                    self.at_target(mark, swing.target + gained, swing.guard, swing.defence).lands;
                let next_shot = mark.prize() * (kept * aimed + (1.0 - kept) * swing.lands);
                let setup =
                    next_shot - self.reloading(mark) - self.shooting_pace(mark) + self.ground.urge;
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
