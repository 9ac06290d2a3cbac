//! A bout's log in words: for the terminal, the window's dice log and a forum post.

mod board;
mod d20;
mod deciding_blow;
mod glossary;
mod line;
mod maneuvers;
mod narrator;
mod rolls;
mod story;
mod summary;
mod transcript;

pub use board::BoardTracker;
pub use glossary::explain_terms;
pub use line::{LineKind, NarrationLine, RolledDice};
pub use narrator::Narrator;
pub use story::tell_story;
pub use summary::{BoutSummary, describe_endings, is_tiring};
pub use transcript::Transcript;

use crate::{
    dice::signed,
    table::{count_with_noun, key_as_words},
};
