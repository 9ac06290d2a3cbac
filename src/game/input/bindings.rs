//! Which key does what.

use std::{collections::BTreeMap, fmt};

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::action::InputAction;
use crate::platform::window::receives_key;

/// A key, alone or with Ctrl (Command on a Mac).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyBinding {
    pub code: KeyCode,
    #[serde(default)]
    pub ctrl: bool,
}

const fn key(code: KeyCode) -> KeyBinding {
    KeyBinding { code, ctrl: false }
}

const fn ctrl(code: KeyCode) -> KeyBinding {
    KeyBinding { code, ctrl: true }
}

impl fmt::Display for KeyBinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = format!("{:?}", self.code);
        let name = match self.code {
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowRight => "→",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::Escape => "Esc",
            KeyCode::Slash => "?",
            KeyCode::Period => ".",
            KeyCode::Comma => ",",
            KeyCode::Minus => "−",
            KeyCode::Equal => "+",
            KeyCode::BracketLeft => "[",
            KeyCode::BracketRight => "]",
            _ => code.trim_start_matches("Key").trim_start_matches("Digit"),
        };
        write!(f, "{}{name}", if self.ctrl { "Ctrl+" } else { "" })
    }
}

/// An input, its key until it is rebound, and what the key list says it does.
pub(super) type DefaultBinding = (InputAction, KeyBinding, &'static str);

pub(super) const DEFAULT_BINDINGS: [(&str, &[DefaultBinding]); 4] = [
    (
        "Your turn",
        &[
            (InputAction::Attack, key(KeyCode::KeyA), "Attack"),
            (InputAction::Move, key(KeyCode::KeyM), "Move"),
            (InputAction::Rest, key(KeyCode::KeyR), "Rest"),
            (InputAction::Evaluate, key(KeyCode::KeyE), "Evaluate"),
            (InputAction::Wait, key(KeyCode::KeyW), "Wait"),
            (InputAction::Defend, key(KeyCode::KeyD), "All-Out Defence"),
            (InputAction::More, key(KeyCode::KeyQ), "More maneuvers"),
            (InputAction::Suggest, key(KeyCode::KeyG), "Let the AI choose once"),
            (InputAction::TakeBack, key(KeyCode::Backspace), "Take back a move"),
            (InputAction::Confirm, key(KeyCode::Enter), "Confirm"),
            (InputAction::Cancel, key(KeyCode::Escape), "Cancel"),
            (InputAction::Next, key(KeyCode::KeyT), "Next target"),
            (InputAction::TurnLeft, key(KeyCode::KeyZ), "Face further left"),
            (InputAction::TurnRight, key(KeyCode::KeyX), "Face further right"),
        ],
    ),
    (
        "Choosing",
        &[
            (InputAction::Left, key(KeyCode::ArrowLeft), "Cursor left"),
            (InputAction::Right, key(KeyCode::ArrowRight), "Cursor right"),
            (InputAction::Up, key(KeyCode::ArrowUp), "Cursor up"),
            (InputAction::Down, key(KeyCode::ArrowDown), "Cursor down"),
            (InputAction::Option(0), key(KeyCode::Digit1), "Option 1"),
            (InputAction::Option(1), key(KeyCode::Digit2), "Option 2"),
            (InputAction::Option(2), key(KeyCode::Digit3), "Option 3"),
            (InputAction::Option(3), key(KeyCode::Digit4), "Option 4"),
            (InputAction::Option(4), key(KeyCode::Digit5), "Option 5"),
            (InputAction::Option(5), key(KeyCode::Digit6), "Option 6"),
            (InputAction::Option(6), key(KeyCode::Digit7), "Option 7"),
            (InputAction::Option(7), key(KeyCode::Digit8), "Option 8"),
            (InputAction::Option(8), key(KeyCode::Digit9), "Option 9"),
            (InputAction::Option(9), key(KeyCode::Digit0), "Option 10"),
            (InputAction::StandingOrder, key(KeyCode::KeyO), "Standing order"),
        ],
    ),
    (
        "Watching",
        &[
            (InputAction::Pause, key(KeyCode::Space), "Pause or go on"),
            (InputAction::Step, key(KeyCode::Period), "Step, or skip ahead"),
            (InputAction::Back, key(KeyCode::Comma), "Look back a round"),
            (InputAction::PlayOn, key(KeyCode::KeyP), "Play on from there"),
            (InputAction::Slower, key(KeyCode::BracketLeft), "Slower"),
            (InputAction::Faster, key(KeyCode::BracketRight), "Faster"),
            (InputAction::Rematch, key(KeyCode::KeyN), "New bout"),
            (InputAction::PanLeft, key(KeyCode::KeyJ), "Pan left"),
            (InputAction::PanRight, key(KeyCode::KeyL), "Pan right"),
            (InputAction::PanUp, key(KeyCode::KeyI), "Pan up"),
            (InputAction::PanDown, key(KeyCode::KeyK), "Pan down"),
            (InputAction::ZoomIn, key(KeyCode::Equal), "Zoom in"),
            (InputAction::ZoomOut, key(KeyCode::Minus), "Zoom out"),
            (InputAction::Fit, key(KeyCode::KeyF), "Whole map, or the fight"),
        ],
    ),
    (
        "Anywhere",
        &[
            (InputAction::Tab(0), key(KeyCode::F1), "Library"),
            (InputAction::Tab(1), key(KeyCode::F2), "Play"),
            (InputAction::Tab(2), key(KeyCode::F3), "Watch"),
            (InputAction::Tab(3), key(KeyCode::F4), "Lab"),
            (InputAction::Tab(4), key(KeyCode::F5), "Edit"),
            (InputAction::ToggleLog, key(KeyCode::KeyH), "The whole log"),
            (InputAction::ToggleChart, key(KeyCode::KeyC), "The breath chart"),
            (InputAction::ToggleTuning, key(KeyCode::KeyU), "Tuning"),
            (InputAction::Undo, ctrl(KeyCode::KeyZ), "Undo a change"),
            (InputAction::Redo, ctrl(KeyCode::KeyY), "Redo it"),
            (InputAction::Save, ctrl(KeyCode::KeyS), "Save"),
            (InputAction::Remove, key(KeyCode::Delete), "Remove a fighter"),
            (InputAction::SaveBout, ctrl(KeyCode::KeyB), "Save the bout"),
            (InputAction::Help, key(KeyCode::Slash), "This list"),
        ],
    ),
];

fn default_bindings() -> impl Iterator<Item = &'static DefaultBinding> {
    DEFAULT_BINDINGS.iter().flat_map(|(_, default_bindings)| *default_bindings)
}

