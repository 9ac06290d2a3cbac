//! One fighter's table, and the steps that playing it and reading it share.

use std::sync::Arc;

use super::{
    Amount, Change, EventId, EventSet, FatigueEffects, FatigueOption, FatigueState, LevelRange,
    Occasion, Scale, TableHost, TestResult, Track, TrackEffect, TrackId, TrackSet, Transition,
    hearing::Hearers,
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
    pub(super) hearers_by_event: Vec<Hearers>,
    pub(super) heard: EventSet,
    pub(super) has_caps: bool,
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
            hearers_by_event: Vec::new(),
            has_caps: false,
            heard: EventSet::NONE,
            demands_payment: false,
        }
    }

    /// Works out what is asked too often to be looked for each time.
    pub(super) fn build_index(&mut self) {
        self.hearers_by_event =
            EventSet::ALL.iter().map(|event| self.find_hearers(event)).collect();
        self.has_caps = self.tracks.iter().any(|track| track.capped_by.is_some());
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

    /// Whether he has any track with levels of fatigue on it.
    pub fn has_levels(&self) -> bool {
        self.tracks.iter().any(Track::is_shown)
    }

    /// Whether any event or option can move this track.
    pub fn can_change(&self, track: TrackId) -> bool {
        let options = self.options.iter().map(|option| &option.transition);
        let mut changes =
            self.transitions.iter().chain(options).flat_map(|transition| transition.changes());
        changes.any(|change| change.track == track)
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

    /// The state in which he starts.
    pub fn fresh(&self) -> FatigueState {
        let levels = self.tracks.iter().map(|track| track.start).collect();
        let mut state =
            FatigueState { levels, hp: self.host.hp.top, fp: self.host.fp.top, lent: 0 };
        self.settle_caps(&mut state);
        state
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

    /// Whether the event is one that `transition` counts, for a fighter in `state`.
    pub fn applies(
        &self,
        transition: &Transition,
        state: &FatigueState,
        occasion: &Occasion,
    ) -> bool {
        self.conditions_hold(transition, state, occasion) && transition.accepts(occasion.roll)
    }

    pub(super) fn conditions_hold(
        &self,
        transition: &Transition,
        state: &FatigueState,
        occasion: &Occasion,
    ) -> bool {
        LevelRange::all_hold(&transition.conditions, state)
            && (transition.comparisons.is_empty()
                || self.comparisons_hold(transition, state, occasion))
    }

    /// Few rules have any, and keeping this apart spares the rest its cost.
    #[inline(never)]
    fn comparisons_hold(
        &self,
        transition: &Transition,
        state: &FatigueState,
        occasion: &Occasion,
    ) -> bool {
        let mut comparisons = transition.comparisons.iter();
        comparisons
            .all(|comparison| self.value_of(comparison, state, occasion, TestResult::UNTESTED) >= 0)
    }

    /// Whether the count of events that `transition` keeps, if it keeps one, has come round.
    pub fn is_due(&self, transition: &Transition, state: &FatigueState) -> bool {
        transition.counter.is_none_or(|counter| {
            let due_at = transition.due_at.as_ref().map_or(0, |due_at| {
                self.value_of(due_at, state, &Occasion::default(), TestResult::UNTESTED)
            });
            state[counter] <= due_at.max(0)
        })
    }

    /// What is added to the `fails_on` of `transition`'s test, or to the target of its check.
    pub fn test_modifier(
        &self,
        transition: &Transition,
        state: &FatigueState,
        occasion: &Occasion,
    ) -> i32 {
        let modifier = transition.test_modifier.as_ref();
        modifier.map_or(0, |formula| self.value_of(formula, state, occasion, TestResult::UNTESTED))
    }

    /// Counts an event that `transition` hears, and says whether it goes on to its test.
    pub fn count(
        &self,
        transition: &Transition,
        state: &mut FatigueState,
        occasion: &Occasion,
    ) -> bool {
        if !self.applies(transition, state, occasion) {
            return false;
        }
        let is_due = self.is_due(transition, state);
        if let Some(counter) = transition.counter {
            state[counter] = if is_due { self.track(counter).top } else { state[counter] - 1 };
        }
        is_due
    }

    /// The most levels that `change` can move. Unless dice decide, it moves just that many.
    /// `state` is his before the transition has changed anything.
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
            Amount::All if change.is_gain => self.track(change.track).span(),
            Amount::All => state[change.track],
            Amount::Formula(formula) => self.value_of(formula, state, occasion, result),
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
            // By then he has fallen, so there is no more to burn.
            let most_refills = self.host.fp.span() + 1;
            while state[track] < levels && refills < most_refills {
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
        let transitions = self.set_off_by(event.into(), occasion);
        for transition in transitions.filter(|transition| transition.must_pay) {
            if !self.count(transition, state, occasion) {
                continue;
            }
            let before = state.clone();
            for change in &transition.on_failure {
                let most = self.most_levels(change, &before, occasion, TestResult::UNTESTED);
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
            self.settle_caps(state);
        }
        true
    }
}
