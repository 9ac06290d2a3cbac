//! Makes a shortcut go by its letter. Other keys go by their place, but Ctrl+Z is wherever the Z is.

use std::collections::HashMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

pub(super) const CTRL: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

/// For each key that is held, what it counted as when it was pressed.
#[derive(Default)]
pub struct ShortcutKeys(HashMap<KeyCode, KeyCode>);

impl ShortcutKeys {
    /// The key that this press or release counts as.
    pub fn key_for(&mut self, change: &KeyboardInput) -> KeyCode {
        if !change.state.is_pressed() {
            return self.0.remove(&change.key_code).unwrap_or(change.key_code);
        }
        let is_shortcut = CTRL.iter().any(|ctrl| self.0.contains_key(ctrl));
        let by_letter = key_of_letter(&change.logical_key).filter(|_| is_shortcut);
        let key = by_letter.unwrap_or(change.key_code);
        self.0.insert(change.key_code, key);
        key
    }
}

/// Where a US keyboard has this letter. A letter of another alphabet has no such place.
fn key_of_letter(key: &Key) -> Option<KeyCode> {
    let Key::Character(letter) = key else { return None };
    serde_json::from_value(format!("Key{}", letter.to_ascii_uppercase()).into()).ok()
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{self, Pressed, Released};

    use super::*;

    #[test]
    fn on_a_french_keyboard_ctrl_z_is_ctrl_z_and_the_key_alone_keeps_its_place() {
        let mut keys = ShortcutKeys::default();
        let mut key_for = |key_code, logical_key, state: ButtonState| {
            let text = None;
            let repeat = false;
            let window = Entity::PLACEHOLDER;
            keys.key_for(&KeyboardInput { key_code, logical_key, state, text, repeat, window })
        };
        let z = || Key::Character("z".into());
        assert_eq!(key_for(KeyCode::KeyW, z(), Pressed), KeyCode::KeyW);
        key_for(KeyCode::KeyW, z(), Released);
        key_for(KeyCode::ControlLeft, Key::Control, Pressed);
        assert_eq!(key_for(KeyCode::KeyW, z(), Pressed), KeyCode::KeyZ);
        key_for(KeyCode::ControlLeft, Key::Control, Released);
        assert_eq!(key_for(KeyCode::KeyW, z(), Released), KeyCode::KeyZ);
    }
}
