//! Whether the bout is under the open rule and fight.

use bevy::prelude::*;

/// How the open rule and fight stand with the bout.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DesignStatus {
    #[default]
    InForce,
    /// Some of it, such as a head count, cannot change in mid-bout.
    WaitsForNextBout,
    /// The bout is under others, and no change reaches it.
    NotApplied,
}

/// Has the bout go on under the open rule and fight.
#[derive(Event)]
pub struct ApplyDesign;

/// The bout has another design, so its [`DesignStatus`] is to be worked out again.
#[derive(Event)]
pub struct CompareDesigns;
