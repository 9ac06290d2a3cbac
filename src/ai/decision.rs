//! A choice, with the reasons for it.

use std::fmt;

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
    pub runners_up: Vec<RunnerUp>,
    /// With a maneuver, his side's plan as a sentence: "Hold the doors, and let the foe come."
    pub plan: Option<String>,
    /// His part in his pack's plan, if he is in a pack.
    pub part: Option<PackPart>,
    /// The foe whom his side is ganging up on.
    pub quarry: Option<FighterId>,
}

impl Decision {
    /// One that had no rival, and is no part of a plan.
    pub(super) fn plain(choice: Choice, reason: String) -> Self {
        Self { choice, reason, runners_up: Vec::new(), plan: None, part: None, quarry: None }
    }
}

/// A choice that was passed over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunnerUp {
    /// The choice in words: "Attack Goblin 2".
    pub label: String,
    /// How much worse it looked, in turns of ordinary fighting. He picks among his near-best
    /// choices by chance, so this may be a little below zero.
    pub behind: f32,
}

impl fmt::Display for RunnerUp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// A gap that would be printed as none.
        const TIE: f32 = 0.005;
        if self.behind < TIE {
            write!(f, "{} (about as good)", self.label)
        } else {
            write!(f, "{} ({:.2} turns worse)", self.label, self.behind)
        }
    }
}

/// A fighter's part in ganging up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PackPart {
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

impl PackPart {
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
