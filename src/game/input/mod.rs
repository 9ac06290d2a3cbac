//! Everything the keyboard and the mouse can ask for, as `leafwing` actions.

mod bindings;
mod help;
mod taps;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

pub use bindings::{Bindings, Key};
pub use help::Help;

use super::layout::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((InputManagerPlugin::<Input>::default(), taps::plugin, help::plugin))
        .init_resource::<Bindings>()
        .add_systems(
            PreUpdate,
            bind.run_if(resource_changed::<Bindings>).before(bevy::input::InputSystems),
        );
    app.world_mut().spawn(InputMap::<Input>::default());
}

#[derive(
    Actionlike,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Attack,
    Move,
    Rest,
    Evaluate,
    Wait,
    Defend,
    More,
    Suggest,
    Click,
    Confirm,
    Cancel,
    Next,
    Left,
    Right,
    Up,
    Down,
    TurnLeft,
    TurnRight,
    TakeBack,
    /// One of the numbered options of a prompt, from 0.
    Option(u8),
    StandingOrder,
    Pause,
    Step,
    Back,
    PlayOn,
    Slower,
    Faster,
    Rematch,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
    ZoomIn,
    ZoomOut,
    Fit,
    Undo,
    Redo,
    Save,
    SaveBout,
    /// One of the tabs in the top bar, from 0.
    Tab(u8),
    Help,
}

/// What is being pressed. Keys go quiet while a text field, a dialogue or the key list has them.
#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    state: Single<'w, 's, &'static ActionState<Input>>,
    layout: Res<'w, Layout>,
    help: Res<'w, Help>,
    bindings: Res<'w, Bindings>,
}

impl Controls<'_, '_> {
    pub fn just_pressed(&self, input: Input) -> bool {
        self.is_heard(input) && self.state.just_pressed(&input)
    }

    pub fn pressed(&self, input: Input) -> bool {
        self.is_heard(input) && self.state.pressed(&input)
    }

    /// The name of the key for `input`, to print on a button.
    pub fn key(&self, input: Input) -> String {
        self.bindings.key(input).map(|key| key.to_string()).unwrap_or_default()
    }

    fn is_heard(&self, input: Input) -> bool {
        match input {
            _ if self.help.is_open() || self.layout.in_dialogue => false,
            Input::Click => self.layout.pointer_on_board,
            Input::Confirm
            | Input::Pause
            | Input::Left
            | Input::Right
            | Input::Up
            | Input::Down => !self.layout.focused,
            _ => !self.layout.typing,
        }
    }
}

fn bind(bindings: Res<Bindings>, mut map: Single<&mut InputMap<Input>>) {
    **map = bindings.input_map();
}
