//! What a rule lets a fighter choose to do.

use std::sync::Arc;

use super::{
    Amount, Change, FatigueState, FatigueTable, Label, Occasion, TestResult, TrackId, Transition,
};

/// Something that a rule lets a fighter choose to do.
#[derive(Debug, Clone)]
pub struct FatigueOption {
    pub(crate) takes_turn: bool,
    /// The track that counts his uses left.
    pub(crate) uses: Option<TrackId>,
    /// Its name, when he may take it, what he pays and what he gets.
    pub(crate) transition: Arc<Transition>,
    pub(crate) gift: Option<Gift>,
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
        Self { takes_turn: false, uses: None, transition: Arc::new(transition), gift: None }
    }

    /// The same, but it is his maneuver for the turn.
    pub fn for_a_turn(transition: Transition) -> Self {
        Self { takes_turn: true, ..Self::free(transition) }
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
