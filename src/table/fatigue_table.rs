//! One fighter's table, and the steps that playing it and reading it share.

use super::{
    Amount, Change, EventId, EventSet, FatigueEffects, FatigueState, Label, LevelRange, Occasion,
    Scale, TestResult, Track, TrackEffect, TrackId, Transition,
};

/// All that the fatigue rules can do to one fighter. It changes only when the settings do.
#[derive(Debug, Clone)]
pub struct FatigueTable {
    /// In the order of the rules that added them. The log names a track by its place here.
    pub tracks: Vec<Track>,
    pub effects: Vec<TrackEffect>,
    pub options: Vec<FatigueOption>,
    hp: Track,
    fp: Track,
    /// In the order in which they act.
    transitions: Vec<Transition>,
    heard: EventSet,
    paid_for: EventSet,
}

/// Something that a rule lets a fighter choose to do.
#[derive(Debug, Clone)]
pub struct FatigueOption {
    /// Whether it is his maneuver. Otherwise it is free, once a turn, before his maneuver.
    pub takes_turn: bool,
    /// The track that counts his uses left.
    pub uses: Option<TrackId>,
    /// Its name, when he may take it, what he pays and what he gets.
    pub transition: Transition,
    pub gift: Option<Gift>,
}

/// What an option gives to an ally.
#[derive(Debug, Clone)]
pub struct Gift {
    /// How many hexes away the ally may be.
    pub range: i32,
    /// The key of the ally's track.
    pub track: Label,
    pub amount: Amount,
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

impl Default for FatigueTable {
    fn default() -> Self {
        Self::new(1, 0, 0)
    }
}

impl FatigueTable {
    /// An empty table, for a fighter with these points, who dies at `lowest_hp`.
    pub fn new(hp: i32, lowest_hp: i32, fp: i32) -> Self {
        Self {
            tracks: Vec::new(),
            effects: Vec::new(),
            options: Vec::new(),
            hp: Track { bottom: lowest_hp, ..Track::new("hp", "HP", Scale::Points, hp) },
            fp: Track { bottom: -fp, ..Track::new("fp", "FP", Scale::Points, fp) },
            transitions: Vec::new(),
            heard: EventSet::default(),
            paid_for: EventSet::default(),
        }
    }

    pub fn add_track(&mut self, track: Track) -> TrackId {
        self.tracks.push(track);
        TrackId::Own(self.tracks.len() - 1)
    }

    pub fn add_transition(&mut self, transition: Transition) {
        self.heard.add(transition.events);
        if transition.must_pay {
            self.paid_for.add(transition.events);
        }
        self.transitions.push(transition);
    }

