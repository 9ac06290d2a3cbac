//! The fatigue rules, each a [`FatigueRule`](crate::combat::FatigueRule) that plugs into the host.

pub mod action_points;
mod rulebook;
pub mod stamina;
pub mod triples;

pub use action_points::{ActionPoints, ActionPointsRule};
pub use rulebook::{RuleKind, Rulebook};
pub use stamina::{Stamina, StaminaRule};
pub use triples::{Fatigue, TriplesRule};
