//! Estimates with 95% intervals.
//!
//! Every accumulator holds whole numbers, so merging is exact and the order in which bouts finish
//! cannot change a result.

mod estimate;
mod histogram;
mod ratio;

pub use estimate::{Estimate, Unit};
pub use histogram::Histogram;
pub use ratio::{Fraction, Paired, Ratio};

/// A count as a float. No run comes near 2⁵³, where this would start to round.
pub(crate) fn real(count: u64) -> f64 {
    count as f64
}

/// The nearest count to a float, or zero for a negative one.
pub(crate) fn whole(value: f64) -> u64 {
    value.round() as u64
}
