//! The steps of the 3d6 host.

mod attack;
mod casting;
mod checks;
mod movement;
mod turn;
mod wounds;

pub(super) use self::{checks::Check, movement::holds_back};
use super::{PendingRoll, Resolver, Step, TurnInProgress};
