//! What the engine does with a rule's component without knowing its type.

use bevy_ecs::{component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct StateAccess {
    pub(in crate::combat) remove: fn(&mut EntityWorldMut),
    /// From a fighter in one world to the same fighter in another.
    pub(in crate::combat) copy: fn(EntityRef, &mut EntityWorldMut),
    pub(in crate::combat) save: fn(EntityRef) -> Option<Value>,
    pub(in crate::combat) load: fn(&mut EntityWorldMut, &Value) -> serde_json::Result<()>,
}

impl StateAccess {
    pub fn of<S: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned>() -> Self {
        Self {
            remove: |fighter| _ = fighter.remove::<S>(),
            copy: |from, to| {
                if let Some((state, mut copy)) = from.get::<S>().zip(to.get_mut::<S>()) {
                    copy.clone_from(state);
                }
            },
            save: |fighter| serde_json::to_value(fighter.get::<S>()?).ok(),
            load: |fighter, saved| S::deserialize(saved).map(|state| _ = fighter.insert(state)),
        }
    }
}
