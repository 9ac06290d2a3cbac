//! What the stamina die writes in the log.

use serde::Serialize;

use crate::{
    combat::{EventText, Exertion, FatigueEvent, Played, RuleEvent, Tone},
    dice::Die,
};

/// Dice are given by their sides, and `now` is 0 for a spent fighter.
#[derive(Debug, Serialize)]
#[serde(tag = "event")]
pub(super) enum StaminaEvent {
    #[serde(rename = "stamina_roll")]
    Rolled { cause: Exertion, die: u8, face: u8, now: u8, penalty: i32 },
    #[serde(rename = "stamina_dropped")]
    Dropped { cause: Exertion, die: u8, now: u8, penalty: i32 },
    #[serde(rename = "stamina_restored")]
    Restored { now: u8, penalty: i32 },
}

impl StaminaEvent {
    /// What there is to tell of an event that has left him with the die `after` and this penalty.
    pub fn of(
        event: FatigueEvent,
        before: Option<Die>,
        after: Option<Die>,
        played: &Played,
        penalty: i32,
    ) -> Option<Self> {
        let [die, now] = [before, after].map(|die| die.map_or(0, Die::sides));
        match (event, played.dice.first()) {
            (FatigueEvent::Exertion(act), Some(&(_, face))) => {
                Some(Self::Rolled { cause: cause(act), die, face, now, penalty })
            }
            (FatigueEvent::Exertion(act), None) if now < die => {
                Some(Self::Dropped { cause: cause(act), die, now, penalty })
            }
            _ => (now > die).then_some(Self::Restored { now, penalty }),
        }
    }
}

/// To this rule every attack is alike.
fn cause(exertion: Exertion) -> Exertion {
    if Exertion::ATTACKS.contains(&exertion) { Exertion::Attack } else { exertion }
}

/// What a roll was for, unless the line above it says.
fn occasion(cause: Exertion) -> &'static str {
    match cause {
        Exertion::Run => " (running)",
        Exertion::Wade => " (wading)",
        Exertion::Climb => " (climbing)",
        Exertion::Attacked => " (attacked)",
        Exertion::Hit => " (hit)",
        Exertion::Wounded => " (wounded)",
        Exertion::RoundEnd => " (end of the round)",
        _ => "",
    }
}

impl RuleEvent for StaminaEvent {
    fn tell(&self) -> EventText {
        let at = |penalty: i32| {
            if penalty == 0 { "no penalty".to_owned() } else { format!("−{}", -penalty) }
        };
        let text = match *self {
            Self::Rolled { die, now, .. } if die == now => {
                Tone::Quiet.telling(format!("d{die} holds"))
            }
            Self::Rolled { now: 0, .. } | Self::Dropped { now: 0, .. } => {
                Tone::Dire.telling("spent: loses a turn")
            }
            Self::Rolled { die, now, penalty, .. } | Self::Dropped { die, now, penalty, .. } => {
                Tone::Tiring.telling(format!("d{die} falls to d{now}, {}", at(penalty)))
            }
            Self::Restored { now, penalty } => {
                Tone::Good.telling(format!("back to d{now}, {}", at(penalty)))
            }
        };
        match *self {
            Self::Rolled { cause, .. } | Self::Dropped { cause, .. } => {
                EventText { text: text.text + occasion(cause), ..text }
            }
            Self::Restored { .. } => text,
        }
    }

    fn die(&self) -> Option<(Die, u8)> {
        let Self::Rolled { die, face, .. } = *self else { return None };
        Some((Die::with_sides(die)?, face))
    }
}
