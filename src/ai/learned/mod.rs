//! The learned correction: a small network that adds to each maneuver's hand-weighted score, and the
//! self-play that trains it.

mod correction;
mod inputs;
mod luck;
mod network;
mod network_text;
mod training;

pub use correction::Correction;
pub(super) use inputs::input_names;
pub(super) use inputs::{InputGroup, InputLayout, InputWriter, TurnInputs};
pub use network::Network;
pub use training::{Learner, Player, PracticeFight, train_on_batch};
