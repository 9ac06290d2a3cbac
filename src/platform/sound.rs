//! Playing samples. On Linux it takes the `sound` feature, without which nothing is played.

use std::sync::Arc;

use bevy::prelude::*;

pub const SAMPLES_A_SECOND: u32 = 22_050;

/// Whether this build can play anything.
pub const IS_AVAILABLE: bool =
    cfg!(any(windows, target_os = "macos", target_family = "wasm", feature = "sound"));

/// One channel, from −1 to 1. Trigger it to play it.
#[derive(Event, Asset, TypePath, Clone, Deref)]
pub struct Samples(pub Arc<[f32]>);

#[cfg(any(windows, target_os = "macos", target_family = "wasm", feature = "sound"))]
pub use super::system::speaker::plugin;

#[cfg(not(any(windows, target_os = "macos", target_family = "wasm", feature = "sound")))]
pub fn plugin(_: &mut App) {}
