//! One line of narration, before it is formatted.

use crate::combat::{FighterId, Host, Tone};
use crate::dice::Faces;

/// A line of narration, with the dice to draw before it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct NarrationLine {
    /// The index in the log of the event that it describes.
    pub entry: usize,
    pub round: u32,
    /// The game whose words it uses.
    pub host: Host,
    pub who: Option<FighterId>,
    pub role: LineKind,
    pub faces: RolledDice,
    /// The words: "9 against 11, a hit".
    pub text: String,
    /// How a roll's target was reached, if anything changed it: "15, stamina −1".
    pub modifiers: Option<String>,
    /// Whether it is good or bad news for the fighter's fatigue.
    pub tone: Tone,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LineKind {
    /// About the whole bout: a stage, an edit, the end.
    Banner,
    /// A fighter does something: "Fi Tor parries".
    Heading,
    /// What came of it. It starts with its fighter's name unless the heading above is about him.
    #[default]
    Detail,
}

/// The dice that a line shows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum RolledDice {
    #[default]
    None,
    /// A 3d6 success roll.
    Check(Faces),
    /// A d20, and the other if he had advantage or disadvantage.
    D20 {
        kept: u8,
        dropped: Option<u8>,
    },
    /// A fatigue rule's dice: the sides and the face of each.
    Fatigue(Vec<(u8, u8)>),
    Damage(Vec<u8>),
}

impl RolledDice {
    /// Whether they are three equal faces of a success roll.
    pub fn is_triple(&self) -> bool {
        matches!(self, Self::Check(faces) if faces.triple().is_some())
    }

    /// The dice as plain text: `[3 4 2]`, `[d6: 1]`.
    pub fn as_text(&self) -> Option<String> {
        let listed = |faces: &[u8]| faces.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        match self {
            Self::Check(faces) => Some(format!("[{}]", listed(faces))),
            Self::D20 { kept, dropped: None } => Some(format!("[{kept}]")),
            Self::D20 { kept, dropped: Some(dropped) } => Some(format!("[{kept}, not {dropped}]")),
            Self::Fatigue(dice) if !dice.is_empty() => {
                let sizes = dice.chunk_by(|a, b| a.0 == b.0).map(|alike| {
                    let faces: Vec<_> = alike.iter().map(|&(_, face)| face).collect();
                    format!("d{}: {}", alike[0].0, listed(&faces))
                });
                Some(format!("[{}]", sizes.collect::<Vec<_>>().join(", ")))
            }
            Self::Damage(faces) if !faces.is_empty() => Some(format!("[{}]", listed(faces))),
            _ => None,
        }
    }
}

impl NarrationLine {
    pub(super) fn banner(text: impl Into<String>) -> Self {
        Self { role: LineKind::Banner, text: text.into(), ..Self::default() }
    }

    pub(super) fn heading(who: FighterId, text: impl Into<String>) -> Self {
        Self { role: LineKind::Heading, ..Self::detail(who, text) }
    }

    pub(super) fn detail(who: FighterId, text: impl Into<String>) -> Self {
        Self { who: Some(who), text: text.into(), ..Self::default() }
    }

    pub(super) fn with_tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn with_dice(self, faces: RolledDice) -> Self {
        Self { faces, ..self }
    }

    pub(super) fn marked_if_forced(mut self, forced: bool) -> Self {
        self.text += if forced { " (forced roll)" } else { "" };
        self
    }
}
