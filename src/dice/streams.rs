//! Each fighter's dice: one `bevy_rand` generator for each thing that he rolls for.
//!
//! A stream is a child of the fighter who rolls it, with a [`WyRand`] component. It is seeded from
//! the seed, the bout's index, his name and its purpose. A bout is then the same on any thread, and a
//! changed rule leaves unrelated rolls alone.

use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_rand::prelude::WyRand;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::{DiceExpr, Faces, LoadedRolls, SuccessDice, SuccessRoll};

/// What dice are being rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream(u64);

impl Stream {
    /// The stream for a purpose, such as `"attack"` or `"stamina"`.
    pub const fn named(purpose: &str) -> Self {
        Self(hash(purpose))
    }
}

/// Whose dice they are. It is made from his name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roller(u64);

impl Roller {
    pub const fn named(name: &str) -> Self {
        Self(hash(name))
    }
}

/// The entity of each stream that he rolls.
#[derive(Component, Debug, Default)]
pub struct Streams {
    roller: Roller,
    entities: Vec<(Stream, Entity)>,
}

impl Streams {
    fn entity_of(&self, wanted: Stream) -> Option<Entity> {
        self.entities.iter().find(|&&(stream, _)| stream == wanted).map(|&(_, entity)| entity)
    }
}

/// What all of a fighter's streams are seeded from.
#[derive(Component, Debug, Clone, Copy)]
#[require(Streams)]
pub struct DiceSeed {
    roller: Roller,
    bout: u64,
}

impl DiceSeed {
    pub fn new(name: &str) -> Self {
        Self { roller: Roller::named(name), bout: 0 }
    }

    /// A number for breaking ties, which depends on nothing but the bout and his name.
    pub fn roll_off(self) -> u64 {
        mix(self.bout, self.roller.0)
    }

    pub fn for_stream(self, stream: Stream) -> u64 {
        mix(self.roll_off(), stream.0)
    }

    fn generator(self, stream: Stream) -> WyRand {
        WyRand::from_seed(self.for_stream(stream).to_le_bytes())
    }
}

/// Gives `roller` a stream, unless he has it. He must have a [`DiceSeed`].
pub fn add_stream(world: &mut World, roller: Entity, stream: Stream) {
    let (&seed, streams) = (world.entity(roller).get_components::<(&DiceSeed, &Streams)>())
        .expect("whoever rolls has a seed");
    if streams.entity_of(stream).is_some() {
        return;
    }
    let entity = world.spawn((seed.generator(stream), ChildOf(roller))).id();
    if let Some(mut streams) = world.get_mut::<Streams>(roller) {
        streams.roller = seed.roller;
        streams.entities.push((stream, entity));
    }
}

/// Starts every stream afresh for bout `index` of `seed`, with no roll loaded.
pub fn reseed_dice(
    In((seed, index)): In<(u64, u64)>,
    mut rollers: Query<(&mut DiceSeed, &Streams)>,
    mut generators: Query<&mut WyRand>,
    mut loaded: ResMut<LoadedRolls>,
) {
    loaded.waiting.clear();
    for (mut dice_seed, streams) in &mut rollers {
        dice_seed.bout = mix(mix(0, seed), index);
        for &(stream, entity) in &streams.entities {
            if let Ok(mut generator) = generators.get_mut(entity) {
                *generator = dice_seed.generator(stream);
            }
        }
    }
}

/// Rolls dice on any fighter's [`Streams`].
#[derive(SystemParam)]
pub struct Generators<'w, 's> {
    generators: Query<'w, 's, &'static mut WyRand>,
    loaded: ResMut<'w, LoadedRolls>,
}

impl Generators<'_, '_> {
    /// Whether the faces of the latest roll were chosen, by a test or by a designer.
    pub fn was_loaded(&self) -> bool {
        self.loaded.was_latest_roll_loaded
    }

    /// Rolls `dice`, and returns their faces and their total.
    pub fn roll_on(
        &mut self,
        streams: &Streams,
        stream: Stream,
        dice: DiceExpr,
    ) -> (SmallVec<[u8; 8]>, i32) {
        let mut faces = smallvec![0; dice.count().into()];
        self.throw(streams, stream, dice.sides(), &mut faces);
        let total = faces.iter().copied().map(i32::from).sum::<i32>() + dice.adds();
        (faces, total)
    }

