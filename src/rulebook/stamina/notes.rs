//! How the stamina die's rolls are worded in the log.

use serde::Serialize;

use crate::combat::{EventText, Exertion, FatigueEvent, Tone, TrackNote};

/// Dice are given by their sides, and `now` is 0 for a spent fighter.
#[derive(Debug, Serialize)]
#[serde(tag = "event")]
pub(super) enum StaminaNote {
    #[serde(rename = "stamina_roll")]
    Rolled { cause: Exertion, die: u8, face: u8, now: u8, penalty: i32 },
    #[serde(rename = "stamina_dropped")]
    Dropped { cause: Exertion, die: u8, now: u8, penalty: i32 },
    #[serde(rename = "stamina_restored")]
    Restored { now: u8, penalty: i32 },
}

impl StaminaNote {
    pub fn of(note: &TrackNote) -> Self {
        let die = note.track().die_at(note.from).unwrap_or(0);
        let now = note.track().die_at(note.to).unwrap_or(0);
        let penalty = note.effects_at(note.to).actions;
        let Some(FatigueEvent::Exertion(act)) = note.event.filter(|_| now <= die) else {
            return Self::Restored { now, penalty };
        };
        // To this rule every attack is alike.
        let cause = if Exertion::ATTACKS.contains(&act) { Exertion::Attack } else { act };
        match note.face_of_own_die() {
            Some(face) => Self::Rolled { cause, die, face, now, penalty },
            None => Self::Dropped { cause, die, now, penalty },
        }
    }

    pub fn text(&self) -> EventText {
        match *self {
            Self::Restored { now, penalty } => {
                Tone::Good.telling(format!("back to d{now}, {}", penalty_in_words(penalty)))
            }
            Self::Rolled { cause, die, now, penalty, .. }
            | Self::Dropped { cause, die, now, penalty } => {
                let why = cause_in_words(cause);
                if now == die {
                    Tone::Quiet.telling(format!("d{die} holds{why}"))
                } else if now == 0 {
                    Tone::Dire.telling(format!("spent: loses a turn{why}"))
                } else {
                    let penalty = penalty_in_words(penalty);
                    Tone::Tiring.telling(format!("d{die} falls to d{now}, {penalty}{why}"))
                }
            }
        }
    }
}

fn penalty_in_words(penalty: i32) -> String {
    if penalty == 0 { "no penalty".to_owned() } else { format!("−{}", -penalty) }
}

/// What a roll was for, unless the line above it says.
fn cause_in_words(cause: Exertion) -> &'static str {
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
