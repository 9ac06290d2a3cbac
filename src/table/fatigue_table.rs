//! One fighter's table, and the steps that playing it and reading it share.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Amount, Change, EventId, EventSet, FatigueEffects, FatigueOption, FatigueState, LevelRange,
    Occasion, Scale, TableHost, TestResult, Track, TrackEffect, TrackId, TrackSet, Transition,
};

/// All that the fatigue rules can do to one fighter. It changes only when the settings do.
#[derive(Debug, Clone)]
pub struct FatigueTable {
    /// In the order of the rules that added them. The log names a track by its place here.
    pub tracks: Vec<Track>,
    pub effects: Vec<TrackEffect>,
    pub options: Vec<FatigueOption>,
    /// What stays with a spent fighter from his forced rest until his next turn.
    pub lingering_effects: Option<FatigueEffects>,
    /// The levels that he may be lent, to spend on transitions that may borrow.
    pub loan: i32,
    /// How often in a row a check that a roll has called for may count as such a roll itself.
    pub most_checks_in_a_row: i32,
    pub(super) host: TableHost,
    pub(super) transitions: Vec<Arc<Transition>>,
    pub(super) tracks_that_matter: TrackSet,
    /// For each event, the places of the transitions that follow from it, in the order that they act.
    transitions_by_event: Vec<SmallVec<[usize; 2]>>,
    heard: EventSet,
    demands_payment: bool,
}

/// What one change did to a track.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TrackMove {
    pub track: TrackId,
    pub from: i32,
    pub to: i32,
    /// How many times he first had to buy levels with FP.
    pub refills: i32,
}

impl FatigueTable {
    pub(super) fn empty(host: TableHost) -> Self {
        Self {
            tracks: Vec::new(),
            effects: Vec::new(),
            options: Vec::new(),
            lingering_effects: None,
            loan: 0,
            most_checks_in_a_row: 0,
            host,
            transitions: Vec::new(),
            tracks_that_matter: TrackSet::new(),
            transitions_by_event: Vec::new(),
            heard: EventSet::NONE,
            demands_payment: false,
        }
    }

    pub(super) fn index_transitions(&mut self) {
        let transitions = &self.transitions;
        let places_hearing = |event: EventId| {
            (0..transitions.len()).filter(move |&place| transitions[place].events.contains(event))
        };
        let by_event = EventSet::ALL.iter().map(|event| {
            let rolls = self.host.rolls.iter().filter(|(_, acts)| acts.contains(event));
            let after_its_roll = rolls.flat_map(|&(roll, _)| places_hearing(roll));
            places_hearing(event).chain(after_its_roll).collect()
        });
        self.transitions_by_event = by_event.collect();
        self.heard = EventSet::of(EventSet::ALL.iter().filter(|&event| self.on(event).len() > 0));
        self.demands_payment = self.transitions.iter().any(|transition| transition.must_pay);
    }

    pub fn track(&self, id: TrackId) -> &Track {
        match id {
            TrackId::Own(index) => &self.tracks[index],
            TrackId::Hp => &self.host.hp,
            TrackId::Fp => &self.host.fp,
        }
    }

    /// The rules' own tracks.
    pub fn own_tracks(&self) -> impl Iterator<Item = (TrackId, &Track)> {
        (0..).map(TrackId::Own).zip(&self.tracks)
    }

    pub fn track_named(&self, key: &str) -> Option<TrackId> {
        let own = self.own_tracks().map(|(id, _)| id);
        own.chain([TrackId::Hp, TrackId::Fp]).find(|&id| self.track(id).key == key)
    }

    pub fn transitions(&self) -> &[Arc<Transition>] {
        &self.transitions
    }

    /// The events that any transition follows from.
    pub fn heard(&self) -> EventSet {
        self.heard
    }

    /// The transitions that follow from `event`: those that hear it, and then those that hear the
    /// roll that comes with it.
    pub fn on(
        &self,
        event: impl Into<EventId>,
    ) -> impl ExactSizeIterator<Item = &Arc<Transition>> + Clone {
        let places = &self.transitions_by_event[usize::from(event.into().0)];
        places.iter().map(|&place| &self.transitions[place])
    }

    /// Whether he has any track with levels of fatigue on it.
    pub fn has_levels(&self) -> bool {
        self.tracks.iter().any(Track::is_shown)
    }

    pub fn can_owe_rest(&self) -> bool {
        self.tracks.iter().any(|track| track.scale == Scale::Debt)
    }

    /// Whether any act has to be paid for in full.
    pub fn demands_payment(&self) -> bool {
        self.demands_payment
    }

    /// Whether a change of HP or FP can change the effects on him.
    pub fn has_effects_of_points(&self) -> bool {
        let mut tracks = self.effects.iter().flat_map(TrackEffect::tracks_read);
        tracks.any(|track| matches!(track, TrackId::Hp | TrackId::Fp))
    }

    /// The state at the top of every track.
    pub fn fresh(&self) -> FatigueState {
        let levels = self.tracks.iter().map(|track| track.top).collect();
        FatigueState { levels, hp: self.host.hp.top, fp: self.host.fp.top, lent: 0 }
    }

