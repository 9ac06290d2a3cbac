//! One random stream for each roller and purpose.
//!
//! A stream is seeded from the seed, the bout's index, the roller's name and the purpose. A bout
//! is then the same on any thread, and a changed rule leaves unrelated rolls alone.

use bevy_ecs::prelude::*;
use bevy_rand::prelude::WyRand;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{DiceExpr, SuccessRoll};

/// What dice are being rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream(u64);

impl Stream {
    /// The stream for a purpose, such as `"attack"` or `"stamina"`.
    pub const fn named(purpose: &str) -> Self {
        Self(hash(purpose))
    }
}

/// FNV-1a. The standard hasher may change between Rust versions, and seeds must not.
const fn hash(text: &str) -> u64 {
    let (mut state, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while at < text.len() {
        state = (state ^ text.as_bytes()[at] as u64).wrapping_mul(0x0100_0000_01b3);
        at += 1;
    }
    state
}

/// Folds `value` into `state` with the `SplitMix64` finaliser.
pub const fn mix(state: u64, value: u64) -> u64 {
    let z = (state.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Faces that a coming roll is made to show: a test's script, or a designer's "what if".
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
}

impl LoadedRoll {
    /// Loads the next roll for `purpose`: `attack`, `defence`, `damage`, `check` (the host's other 3d6
    /// rolls), a rule's own roll such as `fatigue_check`, or a rule's key for its other dice.
    pub fn next(purpose: &str, faces: impl Into<Vec<u8>>) -> Self {
        Self::on(Some(Stream::named(purpose)), faces)
    }

    /// Loads the next roll on `stream`, or on any.
    pub fn on(stream: Option<Stream>, faces: impl Into<Vec<u8>>) -> Self {
        Self { stream, faces: faces.into(), succeeds: None }
    }

    /// Makes the next success roll on `stream` succeed or fail, whatever its target.
    pub fn with_result(stream: Stream, succeeds: bool) -> Self {
        Self { succeeds: Some(succeeds), ..Self::on(Some(stream), [1; 3]) }
    }
}

#[derive(Debug, Clone)]
struct RollerStreams {
    name: u64,
    streams: SmallVec<[(Stream, WyRand); 8]>,
}

/// All the dice of a bout.
#[derive(Resource, Debug, Clone)]
pub struct Dice {
    bout: u64,
    rollers: Vec<RollerStreams>,
    loaded: Vec<LoadedRoll>,
    was_loaded: bool,
}

impl Dice {
    /// Dice for these rollers, who are afterwards known by their index.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let roller = |name| RollerStreams { name: hash(name), streams: SmallVec::new() };
        Self {
            bout: 0,
            rollers: names.into_iter().map(roller).collect(),
            loaded: Vec::new(),
            was_loaded: false,
        }
    }

    /// Starts every stream afresh for bout `index` of `seed`.
    pub fn reseed(&mut self, seed: u64, index: u64) {
        self.bout = mix(mix(0, seed), index);
        self.loaded.clear();
        for roller in &mut self.rollers {
            roller.streams.clear();
        }
    }

    /// Fixes the faces of a coming roll.
    pub fn load(&mut self, loaded: LoadedRoll) {
        self.loaded.push(loaded);
    }

    /// Takes back every loaded roll that has not come up.
    pub fn unload(&mut self) {
        self.loaded.clear();
    }

    /// The loaded rolls that have not come up yet.
    pub fn still_loaded(&self) -> &[LoadedRoll] {
        &self.loaded
    }

    /// Whether the latest roll was a loaded one.
    pub fn was_loaded(&self) -> bool {
        self.was_loaded
    }

    /// Rolls `N` dice of one size.
    pub fn roll<const N: usize>(
        &mut self,
        roller: impl Into<usize>,
        stream: Stream,
        sides: u8,
    ) -> [u8; N] {
        let mut faces = [0; N];
        self.fill(roller.into(), stream, sides, &mut faces);
        faces
    }

    /// Rolls 3d6 against `target`.
    pub fn roll_against(
        &mut self,
        roller: impl Into<usize>,
        stream: Stream,
        target: i32,
    ) -> SuccessRoll {
        let next = self.loaded.iter_mut().find(|loaded| loaded.stream == Some(stream));
        if let Some(LoadedRoll { faces, succeeds: Some(succeeds), .. }) = next {
            *faces = SuccessRoll::narrowest(target, *succeeds).dice.into();
        }
        SuccessRoll { dice: self.roll(roller, stream, 6), target }
    }

    /// Rolls an expression, and returns its faces and its total.
    pub fn roll_expr(
        &mut self,
        roller: impl Into<usize>,
        stream: Stream,
        expr: DiceExpr,
    ) -> (SmallVec<[u8; 8]>, i32) {
        let mut faces = SmallVec::from_elem(0, expr.count().into());
        self.fill(roller.into(), stream, expr.sides(), &mut faces);
        let total = faces.iter().copied().map(i32::from).sum::<i32>() + expr.adds();
        (faces, total)
    }

    /// A number for breaking ties, which depends on nothing but the bout and the roller's name.
    pub fn roll_off(&self, roller: impl Into<usize>) -> u64 {
        mix(self.bout, self.rollers[roller.into()].name)
    }

    /// A seed for what is chosen at random and not rolled. It says nothing of any roll.
    pub fn seed_for(&self, roller: impl Into<usize>, stream: Stream) -> u64 {
        mix(self.roll_off(roller), stream.0)
    }

    fn fill(&mut self, roller: usize, stream: Stream, sides: u8, faces: &mut [u8]) {
        let RollerStreams { name, streams } = &mut self.rollers[roller];
        let at = streams.iter().position(|(known, _)| *known == stream).unwrap_or_else(|| {
            let seed = mix(mix(self.bout, *name), stream.0);
            streams.push((stream, WyRand::from_seed(seed.to_le_bytes())));
            streams.len() - 1
        });
        // A loaded roll draws too, so that the rolls after it are the ones they would have been.
        for face in &mut *faces {
            *face = streams[at].1.random_range(1..=u32::from(sides)) as u8;
        }
        let fits = |loaded: &LoadedRoll| {
            loaded.faces.len() == faces.len() && loaded.stream.is_none_or(|only| only == stream)
        };
        let loaded = self.loaded.iter().position(fits);
        self.was_loaded = loaded.is_some();
        if let Some(loaded) = loaded {
            for (face, wanted) in faces.iter_mut().zip(self.loaded.remove(loaded).faces) {
                *face = wanted.clamp(1, sides);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ATTACK: Stream = Stream::named("attack");

    #[test]
    fn a_stream_is_undisturbed_by_other_streams_and_by_loaded_rolls() {
        let (mut quiet, mut busy) = (Dice::new(["Ann", "Bo"]), Dice::new(["Bo", "Ann"]));
        quiet.roll::<3>(0_usize, ATTACK, 6);
        busy.load(LoadedRoll::next("attack", [6, 6, 6]));
        busy.roll::<1>(1_usize, Stream::named("stamina"), 8);
        assert_eq!(busy.roll(1_usize, ATTACK, 6), [6, 6, 6]);
        busy.roll::<3>(0_usize, ATTACK, 6);
        assert_eq!(quiet.roll::<12>(0_usize, ATTACK, 6), busy.roll::<12>(1_usize, ATTACK, 6));
    }
}
