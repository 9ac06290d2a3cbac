//! Attacks, feints and defences.

use smallvec::SmallVec;

use super::{Check, PendingRoll, Resolver, Step};
use crate::combat::{
    ActionCost, AttackStyle, BonusAgainst, ChosenStrike, Defence, DefenceKind, Event, Exertion,
    FighterId, IncomingBlow, Purpose, Question, RollTarget, RolledWith, Stake, TargetSum, ThreeD6,
    Undefended,
};
use crate::dice::{SuccessDice, SuccessRoll};

impl Resolver<'_, '_> {
    /// Queues every attack roll of one maneuver.
    pub(in crate::combat::resolve) fn strike(
        &mut self,
        who: FighterId,
        strike: ChosenStrike,
        style: AttackStyle,
    ) {
        let rolls: SmallVec<[_; 4]> =
            self.fighter(who).attack_rolls(strike.weapon, style).collect();
        if let [exertion] = rolls[..]
            && !strike.effort
            && self.rules_have_heard_all()
        {
            return self.attack(who, strike, style, exertion);
        }
        for (index, exertion) in rolls.into_iter().enumerate().rev() {
            // Extra effort is paid for one blow.
            let strike = ChosenStrike { effort: strike.effort && index == 0, ..strike };
            self.bout.then([Step::Attack { who, strike, style, exertion }]);
        }
        self.pay_for_effort(who, strike.effort);
    }

    fn pay_for_effort(&mut self, who: FighterId, effort: bool) {
        if effort {
            self.bout.then([Step::ChangeFp {
                who,
                change: -self.setup.rules.host.fp.effort_cost,
                cause: "extra_effort".into(),
            }]);
        }
    }

    pub(in crate::combat::resolve) fn attack(
        &mut self,
        who: FighterId,
        strike: ChosenStrike,
        style: AttackStyle,
        exertion: Exertion,
    ) {
        if !self.can_act(who)
            || !self.is_fighting(strike.target)
            || !self.fighter(who).has_weapon(strike.weapon)
        {
            return;
        }
        let fighter = self.fighter(who);
        let foe = self.fighter(strike.target);
        let is_further_blow = fighter.turn_state.attacked_with.is_some();
        let is_missile = fighter.weapon(strike.weapon).is_missile();
        let cost = || ActionCost { is_missile, ..ActionCost::of(exertion) };
        if is_further_blow && fighter.fp_to_pay(&cost()).is_none() {
            return;
        }
        // The attacker may have tired since he chose, and have less skill to trade for deception.
        let plain = fighter.attack_target(&foe, ChosenStrike { deceptive: 0, ..strike }, style);
        let strike = ChosenStrike {
            deceptive: strike.deceptive.min(fighter.most_deceptive(plain)),
            ..strike
        };
        let target: RollTarget = fighter.attack_target(&foe, strike, style);
        if target.total() < fighter.rules.combat.lowest_attack || fighter.effects().cannot_attack {
            return;
        }
        let blow = fighter.blow(&foe, strike, style, fighter.turn_state.began_at);
        self.use_weapon(who, strike.weapon);
        let turn_state = self.turn_state(who);
        turn_state.attacked_with = Some(strike.weapon);
        turn_state.feint = None;
        turn_state.evaluation = None;
        turn_state.aim = None;
        self.bout.progress.last_attack = self.bout.progress.round;

        let pending = PendingRoll::physical(who, Purpose::Attack, target).against(
            strike.target,
            RolledWith::Weapon(strike.weapon),
            exertion,
        );
        let pending = PendingRoll { is_missile, has_extra_effort: strike.effort, ..pending };
        self.roll_for(Stake::Attack(blow), pending);
    }

    pub(in crate::combat::resolve) fn follow_attack(
        &mut self,
        blow: IncomingBlow,
        roll: SuccessRoll,
    ) {
        if roll.success {
            self.bout.then([Step::AskForDefence { blow, critical: roll.is_critical_success() }]);
        } else if roll.is_critical_failure() {
            self.bout.then([Step::Exert(blow.attacker, Exertion::CriticalMiss)]);
        }
        if self.is_heard(blow.target, Exertion::Attacked.into()) {
            self.bout.then([Step::Exert(blow.target, Exertion::Attacked)]);
        }
    }

