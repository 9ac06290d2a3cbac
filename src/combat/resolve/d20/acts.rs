//! Playing one act of a turn.

use super::{D20Step, Resolver, Step};
use crate::board::{Facing, Hex, Pose};
use crate::combat::d20::{Act, BasicAction, PartOfTurn, Strike, StrikeWith};
use crate::combat::{
    Condition, Declared, Event, Exertion, FatigueEvent, FighterId, MoveKind, fatigue::QueuedMessage,
};

impl Resolver<'_, '_> {
    pub(super) fn act(&mut self, who: FighterId, act: Act) {
        if !std::mem::replace(&mut self.creature_state(who).turn.has_begun, true) {
            self.declare_turn(who, &act);
        }
        self.bout.record(Event::Act { who, act: act.clone() });
        if act != Act::EndTurn {
            self.bout.then([Step::Choose(who)]);
        }
        match act {
            Act::Move(steps) => {
                let from = self.body(who).pose.hex;
                self.leave_hex(who, from, steps);
            }
            Act::StandUp => {
                let cost = self.fighter(who).cost_to_stand();
                self.creature_state(who).turn.movement_spent += cost;
                self.body(who).turns_to_stand = 0;
                self.bout.record(Event::Condition { who, condition: Condition::Prone, on: false });
                self.exert(who, Exertion::StandUp);
            }
            Act::Attack { attack, target } => self.attack_with(who, attack, target),
            Act::Use { feature, slot, aim } => self.use_feature(who, feature, slot, aim),
            Act::Basic(action) => self.take_basic_action(who, action),
            Act::Option(chosen) => {
                self.spend(who, PartOfTurn::Action);
                self.creature_state(who).turn.is_strenuous = true;
                self.take_option(who, chosen);
            }
            Act::EndTurn => self.wind_up_turn(who),
        }
    }

    fn declare_turn(&mut self, who: FighterId, first: &Act) {
        let fighter = self.fighter(who);
        let forced = fighter.is_stunned() || fighter.must_rest;
        let too_tired = !forced && !fighter.is_fit_to_attack();
        self.creature_state(who).turn.is_lost = forced;
        self.bout.record(Event::TurnBegan { who, forced, too_tired });
        if self.bout.listening.declared {
            self.send(who, |who| QueuedMessage::Declared(Declared { who, maneuver: first.kind() }));
        }
    }

    /// Another action ends any Attack action that he was in the middle of.
    pub(super) fn spend(&mut self, who: FighterId, takes: PartOfTurn) {
        let turn = &mut self.creature_state(who).turn;
        match takes {
            PartOfTurn::Action => {
                turn.actions_taken = turn.actions_taken.saturating_add(1);
                turn.attacks.clear();
            }
            PartOfTurn::BonusAction => turn.has_taken_bonus_action = true,
            PartOfTurn::Nothing => {}
        }
    }

    fn attack_with(&mut self, who: FighterId, attack: u8, target: FighterId) {
        let takes = self.fighter(who).part_taken_by_attack(attack, target);
        self.spend(who, takes);
        let turn = &mut self.creature_state(who).turn;
        turn.attacks.extend((takes != PartOfTurn::BonusAction).then_some(attack));
        turn.is_strenuous = true;
        turn.has_fought = true;
        let exertion =
            self.setup.rules.host.d20.defence.exertion_of_swing(takes == PartOfTurn::Action);
        let strike = Strike { attacker: who, target, with: StrikeWith::Attack(attack) };
        self.bout.then([D20Step::Strike(strike, exertion).into()]);
    }

    fn take_basic_action(&mut self, who: FighterId, action: BasicAction) {
        let takes = self.fighter(who).part_taken_by(action);
        self.spend(who, takes);
        let state = self.creature_state(who);
        match action {
            BasicAction::Dash => {
                state.turn.dashes = state.turn.dashes.saturating_add(1);
                state.turn.is_strenuous = true;
            }
            BasicAction::Disengage => {
                state.turn.has_disengaged = true;
                self.exert(who, Exertion::Retreat);
            }
            BasicAction::Dodge => {
                state.is_dodging = true;
                self.announce(who, FatigueEvent::AllOutDefence);
            }
        }
    }

    /// Facing decides nothing here. It is kept so that he is drawn looking at what he does.
    pub(super) fn look_at(&mut self, who: FighterId, hex: Hex) {
        let pose = self.body(who).pose;
        if hex != pose.hex && !pose.faces(hex) {
            let facing = Facing::towards(pose.hex, hex);
            self.place(who, Pose { facing, ..pose }, MoveKind::Turn);
        }
    }
}
