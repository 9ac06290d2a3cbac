//! What the stamina die writes in the log.

use serde::Serialize;

use super::{Stamina, StaminaRule};
use crate::{
    combat::{EventText, Exertion, RuleEvent, Tone},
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
    pub fn rolled(
        exertion: Exertion,
        die: Die,
        face: u8,
        after: Stamina,
        rule: &StaminaRule,
    ) -> Self {
        Self::Rolled {
            cause: cause(exertion),
            die: die.sides(),
            face,
            now: sides(after),
            penalty: rule.penalty(after.sizes_lost()),
        }
    }

    pub fn dropped(exertion: Exertion, die: Die, after: Stamina, rule: &StaminaRule) -> Self {
        Self::Dropped {
            cause: cause(exertion),
            die: die.sides(),
            now: sides(after),
            penalty: rule.penalty(after.sizes_lost()),
        }
    }

    pub fn restored(after: Stamina, rule: &StaminaRule) -> Self {
        Self::Restored { now: sides(after), penalty: rule.penalty(after.sizes_lost()) }
    }
}

fn sides(stamina: Stamina) -> u8 {
    stamina.die().map_or(0, Die::sides)
}

/// To this rule every attack is alike.
fn cause(exertion: Exertion) -> Exertion {
    if matches!(exertion, Exertion::AllOutAttack | Exertion::SecondAttack) {
        Exertion::Attack
    } else {
        exertion
    }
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
