//! What triples write in the log.

use std::fmt;

use serde::Serialize;

use crate::combat::{EventText, RuleEvent, Tone};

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
pub(super) enum TriplesEvent {
    Triple {
        face: u8,
        check: bool,
    },
    RestOwed {
        #[serde(flatten)]
        span: RestLength,
        #[serde(skip)]
        may_pay: Option<i32>,
        #[serde(skip)]
        dice: Vec<(u8, u8)>,
    },
    RestServed {
        left: u32,
    },
}

impl RuleEvent for TriplesEvent {
    fn dice(&self) -> Vec<(u8, u8)> {
        if let Self::RestOwed { dice, .. } = self { dice.clone() } else { Vec::new() }
    }

    fn tell(&self) -> EventText {
        match *self {
            Self::Triple { face, check: true } => {
                Tone::Tiring.telling(format!("triple {face}s: a fatigue check"))
            }
            Self::Triple { face, check: false } => Tone::Tiring.telling(format!("triple {face}s")),
            Self::RestOwed { span, may_pay: Some(fp), .. } => {
                Tone::Dire.telling(format!("must rest {span} or lose {fp} FP"))
            }
            Self::RestOwed { span, may_pay: None, .. } => {
                Tone::Dire.telling(format!("must rest {span}"))
            }
            Self::RestServed { left: 0 } => Tone::Good.telling("no more rest owed"),
            Self::RestServed { left } => {
                Tone::Good.telling(format!("{} of rest still owed", RestLength::Rounds(left)))
            }
        }
    }
}
