//! Linux, Windows and macOS.

#[cfg(feature = "window")]
pub mod file_dialog;
pub mod files;
#[cfg(all(feature = "window", any(windows, target_os = "macos", feature = "sound")))]
pub mod speaker;
pub mod tasks;
#[cfg(feature = "window")]
pub mod watch;
#[cfg(feature = "window")]
pub mod window;
