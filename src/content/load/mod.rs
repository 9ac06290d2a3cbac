//! Finds content by built-in name or by path.

mod built_in;
mod format_1;
mod host;
mod loader;
mod title;

pub use self::{built_in::*, loader::*, title::with_differences};
