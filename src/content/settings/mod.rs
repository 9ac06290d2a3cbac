//! A design as a list of settings, for `--set`, sweeps and sliders.

mod keys;
mod setting;
mod words;

pub use setting::*;
pub use words::value_in_words;
