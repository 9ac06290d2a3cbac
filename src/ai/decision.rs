//! A choice, with the reasons for it.

use serde::{Deserialize, Serialize};

use crate::combat::{Choice, FighterId};

/// What the AI chose, and why.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// The answer to the question.
    pub choice: Choice,
    /// Why, in a short phrase: "catches breath while nobody can reach".
    pub reason: String,
    /// The next best choices, best first.
    pub runners_up: Vec<Rated>,
    /// His part in his side's plan, if it has one.
    pub role: Option<Role>,
    /// The foe whom his side is ganging up on.
    pub quarry: Option<FighterId>,
}

impl Decision {
    /// One that had no rival, and is no part of a plan.
    pub(super) fn plain(choice: Choice, reason: String) -> Self {
        Self { choice, reason, runners_up: Vec::new(), role: None, quarry: None }
    }
}

/// A choice that was passed over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rated {
    /// The choice in words: "Attack Goblin 2".
    pub label: String,
    /// How much worse it looked, in turns of ordinary fighting.
    pub behind: f32,
}

/// A fighter's part in ganging up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Holding off until the others are ready.
    Muster,
    /// Closing with the quarry.
    Close,
    /// Working round to the quarry's side or rear.
    Flank,
    /// Holding the quarry's attention from behind a guard.
    Bait,
    /// Making the quarry defend.
    Harry,
    /// Catching breath.
    Recover,
    /// Going for the kill.
    Finish,
}

impl Role {
    /// What he is doing, in a player's words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Muster => "waiting for the others",
            Self::Close => "closing in",
            Self::Flank => "circling behind",
            Self::Bait => "holding the foe's attention",
            Self::Harry => "making the foe defend",
            Self::Recover => "catching breath",
            Self::Finish => "going for the kill",
        }
    }
}
