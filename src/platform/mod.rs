//! What Winded asks of the system that it runs on.
//!
//! `desktop` and `web` give the same names, and the rest of Winded does not know which it has.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use desktop as system;
#[cfg(target_family = "wasm")]
use web as system;

#[cfg(feature = "window")]
pub mod file_dialog;
pub mod files;
#[cfg(feature = "window")]
pub mod sound;
pub mod tasks;
pub mod text;
#[cfg(feature = "window")]
pub mod watch;
pub mod zlib;

#[cfg(feature = "window")]
pub use system::window;
#[cfg(target_family = "wasm")]
pub use web::start;
