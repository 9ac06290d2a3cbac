//! Makes sure that no tap is lost, however slow the frame.
//!
//! `leafwing` looks at each button once a frame, so it misses one that went down and up in
//! between, and cannot tell in which order two were pressed. Slow frames bring both. Here
//! presses and releases are queued, and at most one press is let through in a frame.

use std::{collections::VecDeque, hash::Hash};

use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::input::{ButtonState, InputSystems};
use bevy::{input::mouse::MouseButtonInput, prelude::*, window::RequestRedraw};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::shortcut_keys::ShortcutKeys;
use crate::game::ui::WindowLayout;

pub(super) fn plugin(app: &mut App) {
    let systems = (queue_key_presses, queue_mouse_presses);
    app.add_systems(PreUpdate, systems.after(InputSystems).before(InputManagerSystem::Unify));
}

struct PressQueue<B: Copy + Eq + Hash + Send + Sync + 'static> {
    waiting: VecDeque<(B, ButtonState)>,
    buttons: ButtonInput<B>,
}

impl<B: Copy + Eq + Hash + Send + Sync> Default for PressQueue<B> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), buttons: ButtonInput::default() }
    }
}

impl<B: Copy + Eq + Hash + Send + Sync> PressQueue<B> {
    /// Lets changes through up to the next press. Returns whether there were any.
    fn advance(&mut self) -> bool {
        self.buttons.clear();
        let busy = !self.waiting.is_empty();
        while let Some(&(button, state)) = self.waiting.front() {
            if self.buttons.just_released(button) {
                break;
            }
            self.waiting.pop_front();
            if state.is_pressed() {
                self.buttons.press(button);
                break;
            }
            self.buttons.release(button);
        }
        busy
    }
}

fn queue_key_presses(
    mut queue: Local<PressQueue<KeyCode>>,
    mut shortcuts: Local<ShortcutKeys>,
    mut changes: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    layout: Res<WindowLayout>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let changes = changes.read().filter(|change| !change.repeat);
    queue.waiting.extend(changes.map(|change| (shortcuts.key_for(change), change.state)));
    // Letters that went into a text field must not stay queued, to be taken as orders later.
    while layout.typing && queue.advance() {}
    if queue.advance() {
        redraw.write(RequestRedraw);
    }
    if focus_lost.read().count() > 0 {
        queue.buttons.release_all();
        *shortcuts = default();
    }
    keys.clone_from(&queue.buttons);
}

fn queue_mouse_presses(
    mut queue: Local<PressQueue<MouseButton>>,
    mut changes: MessageReader<MouseButtonInput>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    queue.waiting.extend(changes.read().map(|change| (change.button, change.state)));
    if queue.advance() {
        redraw.write(RequestRedraw);
    }
    buttons.clone_from(&queue.buttons);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_within_one_frame_are_each_seen_in_order() {
        let mut queue = PressQueue::default();
        for key in "aab".chars() {
            queue.waiting.extend([(key, ButtonState::Pressed), (key, ButtonState::Released)]);
        }
        let mut held = Vec::new();
        while queue.advance() {
            held.push(queue.buttons.get_pressed().collect::<String>());
        }
        assert_eq!(held, ["a", "", "a", "b", ""]);
    }
}
