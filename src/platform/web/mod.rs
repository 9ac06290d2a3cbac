//! A browser. The scripts that these modules call are in `web/src`.

#[cfg(feature = "window")]
pub mod file_dialog;
pub mod files;
#[cfg(feature = "window")]
pub mod speaker;
pub mod start;
pub mod tasks;
#[cfg(feature = "window")]
mod text_box;
#[cfg(feature = "window")]
pub mod watch;
#[cfg(feature = "window")]
pub mod window;
