//! The measures, and estimates of them with 95% intervals.
//!
//! Every accumulator holds whole numbers, so merging is exact and the order in which bouts finish
//! cannot change a result.

mod estimate;
mod histogram;
mod measure;
mod ratio;
mod unit;

pub use estimate::Estimate;
pub use histogram::Histogram;
pub use measure::Measure;
pub use ratio::{CrossProducts, Fraction, Ratio};
pub use unit::{Unit, thousands};
