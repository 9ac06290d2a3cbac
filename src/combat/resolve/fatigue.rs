//! Telling the fatigue rules what has happened.

use std::sync::Arc;

use super::{Resolver, Step};
use crate::combat::{
    ActionCost, Event, Exertion, FatigueEvent, FighterId, FighterRef, Happened, OptionUse,
    Presence, fatigue::QueuedMessage,
};
use crate::table::{Occasion, OwnRoll};

impl Resolver<'_, '_> {
    pub(super) fn reference(&self, id: FighterId) -> FighterRef {
        FighterRef { id, entity: self.fighters[id.index()].entity }
    }

    /// Queues a message about one fighter for the rules' own systems.
    pub(super) fn send(
        &mut self,
        id: FighterId,
        message: impl FnOnce(FighterRef) -> QueuedMessage,
    ) {
        self.bout.messages.push_back(message(self.reference(id)));
    }

    /// Whether any rule takes notice when `event` happens to this fighter.
    pub(super) fn is_heard(&self, id: FighterId, event: FatigueEvent) -> bool {
        self.fighters[id.index()].table.heard().union(self.bout.listening.events).contains(event)
    }

    /// Tells the rules of an event, if any of them hears it.
    pub(super) fn announce(&mut self, id: FighterId, event: FatigueEvent) {
        self.announce_with(id, event, |_| ());
    }

    /// The same, for an event with `particulars`.
    pub(super) fn announce_with(
        &mut self,
        id: FighterId,
        event: FatigueEvent,
        particulars: impl FnOnce(&mut Occasion),
    ) {
        if self.is_heard(id, event) && self.is_in_play(id) {
            let table = self.fighters[id.index()].table;
            let mut occasion = self.fighter(id).occasion(event, &ActionCost::default());
            particulars(&mut occasion);
            self.bout.announce(Happened::new(self.reference(id), event, occasion), table);
        }
    }

    /// Tells the rules of an exertion. Being attacked or hit goes with the attacker's roll.
    pub(super) fn exert(&mut self, id: FighterId, exertion: Exertion) {
        let roll = if exertion.has_roll() { self.attack_roll() } else { OwnRoll::None };
        self.announce_with(id, exertion.into(), |occasion| occasion.roll = roll);
    }

    pub(super) fn announce_wound(&mut self, id: FighterId, injury: i32) {
        let roll = self.attack_roll();
        self.announce_with(id, Exertion::Wounded.into(), |occasion| {
            occasion.roll = roll;
            occasion.injury = injury;
        });
    }

    fn attack_roll(&self) -> OwnRoll {
        self.bout.current_turn.attack_roll.map_or(OwnRoll::None, OwnRoll::Made)
    }

    pub(super) fn make_waiting_checks(&mut self, happened: Happened) {
        let who = happened.who.id;
        if self.is_fighting(who) {
            self.bout.queue_waiting_checks(happened, self.fighters[who.index()].table);
        }
    }

    pub(super) fn take_option(&mut self, who: FighterId, chosen: OptionUse) {
        let table = self.fighters[who.index()].table;
        // The rules may have been changed since he chose it.
        let Some(option) = table.options.get(usize::from(chosen.option)) else { return };
        let name = option.transition.name.clone();
        let free = !option.takes_turn();
        self.turn_state(who).options_taken |= u64::from(free) << chosen.option;
        self.bout.record(Event::OptionTaken { who, name, free, ally: chosen.ally });

        self.bout.queue_transition(self.reference(who), option.transition.clone());
        if let Some(ally) = chosen.ally
            && let Some(gift) = option.for_ally(self.fighters[ally.index()].table)
        {
            self.bout.queue_transition(self.reference(ally), Arc::new(gift));
        }
    }

    /// Has his caps and his penalties worked out again after a change to his HP or FP, if they
    /// depend on those.
    pub(super) fn announce_change_of_points(&mut self, who: FighterId) {
        let table = self.fighters[who.index()].table;
        if let Some(settling) = table.settling_after_points() {
            self.bout.queue_transition(self.reference(who), settling);
        }
        if table.has_effects_of_points() {
            self.bout.messages.push_back(QueuedMessage::PointsChanged);
            self.bout.then([Step::CollapseIfOut(who)]);
        }
    }

    pub(super) fn collapse_if_out(&mut self, who: FighterId) {
        if self.fighter(who).effects().out {
            self.fall(who, Presence::Collapsed, None);
        }
    }
}
