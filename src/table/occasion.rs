//! The events that a table hears, and the particulars of one of them.

use crate::dice::SuccessRoll;

/// An event's number, below 64. The host game decides what each stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EventId(pub u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct EventSet(u64);

impl EventSet {
    pub fn of(events: impl IntoIterator<Item = impl Into<EventId>>) -> Self {
        Self(events.into_iter().fold(0, |set, event| set | 1 << event.into().0))
    }

    pub fn contains(self, event: impl Into<EventId>) -> bool {
        self.0 >> event.into().0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = EventId> {
        (0..u64::BITS as u8).map(EventId).filter(move |&event| self.contains(event))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// All that a transition may ask about the event that set it off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Occasion {
    pub roll: OwnRoll,
    /// Hit points lost, if it is a wound.
    pub injury: i32,
    /// Hexes moved, if it is a move.
    pub hexes: i32,
    /// His Move.
    pub movement: i32,
    /// Hexes moved the turn before.
    pub last_hexes: i32,
    /// What his condition adds to a check that is not against the plain attribute.
    pub check_penalty: i32,
}

/// The success roll that came with an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum OwnRoll {
    #[default]
    None,
    /// It is still to be made, against this target.
    Against(i32),
    Made(SuccessRoll),
}
