//! Every integration test, in one binary because each binary would link Bevy again.

mod lab;
mod lab_commands;
mod spar;
