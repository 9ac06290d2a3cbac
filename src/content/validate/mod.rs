//! Turns a design into a fight that the engine can play, or says why it cannot be played.

mod house_warnings;
mod matchup;
mod orders;
mod placement;
mod warnings;

pub use house_warnings::house_rule_warnings;
pub use warnings::scenario_warnings;
