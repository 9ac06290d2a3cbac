//! The events that a table hears, and the particulars of one of them.

use crate::dice::SuccessRoll;

/// An event's number, below 64. The host game decides what each stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EventId(pub u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct EventSet(u64);

impl EventSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(events: impl IntoIterator<Item = impl Into<EventId>>) -> Self {
        Self(events.into_iter().fold(0, |set, event| set | 1 << event.into().0))
    }

    pub fn contains(self, event: impl Into<EventId>) -> bool {
        self.0 >> event.into().0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = EventId> {
        (0..u64::BITS as u8).map(EventId).filter(move |&event| self.contains(event))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// All that a transition may ask about the event that set it off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Occasion {
    /// The success roll that came with it.
    pub roll: OwnRoll,
    /// Hit points lost, if it is a wound.
    pub injury: i32,
    /// Hexes moved, if it is a move.
    pub hexes: i32,
    /// The most hexes that he can move in a turn.
    pub movement: i32,
    /// Hexes moved the turn before.
    pub last_hexes: i32,
    /// Minutes of rest, if it is a break between fights.
    pub minutes: i32,
    /// Whether it is an attack with a missile weapon.
    pub is_missile: bool,
    /// Whether he is putting extra effort into it.
    pub has_extra_effort: bool,
    /// What his fitness and his fatigue add to a check that counts them.
    pub condition_modifier: i32,
}

/// The success roll that came with an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum OwnRoll {
    /// There was none.
    #[default]
    None,
    /// The event is only being foreseen, and the roll is still to be made against this target.
    Against(i32),
    /// It went like this.
    Made(SuccessRoll),
}