/// The keys that a player has changed. Everything else keeps its default.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(InputAction, KeyBinding)>", into = "Vec<(InputAction, KeyBinding)>")]
pub struct KeyBindings(BTreeMap<InputAction, KeyBinding>);

impl From<Vec<(InputAction, KeyBinding)>> for KeyBindings {
    fn from(changes: Vec<(InputAction, KeyBinding)>) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl From<KeyBindings> for Vec<(InputAction, KeyBinding)> {
    fn from(bindings: KeyBindings) -> Self {
        bindings.0.into_iter().collect()
    }
}

impl KeyBindings {
    /// `None` if its usual key has been given to something else, or is one that a browser keeps.
    pub fn key(&self, input: InputAction) -> Option<KeyBinding> {
        let default =
            || default_bindings().find(|binding| binding.0 == input).map(|binding| binding.1);
        self.0
            .get(&input)
            .copied()
            .or_else(|| default().filter(|key| self.0.values().all(|taken| taken != key)))
            .filter(|key| receives_key(key.code, key.ctrl))
    }

    /// Gives `input` this key. An action that had the key gets `input`'s old one in exchange.
    pub fn rebind(&mut self, input: InputAction, key: KeyBinding) {
        let holder =
            default_bindings().map(|binding| binding.0).find(|&other| self.key(other) == Some(key));
        if let (Some(holder), Some(old)) = (holder, self.key(input)) {
            self.0.insert(holder, old);
        }
        self.0.insert(input, key);
    }

    pub(super) fn input_map(&self) -> InputMap<InputAction> {
        let mut map = InputMap::default()
            .with(InputAction::Click, MouseButton::Left)
            .with_one_to_many(InputAction::Grab, [MouseButton::Middle, MouseButton::Right])
            .with_dual_axis(InputAction::Scroll, MouseScroll::default());
        for &(input, ..) in default_bindings() {
            let Some(key) = self.key(input) else { continue };
            if key.ctrl {
                for modifier in [ModifierKey::Control, ModifierKey::Super] {
                    map.insert(input, ButtonlikeChord::modified(modifier, key.code));
                }
            } else {
                map.insert(input, key.code);
            }
        }
        map
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_inputs_share_a_default_key() {
        for (input, key, _) in default_bindings() {
            assert_eq!(default_bindings().filter(|other| other.1 == *key).count(), 1, "{input:?}");
        }
    }

    #[test]
    fn taking_a_key_that_is_in_use_swaps_the_two() {
        let mut bindings = KeyBindings::default();
        bindings.rebind(InputAction::Attack, key(KeyCode::KeyR));
        assert_eq!(bindings.key(InputAction::Attack), Some(key(KeyCode::KeyR)));
        assert_eq!(bindings.key(InputAction::Rest), Some(key(KeyCode::KeyA)));
    }

    #[test]
    fn a_key_that_was_changed_in_an_earlier_version_keeps_its_meaning_alone() {
        let bindings = KeyBindings::from(vec![(InputAction::Rest, key(KeyCode::KeyC))]);
        assert_eq!(bindings.key(InputAction::ToggleChart), None);
    }

    #[test]
    fn changed_keys_survive_saving() {
        let mut bindings = KeyBindings::default();
        bindings.rebind(InputAction::Option(0), ctrl(KeyCode::KeyP));
        let saved = serde_json::to_string(&bindings).unwrap();
        assert_eq!(serde_json::from_str::<KeyBindings>(&saved).unwrap(), bindings);
    }
}
