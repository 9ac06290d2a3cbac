//! What triples write in the log.

use std::fmt;

use serde::Serialize;

use crate::combat::{EventText, RuleEvent, Tone, TrackNote};
use crate::table::{Test, Transition};

/// A length of rest.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RestLength {
    Rounds(u32),
    Minutes(u32),
}

impl fmt::Display for RestLength {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (count, unit) = match *self {
            Self::Rounds(count) => (count, "round"),
            Self::Minutes(count) => (count, "minute"),
        };
        write!(f, "{count} {unit}{}", if count == 1 { "" } else { "s" })
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum TriplesNote {
    Triple {
        face: u8,
        check: bool,
    },
    RestOwed {
        #[serde(flatten)]
        length: RestLength,
        #[serde(skip)]
        may_pay: Option<i32>,
        #[serde(skip)]
        dice: Vec<(u8, u8)>,
    },
    RestServed {
        left: u32,
    },
}

impl TriplesNote {
    /// The only note that the rule's table writes is that of a triple.
    pub fn of(note: &TrackNote) -> Self {
        let triple = &note.transition;
        let is_its_check = |other: &Transition| {
            matches!(other.test, Test::Check(_))
                && other.events == triple.events
                && other.shows == triple.shows
        };
        Self::Triple {
            face: note.roll.map_or(0, |roll| roll.dice[0]),
            check: note.table.transitions().iter().any(|other| is_its_check(other)),
        }
    }
}

impl RuleEvent for TriplesNote {
    fn dice(&self) -> Vec<(u8, u8)> {
        if let Self::RestOwed { dice, .. } = self { dice.clone() } else { Vec::new() }
    }

    fn tell(&self) -> EventText {
        match *self {
            Self::Triple { face, check: true } => {
                Tone::Tiring.telling(format!("triple {face}s: a fatigue check"))
            }
            Self::Triple { face, check: false } => Tone::Tiring.telling(format!("triple {face}s")),
            Self::RestOwed { length, may_pay: Some(fp), .. } => {
                Tone::Dire.telling(format!("must rest {length} or lose {fp} FP"))
            }
            Self::RestOwed { length, may_pay: None, .. } => {
                Tone::Dire.telling(format!("must rest {length}"))
            }
            Self::RestServed { left: 0 } => Tone::Good.telling("no more rest owed"),
            Self::RestServed { left } => {
                Tone::Good.telling(format!("{} of rest still owed", RestLength::Rounds(left)))
            }
        }
    }
}
