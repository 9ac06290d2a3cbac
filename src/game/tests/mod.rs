//! The whole game, worked with a pointer and keys as a designer would work it, with nothing to draw on.

mod bonuses;
mod bouts;
mod d20_design;
mod d20_play;
mod lab;
mod live_files;
mod phone;
mod playtests;
mod rules;
mod scorecard;
mod stored_work;
mod test_window;
mod two_windows;
mod watching;

pub(super) use test_window::{Home, TestWindow};

/// Red (d4) and Blue (d8) trade blows on the spot until one has five touches.
pub(super) const SPAR: &str = include_str!("spar.toml");