    /// All the effects on a fighter in `state`.
    pub fn effects_at(&self, state: &FatigueState) -> FatigueEffects {
        self.effects.iter().filter_map(|effect| effect.at(self, state)).sum()
    }

    /// The effects of one track alone, at `level`, on a fighter who is otherwise fresh.
    pub fn effects_of(&self, track: TrackId, level: i32) -> FatigueEffects {
        let mut state = self.fresh();
        state[track] = level;
        let own = self.effects.iter().filter(|effect| effect.track() == Some(track));
        own.filter_map(|effect| effect.at(self, &state)).sum()
    }

    pub fn is_tired(&self, state: &FatigueState) -> bool {
        self.own_tracks().any(|(id, track)| track.is_tired(state[id]))
    }

    pub fn is_spent(&self, state: &FatigueState) -> bool {
        self.own_tracks().any(|(id, track)| track.is_spent(state[id]))
    }

    /// Counts an event that `transition` hears, and says whether it goes on to its test.
    pub fn count(
        &self,
        transition: &Transition,
        state: &mut FatigueState,
        occasion: &Occasion,
    ) -> bool {
        if !transition.applies(state, occasion) {
            return false;
        }
        let is_due = transition.is_due(state);
        if let Some(counter) = transition.counter {
            state[counter] = if is_due { self.track(counter).top } else { state[counter] - 1 };
        }
        is_due
    }

    /// The most levels that `change` can move. Unless dice decide, it moves just that many.
    pub fn most_levels(
        &self,
        change: &Change,
        state: &FatigueState,
        occasion: &Occasion,
        result: TestResult,
    ) -> i32 {
        match &change.amount {
            Amount::Fixed(levels) => *levels,
            Amount::Rolled(odds) => odds.dice.highest(),
            Amount::All if change.is_gain => self.track(change.track).top - state[change.track],
            Amount::All => state[change.track],
            Amount::Computed(formula) => formula(occasion, result),
        }
    }

    /// Makes one of `transition`'s changes, once it is known to be of so many `levels`.
    pub fn apply(
        &self,
        transition: &Transition,
        change: &Change,
        levels: i32,
        state: &mut FatigueState,
    ) -> TrackMove {
        let track = change.track;
        let from = state[track];
        let mut levels = levels.max(0);
        let mut refills = 0;
        if change.is_gain {
            self.move_by(track, levels, state);
            return TrackMove { track, from, to: state[track], refills };
        }
        if transition.may_borrow {
            let borrowed = levels.min(state.lent);
            state.lent -= borrowed;
            levels -= borrowed;
        }
        if let Some(refill) = self.track(track).refill_on_offer().filter(|_| transition.must_pay) {
            while state[track] < levels {
                state[track] += refill.levels;
                self.move_by(TrackId::Fp, -refill.fp, state);
                refills += 1;
            }
        }
        self.move_by(track, -levels, state);
        TrackMove { track, from, to: state[track], refills }
    }

    /// Moves one track up, or down if `levels` is negative, as far as it can go.
    pub fn move_by(&self, id: TrackId, levels: i32, state: &mut FatigueState) {
        let track = self.track(id);
        let from = state[id];
        state[id] = from.saturating_add(levels).clamp(track.bottom.min(from), track.top);
        if let Some(other) = track.overflow {
            let lost_below_zero = (from.min(0) - state[id]).max(0);
            state[other] -= lost_below_zero;
        }
    }

    /// Takes from `state` the most that `event` must be paid with. False if he does not have it.
    pub fn pay(
        &self,
        state: &mut FatigueState,
        event: impl Into<EventId>,
        occasion: &Occasion,
    ) -> bool {
        for transition in self.on(event).filter(|transition| transition.must_pay) {
            if !self.count(transition, state, occasion) {
                continue;
            }
            for change in &transition.on_failure {
                let most = self.most_levels(change, state, occasion, TestResult::UNTESTED);
                let least = change.least_to_pay(most);
                let loan = if transition.may_borrow { state.lent } else { 0 };
                let can_pay = least <= 0
                    || state[change.track] + loan >= least
                    || self.track(change.track).refill_on_offer().is_some();
                self.apply(transition, change, most, state);
                if !can_pay {
                    return false;
                }
            }
        }
        true
    }

    /// Whether `transition` could raise one of his tracks, which is not at its top.
    pub fn could_raise(&self, transition: &Transition, state: &FatigueState) -> bool {
        self.raised_by(transition, state).next().is_some()
    }

    /// The tracks that `transition` could raise.
    pub fn raised_by(
        &self,
        transition: &Transition,
        state: &FatigueState,
    ) -> impl Iterator<Item = TrackId> {
        let applies = LevelRange::all_hold(&transition.conditions, state);
        let raises = move |change: &&Change| {
            let track = self.track(change.track);
            applies
                && change.is_gain
                && track.scale != Scale::Count
                && state[change.track] < track.top
                && self.most_levels(change, state, &Occasion::default(), TestResult::new(true)) > 0
        };
        transition.changes().filter(raises).map(|change| change.track)
    }
}
