//! The host game's side of the AI: it lists what a fighter could do, and forecasts each with the
//! engine's own formulas. [`Turn`] is where to start.

mod answer;
mod attacks;
mod bonuses;
mod breath;
mod breath_model;
mod conduct;
mod constants;
mod doors;
pub mod drill;
mod duty;
mod fighter_stats;
mod harm;
mod input_names;
mod inputs;
mod labels;
mod moves;
mod options;
mod pack;
mod pauses;
mod plan;
mod positioning;
mod reactions;
mod readying;
mod reasons;
mod routine;
mod shots;
mod spells;
mod target;
mod threat_from_foe;
mod threats;
mod turn;
mod usual_offers;
mod valuation;

pub use answer::ranked_reactions;
pub use fighter_stats::MatchupStats;
pub use input_names::INPUT_LAYOUT;
pub use labels::choice_label;
pub use turn::{PlannedAction, Turn};
pub use valuation::Valuation;