    /// Counts what one attack takes from its weapon: a throw, a shot, or turns of Ready.
    fn use_weapon(&mut self, who: FighterId, index: u8) {
        let fighter = self.fighter(who);
        let is_thrown = fighter.weapon(index).thrown;
        let is_counted = fighter.shots_left(index).is_some();
        let is_last = is_thrown && fighter.weapons_left(index) == 1;
        let reload = if is_last { 0 } else { fighter.turns_to_ready_after(index) };

        let used_items = self.used_items(who);
        used_items.thrown.extend(is_thrown.then_some(index));
        used_items.unloaded.extend((0..reload).map(|_| index));
        if reload > 0 {
            used_items.fired.retain(|fired| *fired != index);
        } else if is_counted {
            used_items.fired.push(index);
        }
    }

    /// Asks the defender against a blow that would hit for his defence, if he has one.
    pub(in crate::combat::resolve) fn ask_for_defence(
        &mut self,
        blow: IncomingBlow,
        critical: bool,
    ) {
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

    fn undefended(&mut self, blow: IncomingBlow, why: Undefended) {
        self.bout.record(Event::Undefended { who: blow.target, why });
        self.bout.then([Step::Land(blow)]);
    }

    pub(in crate::combat::resolve) fn defend(
        &mut self,
        blow: IncomingBlow,
        defence: Option<Defence>,
    ) {
        let Some(defence) = defence else { return self.undefended(blow, Undefended::Declined) };
        if self.fighter(blow.target).must_stay_up_to_defend() {
            self.bout
                .then([Step::Check(blow.target, Check::StayUp), Step::RollDefence(blow, defence)]);
        } else {
            self.roll_defence(blow, defence);
        }
    }

    pub(in crate::combat::resolve) fn roll_defence(
        &mut self,
        blow: IncomingBlow,
        defence: Defence,
    ) {
        let who = blow.target;
        if !self.is_fighting(who) {
            return;
        }
        let Ok(target) = self.fighter(who).defence_target(&blow, defence) else {
            return self.undefended(blow, Undefended::TooTired);
        };
        let turn_state = self.turn_state(who);
        turn_state.aim = None;
        turn_state.parries += i32::from(defence.kind == DefenceKind::Parry);
        turn_state.blocked |= defence.kind == DefenceKind::Block;
        turn_state.retreated_from =
            defence.retreat.map(|_| blow.attacker).or(turn_state.retreated_from);
        let pending = PendingRoll::physical(who, Purpose::Defence, target).against(
            blow.attacker,
            RolledWith::Defence(defence.kind),
            Exertion::Defence,
        );
        let pending = PendingRoll { has_extra_effort: defence.effort, ..pending };
        self.roll_for(Stake::Defence(blow, defence), pending);
    }

    pub(in crate::combat::resolve) fn follow_defence(
        &mut self,
        blow: IncomingBlow,
        defence: Defence,
        roll: SuccessRoll,
    ) {
        let who = blow.target;
        if !roll.success {
            self.bout.then([Step::Land(blow)]);
        }
        self.pay_for_effort(who, defence.effort);
        self.bout.steps.extend(defence.retreat.map(|way| Step::Retreat(who, way)));
    }

    pub(in crate::combat::resolve) fn feint(&mut self, who: FighterId, foe: FighterId, weapon: u8) {
        let target = self.fighter(who).feint_target(foe, weapon);
        let turn_state = self.turn_state(who);
        turn_state.feint = None;
        turn_state.evaluation = None;
        let pending = PendingRoll::physical(who, Purpose::Feint, target).against(
            foe,
            RolledWith::Weapon(weapon),
            Exertion::Feint,
        );
        self.roll_for(Stake::Feint { foe }, pending);
    }

    pub(in crate::combat::resolve) fn follow_feint(
        &mut self,
        who: FighterId,
        foe: FighterId,
        roll: SuccessRoll,
    ) {
        if roll.success {
            self.bout.then([Step::ResistFeint {
                who: foe,
                feinter: who,
                margin: ThreeD6.margin(roll).max(0),
            }]);
        }
    }

    pub(in crate::combat::resolve) fn resist_feint(
        &mut self,
        who: FighterId,
        feinter: FighterId,
        margin: i32,
    ) {
        if !self.is_fighting(feinter) || !self.is_fighting(who) {
            return;
        }
        let target = self.fighter(who).feint_resistance();
        let roll = self.roll(PendingRoll {
            against: Some(feinter),
            ..PendingRoll::physical(who, Purpose::ResistFeint, target)
        });
        let margin = (margin - if roll.success { ThreeD6.margin(roll).max(0) } else { 0 }).max(0);
        self.turn_state(feinter).feint =
            (margin > 0).then_some(BonusAgainst { against: who, bonus: margin });
        self.bout.record(Event::Feinted { who: feinter, against: who, margin });
    }
}
