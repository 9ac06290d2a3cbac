//! Every integration test, in one binary because each binary would link Bevy again.

mod lab;
mod lab_commands;
mod no_display;
mod previews;
mod spar;
#[cfg(feature = "window-tests")]
mod window;
