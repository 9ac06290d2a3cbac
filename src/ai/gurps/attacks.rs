//! Forecasts melee attacks and feints.

use smallvec::SmallVec;

use super::constants::{
    FEINT_BELOW, HINDERS_WHEN_OPEN, MARGIN_MIDDLE, MARGIN_SPREAD, MARGIN_TAIL, MOST_HINDRANCE,
    MOST_TARGETS, OFF_LINE, OVERKILL, ROOM, SAVED, UNGUARDED,
};
use super::target::{Swing, Target};
use super::turn::{Candidates, Spot, Stance, Turn};
use super::valuation::{Fighters, Valuation};
use super::{breath::Moment, harm::Harm, pauses::setting_up};
use crate::ai::{Tactic, candidate::Forecast};
use crate::board::{Hex, Pose};
use crate::combat::{
    ActionCost, AllOut, AttackStyle, BoutView, ChosenStrike, Exertion, Fighter, Maneuver,
    MoveAllowance, landing_chance,
};

/// What the attack rolls of one maneuver are likely to do, before any extra attacks.
#[derive(Clone, Copy)]
pub(super) struct AttackOutcome {
    /// How many blows land, on average, and what each does.
    lands: f32,
    harm: Harm,
    attrition: f32,
}

impl AttackOutcome {
    pub fn of(swing: Swing, target: &Target) -> Self {
        Self { lands: swing.lands, harm: target.harm, attrition: target.attrition(swing) }
    }
}

impl<'a> Turn<'a> {
    pub(super) fn attacks(&self, all: &mut Candidates) {
        let Valuation { me, stats, .. } = *self.valuation;
        if !me.is_fit_to_attack() {
            return;
        }
        let stride = match self.beyond_a_step {
            Some((allowance, _)) => BoutView::budget(me, allowance, false).max(1),
            None => 1,
        };
        let mut far_spots = SmallVec::new();
        for foe in self.foes_to_weigh() {
            let rates = stats.rates(me, foe);
            for (index, weapon) in (0..=u8::MAX).zip(&me.sheet.attacks) {
                let limit = weapon.range.map_or(weapon.reach.farthest + stride, |range| range + 1);
                if foe.distance_to(me) > limit || !rates.is_useful(index) || !me.is_ready(index) {
                    continue;
                }
                let target = self.target(foe, index);
                if weapon.is_missile() {
                    self.shots(all, &target);
                } else {
                    self.melee(all, &target, &mut far_spots);
                }
            }
        }
    }

