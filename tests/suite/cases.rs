//! Random tests whose cases are each made from a number alone, so that any can be run again.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

/// Enough to show the kinds of failure without burying them.
const MOST_FAILURES: usize = 30;

/// The first `usual` cases, or those that a variable such as `WINDED_CASES=0..5000` names.
pub fn chosen(usual: u64) -> std::ops::Range<u64> {
    std::env::var("WINDED_CASES").map_or(0..usual, |cases| {
        let (first, end) = cases.split_once("..").expect("WINDED_CASES is a range");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

/// Runs the [`chosen`] cases, and names those that fail.
pub fn run(usual: u64, test: impl Fn(u64) + Sync) {
    let fails = |&case: &u64| catch_unwind(AssertUnwindSafe(|| test(case))).is_err();
    let failed: Vec<_> =
        chosen(usual).into_par_iter().filter(fails).take_any(MOST_FAILURES).collect();
    assert_eq!(failed, [0; 0], "these cases failed");
}
