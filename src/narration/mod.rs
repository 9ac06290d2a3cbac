//! A bout's log in words: for the terminal, the window's dice log and a forum post.

mod board;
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

use crate::{dice::signed, table::key_as_words};

/// "1 round", "3 rounds".
fn count_with_noun(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}
