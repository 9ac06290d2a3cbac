//! Scoring attacks and feints.

use smallvec::SmallVec;

use super::{
    Tactic,
    constants::{
        FEINT_BELOW, HINDERS_WHEN_OPEN, INITIATIVE, LEAST_RATE, MARGIN_MIDDLE, MARGIN_SPREAD,
        MARGIN_TAIL, MOST_HINDRANCE, MOST_TARGETS, OFF_LINE, OVERKILL, ROOM, SAVED, UNGUARDED,
    },
    ground::Aim,
    harm::Harm,
    mark::{Mark, Swing},
    stakes::Stakes,
    turn::{Candidate, Planner, Score, Spot},
};
use crate::{
    board::{Facing, Hex, Pose},
    combat::{
        ActionCost, AllOut, AttackStyle, BoutView, ChosenStrike, Exertion, Fighter, Maneuver,
        MoveAllowance, landing_chance,
    },
};

impl Planner<'_> {
    pub fn attacks(&self, all: &mut Vec<Candidate>) {
        let Stakes { me, doctrine, .. } = *self.stakes;
        if !me.is_fit_to_attack() {
            return;
        }
        let mut foes = self.stakes.foes.clone();
        foes.sort_by_key(|foe| foe.distance_to(me));
        let mut far_spots: SmallVec<[Spot; 4]> = SmallVec::new();
        for (weapon, arms) in (0..=u8::MAX)
            .zip(&me.sheet.attacks)
            .filter(|&(weapon, _)| me.is_loaded(weapon) && me.has_weapon(weapon))
        {
            let stride =
                if self.far.is_some() { me.movement() } else { (me.movement() / 2).max(1) };
            let limit = arms.range.unwrap_or(arms.reach.farthest + stride);
            for &foe in foes.iter().take(MOST_TARGETS).filter(|foe| foe.distance_to(me) <= limit) {
                let mark = self.mark(foe, weapon);
                if arms.is_missile() {
                    self.shots(all, &mark);
                    continue;
                }
                let reaches = |spot: &&Spot| {
                    arms.covers(spot.walk.end.hex.distance_to(foe.pose.hex))
                        && self.stakes.view.setup.map.in_sight(spot.walk.end.hex, foe.pose.hex)
                };
                let before = all.len();
                for spot in self.steps.iter().filter(reaches) {
                    self.blows(all, &mark, spot);
                }
                let within_a_step = all.len() > before;
                self.charges(all, &mark, within_a_step, &mut far_spots);
                if doctrine.allows(Tactic::ExtraEffort) && me.rules.fp.effort_damage > 0 {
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
    pub fn add_attack(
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
        let rolls = AttackStyle::of(maneuver).exertions().len() as f32;
        let with_extra_attacks = 1.0 + f32::from(me.extra_attacks(mark.strike.weapon)) / rolls;
        let (lands, attrition) = (lands * with_extra_attacks, attrition * with_extra_attacks);
        // Shock hardly hinders a foe who has no defence to get past.
        let hinders = if all_out { HINDERS_WHEN_OPEN * harm.hinders } else { harm.hinders };
        let hindered = Some((mark.foe, (lands * hinders).min(MOST_HINDRANCE)));
        let loss = if matches!(maneuver, Maneuver::Attack(_))
            && keeps_usual_guard(me, mark.strike.weapon)
        {
            self.threats.loss(&spot.exposure, facing, &self.on_guard, hindered)
        } else if all_out {
            let posture = self.unguarded.get_or_init(|| self.threats.posture(maneuver));
            self.threats.loss(&spot.exposure, facing, posture, hindered)
        } else {
            self.threats.loss(&spot.exposure, facing, &self.threats.posture(maneuver), hindered)
        };
        let loss = if all_out && self.stakes.allies.is_empty() { UNGUARDED * loss } else { loss };
        let offence = (lands * harm.life).min(self.stakes.of(mark.foe).vigour.life) * mark.worth;
        let setup =
            if lands > 0.0 { self.ground.urge + self.initiative(maneuver, mark) } else { 0.0 }
                - self.reloading(mark)
                - self.throwing_away(mark)
                + self.footwork(mark, spot.walk.end.hex);
        self.add(
            all,
            maneuver,
            spot,
            facing,
            loss,
            Score { offence, setup, attrition, lands, ..Score::default() },
        );
    }

    fn initiative(&self, maneuver: Maneuver, mark: &Mark) -> f32 {
        let Stakes { me, allies, .. } = self.stakes;
        let presses = self.stakes.network.is_none()
            && matches!(maneuver, Maneuver::Attack(_))
            && allies.is_empty()
            && self.ground.aim == Aim::Win
            && !me.weapon(mark.strike.weapon).is_missile()
            && !me.fatigue.is_tired()
            && me.fatigue.effects().actions >= 0;
        // A blow that cannot hurt presses nobody.
        if presses { INITIATIVE * mark.prize().min(1.0) } else { 0.0 }
    }

    /// What attacking from `hex` sets up in a duel: being off the foe's line is a step from his
    /// flank, and it is better to drive him towards a wall than to have one behind.
    fn footwork(&self, mark: &Mark, hex: Hex) -> f32 {
        let Stakes { view, allies, .. } = self.stakes;
        let foe = mark.foe.pose;
        if !allies.is_empty() || hex.distance_to(foe.hex) > 1 {
            return 0.0;
        }
        let room = |behind: Hex| f32::from(view.setup.map.ground_around(behind));
        let off_line = foe.hex + foe.facing.offset() != hex;
        OFF_LINE * f32::from(off_line) + ROOM * (room(hex * 2 - foe.hex) - room(foe.hex * 2 - hex))
    }

    fn blows(&self, all: &mut Vec<Candidate>, mark: &Mark, spot: &Spot) {
        let pose = Pose::looking_at(spot.walk.end.hex, mark.foe.pose.hex);
        let swing = self.swing(mark, pose, AttackStyle::Plain);
        let strike = ChosenStrike { deceptive: swing.deceptive, ..mark.strike };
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
            me.damage_bonus(mark.strike, AttackStyle::AllOut(AllOut::Strong)),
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
                plain.lands + second * (1.0 - OVERKILL * plain.lands),
                mark.harm,
                2.0,
            ),
        ];
        let (breath, points) = self.stakes.of_cost(ActionCost::of(Exertion::SecondAttack), true);
        let can_pay_twice = || {
            let twice = Maneuver::AllOutAttack(mark.strike, AllOut::Double);
            me.fp_to_pay(&me.action_cost(twice, &spot.walk)).is_some()
        };
        let worth = |&(_, swing, lands, harm, rolls): &(AllOut, Swing, f32, Harm, f32)| {
            lands * harm.life * mark.worth
                + rolls * mark.attrition(swing)
                + (rolls - 1.0) * (breath + points)
        };
        if let Some((option, swing, lands, harm, rolls)) = options
            .into_iter()
            .filter(|it| it.0 != AllOut::Double || can_pay_twice())
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
        {
            let maneuver = Maneuver::AllOutAttack(
                ChosenStrike { deceptive: swing.deceptive, ..mark.strike },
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

    /// Adds the best of the plain Attacks from `first` on again, with extra effort.
    fn with_effort(&self, all: &mut Vec<Candidate>, first: usize, mark: &Mark) {
        let Stakes { me, view, .. } = *self.stakes;
        let attacks = all[first..]
            .iter()
            .filter(|candidate| matches!(candidate.maneuver, Maneuver::Attack(_)));
        let Some(&best) = attacks
            .max_by(|a, b| a.total.total_cmp(&b.total))
            .filter(|_| me.sheet.tires() && view.setup.victory.touches.is_none())
        else {
            return;
        };
        let mut maneuver = best.maneuver;
        let Maneuver::Attack(strike) = &mut maneuver else { return };
        let style = AttackStyle::Plain;
        let usual = self.harm(mark.foe, strike.weapon, me.damage_bonus(*strike, style));
        strike.effort = true;
        let harder = self.harm(mark.foe, strike.weapon, me.damage_bonus(*strike, style));
        let gain = best.score.offence * (harder.life / usual.life.max(LEAST_RATE) - 1.0)
            / (1.0 + f32::from(me.extra_attacks(strike.weapon)));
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
        let Stakes { me, view, .. } = *self.stakes;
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
            if walk.cost <= BoutView::budget(me, MoveAllowance::HalfMove, false)
                && view.setup.map.in_sight(pose.hex, mark.foe.pose.hex)
            {
                self.all_out(all, mark, spot, self.swing(mark, pose, AttackStyle::Plain));
            }
            let moving = self.swing(mark, pose, AttackStyle::Moving);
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
            doctrine.allows(Tactic::Feinting)
                && me.turn_state.feint.is_none()
                && swing.lands < FEINT_BELOW
        }) else {
            return;
        };
        let skill: i32 = me.weapon_target(mark.strike.weapon);
        // The foe's margin counts only if he succeeds, so poor skill is no worse than 10.
        let edge = me.feint_target::<i32>(mark.foe.id, mark.strike.weapon)
            - mark.foe.feint_resistance::<i32>().max(10);
        if edge < 0 {
            return;
        }
        let next = skill - me.body.shock;
        let with_margin = |margin: i32| {
            self.at_target(mark, next, swing.guard, Some(defence - margin.max(0))).lands
        };
        let lands = MARGIN_TAIL * with_margin(edge - MARGIN_SPREAD)
            + MARGIN_MIDDLE * with_margin(edge)
            + MARGIN_TAIL * with_margin(edge + MARGIN_SPREAD);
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
}

/// Whether attacking with `weapon` leaves him every defence that he would otherwise have.
fn keeps_usual_guard(me: &Fighter, weapon: u8) -> bool {
    let weapon = me.weapon(weapon);
    !(weapon.thrown || weapon.is_two_handed() || me.sheet.attacks.iter().any(|any| any.unbalanced))
}
