//! Which cases of a random test to run.

/// The first `usual` cases, or those that a variable such as `WINDED_CASES=0..5000` names.
pub fn cases(usual: u64) -> std::ops::Range<u64> {
    std::env::var("WINDED_CASES").map_or(0..usual, |cases| {
        let (first, end) = cases.split_once("..").expect("WINDED_CASES is a range");
        first.parse().unwrap()..end.parse().unwrap()
    })
}
