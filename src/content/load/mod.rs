//! Finds content by built-in name or by path.

mod built_in;
mod format_1;
mod loader;

pub use self::{built_in::*, loader::*};