    pub fn roll_against(
        &mut self,
        streams: &Streams,
        stream: Stream,
        dice: &dyn SuccessDice,
        target: i32,
    ) -> SuccessRoll {
        self.loaded.choose_faces(stream, dice, target);
        let expression = dice.dice();
        let faces = Faces::thrown(expression.count(), |faces| {
            self.throw(streams, stream, expression.sides(), faces);
        });
        dice.judge(faces, target)
    }

    /// Fills `faces`, each with a die of so many `sides`.
    pub fn throw(&mut self, streams: &Streams, stream: Stream, sides: u8, faces: &mut [u8]) {
        let entity = streams.entity_of(stream);
        let mut generator = (entity.and_then(|entity| self.generators.get_mut(entity).ok()))
            .expect("a fighter has a stream for each roll of the host and of the rules");
        // A loaded roll draws too, so that the rolls after it are the ones they would have been.
        faces.fill_with(|| generator.random_range(1..=u32::from(sides)) as u8);
        self.loaded.overrule(streams.roller, stream, sides, faces);
    }
}

/// FNV-1a. The standard hasher may change between Rust versions, and seeds must not.
const fn hash(text: &str) -> u64 {
    let mut state = 0xcbf2_9ce4_8422_2325_u64;
    let mut place = 0;
    while place < text.len() {
        state = (state ^ text.as_bytes()[place] as u64).wrapping_mul(0x0100_0000_01b3);
        place += 1;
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

#[cfg(test)]
mod tests {
    use bevy_ecs::system::RunSystemOnce;

    use super::*;
    use crate::dice::LoadedRoll;

    /// A world with one roller, at the start of bout `index` of `seed`.
    fn roller(name: &str, seed: u64, index: u64) -> (World, Entity) {
        let mut world = World::new();
        world.init_resource::<LoadedRolls>();
        let roller = world.spawn(DiceSeed::new(name)).id();
        for purpose in ["attack", "stamina"] {
            add_stream(&mut world, roller, Stream::named(purpose));
        }
        world.run_system_once_with(reseed_dice, (seed, index)).unwrap();
        (world, roller)
    }

    fn roll((world, roller): &mut (World, Entity), purpose: &str, dice: &str) -> Vec<u8> {
        let roller = *roller;
        let stream = Stream::named(purpose);
        let expression = dice.parse().unwrap();
        let roll = move |mut generators: Generators, rollers: Query<&Streams>| {
            generators.roll_on(rollers.get(roller).unwrap(), stream, expression).0.to_vec()
        };
        world.run_system_once(roll).unwrap()
    }

    #[test]
    fn a_stream_is_undisturbed_by_other_streams_and_by_loaded_rolls() {
        let mut quiet = roller("Ann", 1, 0);
        roll(&mut quiet, "attack", "3d6");

        let mut busy = roller("Ann", 1, 0);
        busy.0.resource_mut::<LoadedRolls>().waiting.push(LoadedRoll::next("attack", [6, 6, 6]));
        roll(&mut busy, "stamina", "1d8");
        assert_eq!(roll(&mut busy, "attack", "3d6"), [6, 6, 6]);
        assert_eq!(roll(&mut quiet, "attack", "12d6"), roll(&mut busy, "attack", "12d6"));
    }

    #[test]
    fn a_seed_rolls_these_very_dice_on_every_system() {
        let mut first_bout = roller("Fi Tor", 1, 0);
        assert_eq!(roll(&mut first_bout, "attack", "9d6"), [1, 6, 1, 1, 5, 2, 1, 6, 1]);
        assert_eq!(roll(&mut first_bout, "stamina", "6d8"), [4, 4, 5, 4, 8, 3]);
        let mut far_on = roller("Fi Tor", u64::MAX, 1 << 40);
        assert_eq!(roll(&mut far_on, "attack", "6d6"), [3, 1, 6, 4, 2, 6]);
    }
}
