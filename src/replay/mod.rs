//! A bout that remembers how it was played, and the file that keeps it.
//!
//! A [`Playthrough`] records what came from outside the engine: choices, edits and forced dice.
//! Rewinding, "what if?", saving and verifying all replay that record from the seed.

mod file;
mod playthrough;
mod record;
mod soundness;
mod verify;

pub use file::{MAX_REPLAY_BYTES, REPLAY_FORMAT, Replay};
pub use playthrough::{Playthrough, Timing};
pub use verify::{Divergence, Reopened};
