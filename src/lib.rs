//! Winded: a hex-combat game for playing, watching and tuning tabletop fatigue rules.
//!
//! As a library it does one thing: [`run_with`] runs the whole program with a fatigue [`rule`] of
//! your own added. What these pages show stays compatible from release to release.

// The hidden modules are public only for this package's tests, benchmarks and examples.
// Each imports only from those above it.
#[doc(hidden)]
pub mod platform;

#[doc(hidden)]
pub mod dice;

#[doc(hidden)]
pub mod board;

#[doc(hidden)]
pub mod combat;

#[doc(hidden)]
pub mod fatigue;

#[doc(hidden)]
pub mod ai;

#[doc(hidden)]
pub mod content;

#[doc(hidden)]
pub mod lab;

#[cfg(feature = "window")]
#[doc(hidden)]
pub mod game;

mod cli;

pub mod rule;

use std::process::ExitCode;

/// Runs the command line that the process was started with, knowing the rules of `rulebook`.
///
/// # Panics
///
/// If it is called twice: a process has one rulebook.
pub fn run_with(rulebook: rule::Rulebook) -> ExitCode {
    content::use_rulebook(rulebook);
    cli::run()
}
