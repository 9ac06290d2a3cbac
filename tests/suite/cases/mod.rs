//! Random tests whose cases are each made from a number alone, so that any can be run again.

pub mod chosen;

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

/// Enough to show the kinds of failure without burying them.
const MOST_FAILURES: usize = 30;

/// Runs the [`chosen::cases`], and names those that fail.
pub fn run(usual: u64, test: impl Fn(u64) + Sync) {
    let fails = |&case: &u64| catch_unwind(AssertUnwindSafe(|| test(case))).is_err();
    let failed: Vec<_> =
        chosen::cases(usual).into_par_iter().filter(fails).take_any(MOST_FAILURES).collect();
    assert_eq!(failed, [0; 0], "these cases failed");
}
