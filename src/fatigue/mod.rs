//! The fatigue rules, each a [`FatigueRule`](crate::combat::FatigueRule) that plugs into the host.

pub mod action_points;
mod rulebook;
pub mod stamina;
pub mod triples;

pub use action_points::ActionPointsRule;
pub use rulebook::Rulebook;
pub use stamina::StaminaRule;
pub use triples::TriplesRule;
