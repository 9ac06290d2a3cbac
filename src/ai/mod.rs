//! Doctrines: choosing among the legal answers to the engine's questions, and saying why.
//!
//! [`deliberation::deliberate`] shows the whole decision. All that knows a host game's maneuvers
//! and dice is in [`gurps`] or [`d20`].
//!
//! The AI keeps no memory of a bout and sees none of its dice. The same position in the same bout
//! always gets the same choice, so a bout can be rewound or taken over at any point.

mod cache;
mod candidate;
mod choose;
mod d20;
mod decision;
mod defenders;
mod deliberation;
mod doctrine;
mod explain;
mod gurps;
mod host_ai;
mod learned;
mod lookahead;
mod noise;
mod objective;
mod pacing;
mod scorer;

pub use choose::{Ai, Matchup};
pub use decision::{Decision, PackPart, RunnerUp};
pub use defenders::AiDefenders;
pub use doctrine::{Doctrine, Method, Tactic};
pub use learned::{Correction, Learner, Network, Player, PracticeFight, train_on_batch};
