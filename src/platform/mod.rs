//! What Winded asks of the operating system. A build for another platform replaces these modules.

pub mod files;
#[cfg(feature = "window")]
pub mod tasks;
pub mod text;
#[cfg(feature = "window")]
pub mod watch;
