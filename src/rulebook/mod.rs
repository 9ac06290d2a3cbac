//! The fatigue rules. Each is a [`FatigueRule`](crate::combat::FatigueRule): its settings, the table
//! that it builds from them, and systems only for what a table cannot say.
//!
//! Start with [`stamina`]. The systems that play every rule's table are in `combat/fatigue`.

pub mod action_points;
pub mod house;
mod known_rules;
pub mod stamina;
pub mod triples;

pub use action_points::ActionPointsRule;
pub use house::HouseRule;
pub use known_rules::Rulebook;
pub use stamina::StaminaRule;
pub use triples::TriplesRule;
