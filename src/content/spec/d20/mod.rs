//! A d20 fighter as a file describes him: a monster's stat block, or a class and a level.

mod class;
mod creature;
mod numbers;
mod validate;

pub use self::{
    class::Class,
    numbers::{D20Numbers, Saves},
};
