//! A bout that remembers how it was played, and the file that keeps it.
//!
//! A [`Playthrough`] records what came from outside the engine: choices, edits and forced dice.
//! Rewinding, "what if?", saving and verifying all replay that record from the seed.

mod adviser;
mod answers;
mod brief;
mod event_json;
mod file;
mod input;
mod messages;
mod playthrough;
mod rerun;
mod validation;

pub use adviser::Adviser;
pub use answers::{Answers, BoutTally, PlayerAnswer, PlaytestQuestion, Playtester};
pub use event_json::event_json;
pub use file::Replay;
pub use playthrough::{EditTiming, Playthrough};
pub use rerun::ReopenedBout;
