//! A bout's log in words: for the terminal, the window's dice log and a forum post.

mod json;
mod line;
mod rolls;
mod summary;
mod telling;
mod transcript;

pub use json::event_json;
pub use line::{Faces, Line, Role};
pub use summary::{Account, Summary, is_tiring};
pub use telling::Narrator;
pub use transcript::Transcript;

use crate::dice::signed;

/// "1 round", "3 rounds".
fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// A key such as `extra_effort`, as words.
fn spaced(key: &str) -> String {
    key.replace('_', " ")
}
