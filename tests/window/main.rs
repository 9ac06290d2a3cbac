//! The real window, on a virtual display. These need Xvfb, xdotool and a Vulkan driver, so they run
//! only when asked for: `cargo test --test window -- --test-threads 1`.

#[path = "../suite/cases/chosen.rs"]
mod chosen;
mod editing;
mod harness;
mod monkey;
mod playing;
mod screens;
mod tuning;
