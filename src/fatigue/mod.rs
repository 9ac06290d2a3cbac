//! The fatigue rules. Each compiles its settings into a fighter's table, and has systems that play
//! that table when the host says that something has happened to him.
//!
//! Start with [`stamina`], whose component is `Stamina`, and [`triples`], whose is `Fatigue`.

pub mod stamina;
pub mod triples;

pub mod action_points;
pub mod house;
pub mod outside;
mod rulebook;

pub use action_points::ActionPointsRule;
pub use house::HouseRule;
pub use rulebook::Rulebook;
pub use stamina::StaminaRule;
pub use triples::TriplesRule;
