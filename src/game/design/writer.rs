//! How systems change the tuned design, and how others hear of it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::tuned_design::TunedDesign;

/// [`TunedDesign::committed`] has changed, or has been saved under another name.
#[derive(Event)]
pub struct DesignChanged;

/// Reads as the [`TunedDesign`], and announces whatever is changed through it.
#[derive(SystemParam, Deref)]
pub struct DesignWriter<'w, 's> {
    #[deref]
    tuned: ResMut<'w, TunedDesign>,
    commands: Commands<'w, 's>,
}

impl DesignWriter<'_, '_> {
    /// Makes a change, and triggers [`DesignChanged`] if it came to anything.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut TunedDesign) -> T) -> T {
        let before = self.committed().clone();
        let result = change(&mut self.tuned);
        if *self.committed() != before || self.committed().files() != before.files() {
            self.commands.trigger(DesignChanged);
        }
        result
    }
}
