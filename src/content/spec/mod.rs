//! What files describe, with the files that they name already taken in.

mod design;
mod fighter;
mod file_kind;
mod map;
mod ruleset;
mod scenario;

pub use self::{design::*, fighter::*, file_kind::*, map::*, ruleset::*, scenario::*};
