//! A turn: its start, the maneuver that he declares, and its end.

use super::{Check, Resolver, Step, TurnInProgress};
use crate::board::Walk;
use crate::combat::{
    AttackStyle, BonusAgainst, Condition, Declared, Event, Exertion, FatigueEvent, FighterId,
    FighterTurnState, Maneuver, ManeuverKind, Question, RestKind, fatigue::QueuedMessage,
};

impl Resolver<'_, '_> {
    pub(in crate::combat::resolve) fn ask_for_maneuver(&mut self, who: FighterId) {
        let fighter = self.fighter(who);
        // One who must rest is still asked, if a free option might spare him that.
        let has_option = || {
            !fighter.body.stunned
                && !fighter.table.options.is_empty()
                && !self.view().open_options(&fighter, false).is_empty()
        };
        if self.has_no_choice(who) && !has_option() {
            self.bout.current_turn = TurnInProgress::default();
            self.declare(who, false);
        } else {
            self.bout.question = Some(Question::Maneuver(who));
        }
    }

    pub(in crate::combat::resolve) fn begin_turn(&mut self, who: FighterId) {
        // Only now is it known that a Wait never triggered, so only now does that turn end.
        if std::mem::take(&mut self.turn_state(who).waiting) {
            self.rest(who, RestKind::Wait);
        }
        if self.has_waited(who) {
            self.announce(who, FatigueEvent::TurnEnd);
        }
        self.announce(who, FatigueEvent::TurnStart);
        if self.rules_have_heard_all() {
            self.apply_shock(who);
        } else {
            self.bout.then([Step::ApplyShock(who)]);
        }
    }

    pub(in crate::combat::resolve) fn apply_shock(&mut self, who: FighterId) {
        let fighter = self.fighter(who);
        let shock = fighter.shock_of(fighter.body.fresh_injury);
        let body = self.body(who);
        body.shock = shock;
        body.fresh_injury = 0;
        self.offer_turn(who);
    }

    fn has_waited(&self, who: FighterId) -> bool {
        matches!(self.fighters[who.index()].turn_state.maneuver, Some(Maneuver::Wait { .. }))
    }

    pub(in crate::combat::resolve) fn declare(&mut self, who: FighterId, held_back: bool) {
        let forced = self.has_no_choice(who);
        let maneuver = self.bout.current_turn.action.maneuver;
        let hexes = self.bout.current_turn.action.path.len() as i32;
        let is_hostile = matches!(maneuver, Maneuver::Cast { .. } | Maneuver::Feint { .. });
        let too_tired = !forced && !is_hostile && !self.fighter(who).is_fit_to_attack();
        self.bout.record(Event::Turn {
            who,
            action: maneuver.kind(),
            maneuver,
            forced,
            hexes,
            held_back,
            too_tired,
        });
        let pose = self.body(who).pose;
        let last = *self.turn_state(who);
        let current_turn = &mut self.bout.current_turn;
        current_turn.walked = Walk::start(pose);
        current_turn.last_turn = last.hexes_moved;
        current_turn.forced = forced;
        *self.turn_state(who) = last.taking(maneuver, pose.hex);
        if self.bout.listening.declared {
            self.send(who, |who| {
                QueuedMessage::Declared(Declared { who, maneuver: maneuver.kind() })
            });
        }
        if maneuver.kind() == ManeuverKind::AllOutDefence {
            self.announce(who, FatigueEvent::AllOutDefence);
        }
        self.queue_turn(who);
    }

    /// Queues the steps of a declared turn, last first. Those that could do nothing are left out,
    /// since in a plain exchange of blows they would be most of the work.
    fn queue_turn(&mut self, who: FighterId) {
        let action = &self.bout.current_turn.action;
        let is_effort = action.maneuver != Maneuver::DoNothing;
        let moves =
            action.maneuver == Maneuver::Move || !action.path.is_empty() || action.facing.is_some();
        let fighter = self.fighter(who);
        // A rule that has yet to hear of the turn may still take his last HP or FP.
        let may_drop = fighter.hp() <= 0 || fighter.is_exhausted() || !self.rules_have_heard_all();
        self.bout.then([Step::EndTurn(who)]);
        if !moves && !may_drop {
            return self.perform(who);
        }
        self.bout.then([Step::Advance(who), Step::Arrive(who), Step::Perform(who)]);
        if is_effort && may_drop {
            self.bout.then([Step::Check(who, Check::StayUp), Step::Check(who, Check::KeepGoing)]);
        }
    }

