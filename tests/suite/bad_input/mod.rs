//! Input that is damaged, too big, absurd or mischievous gets a result or a reason, never a panic.

mod fuzz;
#[cfg(target_os = "linux")]
mod limits;
mod mangle;
mod names;
mod odd_fights;

const SPAR: &str = include_str!("../../../benches/spar.toml");
