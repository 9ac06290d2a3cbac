//! Makes sure that no tap is lost, however slow the frame.
//!
//! `leafwing` looks at each button once a frame, so it misses one that went down and up in
//! between, and cannot tell in which order two were pressed. An idle window meets both. Here
//! the changes wait in line, and are let through no faster than they can be seen.

use std::collections::VecDeque;
use std::hash::Hash;

use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::{ButtonState, InputSystems};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use leafwing_input_manager::plugin::InputManagerSystem;

use crate::game::layout::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (pace_keys, pace_clicks).after(InputSystems).before(InputManagerSystem::Unify),
    );
}

struct Line<B: Copy + Eq + Hash + Send + Sync + 'static> {
    waiting: VecDeque<(B, ButtonState)>,
    buttons: ButtonInput<B>,
}

impl<B: Copy + Eq + Hash + Send + Sync> Default for Line<B> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), buttons: ButtonInput::default() }
    }
}

impl<B: Copy + Eq + Hash + Send + Sync> Line<B> {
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

fn pace_keys(
    mut line: Local<Line<KeyCode>>,
    mut changes: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    layout: Res<Layout>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let changes = changes.read().filter(|change| !change.repeat);
    line.waiting.extend(changes.map(|change| (change.key_code, change.state)));
    // Letters that went into a text field must not wait in line, to be taken as orders later.
    while layout.typing && line.advance() {}
    if line.advance() {
        redraw.write(RequestRedraw);
    }
    if focus_lost.read().count() > 0 {
        line.buttons.release_all();
    }
    keys.clone_from(&line.buttons);
}

fn pace_clicks(
    mut line: Local<Line<MouseButton>>,
    mut changes: MessageReader<MouseButtonInput>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    line.waiting.extend(changes.read().map(|change| (change.button, change.state)));
    if line.advance() {
        redraw.write(RequestRedraw);
    }
    buttons.clone_from(&line.buttons);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_within_one_frame_are_each_seen_in_order() {
        let mut line = Line::default();
        for key in "aab".chars() {
            line.waiting.extend([(key, ButtonState::Pressed), (key, ButtonState::Released)]);
        }
        let mut held = Vec::new();
        while line.advance() {
            held.push(line.buttons.get_pressed().collect::<String>());
        }
        assert_eq!(held, ["a", "", "a", "b", ""]);
    }
}
