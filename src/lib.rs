//! Winded: a hex-combat game for playing, watching and tuning tabletop fatigue rules.
//!
//! Each module imports only from those listed before it: [`dice`], [`board`], [`combat`],
//! [`fatigue`], [`ai`], then the files, the lab, the window and the commands.

pub mod ai;
pub mod board;
pub mod cli;
pub mod combat;
pub mod content;
pub mod dice;
pub mod fatigue;
#[cfg(feature = "window")]
#[doc(hidden)]
pub mod game;
pub mod lab;
