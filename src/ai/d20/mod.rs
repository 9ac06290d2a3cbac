//! The d20 host's side of the AI. [`Turn`] is where to start.
//!
//! He is asked again after each act, and each time plans the rest of his turn afresh: where to go,
//! and what to do there. His answer is the first act of that plan.

mod attacks;
mod breath;
mod constants;
pub mod drill;
mod features;
mod harm;
mod inputs;
mod places;
mod preludes;
mod reactions;
mod reasons;
mod situation;
mod stats;
mod thrift;
mod turn;

pub use self::{inputs::INPUT_LAYOUT, situation::Situation, stats::MatchupStats, turn::Turn};
