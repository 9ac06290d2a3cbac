//! How a system asks what is being pressed.

use bevy::{ecs::system::SystemParam, prelude::*};
use leafwing_input_manager::prelude::*;

use super::{action::InputAction, bindings::KeyBindings, key_list::KeyList};
use crate::game::ui::WindowLayout;

/// What is being pressed, leaving out whatever a text field, a dialogue or the key list has taken.
#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    state: Single<'w, 's, &'static ActionState<InputAction>>,
    layout: Res<'w, WindowLayout>,
    key_list: Res<'w, KeyList>,
    bindings: Res<'w, KeyBindings>,
}

impl Controls<'_, '_> {
    pub fn just_pressed(&self, input: InputAction) -> bool {
        self.is_enabled(input) && self.state.just_pressed(&input)
    }

    pub fn pressed(&self, input: InputAction) -> bool {
        self.is_enabled(input) && self.state.pressed(&input)
    }

    /// Whether `input` is down, wherever the pointer has gone since it was pressed.
    pub fn is_held(&self, input: InputAction) -> bool {
        self.state.pressed(&input)
    }

    /// How far the wheel has turned over the board in this frame.
    pub fn scroll(&self) -> Vec2 {
        let scroll = InputAction::Scroll;
        if self.is_enabled(scroll) { self.state.axis_pair(&scroll) } else { Vec2::ZERO }
    }

    /// The name of the key for `input`, to print on a button.
    pub fn key(&self, input: InputAction) -> String {
        self.bindings.key(input).map(|key| key.to_string()).unwrap_or_default()
    }

    fn is_enabled(&self, input: InputAction) -> bool {
        use InputAction::{
            Click, Confirm, Down, Grab, Left, Pause, Redo, Right, Save, Scroll, Tab, Undo, Up,
        };
        match input {
            Grab | Scroll => self.layout.pointer_on_board.is_some(),
            _ if self.key_list.is_open() || self.layout.in_dialogue => false,
            Undo | Redo | Save | Tab(_) => !self.layout.typing,
            _ if self.layout.is_writing_rule || self.layout.in_menu => false,
            Click => self.layout.pointer_on_board.is_some(),
            Confirm | Pause | Left | Right | Up | Down => !self.layout.focused,
            _ => !self.layout.typing,
        }
    }
}
