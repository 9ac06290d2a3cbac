//! Everything the keyboard and the mouse can ask for, as `leafwing` actions.

mod action;
mod bindings;
mod controls;
mod ctrl_order;
mod key_list;
mod press_queue;
mod shortcut_keys;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

pub use action::InputAction;
pub use bindings::KeyBindings;
pub use controls::Controls;
pub use key_list::{KeyList, KeyListHost};

pub(super) fn plugin(app: &mut App) {
    let apply_changes = apply_key_bindings.run_if(resource_changed::<KeyBindings>);
    app.add_plugins(InputManagerPlugin::<InputAction>::default())
        .add_plugins((ctrl_order::plugin, press_queue::plugin, key_list::plugin))
        .init_resource::<KeyBindings>()
        .add_systems(PreUpdate, apply_changes.before(bevy::input::InputSystems));
    app.world_mut().spawn(InputMap::<InputAction>::default());
}

fn apply_key_bindings(bindings: Res<KeyBindings>, mut map: Single<&mut InputMap<InputAction>>) {
    **map = bindings.input_map();
}
