//! Rounds and turns.

use super::{Resolver, Step};
use crate::board::Terrain;
use crate::combat::{
    Event, Exertion, FighterId, Host, Presence, RestKind, TurnBegan, fatigue::QueuedMessage,
};

impl Resolver<'_, '_> {
    /// Gives the turn to the first fighter from `place` on, or ends the round.
    pub(super) fn begin_turn_from(&mut self, place: usize) {
        let mut order = self.bout.progress.order.iter().copied().enumerate().skip(place);
        if let Some((turn, who)) = order.find(|&(_, who)| self.is_in_play(who)) {
            self.bout.progress.turn = turn;
            self.bout.then([Step::NextTurn]);
            match self.setup.host() {
                Host::ThreeD6 => self.begin_turn(who),
                Host::D20 => self.begin_d20_turn(who),
            }
        } else {
            self.bout.then([Step::NextRound]);
            self.bout.current_turn.is_round_ending = true;
            for who in self.setup.ids() {
                self.exert(who, Exertion::RoundEnd);
            }
        }
    }

    pub(super) fn next_round(&mut self) {
        self.bout.current_turn.is_round_ending = false;
        if !self.end_fight_if_last_round() {
            self.bout.progress.round += 1;
            self.begin_turn_from(0);
        }
    }

    pub(super) fn offer_turn(&mut self, who: FighterId) {
        if self.bout.listening.turn_began {
            let forced = self.has_no_choice(who);
            self.send(who, |who| QueuedMessage::TurnBegan(TurnBegan { who, forced }));
        }
        if self.rules_have_heard_all() {
            self.choose(who);
        } else {
            self.bout.then([Step::Choose(who)]);
        }
    }

    pub(super) fn has_no_choice(&self, who: FighterId) -> bool {
        self.fighter(who).body.stunned || self.fighter(who).must_rest
    }

    pub(super) fn choose(&mut self, who: FighterId) {
        if !self.is_fighting(who) {
            return;
        }
        if self.fighter(who).effects().out {
            return self.fall(who, Presence::Collapsed, None);
        }
        match self.setup.host() {
            Host::ThreeD6 => self.ask_for_maneuver(who),
            Host::D20 => self.ask_for_act(who),
        }
    }

    pub(super) fn rest(&mut self, who: FighterId, rest: RestKind) {
        if self.is_fighting(who) {
            if self.fighter(who).gains_from(rest) {
                self.bout.record(Event::Rested { who, pause: rest });
            }
            self.announce(who, rest.into());
        }
    }

    pub(super) fn leave_if_at_an_exit(&mut self, who: FighterId) {
        let fighter = self.fighter(who);
        let at_an_exit = self.setup.map.terrain(fighter.pose.hex) == Some(Terrain::Exit);
        if at_an_exit && self.can_act(who) && self.setup.runners() == Some(fighter.side) {
            self.bout.then([Step::Fall { who, presence: Presence::Escaped, by: None }]);
            self.queue_end_of_fight(who);
        }
    }
}
