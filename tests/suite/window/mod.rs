//! The real window, on a virtual display. These run with `--features window-tests`.

mod editing;
mod harness;
mod monkey;
mod playing;
mod screens;
mod tuning;
