//! What a rule lets a fighter choose to do.

use std::sync::Arc;

use super::{
    Amount, Change, EventSet, FatigueState, FatigueTable, Label, Occasion, TestResult, TrackId,
    Transition,
};

/// Something that a rule lets a fighter choose to do.
#[derive(Debug, Clone)]
pub struct FatigueOption {
    pub(crate) timing: Timing,
    /// The track that counts his uses left.
    pub(crate) uses: Option<TrackId>,
    /// Its name, when he may take it, what he pays and what he gets.
    pub(crate) transition: Arc<Transition>,
    pub(crate) gift: Option<Gift>,
}

/// When an option can be taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// As his maneuver.
    Turn,
    /// Once a turn, before his maneuver.
    Free,
    /// With a roll, for a bonus to it.
    Roll(RollBonus),
}

/// A bonus that he can buy for one roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RollBonus {
    /// The acts whose rolls it is for.
    pub events: EventSet,
    pub bonus: i32,
    /// He decides once he has seen the dice fail, and not before he throws them.
    pub after: bool,
    /// How many times over he can buy it for one roll.
    pub most_times: i32,
}

impl RollBonus {
    /// How many times over he must buy it, to make up `shortfall`.
    pub fn times_for(self, shortfall: i32) -> i32 {
        (shortfall + self.bonus - 1) / self.bonus
    }
}

/// What an option gives to an ally.
#[derive(Debug, Clone)]
pub struct Gift {
    /// How many hexes away the ally may be.
    pub range: i32,
    /// The key of the ally's track.
    pub track: Label,
    /// How many levels the ally gains.
    pub amount: Amount,
}

impl FatigueOption {
    /// An option that he may take once a turn, before his maneuver. He must meet the conditions of
    /// `transition` and be able to pay its losses, and it must have something to give him.
    pub fn free(transition: Transition) -> Self {
        Self { timing: Timing::Free, uses: None, transition: Arc::new(transition), gift: None }
    }

    /// The same, but it is his maneuver for the turn.
    pub fn for_a_turn(transition: Transition) -> Self {
        Self { timing: Timing::Turn, ..Self::free(transition) }
    }

    /// The losses of `transition` are the price of `bonus`.
    pub(crate) fn for_a_roll(transition: Transition, bonus: RollBonus) -> Self {
        Self { timing: Timing::Roll(bonus), ..Self::free(transition) }
    }

    pub(crate) fn takes_turn(&self) -> bool {
        self.timing == Timing::Turn
    }

    pub(crate) fn roll_bonus(&self) -> Option<RollBonus> {
        let Timing::Roll(bonus) = self.timing else { return None };
        Some(bonus)
    }

    /// The option, bought so many `times` over. That is still one use.
    pub(crate) fn times(&self, times: i32) -> Self {
        let mut option = self.clone();
        if times != 1 {
            for change in &mut Arc::make_mut(&mut option.transition).on_failure {
                if let (Amount::Fixed(price), true) =
                    (&mut change.amount, Some(change.track) != self.uses)
                {
                    *price = price.saturating_mul(times);
                }
            }
        }
        option
    }

    /// Whether a fighter in `state` meets its conditions, and has what it costs.
    pub(crate) fn is_open(&self, table: &FatigueTable, state: &FatigueState) -> bool {
        table.applies(&self.transition, state, &Occasion::default())
            && self.is_affordable(table, state)
    }

    /// Takes from `state` the most that it can cost.
    pub(crate) fn pay(&self, table: &FatigueTable, state: &mut FatigueState) {
        for change in &self.transition.on_failure {
            let most = table.most_levels(change, state, &Occasion::default(), TestResult::UNTESTED);
            table.apply(&self.transition, change, most, state);
        }
        table.settle_caps(state);
    }

    /// Each use takes a level from `uses`, and with none left he cannot take it.
    pub fn limited_by(mut self, uses: TrackId) -> Self {
        Arc::make_mut(&mut self.transition).on_failure.push(Change::lose(uses, 1));
        Self { uses: Some(uses), ..self }
    }

    /// He takes it for an ally's sake.
    pub fn giving(self, gift: Gift) -> Self {
        Self { gift: Some(gift), ..self }
    }

    /// Whether a fighter in `state` has what it costs.
    pub(crate) fn is_affordable(&self, table: &FatigueTable, state: &FatigueState) -> bool {
        self.transition.on_failure.iter().all(|change| {
            let most = table.most_levels(change, state, &Occasion::default(), TestResult::UNTESTED);
            let left = state[change.track] - change.least_to_pay(most);
            // HP and FP may go below zero, but not to the bottom, where he would fall.
            let bottom = table.track(change.track).bottom;
            if bottom < 0 { left > bottom } else { left >= 0 }
        })
    }

    /// What it does to an ally who has `table`, if he has the track.
    pub(crate) fn for_ally(&self, table: &FatigueTable) -> Option<Transition> {
        let gift = self.gift.as_ref()?;
        let track = table.track_named(&gift.track)?;
        let gain = Transition::new(self.transition.name.clone()).gain(track, gift.amount.clone());
        Some(Transition { rule: self.transition.rule, stream: self.transition.stream, ..gain })
    }
}
