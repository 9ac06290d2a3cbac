//! A design as a list of settings, for `--set`, sweeps and sliders.

mod keys;
mod setting;

pub use setting::*;
