//! Telling the fatigue rules what has happened.

use super::{Resolver, Step};
use crate::combat::{
    ActionCost, CombatMessage, Event, Exerted, Exertion, FatigueEvent, FighterId, FighterRef,
    Happened, OptionTaken, OptionUse, Presence, rule::messages::QueuedMessage,
};
use crate::dice::SuccessRoll;
use crate::table::{Occasion, OwnRoll};

impl Resolver<'_> {
    fn reference(&self, id: FighterId) -> FighterRef {
        FighterRef { id, entity: self.fighters[id.index()].entity }
    }

    pub(super) fn send<M: CombatMessage + Into<QueuedMessage>>(
        &mut self,
        id: FighterId,
        message: impl FnOnce(FighterRef) -> M,
    ) {
        if self.bout.has_listener[M::CHANNEL] && self.setup.entrant(id).sheet.tires() {
            self.bout.queued_messages.push(message(self.reference(id)).into());
        }
    }

    /// Tells the rules of an event, if his table has a transition for it.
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
        if self.fighters[id.index()].fatigue.table().heard().contains(event) && self.is_fighting(id)
        {
            let mut occasion = self.fighter(id).occasion(event, &ActionCost::default());
            particulars(&mut occasion);
            self.send(id, |who| Happened { who, event, occasion });
        }
    }

    /// Tells the rules of an exertion. Being attacked, hit or wounded goes with the attacker's roll.
    pub(super) fn exert(&mut self, id: FighterId, exertion: Exertion) {
        let roll = self.bout.current_turn.attack_roll.filter(|_| exertion.has_roll());
        self.exert_with(id, exertion, roll);
    }

    pub(super) fn exert_with(
        &mut self,
        id: FighterId,
        exertion: Exertion,
        roll: Option<SuccessRoll>,
    ) {
        self.announce_exertion(id, exertion, roll, 0);
    }

    pub(super) fn announce_wound(&mut self, id: FighterId, injury: i32) {
        self.announce_exertion(id, Exertion::Wounded, self.bout.current_turn.attack_roll, injury);
    }

    fn announce_exertion(
        &mut self,
        id: FighterId,
        exertion: Exertion,
        roll: Option<SuccessRoll>,
        injury: i32,
    ) {
        self.announce_with(id, exertion.into(), |occasion| {
            (occasion.roll, occasion.injury) = (roll.map_or(OwnRoll::None, OwnRoll::Made), injury);
        });
        if self.is_fighting(id) {
            self.send(id, |who| Exerted { who, strain: exertion });
        }
    }

    pub(super) fn take_option(&mut self, who: FighterId, chosen: OptionUse) {
        // The rules may have been changed since he chose it.
        let Some(option) = self.fighter(who).option(chosen.option) else { return };
        let (name, free) = (option.transition.name.to_string().into(), !option.takes_turn);
        self.turn_state(who).options_taken |= u64::from(free) << chosen.option;
        self.bout.record(Event::OptionTaken { who, name, free, ally: chosen.ally });
        let ally = chosen.ally.map(|ally| self.reference(ally));
        self.send(who, |who| OptionTaken { who, option: chosen.option.into(), ally });
    }

    /// Brings his status up to date after a change to his HP or FP.
    pub(super) fn report_points(&mut self, who: FighterId) {
        let fighter = &mut self.fighters[who.index()];
        fighter.body.report_points(&self.setup.entrant(who).sheet, &mut fighter.fatigue);
        if fighter.fatigue.effects().out {
            self.bout.then([Step::Fall { who, presence: Presence::Collapsed, by: None }]);
        }
    }
}