    pub(in crate::combat::resolve) fn perform(&mut self, who: FighterId) {
        let TurnInProgress { forced, stopped, .. } = self.bout.current_turn;
        let maneuver = self.bout.current_turn.action.maneuver;
        // A fall or a failed climb on the way may have left the maneuver out of reach.
        let spoilt = || {
            !self.can_act(who)
                || (stopped && self.view().check_maneuver(&self.fighter(who), maneuver).is_err())
        };
        if !forced && spoilt() {
            return;
        }
        if forced || maneuver.rest_kind().is_some() {
            self.bout.then([Step::Rest(who)]);
        }
        if let Some(weapon) = maneuver.weapon() {
            self.take_in_hand(who, weapon);
        }
        match maneuver {
            Maneuver::Attack(strike)
            | Maneuver::AllOutAttack(strike, _)
            | Maneuver::MoveAndAttack(strike) => {
                self.strike(who, strike, AttackStyle::of(maneuver));
            }
            Maneuver::Feint { target, weapon } => self.feint(who, target, weapon),
            Maneuver::Evaluate(against) => {
                let bonus = (BonusAgainst::over(self.turn_state(who).evaluation, against) + 1)
                    .min(self.setup.rules.host.combat.evaluate_limit);
                self.turn_state(who).evaluation = Some(BonusAgainst { against, bonus });
            }
            Maneuver::Aim { target, weapon } => {
                let bonus = self.fighter(who).aim_after_aiming(target, weapon);
                self.turn_state(who).aim = Some((BonusAgainst { against: target, bonus }, weapon));
            }
            Maneuver::Wait { .. } => self.turn_state(who).waiting = true,
            Maneuver::Reload { weapon } => self.reload(who, weapon),
            Maneuver::Draw { .. } => self.exert(who, Exertion::Draw),
            Maneuver::Drink { potion } => self.drink(who, potion),
            Maneuver::Cast { target, spell } => self.cast(who, target, spell),
            Maneuver::Use(chosen) => self.take_option(who, chosen),
            Maneuver::StandUp => self.stand_up(who),
            Maneuver::AllOutDefence(_) | Maneuver::Move | Maneuver::DoNothing => {}
        }
    }

    fn take_in_hand(&mut self, who: FighterId, weapon: u8) {
        if !self.fighter(who).weapon(weapon).natural {
            self.used_items(who).in_hand = Some(weapon);
        }
    }

    fn reload(&mut self, who: FighterId, weapon: u8) {
        let fighter = self.fighter(who);
        let mut unloaded = fighter.used_items.unloaded.iter();
        if let Some(turn) = unloaded.position(|&used| fighter.is_unready_after(weapon, used)) {
            self.used_items(who).unloaded.remove(turn);
        }
        if self.fighter(who).is_loaded(weapon) {
            self.exert(who, Exertion::Draw);
        }
    }

    fn stand_up(&mut self, who: FighterId) {
        self.body(who).turns_to_stand -= 1;
        if !self.fighter(who).is_prone() {
            self.bout.record(Event::Condition { who, condition: Condition::Prone, on: false });
            self.exert(who, Exertion::StandUp);
        }
    }

    pub(in crate::combat::resolve) fn rest_if_not_strenuous(&mut self, who: FighterId) {
        let current_turn = &self.bout.current_turn;
        let rest = match current_turn.action.maneuver.rest_kind() {
            _ if current_turn.forced && self.fighter(who).must_rest => Some(RestKind::Forced),
            _ if current_turn.forced => Some(RestKind::Stunned),
            rest => rest.filter(|&rest| rest != RestKind::Wait && !current_turn.was_strenuous),
        };
        if let Some(rest) = rest {
            self.rest(who, rest);
        }
    }

    pub(in crate::combat::resolve) fn end_turn(&mut self, who: FighterId) {
        if self.fighter(who).body.stunned && self.bout.current_turn.forced {
            self.check(who, Check::RecoverFromStun);
        } else {
            self.leave_if_at_an_exit(who);
        }
        if !self.has_waited(who) {
            self.announce(who, FatigueEvent::TurnEnd);
        }
    }
}

impl FighterTurnState {
    /// The state of a fighter who begins `maneuver` at `hex`: his defences are fresh again, and
    /// of what he had built up he keeps only what this maneuver uses or adds to.
    pub fn taking(&self, maneuver: Maneuver, hex: crate::board::Hex) -> Self {
        // A Wait that was set off was an attack after all.
        let idle_before = if self.attacked_with.is_some() { 0 } else { self.idle_turns };
        let attacks = maneuver.strike().is_some() || matches!(maneuver, Maneuver::Wait { .. });
        Self {
            maneuver: Some(maneuver),
            began_at: hex,
            turns_running: if maneuver == Maneuver::Move { self.turns_running } else { 0 },
            evaluation: self
                .evaluation
                .filter(|_| {
                    attacks || matches!(maneuver, Maneuver::Evaluate(_) | Maneuver::Feint { .. })
                })
                .filter(|_| matches!(self.maneuver, Some(Maneuver::Evaluate(_)))),
            aim: self.aim.filter(|_| {
                maneuver.strike().is_some() || matches!(maneuver, Maneuver::Aim { .. })
            }),
            feint: self.feint,
            idle_turns: if maneuver.is_passive() { idle_before.saturating_add(1) } else { 0 },
            ..Self::default()
        }
    }
}
