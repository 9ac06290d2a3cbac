//! Attacks, feints and defences.

use super::{Attempt, Check, Resolver, Step};
use crate::combat::{
    Blow, Defence, DefenceKind, Edge, Event, FighterId, Purpose, Question, Strain, Strike, Style,
    Tally, Target, Undefended, Using,
};

impl Resolver<'_> {
    /// Lines up every attack roll of one maneuver.
    pub(super) fn strike(&mut self, who: FighterId, strike: Strike, style: Style) {
        if style.blows() > 1 {
            // Extra effort was paid for one blow.
            self.bout.then([Step::Attack {
                who,
                strike: Strike { effort: false, ..strike },
                style,
                first: false,
            }]);
        }
        self.bout.then([Step::Attack { who, strike, style, first: true }]);
        self.pay_for_effort(who, strike.effort);
    }

    fn pay_for_effort(&mut self, who: FighterId, effort: bool) {
        if effort {
            self.bout.then([Step::ChangeFp {
                who,
                change: -self.setup.rules.host.fp.effort_cost,
                cause: "extra_effort",
            }]);
        }
    }

    pub(super) fn attack(&mut self, who: FighterId, strike: Strike, style: Style, first: bool) {
        if !self.is_able(who) || !self.is_fighting(strike.target) {
            return;
        }
        let (fighter, foe) = (self.fighter(who), self.fighter(strike.target));
        // Breath lost since he chose may leave him less to be deceptive with.
        let plain = fighter.attack_target(&foe, Strike { deceptive: 0, ..strike }, style);
        let strike =
            Strike { deceptive: strike.deceptive.min(fighter.most_deceptive(plain)), ..strike };
        let target: Target = fighter.attack_target(&foe, strike, style);
        if target.total() < fighter.rules.combat.lowest_attack {
            return;
        }
        let (blow, weapon) = (
            fighter.blow(&foe, strike, style, fighter.stance.began_at),
            fighter.weapon(strike.weapon),
        );
        let reload = if weapon.is_missile() { weapon.reload } else { 0 };
        self.kit(who).unloaded.extend((0..reload).map(|_| strike.weapon));
        let stance = self.stance(who);
        (stance.swung, stance.feint, stance.evaluation, stance.aim) =
            (Some(strike.weapon), None, None, None);
        self.bout.progress.last_attack = self.bout.progress.round;

        let strain = match style {
            Style::AllOut(_) if first => Strain::AllOutAttack,
            Style::AllOut(_) => Strain::SecondAttack,
            _ => Strain::Attack,
        };
        let roll = self.roll(Attempt::physical(who, Purpose::Attack, target).against(
            strike.target,
            Using::Weapon(strike.weapon),
            strain,
        ));
        if roll.succeeded() {
            self.bout.then([Step::Threaten { blow, critical: roll.is_critical_success() }]);
        } else if roll.is_critical_failure() {
            self.bout.then([Step::Exert(who, Strain::CriticalMiss)]);
        }
        self.bout.then([Step::Exert(strike.target, Strain::Attacked)]);
    }

    /// Asks the target of a blow that would hit for his defence, if he has one.
    pub(super) fn threaten(&mut self, blow: Blow, critical: bool) {
        if !self.is_fighting(blow.target) {
            return;
        }
        match critical
            .then_some(Undefended::Critical)
            .or_else(|| self.fighter(blow.target).cannot_defend(&blow))
        {
            Some(why) => self.undefended(blow, why),
            None => self.bout.question = Some(Question::Defence(blow)),
        }
    }

    fn undefended(&mut self, blow: Blow, why: Undefended) {
        self.bout.record(Event::Undefended { who: blow.target, why });
        self.bout.then([Step::Land(blow)]);
    }

    pub(super) fn defend(&mut self, blow: Blow, defence: Option<Defence>) {
        let Some(defence) = defence else { return self.undefended(blow, Undefended::Declined) };
        self.bout.then([Step::RollDefence(blow, defence)]);
        // Doing nothing spared him the roll to stay conscious only as long as he did not defend.
        if self.stance(blow.target).maneuver == Some(crate::combat::Maneuver::DoNothing) {
            self.bout.then([Step::Check(blow.target, Check::StayUp)]);
        }
    }

    pub(super) fn roll_defence(&mut self, blow: Blow, defence: Defence) {
        let who = blow.target;
        if !self.is_fighting(who) {
            return;
        }
        let Ok(target) = self.fighter(who).defence_target(&blow, defence) else {
            return self.undefended(blow, Undefended::OutOfBreath);
        };
        let stance = self.stance(who);
        stance.aim = None;
        stance.parries += i32::from(defence.kind == DefenceKind::Parry);
        stance.blocked |= defence.kind == DefenceKind::Block;
        stance.retreated_from = defence.retreat.map(|_| blow.attacker).or(stance.retreated_from);
        let roll = self.roll(Attempt::physical(who, Purpose::Defence, target).against(
            blow.attacker,
            Using::Defence(defence.kind),
            Strain::Defence,
        ));
        if !roll.succeeded() {
            self.bout.then([Step::Land(blow)]);
        }
        self.pay_for_effort(who, defence.effort);
        self.bout.steps.extend(defence.retreat.map(|way| Step::Retreat(who, way)));
    }

    pub(super) fn feint(&mut self, who: FighterId, foe: FighterId, weapon: u8) {
        let target = self.fighter(who).weapon_target(weapon);
        self.stance(who).feint = None;
        let roll = self.roll(Attempt::physical(who, Purpose::Feint, target).against(
            foe,
            Using::Weapon(weapon),
            Strain::Feint,
        ));
        if roll.succeeded() {
            self.bout.then([Step::ResistFeint {
                who: foe,
                feinter: who,
                margin: roll.margin().max(0),
            }]);
        }
    }

    pub(super) fn resist_feint(&mut self, who: FighterId, feinter: FighterId, margin: i32) {
        if !self.is_fighting(feinter) || !self.is_fighting(who) {
            return;
        }
        let target = self.fighter(who).feint_resistance();
        let roll = self.roll(Attempt {
            against: Some(feinter),
            ..Attempt::physical(who, Purpose::ResistFeint, target)
        });
        let margin = (margin - if roll.succeeded() { roll.margin().max(0) } else { 0 }).max(0);
        self.stance(feinter).feint = (margin > 0).then_some(Edge { against: who, bonus: margin });
        self.bout.record(Event::Feinted { who: feinter, against: who, margin });
    }
}
