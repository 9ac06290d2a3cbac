//! The named numbers that a network is given. Most are zero, so only the others are kept.

use std::{marker::PhantomData, ops::Range};

use strum::VariantNames;

use super::network::{Layer, Network, Perceptron};

/// One number, and which of the network's inputs it is for.
pub(super) type Input = (u16, f32);

/// The name of a group, and of each input in it.
type GroupNames = (&'static str, &'static [&'static str]);

/// Every input that a host game gives, in the order of their numbers.
pub struct InputLayout {
    /// Those that all of a turn's candidates share. The critic is given only these.
    pub of_position: &'static [GroupNames],
    pub of_candidate: &'static [GroupNames],
}

impl InputLayout {
    pub(super) fn actor_names(&self) -> impl Iterator<Item = String> {
        full_names(self.of_position).chain(full_names(self.of_candidate))
    }

    pub(super) fn critic_names(&self) -> impl Iterator<Item = String> {
        full_names(self.of_position)
    }
}

fn full_names(groups: &[GroupNames]) -> impl Iterator<Item = String> {
    groups
        .iter()
        .flat_map(|(group, inputs)| inputs.iter().map(move |input| format!("{group}.{input}")))
}

/// A run of inputs, one for each variant of the enum `N`.
pub struct InputGroup<N> {
    name: &'static str,
    first: u16,
    inputs: PhantomData<N>,
}

impl<N: VariantNames> InputGroup<N> {
    pub const fn first(name: &'static str) -> Self {
        Self { name, first: 0, inputs: PhantomData }
    }

    /// The group whose numbers follow on from this one's.
    pub const fn then<Next>(&self, name: &'static str) -> InputGroup<Next> {
        InputGroup { name, first: self.first + N::VARIANTS.len() as u16, inputs: PhantomData }
    }

    pub const fn names(&self) -> GroupNames {
        (self.name, N::VARIANTS)
    }
}

/// Writes the inputs of one group. Any that is not written is zero.
pub struct InputWriter<'a, N> {
    list: &'a mut Vec<Input>,
    group: InputGroup<N>,
}

impl<N: Into<u16> + Copy> InputWriter<'_, N> {
    /// A number that is already within a few units of zero.
    pub fn number(&mut self, input: N, value: f32) {
        // One large input drowns the others, and training then learns little.
        debug_assert!(value.abs() <= 3.0, "{} input {} is {value}", self.group.name, input.into());
        // Dropping a zero afterwards is quicker than asking first, since the answer is hard to predict.
        let kept = self.list.len() + usize::from(value != 0.0);
        self.list.push((self.group.first + input.into(), value));
        self.list.truncate(kept);
    }

    pub fn flag(&mut self, input: N, holds: bool) {
        self.number(input, holds.into());
    }

    /// A number of any size, brought within ±2 with little change near zero.
    pub fn unbounded(&mut self, input: N, value: f32) {
        self.number(input, if value.is_finite() { value / (1.0 + value.abs() / 2.0) } else { 0.0 });
    }

    pub fn count(&mut self, input: N, things: impl Iterator) {
        self.unbounded(input, things.count() as f32);
    }

    /// How two positive amounts compare, from −1 to 1.
    pub fn balance(&mut self, input: N, one: f32, other: f32) {
        self.unbounded(input, (one - other) / (one + other));
    }

    /// Flags the first of `bands` whose top `value` does not pass, if there is one.
    pub fn band<const COUNT: usize>(&mut self, value: i32, bands: [(i32, N); COUNT]) {
        if let Some(&(_, input)) = bands.iter().find(|&&(top, _)| value <= top) {
            self.flag(input, true);
        }
    }
}

/// The inputs for every candidate of one turn. Candidates share the position, and often a place.
pub struct TurnInputs {
    list: Vec<Input>,
    /// Where in the list the part that is being written begins.
    part_start: usize,
    position: Range<usize>,
    places: Vec<Range<usize>>,
    /// For each candidate, which place is his, and his own inputs.
    candidates: Vec<(usize, Range<usize>)>,
}

impl TurnInputs {
    pub fn for_candidates(count: usize) -> Self {
        Self {
            list: Vec::with_capacity(128 + 32 * count),
            part_start: 0,
            position: 0..0,
            places: Vec::with_capacity(count),
            candidates: Vec::with_capacity(count),
        }
    }

    pub fn write<N>(&mut self, group: InputGroup<N>) -> InputWriter<'_, N> {
        InputWriter { list: &mut self.list, group }
    }

    fn end_part(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.part_start, self.list.len())..self.list.len()
    }

    pub fn end_position(&mut self) {
        self.position = self.end_part();
    }

    pub fn end_place(&mut self) {
        let place = self.end_part();
        self.places.push(place);
    }

    /// Ends the inputs of a candidate who is at the place of this number, counted from 0.
    pub fn end_candidate(&mut self, place: usize) {
        let own = self.end_part();
        self.candidates.push((place, own));
    }

    /// The network's rating of each candidate.
    pub fn ratings<'a>(&'a self, network: &'a Network) -> impl Iterator<Item = f32> {
        self.sums(&network.actor).map(|sums| network.actor.output(&sums))
    }

    /// What the hidden units are given for each candidate.
    pub(super) fn sums<'a>(&'a self, actor: &'a Perceptron) -> impl Iterator<Item = Layer> {
        let position = actor.sums(self.position());
        let at_place = |place: &Range<usize>| actor.add(position, &self.list[place.clone()]);
        let places: Vec<_> = self.places.iter().map(at_place).collect();
        self.candidates
            .iter()
            .map(move |(place, own)| actor.add(places[*place], &self.list[own.clone()]))
    }

    pub(super) fn position(&self) -> &[Input] {
        &self.list[self.position.clone()]
    }

    /// The inputs of one candidate's place, and his own.
    pub(super) fn of_candidate(&self, index: usize) -> [&[Input]; 2] {
        let (place, own) = &self.candidates[index];
        [&self.list[self.places[*place].clone()], &self.list[own.clone()]]
    }
}

/// Declares each kind of group as an enum of its inputs.
macro_rules! input_names {
    ($($(#[$doc:meta])* $group:ident { $($input:ident)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, strum::VariantNames)]
        #[strum(serialize_all = "snake_case")]
        pub(super) enum $group { $($input,)* }

        impl From<$group> for u16 {
            fn from(input: $group) -> Self {
                input as Self
            }
        }
    )*};
}
pub(in crate::ai) use input_names;
