//! What the stamina die writes in the log.

use serde::Serialize;

use super::{Stamina, StaminaRule};
use crate::{
    combat::{RuleEvent, Strain, Telling, Tone},
    dice::Die,
};

/// Dice are given by their sides, and `now` is 0 for a spent fighter.
#[derive(Debug, Serialize)]
#[serde(tag = "event")]
pub(super) enum StaminaEvent {
    #[serde(rename = "stamina_roll")]
    Rolled { cause: Strain, die: u8, face: u8, now: u8, penalty: i32 },
    #[serde(rename = "stamina_dropped")]
    Dropped { cause: Strain, die: u8, now: u8, penalty: i32 },
    #[serde(rename = "stamina_restored")]
    Restored { now: u8, penalty: i32 },
}

impl StaminaEvent {
    pub fn rolled(strain: Strain, die: Die, face: u8, after: Stamina, rule: &StaminaRule) -> Self {
        Self::Rolled {
            cause: cause(strain),
            die: die.sides(),
            face,
            now: sides(after),
            penalty: rule.penalty(after.sizes_lost()),
        }
    }

    pub fn dropped(strain: Strain, die: Die, after: Stamina, rule: &StaminaRule) -> Self {
        Self::Dropped {
            cause: cause(strain),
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
fn cause(strain: Strain) -> Strain {
    if matches!(strain, Strain::AllOutAttack | Strain::SecondAttack) {
        Strain::Attack
    } else {
        strain
    }
}

/// What a roll was for, unless the line above it says.
fn occasion(cause: Strain) -> &'static str {
    match cause {
        Strain::Run => " (running)",
        Strain::Wade => " (wading)",
        Strain::Climb => " (climbing)",
        Strain::Attacked => " (attacked)",
        Strain::Hit => " (hit)",
        Strain::Wounded => " (wounded)",
        Strain::RoundEnd => " (end of the round)",
        _ => "",
    }
}

impl RuleEvent for StaminaEvent {
    fn tell(&self) -> Telling {
        let at = |penalty: i32| {
            if penalty == 0 { "no penalty".to_owned() } else { format!("−{}", -penalty) }
        };
        let telling = match *self {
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
                Telling { text: telling.text + occasion(cause), ..telling }
            }
            Self::Restored { .. } => telling,
        }
    }

    fn die(&self) -> Option<(Die, u8)> {
        let Self::Rolled { die, face, .. } = *self else { return None };
        Some((Die::with_sides(die)?, face))
    }
}
