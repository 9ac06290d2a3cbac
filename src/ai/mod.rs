//! Doctrines: choosing among the legal answers to the engine's questions, and saying why.
//!
//! The AI keeps no memory of a bout and sees no dice, so the same position always gets the same
//! choice, and a bout can be rewound or taken over at any point.

mod appraisal;
mod attacks;
mod cache;
mod constants;
mod decision;
mod doctrine;
mod drill;
mod ground;
mod harm;
mod learned;
mod lookahead;
mod mark;
mod menace;
mod minds;
mod options;
mod pacing;
mod pack;
mod pauses;
mod reactions;
mod reasons;
mod selection;
mod shots;
mod stakes;
mod threat;
mod transition_matrix;
mod turn;
mod words;

pub use decision::{Decision, Rated, Role};
pub use doctrine::{Doctrine, Method, Tactic};
pub use learned::{Correction, Learner, Network, Player, PracticeFight, train_on_batch};
pub use minds::{Ai, Matchup};
