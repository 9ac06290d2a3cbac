//! How systems change the workbench, and how others hear of it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::bench::Workbench;
use crate::content::Problems;

/// [`Workbench::committed`] has changed.
#[derive(Event)]
pub struct DesignChanged {
    /// Whether another fight was opened, and not the same one changed.
    pub is_another_fight: bool,
}

/// Reads as the [`Workbench`], and announces whatever is changed through it.
#[derive(SystemParam, Deref)]
pub struct WorkbenchWriter<'w, 's> {
    #[deref]
    bench: ResMut<'w, Workbench>,
    commands: Commands<'w, 's>,
}

impl WorkbenchWriter<'_, '_> {
    /// Makes a change, and triggers [`DesignChanged`] if it came to anything.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Workbench) -> T) -> T {
        let before = self.committed().clone();
        let fights_opened = self.fights_opened();
        let result = change(&mut self.bench);
        let is_another_fight = self.fights_opened() != fights_opened;
        if *self.committed() != before || is_another_fight {
            self.commands.trigger(DesignChanged { is_another_fight });
        }
        result
    }

    /// The same, for a change that may be refused. The refusal stays on show until the next.
    pub fn try_edit(
        &mut self,
        change: impl FnOnce(&mut Workbench) -> Result<(), Problems>,
    ) -> bool {
        self.edit(|bench| {
            bench.refusal = change(bench).err();
            bench.refusal.is_none()
        })
    }
}
