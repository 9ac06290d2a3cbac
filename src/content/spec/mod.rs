//! What files describe, with the files that they name already taken in.

mod design;
mod fighter;
mod file_kind;
mod house_check;
mod house_size;
mod map;
mod overrides;
mod ruleset;
mod scenario;

pub use self::{
    design::*, fighter::*, file_kind::*, house_size::*, map::*, overrides::*, ruleset::*,
    scenario::*,
};