    /// His main foe and the nearest few.
    pub(super) fn foes_to_weigh(&self) -> Fighters<'a> {
        let Valuation { me, foes, .. } = self.valuation;
        let is_main =
            |foe: &Fighter| self.positioning.main_foe.is_some_and(|main| main.id == foe.id);
        let mut foes = foes.clone();
        foes.sort_by_key(|foe| (!is_main(foe), foe.distance_to(me)));
        foes.truncate(MOST_TARGETS);
        foes
    }

    fn melee(&self, all: &mut Candidates, target: &Target, far_spots: &mut SmallVec<[Spot; 4]>) {
        let Valuation { me, view, doctrine, .. } = *self.valuation;
        let foe = target.foe.pose.hex;
        let reaches = |spot: &&Spot| {
            me.weapon(target.strike.weapon).covers(spot.hex().distance_to(foe))
                && view.setup.map.in_sight(spot.hex(), foe)
        };
        let first = all.len();
        let mut is_within_a_step = false;
        for spot in self.steps.iter().filter(reaches) {
            is_within_a_step = true;
            self.blows(all, target, spot);
        }
        self.charges(all, target, is_within_a_step, far_spots);
        if doctrine.allows(Tactic::ExtraEffort) && me.rules.fp.effort_damage > 0 {
            self.with_effort(all, first, target);
        }
    }

    /// Adds `maneuver` from `spot`, unless it has no chance to land.
    pub(super) fn add_attack(
        &self,
        all: &mut Candidates,
        maneuver: Maneuver,
        target: &Target,
        spot: &Spot,
        outcome: AttackOutcome,
    ) {
        if outcome.lands == 0.0 {
            return;
        }
        let Valuation { me, allies, .. } = self.valuation;
        let cost = me.action_cost(maneuver, &spot.walk);
        let with_extra_attacks =
            cost.attack_rolls() as f32 / AttackStyle::of(maneuver).exertions().len() as f32;
        let lands = outcome.lands * with_extra_attacks;
        let facing = spot.facing_for(target.foe);
        let risk_in = |posture, hinders: f32| {
            let hindered = (target.foe, (lands * hinders).min(MOST_HINDRANCE));
            self.threats.risk(&spot.exposure, facing, posture, Some(hindered))
        };
        let risk = match maneuver {
            Maneuver::AllOutAttack(..) => {
                let unguarded = self.unguarded.get_or_init(|| self.threats.posture(maneuver));
                // Shock hardly hinders a foe who has no defence to get past.
                let risk = risk_in(unguarded, HINDERS_WHEN_OPEN * outcome.harm.hinders);
                if allies.is_empty() { UNGUARDED * risk } else { risk }
            }
            Maneuver::Attack(strike) if keeps_usual_guard(me, strike.weapon) => {
                risk_in(&self.on_guard, outcome.harm.hinders)
            }
            _ => risk_in(&self.threats.posture(maneuver), outcome.harm.hinders),
        };
        let life_left = self.valuation.of(target.foe).hp.life;
        let offence = (lands * outcome.harm.life).min(life_left) * target.per_hp;
        let forecast = Forecast {
            offence,
            setup: self.positioning.urge + self.footwork(target, spot.hex())
                - self.cost_of_readying(target)
                - self.cost_of_throwing_away(target),
            attrition: outcome.attrition * with_extra_attacks,
            ..Forecast::default()
        };
        let mut candidate =
            self.candidate_costing(maneuver, cost, Stance { spot, facing, risk }, forecast);
        candidate.action.lands = lands;
        all.push(candidate);
    }

    /// What attacking from `hex` sets up in a duel: being off the foe's line is a step from his
    /// flank, and it is better to drive him towards a wall than to have one behind.
    fn footwork(&self, target: &Target, hex: Hex) -> f32 {
        let Valuation { view, allies, .. } = self.valuation;
        let foe = target.foe.pose;
        if !allies.is_empty() || hex.distance_to(foe.hex) > 1 {
            return 0.0;
        }
        let room = |behind: Hex| f32::from(view.setup.map.ground_around(behind));
        let is_off_line = foe.hex + foe.facing.offset() != hex;
        OFF_LINE * f32::from(is_off_line)
            + ROOM * (room(hex * 2 - foe.hex) - room(foe.hex * 2 - hex))
    }

    /// Adds what he could do to `target` from a spot that is at most a step away.
    fn blows(&self, all: &mut Candidates, target: &Target, spot: &Spot) {
        let me = self.valuation.me;
        let pose = Pose::looking_at(spot.hex(), target.foe.pose.hex);
        let swing = self.swing(target, pose, AttackStyle::Plain);
        let attack = Maneuver::Attack(ChosenStrike { deceptive: swing.deceptive, ..target.strike });
        self.add_attack(all, attack, target, spot, AttackOutcome::of(swing, target));
        let goes_forward = me.pose.faces(pose.hex) || spot.walk.cost <= me.movement() / 2;
        if spot.walk.hexes == 0 || goes_forward {
            self.all_out(all, target, spot, swing);
        }
        self.feint(all, target, spot, swing);
    }

    /// Adds the best of the three All-Out Attacks.
    fn all_out(&self, all: &mut Candidates, target: &Target, spot: &Spot, plain: Swing) {
        let Valuation { me, doctrine, .. } = *self.valuation;
        if !doctrine.allows(Tactic::AllOutAttack) {
            return;
        }
        let rules = &me.rules.combat;
        let worth = |outcome: &AttackOutcome| {
            outcome.lands * outcome.harm.life * target.per_hp
                + self.weights.attrition * outcome.attrition
        };
        let skill = plain.roll + rules.deceptive_cost * i32::from(plain.deceptive);
        let determined =
            self.swing_at(target, skill + rules.all_out_melee, plain.guard, plain.defence);
        let mut best = (AllOut::Determined, determined, AttackOutcome::of(determined, target));

        let strong =
            AttackOutcome { harm: self.strong_harm(target), ..AttackOutcome::of(plain, target) };
        if worth(&strong) >= worth(&best.2) {
            best = (AllOut::Strong, plain, strong);
        }
        let double = double_attack(target, plain);
        if worth(&double) >= worth(&best.2)
            && self
                .second_blow(target, spot)
                .is_some_and(|paid| worth(&double) + paid >= worth(&best.2))
        {
            best = (AllOut::Double, plain, double);
        }
        let (option, swing, outcome) = best;
        let strike = ChosenStrike { deceptive: swing.deceptive, ..target.strike };
        self.add_attack(all, Maneuver::AllOutAttack(strike, option), target, spot, outcome);
    }

    fn strong_harm(&self, target: &Target) -> Harm {
        let bonus =
            self.valuation.me.damage_bonus(target.strike, AttackStyle::AllOut(AllOut::Strong));
        *target.strong_harm.get_or_init(|| self.harm(target.foe, target.strike.weapon, bonus))
    }

    /// What the second blow of a double attack does to his breath, if he can make it.
    fn second_blow(&self, target: &Target, spot: &Spot) -> Option<f32> {
        let me = self.valuation.me;
        let twice = Maneuver::AllOutAttack(target.strike, AllOut::Double);
        let can_pay = || me.fp_to_pay(&me.action_cost(twice, &spot.walk)).is_some();
        if me.weapon(target.strike.weapon).strikes_once_a_turn() || !can_pay() {
            return None;
        }
        let paid =
            self.valuation.of_cost(ActionCost::of(Exertion::SecondAttack), Moment::InHisTurn);
        Some(self.weights.rate(&paid))
    }

    /// Adds the best of the plain Attacks from `first` on again, with extra effort.
    fn with_effort(&self, all: &mut Candidates, first: usize, target: &Target) {
        let Valuation { me, view, .. } = *self.valuation;
        if !me.sheet.tires() || view.setup.victory.touches.is_some() {
            return;
        }
        let plain = all[first..]
            .iter()
            .filter(|other| matches!(other.action.maneuver, Maneuver::Attack(_)));
        let rate = |forecast| self.weights.rate(&forecast);
        let Some(&best) = plain.max_by(|a, b| rate(a.forecast).total_cmp(&rate(b.forecast))) else {
            return;
        };
        let Some(spot) = self.steps.iter().find(|spot| spot.hex() == best.action.pose.hex) else {
            return;
        };
        let strike =
            ChosenStrike { effort: true, ..best.action.maneuver.strike().unwrap_or(target.strike) };
        let harder =
            self.harm(target.foe, strike.weapon, me.damage_bonus(strike, AttackStyle::Plain));
        // The effort goes into only the first of his blows.
        let blows = 1.0 + f32::from(me.extra_attacks(strike.weapon));
        let gain = best.action.lands / blows * (harder.life - target.harm.life) * target.per_hp;
        let stance = Stance { spot, facing: best.action.pose.facing, risk: best.forecast.risk };
        let forecast = Forecast { offence: best.forecast.offence + gain, ..best.forecast };
        let mut candidate = self.candidate(Maneuver::Attack(strike), stance, forecast);
        candidate.action.lands = best.action.lands;
        all.push(candidate);
    }

    /// Adds attacks from more than a step away: only on his flank, if a step would reach his front.
    fn charges(
        &self,
        all: &mut Candidates,
        target: &Target,
        is_within_a_step: bool,
        spots: &mut SmallVec<[Spot; 4]>,
    ) {
        let Valuation { me, view, .. } = *self.valuation;
        let Some((_, reachable)) = &self.beyond_a_step else { return };
        let foe = target.foe.pose;
        let in_reach = reachable.stops().filter(|walk| {
            walk.hexes > 1
                && me.weapon(target.strike.weapon).covers(walk.end.hex.distance_to(foe.hex))
                && view.setup.map.in_sight(walk.end.hex, foe.hex)
        });
        let in_reach: SmallVec<[_; 8]> = in_reach.collect();
        let nearest = in_reach.iter().min_by_key(|walk| walk.cost);
        let in_front = nearest.filter(|walk| !is_within_a_step && foe.faces(walk.end.hex));
        let on_a_flank =
            in_reach.iter().filter(|walk| !foe.faces(walk.end.hex)).min_by_key(|walk| walk.cost);
        for &&walk in in_front.into_iter().chain(on_a_flank) {
            let known = spots.iter().position(|spot| spot.hex() == walk.end.hex);
            if known.is_none() {
                spots.push(self.spot(walk));
            }
            let spot = &spots[known.unwrap_or(spots.len() - 1)];
            let pose = Pose::looking_at(walk.end.hex, foe.hex);
            if walk.cost <= BoutView::budget(me, MoveAllowance::HalfMove, false) {
                self.all_out(all, target, spot, self.swing(target, pose, AttackStyle::Plain));
            }
            let outcome = AttackOutcome::of(self.swing(target, pose, AttackStyle::Moving), target);
            self.add_attack(all, Maneuver::MoveAndAttack(target.strike), target, spot, outcome);
        }
    }

    fn feint(&self, all: &mut Candidates, target: &Target, spot: &Spot, swing: Swing) {
        let Valuation { me, doctrine, .. } = *self.valuation;
        let is_called_for = doctrine.allows(Tactic::Feinting)
            && me.turn_state.feint.is_none()
            && swing.lands < FEINT_BELOW;
        let Some(defence) = swing.defence.filter(|_| is_called_for) else { return };
        let ChosenStrike { target: foe, weapon, .. } = target.strike;
        // The foe's margin counts only if he succeeds, so poor skill is no worse than 10.
        let edge =
            me.feint_target::<i32>(foe, weapon) - target.foe.feint_resistance::<i32>().max(10);
        if edge < 0 {
            return;
        }
        let skill = me.weapon_target::<i32>(weapon) - me.body.shock;
        let lands_after = |margin: i32| {
            self.swing_at(target, skill, swing.guard, Some(defence - margin.max(0))).lands
        };
        let lands = MARGIN_TAIL * lands_after(edge - MARGIN_SPREAD)
            + MARGIN_MIDDLE * lands_after(edge)
            + MARGIN_TAIL * lands_after(edge + MARGIN_SPREAD);
        let forecast = setting_up(SAVED * (lands - lands_after(0)) * target.prize());
        let stance = self.stance_for(spot, target.foe);
        all.push(self.candidate(Maneuver::Feint { target: foe, weapon }, stance, forecast));
    }
}

/// Two blows like `plain`. The second meets what is left of the foe's guard.
fn double_attack(target: &Target, plain: Swing) -> AttackOutcome {
    let retreat_bonus =
        plain.defence.zip(plain.guard.standing).map_or(0, |(with, without)| with - without);
    let second_defence =
        plain.guard.later.map(|later| later + retreat_bonus.min(1) - i32::from(plain.deceptive));
    let second = landing_chance(plain.roll, second_defence) * (1.0 - OVERKILL * plain.lands);
    let lands = if plain.lands > 0.0 { plain.lands + second } else { 0.0 };
    AttackOutcome { lands, harm: target.harm, attrition: 2.0 * target.attrition(plain) }
}

/// Whether attacking with `weapon` leaves him every defence that he would otherwise have.
fn keeps_usual_guard(me: &Fighter, weapon: u8) -> bool {
    let weapon = me.weapon(weapon);
    !(weapon.thrown || weapon.is_two_handed() || me.sheet.attacks.iter().any(|any| any.unbalanced))
}
