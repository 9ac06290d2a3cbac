//! Which transitions an event sets off.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{EventId, EventSet, FatigueTable, Occasion, Transition, Variable};

/// An event that is a special case of others, as a missile attack is of an attack. It happens as a
/// part of them, so a transition that hears both acts once.
#[derive(Debug, Clone, Copy)]
pub struct FinerEvent {
    pub id: EventId,
    /// The events that it may be a case of.
    pub of: EventSet,
    pub holds: fn(&Occasion) -> bool,
    /// Whether that depends on how the event's roll goes.
    pub reads_the_roll: bool,
}

/// A transition that may follow from some event.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hearer {
    /// Its place in the table.
    place: usize,
    /// It hears only some finer cases of the event.
    is_selective: bool,
    /// It hears the roll that comes with the event, and not the event itself.
    is_of_the_roll: bool,
    /// What it does depends on how the event's roll goes.
    reads_the_roll: bool,
}

/// In the order in which they act.
pub(super) type Hearers = SmallVec<[Hearer; 2]>;

impl FatigueTable {
    pub(super) fn find_hearers(&self, event: EventId) -> Hearers {
        let hearers_of = |event: EventId, is_of_the_roll: bool| {
            self.transitions.iter().enumerate().filter_map(move |(place, transition)| {
                let is_selective = !transition.events.contains(event);
                let mut finer = self.finer_cases(transition.events, event).peekable();
                if is_selective {
                    finer.peek()?;
                }
                let reads_the_roll = transition.shows.is_some()
                    || transition.reads(Variable::RollMargin)
                    || finer.any(|finer| finer.reads_the_roll);
                Some(Hearer { place, is_selective, is_of_the_roll, reads_the_roll })
            })
        };
        let rolls = self.host.rolls.iter().filter(|(_, acts)| acts.contains(event));
        let of_its_roll = rolls.flat_map(|&(roll, _)| hearers_of(roll, true));
        hearers_of(event, false).chain(of_its_roll).collect()
    }

    /// Those of `events` that are finer cases of `event`.
    fn finer_cases(&self, events: EventSet, event: EventId) -> impl Iterator<Item = &FinerEvent> {
        let cases = self.host.finer_events.iter();
        cases.filter(move |finer| finer.of.contains(event) && events.contains(finer.id))
    }

    /// Whether `event`, as it is on this occasion, is one of `events`.
    pub fn is_among(&self, events: EventSet, event: EventId, occasion: &Occasion) -> bool {
        events.contains(event)
            || self.finer_cases(events, event).any(|finer| (finer.holds)(occasion))
    }

    fn hearers(&self, event: EventId) -> &[Hearer] {
        &self.hearers_by_event[usize::from(event.0)]
    }

    /// The events that any transition may follow from.
    pub fn heard(&self) -> EventSet {
        self.heard
    }

    /// The transitions that may follow from `event`: those that hear it, and then those that hear
    /// the roll that comes with it.
    pub fn on(
        &self,
        event: impl Into<EventId>,
    ) -> impl ExactSizeIterator<Item = &Arc<Transition>> + Clone {
        self.hearers(event.into()).iter().map(|hearer| &self.transitions[hearer.place])
    }

    /// Those of them that this occasion of it sets off.
    pub fn set_off_by(
        &self,
        event: EventId,
        occasion: &Occasion,
    ) -> impl Iterator<Item = &Arc<Transition>> {
        let hearers = self.hearers(event).iter();
        hearers.filter_map(move |hearer| self.if_set_off(hearer, event, occasion))
    }

    /// The same without those that hear its roll, for a host that announces the roll by itself.
    pub fn set_off_by_the_act(
        &self,
        event: EventId,
        occasion: &Occasion,
    ) -> impl Iterator<Item = &Arc<Transition>> {
        let hearers = self.hearers(event).iter().filter(|hearer| !hearer.is_of_the_roll);
        hearers.filter_map(move |hearer| self.if_set_off(hearer, event, occasion))
    }

    fn if_set_off(
        &self,
        hearer: &Hearer,
        event: EventId,
        occasion: &Occasion,
    ) -> Option<&Arc<Transition>> {
        let transition = &self.transitions[hearer.place];
        let hears = !hearer.is_selective || self.is_among(transition.events, event, occasion);
        (hears && transition.accepts(occasion.roll)).then_some(transition)
    }

    /// Whether what follows from `event` depends on how its roll goes.
    pub(super) fn reads_the_roll_of(&self, event: EventId) -> bool {
        self.hearers(event).iter().any(|hearer| hearer.reads_the_roll)
    }
}
