//! One line of narration, before it is set in type.

use crate::{
    combat::{FighterId, Tone},
    dice::Die,
};

/// A line of narration, with the dice to draw before it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    /// The index in the log of the event that it tells.
    pub entry: usize,
    /// The round in which that happened.
    pub round: u32,
    /// Whom it is about.
    pub who: Option<FighterId>,
    /// Its place in the telling.
    pub role: Role,
    /// The dice that were rolled.
    pub faces: Faces,
    /// The words: "9 against 11, a hit".
    pub text: String,
    /// How a roll's target was reached, if anything changed it: "15, stamina −1".
    pub workings: Option<String>,
    /// How it bears on his breath.
    pub tone: Tone,
    /// Whether the dice were loaded. The text says so too.
    pub forced: bool,
}

/// A line's place in the telling.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// About the whole bout: a stage, an edit, the end.
    Banner,
    /// A fighter does something: "Fi Tor parries".
    Heading,
    /// What came of it. It names its fighter unless the heading is about him.
    #[default]
    Detail,
}

/// The dice that a line shows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Faces {
    /// No dice were rolled.
    #[default]
    None,
    /// A 3d6 success roll.
    Check([u8; 3]),
    /// A fatigue rule's die, and its face.
    Breath(Die, u8),
    /// A damage roll.
    Damage(Vec<u8>),
}

impl Faces {
    /// Whether they are three equal faces of a success roll.
    pub fn is_triple(&self) -> bool {
        matches!(self, Self::Check([a, b, c]) if a == b && b == c)
    }

    /// The dice as plain text: `[3 4 2]`, `[d6: 1]`.
    pub fn written(&self) -> Option<String> {
        let listed = |faces: &[u8]| faces.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        match self {
            Self::Check(faces) => Some(format!("[{}]", listed(faces))),
            Self::Breath(die, face) => Some(format!("[{die}: {face}]")),
            Self::Damage(faces) if !faces.is_empty() => Some(format!("[{}]", listed(faces))),
            _ => None,
        }
    }
}

impl Line {
    pub(super) fn banner(text: impl Into<String>) -> Self {
        Self { role: Role::Banner, text: text.into(), ..Self::default() }
    }

    pub(super) fn heading(who: FighterId, text: impl Into<String>) -> Self {
        Self { role: Role::Heading, ..Self::detail(who, text) }
    }

    pub(super) fn detail(who: FighterId, text: impl Into<String>) -> Self {
        Self { who: Some(who), text: text.into(), ..Self::default() }
    }

    pub(super) fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn showing(self, faces: Faces) -> Self {
        Self { faces, ..self }
    }

    pub(super) fn loaded(self, forced: bool) -> Self {
        let text = if forced { format!("{} (forced roll)", self.text) } else { self.text };
        Self { text, forced, ..self }
    }
}
