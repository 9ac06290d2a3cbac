//! Which key does what.

use std::collections::BTreeMap;
use std::fmt;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::Input;

/// A key, alone or with Ctrl (Command on a Mac).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    pub code: KeyCode,
    #[serde(default)]
    pub ctrl: bool,
}

const fn key(code: KeyCode) -> Key {
    Key { code, ctrl: false }
}

const fn ctrl(code: KeyCode) -> Key {
    Key { code, ctrl: true }
}

impl fmt::Display for Key {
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
pub(super) type Listing = (Input, Key, &'static str);

pub(super) const GROUPS: [(&str, &[Listing]); 4] = [
    (
        "Your turn",
        &[
            (Input::Attack, key(KeyCode::KeyA), "Attack"),
            (Input::Move, key(KeyCode::KeyM), "Move"),
            (Input::Rest, key(KeyCode::KeyR), "Rest"),
            (Input::Evaluate, key(KeyCode::KeyE), "Evaluate"),
            (Input::Wait, key(KeyCode::KeyW), "Wait"),
            (Input::Defend, key(KeyCode::KeyD), "All-Out Defence"),
            (Input::More, key(KeyCode::KeyQ), "More maneuvers"),
            (Input::Suggest, key(KeyCode::KeyG), "Let the AI choose once"),
            (Input::TakeBack, key(KeyCode::Backspace), "Take back a move"),
            (Input::Confirm, key(KeyCode::Enter), "Confirm"),
            (Input::Cancel, key(KeyCode::Escape), "Cancel"),
            (Input::Next, key(KeyCode::KeyT), "Next target"),
            (Input::TurnLeft, key(KeyCode::KeyZ), "Face further left"),
            (Input::TurnRight, key(KeyCode::KeyX), "Face further right"),
        ],
    ),
    (
        "Choosing",
        &[
            (Input::Left, key(KeyCode::ArrowLeft), "Cursor left"),
            (Input::Right, key(KeyCode::ArrowRight), "Cursor right"),
            (Input::Up, key(KeyCode::ArrowUp), "Cursor up"),
            (Input::Down, key(KeyCode::ArrowDown), "Cursor down"),
            (Input::Option(0), key(KeyCode::Digit1), "Option 1"),
            (Input::Option(1), key(KeyCode::Digit2), "Option 2"),
            (Input::Option(2), key(KeyCode::Digit3), "Option 3"),
            (Input::Option(3), key(KeyCode::Digit4), "Option 4"),
            (Input::Option(4), key(KeyCode::Digit5), "Option 5"),
            (Input::Option(5), key(KeyCode::Digit6), "Option 6"),
            (Input::Option(6), key(KeyCode::Digit7), "Option 7"),
            (Input::Option(7), key(KeyCode::Digit8), "Option 8"),
            (Input::Option(8), key(KeyCode::Digit9), "Option 9"),
            (Input::Option(9), key(KeyCode::Digit0), "Option 10"),
            (Input::StandingOrder, key(KeyCode::KeyO), "Standing order"),
        ],
    ),
    (
        "Watching",
        &[
            (Input::Pause, key(KeyCode::Space), "Pause or go on"),
            (Input::Step, key(KeyCode::Period), "Step, or skip ahead"),
            (Input::Back, key(KeyCode::Comma), "Look back a round"),
            (Input::PlayOn, key(KeyCode::KeyP), "Play on from there"),
            (Input::Slower, key(KeyCode::BracketLeft), "Slower"),
            (Input::Faster, key(KeyCode::BracketRight), "Faster"),
            (Input::Rematch, key(KeyCode::KeyN), "New bout"),
            (Input::PanLeft, key(KeyCode::KeyJ), "Pan left"),
            (Input::PanRight, key(KeyCode::KeyL), "Pan right"),
            (Input::PanUp, key(KeyCode::KeyI), "Pan up"),
            (Input::PanDown, key(KeyCode::KeyK), "Pan down"),
            (Input::ZoomIn, key(KeyCode::Equal), "Zoom in"),
            (Input::ZoomOut, key(KeyCode::Minus), "Zoom out"),
            (Input::Fit, key(KeyCode::KeyF), "Fit the board"),
        ],
    ),
    (
        "Anywhere",
        &[
            (Input::Tab(0), key(KeyCode::F1), "Scenarios"),
            (Input::Tab(1), key(KeyCode::F2), "Play"),
            (Input::Tab(2), key(KeyCode::F3), "Watch"),
            (Input::Tab(3), key(KeyCode::F4), "Lab"),
            (Input::Tab(4), key(KeyCode::F5), "Edit"),
            (Input::Undo, ctrl(KeyCode::KeyZ), "Undo a change"),
            (Input::Redo, ctrl(KeyCode::KeyY), "Redo it"),
            (Input::Save, ctrl(KeyCode::KeyS), "Save"),
            (Input::SaveBout, ctrl(KeyCode::KeyB), "Save the bout"),
            (Input::Help, key(KeyCode::Slash), "This list"),
        ],
    ),
];

fn listings() -> impl Iterator<Item = &'static Listing> {
    GROUPS.iter().flat_map(|(_, listings)| *listings)
}

/// The keys that a player has changed. Everything else keeps its default.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(Input, Key)>", into = "Vec<(Input, Key)>")]
pub struct Bindings(BTreeMap<Input, Key>);

impl From<Vec<(Input, Key)>> for Bindings {
    fn from(changes: Vec<(Input, Key)>) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl From<Bindings> for Vec<(Input, Key)> {
    fn from(bindings: Bindings) -> Self {
        bindings.0.into_iter().collect()
    }
}

impl Bindings {
    pub fn key(&self, input: Input) -> Option<Key> {
        let default = || listings().find(|listing| listing.0 == input).map(|listing| listing.1);
        self.0.get(&input).copied().or_else(default)
    }

    /// Gives `input` this key. Whatever had it takes the old one, so nothing is left without.
    pub fn rebind(&mut self, input: Input, key: Key) {
        let holder =
            listings().map(|listing| listing.0).find(|&other| self.key(other) == Some(key));
        if let (Some(holder), Some(old)) = (holder, self.key(input)) {
            self.0.insert(holder, old);
        }
        self.0.insert(input, key);
    }

    pub(super) fn input_map(&self) -> InputMap<Input> {
        let mut map = InputMap::default().with(Input::Click, MouseButton::Left);
        for &(input, default, _) in listings() {
            let key = self.key(input).unwrap_or(default);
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
        for (input, key, _) in listings() {
            assert_eq!(listings().filter(|other| other.1 == *key).count(), 1, "{input:?}");
        }
    }

    #[test]
    fn taking_a_key_that_is_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.rebind(Input::Attack, key(KeyCode::KeyR));
        assert_eq!(bindings.key(Input::Attack), Some(key(KeyCode::KeyR)));
        assert_eq!(bindings.key(Input::Rest), Some(key(KeyCode::KeyA)));
    }

    #[test]
    fn changed_keys_survive_saving() {
        let mut bindings = Bindings::default();
        bindings.rebind(Input::Option(0), ctrl(KeyCode::KeyP));
        let saved = serde_json::to_string(&bindings).unwrap();
        assert_eq!(serde_json::from_str::<Bindings>(&saved).unwrap(), bindings);
    }
}
