//! Winded: a hex-combat game for playing, watching and tuning tabletop fatigue rules.
//!
//! As a library it does one thing: [`run_with`] runs the whole program with a fatigue [`rule`] of
//! your own added. What these pages show stays compatible from release to release.

#![cfg_attr(feature = "internals", allow(missing_docs))]
// Much of the lower layers is there for the window, so dead code is looked for with it on.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]
// Much of the rest is there for the commands, which a browser does not have.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Each imports only from those above it.
mod platform;

mod dice;

mod table;

mod board;

mod combat;

mod rulebook;

mod ai;

mod content;

mod stats;

mod page;

mod replay;

mod narration;

mod lab;

#[cfg(feature = "window")]
mod game;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(target_family = "wasm")]
mod site;

pub mod rule;

/// The private modules, for this package's own tests, benchmarks and examples. They are public
/// only under a feature so that the compiler reports what the program does not use.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(platform, dice, table, board, combat, rulebook, ai, content);
    open!(stats, page, replay, narration, lab);
    #[cfg(feature = "window")]
    open!(game);
}

use std::process::ExitCode;

/// Runs the command line that the process was started with, knowing the rules of `rulebook`. In a
/// browser, it runs the site.
///
/// # Panics
///
/// If it is called twice: a process has one rulebook.
pub fn run_with(rulebook: rule::Rulebook) -> ExitCode {
    content::use_rulebook(rulebook);
    cfg_select! {
        target_family = "wasm" => site::run(),
        _ => cli::run(),
    }
}