    pub fn track(&self, id: TrackId) -> &Track {
        match id {
            TrackId::Own(index) => &self.tracks[index],
            TrackId::Hp => &self.hp,
            TrackId::Fp => &self.fp,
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

    pub fn transitions(&self) -> &[Transition] {
        &self.transitions
    }

    /// The events that any transition acts on.
    pub fn heard(&self) -> EventSet {
        self.heard
    }

    /// The transitions that hear `event`, in the order in which they act.
    pub fn on(&self, event: impl Into<EventId>) -> impl Iterator<Item = &Transition> + Clone {
        let event = event.into();
        self.transitions.iter().filter(move |transition| transition.events.contains(event))
    }

    /// Whether he has any track with levels of fatigue on it.
    pub fn has_levels(&self) -> bool {
        self.tracks.iter().any(Track::is_shown)
    }

    /// Whether any act has to be paid for in full.
    pub fn demands_payment(&self) -> bool {
        self.paid_for != EventSet::default()
    }

    /// The state at the top of every track.
    pub fn fresh(&self) -> FatigueState {
        let levels = self.tracks.iter().map(|track| track.top).collect();
        FatigueState { levels, hp: self.hp.top, fp: self.fp.top, lent: 0 }
    }

    /// All the effects on a fighter in `state`.
    pub fn effects_at(&self, state: &FatigueState) -> FatigueEffects {
        let mut total = FatigueEffects::default();
        self.effects.iter().filter_map(|it| it.at(self, state)).for_each(|it| total += it);
        total
    }

    /// The effects of one track alone, at `level`, on a fighter who is otherwise fresh.
    pub fn effects_of(&self, track: TrackId, level: i32) -> FatigueEffects {
        let (mut state, mut total) = (self.fresh(), FatigueEffects::default());
        state[track] = level;
        let own = self.effects.iter().filter(|effect| effect.track() == Some(track));
        own.filter_map(|it| it.at(self, &state)).for_each(|it| total += it);
        total
    }

    pub fn is_tired(&self, state: &FatigueState) -> bool {
        self.own_tracks().any(|(id, track)| track.is_tired(state[id]))
    }

    pub fn is_spent(&self, state: &FatigueState) -> bool {
        self.own_tracks().any(|(id, track)| track.is_spent(state[id]))
    }

    /// Counts an event that `transition` hears, and says whether it goes on to its test.
    pub fn count(&self, transition: &Transition, state: &mut FatigueState, on: &Occasion) -> bool {
        if !transition.applies(state, on) {
            return false;
        }
        let Some(counter) = transition.counter else { return true };
        let is_due = state[counter] == 0;
        state[counter] = if is_due { self.track(counter).top } else { state[counter] - 1 };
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
            Amount::Estimated { track, by_level } => {
                let (odds, levels) = by_level[state[*track] as usize];
                if odds > 0.0 { levels.ceil() as i32 } else { 0 }
            }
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
        let (id, track, mut levels) = (change.track, self.track(change.track), levels.max(0));
        let (from, mut refills) = (state[id], 0);
        if transition.may_borrow && !change.is_gain {
            let borrowed = levels.min(state.lent);
            state.lent -= borrowed;
            levels -= borrowed;
        }
        let for_sale = track.refill.filter(|it| it.rungs > 0 && transition.must_pay);
        while let Some(offer) = for_sale.filter(|_| !change.is_gain && state[id] < levels) {
            state[id] += offer.rungs;
            self.move_by(TrackId::Fp, -offer.fp, state);
            refills += 1;
        }
        self.move_by(id, if change.is_gain { levels } else { -levels }, state);
        TrackMove { track: id, from, to: state[id], refills }
    }

    fn move_by(&self, id: TrackId, levels: i32, state: &mut FatigueState) {
        let (track, from) = (self.track(id), state[id]);
        state[id] = (from + levels).clamp(track.bottom.min(from), track.top);
        // Each FP lost below zero is also a hit point.
        if id == TrackId::Fp {
            state.hp -= (from.min(0) - state.fp).max(0);
        }
    }

    /// Takes from `state` the most that `event` must be paid with. False if he does not have it.
    pub fn pay(&self, state: &mut FatigueState, event: impl Into<EventId>, on: &Occasion) -> bool {
        self.on(event).filter(|transition| transition.must_pay).all(|transition| {
            !self.count(transition, state, on)
                || transition.on_failure.iter().all(|change| {
                    let cost = self.most_levels(change, state, on, TestResult::default());
                    let loan = if transition.may_borrow { state.lent } else { 0 };
                    let refills = self.track(change.track).refill.is_some_and(|it| it.rungs > 0);
                    let least = if matches!(change.amount, Amount::All) { 1 } else { cost };
                    let has_it = refills || least <= 0 || state[change.track] + loan >= least;
                    self.apply(transition, change, cost, state);
                    has_it
                })
        })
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

impl FatigueOption {
    /// Whether a fighter in `state` has what it costs. The host's points may go below zero.
    pub fn is_affordable(&self, table: &FatigueTable, state: &FatigueState) -> bool {
        self.transition.on_failure.iter().all(|change| {
            let cost =
                table.most_levels(change, state, &Occasion::default(), TestResult::default());
            let cost = cost.max(matches!(change.amount, Amount::All).into());
            let (left, bottom) = (state[change.track] - cost, table.track(change.track).bottom);
            if bottom < 0 { left > bottom } else { left >= 0 }
        })
    }

    /// What it does to an ally who has `table`, if he has the track.
    pub fn for_ally(&self, table: &FatigueTable) -> Option<Transition> {
        let gift = self.gift.as_ref()?;
        Some(Transition {
            on_success: vec![Change::gain(table.track_named(&gift.track)?, gift.amount.clone())],
            ..Transition::new(self.transition.rule, &self.transition.name, EventSet::default())
        })
    }
}
