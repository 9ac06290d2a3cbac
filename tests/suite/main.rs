//! Every integration test, in one binary because each binary would link Bevy again.

mod import;
mod lab;
mod lab_commands;
mod no_display;
mod previews;
mod narration;
mod replays;
mod spar;
#[cfg(feature = "window-tests")]
mod window;
