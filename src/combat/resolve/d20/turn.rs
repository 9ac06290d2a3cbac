//! How a turn begins and ends.

use super::{D20Step, RECHARGE, Resolver, Step};
use crate::combat::d20::{Act, TurnSoFar};
use crate::combat::{
    Condition, Event, Exertion, FatigueEvent, FighterId, FighterTurnState, Presence, Question,
    RestKind,
};
use crate::table::Occasion;

impl Resolver<'_, '_> {
    /// Ends what lasted until his turn, and gives back what comes back with it.
    pub(in crate::combat::resolve) fn begin_d20_turn(&mut self, who: FighterId) {
        if self.body(who).presence == Presence::Dying {
            return self.death_save(who);
        }
        let state = self.creature_state(who);
        state.turn = TurnSoFar::default();
        state.has_reacted = false;
        state.is_dodging = false;
        state.ac_bonus = 0;
        state.active.retain(|(_, rounds)| {
            *rounds = rounds.saturating_sub(1);
            *rounds > 0
        });
        let began_at = self.body(who).pose.hex;
        let last = *self.turn_state(who);
        *self.turn_state(who) = FighterTurnState { began_at, options_taken: 0, ..last };

        self.regenerate(who);
        self.roll_to_recharge(who);
        self.announce(who, FatigueEvent::TurnStart);
        self.bout.then([Step::OfferTurn(who)]);
    }

    fn regenerate(&mut self, who: FighterId) {
        if !std::mem::take(&mut self.creature_state(who).cannot_regenerate) {
            let points = self.fighter(who).traits_in_force().map(|own| own.regenerates).sum();
            self.heal(who, points, "regeneration".into());
        }
    }

    fn roll_to_recharge(&mut self, who: FighterId) {
        for feature in self.creature_state(who).features_used.clone() {
            let Some(needed) = self.creature(who).feature(feature).recharge else { continue };
            let mut face = [0];
            self.dice.throw(self.fighters[who.index()].streams, RECHARGE, 6, &mut face);
            let is_ready = face[0] >= needed;
            self.creature_state(who).features_used.retain(|used| *used != feature || !is_ready);
            self.bout.record(Event::Recharge { who, feature, face: face[0], is_ready });
        }
    }

    /// Asks him for his next act, or ends his turn if he can do no more.
    pub(in crate::combat::resolve) fn ask_for_act(&mut self, who: FighterId) {
        let fighter = self.fighter(who);
        let must_stop = fighter.is_stunned() || fighter.must_rest;
        // One who must rest is still asked, if a free option might spare him that.
        let may_be_spared = || {
            !fighter.body.stunned
                && !fighter.creature_state.turn.has_begun
                && !self.view().open_options(&fighter, false).is_empty()
        };
        if must_stop && !may_be_spared() {
            self.act(who, Act::EndTurn);
        } else {
            self.bout.question = Some(Question::Maneuver(who));
        }
    }

    /// Tells the rules how far he has moved. What they make of that comes before any rest.
    pub(super) fn wind_up_turn(&mut self, who: FighterId) {
        let TurnSoFar { hexes, dashes, .. } = self.creature_state(who).turn;
        let particulars = |occasion: &mut Occasion| occasion.hexes = hexes;
        if hexes > 0 {
            self.announce_with(who, FatigueEvent::Move, particulars);
        }
        for _ in 0..dashes {
            self.announce_with(who, Exertion::Run.into(), particulars);
        }
        self.bout.then([D20Step::Rest(who).into(), D20Step::EndTurn(who).into()]);
    }

    pub(super) fn rest_if_turn_was_easy(&mut self, who: FighterId) {
        let fighter = self.fighter(who);
        let rest = match fighter.creature_state.turn.is_lost {
            true if fighter.must_rest => Some(RestKind::Forced),
            true => Some(RestKind::Stunned),
            false => fighter.creature_state.rest_so_far(),
        };
        if let Some(rest) = rest {
            self.rest(who, rest);
        }
    }

    pub(super) fn end_d20_turn(&mut self, who: FighterId) {
        let state = self.creature_state(who);
        let hexes = state.turn.hexes;
        let is_passive = !state.turn.has_fought;
        let runs_out = |turns: &mut u8| std::mem::replace(turns, turns.saturating_sub(1)) == 1;
        let ends_stun = state.turn.is_lost && runs_out(&mut state.stunned_for);
        let ends_poison = runs_out(&mut state.poisoned_for);
        if ends_stun {
            self.unstun(who);
        }
        if ends_poison {
            self.bout.record(Event::Condition { who, condition: Condition::Poisoned, on: false });
        }
        let turn_state = self.turn_state(who);
        turn_state.hexes_moved = hexes;
        turn_state.idle_turns =
            if is_passive { turn_state.idle_turns.saturating_add(1) } else { 0 };
        self.leave_if_at_an_exit(who);
        self.announce(who, FatigueEvent::TurnEnd);
    }
}
