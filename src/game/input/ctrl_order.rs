//! Keeps Ctrl down for a key that was pressed with it, however slow the frame.
//!
//! `bevy_egui` applies all of a frame's changes of Ctrl before it reads the frame's other keys.
//! A quick Ctrl+V in a slow frame would type a "v". Here a change of Ctrl that comes after
//! another key waits for the next frame, with all that follows it.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::{InputSystems, keyboard::KeyboardInput};
use bevy::{prelude::*, window::RequestRedraw};

use super::shortcut_keys::CTRL;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, hold_back_late_ctrl.before(InputSystems));
}

fn hold_back_late_ctrl(
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut changes: ResMut<Messages<KeyboardInput>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    waiting.extend(cursor.read(&changes).cloned());
    if waiting.is_empty() {
        return;
    }
    let is_ctrl = |change: &&KeyboardInput| CTRL.contains(&change.key_code);
    let leading = waiting.iter().take_while(is_ctrl).count();
    let others = waiting.iter().skip(leading).take_while(|change| !is_ctrl(change)).count();
    changes.clear();
    changes.write_batch(waiting.drain(..leading + others));
    cursor.clear(&changes);
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{Pressed, Released};
    use bevy::input::keyboard::Key;

    use super::*;

    #[test]
    fn ctrl_is_let_go_a_frame_after_the_key_that_went_with_it() {
        let mut app = App::new();
        app.add_message::<KeyboardInput>().add_message::<RequestRedraw>().add_plugins(plugin);
        let typed = [
            (KeyCode::ControlLeft, Pressed),
            (KeyCode::KeyV, Pressed),
            (KeyCode::KeyV, Released),
            (KeyCode::ControlLeft, Released),
            (KeyCode::KeyX, Pressed),
        ];
        for (key_code, state) in typed {
            app.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key: Key::Dead(None),
                state,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            });
        }
        let mut cursor = MessageCursor::<KeyboardInput>::default();
        for expected in [&typed[..3], &typed[3..], &[]] {
            app.update();
            let seen = cursor.read(app.world().resource());
            let seen: Vec<_> = seen.map(|change| (change.key_code, change.state)).collect();
            assert_eq!(seen, expected);
        }
    }
}
