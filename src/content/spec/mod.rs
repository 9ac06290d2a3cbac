//! What files describe, with the files that they name already taken in.

mod d20;
mod design;
mod fighter;
mod file_kind;
mod goal;
mod gurps;
mod host_fit;
mod house_check;
mod house_size;
mod map;
mod numbers;
mod overrides;
mod ruleset;
mod scenario;

pub use self::{
    d20::{Class, D20Numbers, Saves},
    gurps::GurpsNumbers,
    numbers::{HOST, Numbers},
};
pub use self::{
    design::*, fighter::*, file_kind::*, goal::*, house_size::*, map::*, overrides::*, ruleset::*,
    scenario::*,
};
