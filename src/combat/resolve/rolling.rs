//! Making a success roll: throwing the dice, logging them, and telling the rules.

use super::{ATTACK, CHECK, DEFENCE, Resolver};
use crate::combat::{
    Event, Exertion, FatigueEvent, FighterId, Purpose, Roll, RollTarget, RolledWith, TargetSum,
    ThreeD6,
    d20::{D20, Versus},
};
use crate::dice::SuccessRoll;
use crate::table::OwnRoll;

/// A success roll that is about to be made.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct PendingRoll {
    pub who: FighterId,
    pub purpose: Purpose,
    pub target: RollTarget,
    /// What a d20 must reach. The `target` is then its bonus.
    pub versus: Option<Box<Versus>>,
    pub physical: bool,
    pub against: Option<FighterId>,
    pub using: Option<RolledWith>,
    pub exertion: Option<Exertion>,
    pub is_missile: bool,
    pub has_extra_effort: bool,
    pub bought_after: i32,
}

impl PendingRoll {
    pub fn physical(who: FighterId, purpose: Purpose, target: RollTarget) -> Self {
        Self {
            who,
            purpose,
            target,
            versus: None,
            physical: true,
            against: None,
            using: None,
            exertion: None,
            is_missile: false,
            has_extra_effort: false,
            bought_after: 0,
        }
    }

    /// The target that its dice are judged against.
    pub fn number(&self) -> i32 {
        let sum = self.target.total();
        self.versus.as_ref().map_or(sum, |versus| D20::target(sum, versus.dc.total()))
    }

    pub fn against(self, foe: FighterId, using: RolledWith, exertion: Exertion) -> Self {
        Self { against: Some(foe), using: Some(using), exertion: Some(exertion), ..self }
    }
}

/// Dice that have been thrown, and not yet logged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Throw {
    pub result: SuccessRoll,
    pub was_loaded: bool,
    /// The d20 that advantage or disadvantage has left aside.
    pub dropped: Option<u8>,
}

impl Resolver<'_, '_> {
    /// Rolls, logs, and tells the rules. What follows from the result belongs in a later step, so
    /// that the fatigue rules act first.
    pub(super) fn roll(&mut self, pending: PendingRoll) -> SuccessRoll {
        let throw = self.throw(&pending);
        self.report_roll(pending, throw, |_| ());
        throw.result
    }

    pub(super) fn throw(&mut self, pending: &PendingRoll) -> Throw {
        if let Some(versus) = &pending.versus {
            return self.throw_d20(pending, versus.edge());
        }
        let stream = match pending.purpose {
            Purpose::Attack => ATTACK,
            Purpose::Defence => DEFENCE,
            _ => CHECK,
        };
        let roller = self.fighters[pending.who.index()].streams;
        let result = self.dice.roll_against(roller, stream, &ThreeD6, pending.target.total());
        Throw { result, was_loaded: self.dice.was_loaded(), dropped: None }
    }

    /// Logs a roll, does what is to be done `meanwhile`, and then tells the rules of it.
    pub(super) fn report_roll(
        &mut self,
        pending: PendingRoll,
        Throw { result, was_loaded, dropped }: Throw,
        meanwhile: impl FnOnce(&mut Self),
    ) {
        let PendingRoll { who, purpose, target, physical, against, using, bought_after, .. } =
            pending;
        if matches!(purpose, Purpose::Attack | Purpose::Cast) {
            self.bout.current_turn.attack_roll = Some(result);
        }
        let roll = Roll::new(who, purpose, result, target);
        self.bout.record(Event::Roll(Roll {
            physical,
            versus: pending.versus.map(|versus| Box::new(Versus { dropped, ..*versus })),
            against,
            using,
            bought_after,
            forced: was_loaded,
            ..roll
        }));
        meanwhile(self);

        if let Some(exertion) = pending.exertion {
            self.announce_with(who, exertion.into(), |occasion| {
                occasion.roll = OwnRoll::Made(result);
                occasion.is_missile = pending.is_missile;
                occasion.has_extra_effort = pending.has_extra_effort;
            });
        }
        let any_roll = if physical { FatigueEvent::PhysicalRoll } else { FatigueEvent::MentalRoll };
        self.announce_with(who, any_roll, |occasion| occasion.roll = OwnRoll::Made(result));
    }
}
