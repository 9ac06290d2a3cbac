//! Turns a design into a fight that the engine can play, or says why it cannot be played.

mod matchup;
mod placement;
mod warnings;

pub use warnings::scenario_warnings;
