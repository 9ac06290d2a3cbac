//! Dice that are made to show chosen faces: a test's script, or a designer's "what if".

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Roller, Stream, SuccessDice};

/// Faces that a coming roll is made to show.
///
/// It applies to the next roll of as many dice as it has faces.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadedRoll {
    /// Only a roll for this purpose takes it; `None` for any.
    pub stream: Option<Stream>,
    /// The faces, each cut down to the size of the die.
    pub faces: Vec<u8>,
    /// If set, a success roll shows whichever faces just succeed, or just fail, in place of those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub succeeds: Option<bool>,
    /// Only this fighter's roll takes it; `None` for anyone's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roller: Option<Roller>,
}

impl LoadedRoll {
    /// Loads the next roll for `purpose`: `attack`, `defence`, `damage`, `check` (the host's other
    /// success rolls), a rule's own roll such as `fatigue_check`, or a rule's key for its other dice.
    pub fn next(purpose: &str, faces: impl Into<Vec<u8>>) -> Self {
        Self::on(Some(Stream::named(purpose)), faces)
    }

    /// Loads the next roll on `stream`, or on any.
    pub fn on(stream: Option<Stream>, faces: impl Into<Vec<u8>>) -> Self {
        Self { stream, faces: faces.into(), succeeds: None, roller: None }
    }

    /// Keeps it for the fighter of this name.
    pub fn by(self, name: &str) -> Self {
        Self { roller: Some(Roller::named(name)), ..self }
    }

    /// Makes the next success roll on `stream` succeed or fail, whatever its target.
    pub fn with_result(stream: Stream, succeeds: bool) -> Self {
        Self { succeeds: Some(succeeds), ..Self::on(Some(stream), [1; 3]) }
    }
}

/// The loaded rolls of a bout.
#[derive(Resource, Debug, Default)]
pub struct LoadedRolls {
    /// Those that have not come up yet, oldest first.
    pub waiting: Vec<LoadedRoll>,
    pub(super) was_latest_roll_loaded: bool,
}

impl LoadedRolls {
    /// If the next roll on `stream` is to succeed or to fail, chooses the faces for that.
    pub(super) fn choose_faces(&mut self, stream: Stream, dice: &dyn SuccessDice, target: i32) {
        let next = self.waiting.iter_mut().find(|loaded| loaded.stream == Some(stream));
        if let Some(LoadedRoll { faces, succeeds: Some(succeeds), .. }) = next {
            *faces = dice.narrowest(target, *succeeds).into();
        }
    }

    /// Changes the faces just thrown to those of the first loaded roll that fits them, if any does.
    pub(super) fn overrule(
        &mut self,
        roller: Roller,
        stream: Stream,
        sides: u8,
        thrown: &mut [u8],
    ) {
        let fits = |loaded: &LoadedRoll| {
            loaded.faces.len() == thrown.len()
                && loaded.stream.is_none_or(|only| only == stream)
                && loaded.roller.is_none_or(|only| only == roller)
        };
        let place = self.waiting.iter().position(fits);
        self.was_latest_roll_loaded = place.is_some();
        if let Some(place) = place {
            for (face, wanted) in thrown.iter_mut().zip(self.waiting.remove(place).faces) {
                *face = wanted.clamp(1, sides);
            }
        }
    }
}
