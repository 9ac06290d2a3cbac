//! Linux, Windows and macOS.

#[cfg(feature = "window")]
pub mod file_dialog;
pub mod files;
pub mod tasks;
#[cfg(feature = "window")]
pub mod watch;
#[cfg(feature = "window")]
pub mod window;
