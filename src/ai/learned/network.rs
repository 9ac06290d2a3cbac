//! Two perceptrons with one hidden layer each: one rates a maneuver, and one a position.
//!
//! They only add and multiply, always in the same order, so every platform gets the same result.

use std::fmt;

use rand::{Rng, RngExt};

use super::inputs::{Input, InputLayout};

pub(super) const HIDDEN: usize = 32;
/// A stored weight is a 16-bit count of these steps.
const WEIGHT_STEP: f32 = 1.0 / 2048.0;

/// One number for each hidden unit.
pub(super) type Layer = [f32; HIDDEN];

/// A row of weights for each input, and last the row from the hidden units to the output.
#[derive(Clone, PartialEq)]
pub(super) struct Perceptron(Vec<Layer>);

impl Perceptron {
    /// Adds what `inputs` give each hidden unit to `sums`.
    pub fn add(&self, mut sums: Layer, inputs: &[Input]) -> Layer {
        for &(place, value) in inputs {
            add_scaled(&mut sums, &self.0[usize::from(place)], value);
        }
        sums
    }

    pub fn sums(&self, inputs: &[Input]) -> Layer {
        self.add([0.0; HIDDEN], inputs)
    }

    pub fn output(&self, sums: &Layer) -> f32 {
        // Four running totals, which the processor can keep at once.
        let mut totals = [0.0; 4];
        let fours = sums.as_chunks::<4>().0.iter().zip(self.output_weights().as_chunks::<4>().0);
        for (sums, weights) in fours {
            for (total, (sum, weight)) in totals.iter_mut().zip(sums.iter().zip(weights)) {
                *total += sum.max(0.0) * weight;
            }
        }
        totals.iter().sum()
    }

    fn output_weights(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    /// Given how much a higher output is wanted, adds that for the output's weights to `gradient`, and
    /// returns how much each of `sums` is wanted higher.
    pub fn back_to_sums(&self, sums: &Layer, wanted: f32, gradient: &mut Self) -> Layer {
        let last = gradient.0.len() - 1;
        add_scaled(&mut gradient.0[last], &sums.map(|sum| sum.max(0.0)), wanted);
        let weights = self.output_weights();
        std::array::from_fn(|unit| if sums[unit] > 0.0 { wanted * weights[unit] } else { 0.0 })
    }

    /// Adds to this gradient what is wanted of the weights of `inputs`.
    pub fn back_to_inputs(&mut self, inputs: &[Input], wanted: &Layer) {
        for &(place, value) in inputs {
            add_scaled(&mut self.0[usize::from(place)], wanted, value);
        }
    }
}

pub(super) fn add_scaled(sums: &mut Layer, row: &Layer, scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}

/// What the AI has learned.
#[derive(Clone, PartialEq)]
pub struct Network {
    /// How much better a maneuver is than its hand-weighted score says.
    pub(super) actor: Perceptron,
    /// The log-odds that his side wins. Only training uses it.
    pub(super) critic: Perceptron,
}

impl Network {
    pub(super) fn zeros(layout: &InputLayout) -> Self {
        let zeros = |inputs: usize| Perceptron(vec![[0.0; HIDDEN]; inputs + 1]);
        Self {
            actor: zeros(layout.actor_names().count()),
            critic: zeros(layout.critic_names().count()),
        }
    }

    /// Whether it has a row for each input of `layout`.
    pub(super) fn takes(&self, layout: &InputLayout) -> bool {
        let groups = layout.of_position.iter().chain(layout.of_candidate);
        self.actor.0.len() == groups.map(|(_, inputs)| inputs.len()).sum::<usize>() + 1
    }

    pub(super) fn heeds_any_input(&self) -> bool {
        self.actor.0.iter().rev().skip(1).flatten().any(|&weight| weight != 0.0)
    }

    /// A network of the same shape, with every weight zero.
    pub(super) fn zeroed(&self) -> Self {
        let mut zeroed = self.clone();
        zeroed.weights_mut().for_each(|weight| *weight = 0.0);
        zeroed
    }

    /// A network of the same shape with small random weights, to start learning from.
    pub fn untrained(&self, rng: &mut impl Rng) -> Self {
        let mut network = self.clone();
        network.weights_mut().for_each(|weight| *weight = rng.random_range(-0.1..0.1));
        // The output's weights set how fast all the others learn.
        for Perceptron(rows) in [&mut network.actor, &mut network.critic] {
            rows.last_mut().into_iter().flatten().for_each(|weight| *weight *= 4.0);
        }
        network
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Layer> {
        self.actor.0.iter().chain(&self.critic.0)
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut Layer> {
        self.actor.0.iter_mut().chain(&mut self.critic.0)
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = &f32> {
        self.actor.0.as_flattened().iter().chain(self.critic.0.as_flattened())
    }

    pub(super) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.actor.0.as_flattened_mut().iter_mut().chain(self.critic.0.as_flattened_mut())
    }

    /// Adds each weight of `other` to the same weight of this.
    pub(super) fn add(&mut self, other: &Self) {
        self.rows_mut().zip(other.rows()).for_each(|(row, more)| add_scaled(row, more, 1.0));
    }

    /// The same, with each weight as its text would keep it.
    pub(super) fn rounded(&self) -> Self {
        let mut rounded = self.clone();
        rounded.weights_mut().for_each(|weight| *weight = from_steps(to_steps(*weight)));
        rounded
    }
}

pub(super) fn to_steps(weight: f32) -> i16 {
    (weight / WEIGHT_STEP).round() as i16
}

pub(super) fn from_steps(steps: i16) -> f32 {
    f32::from(steps) * WEIGHT_STEP
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use bevy_prng::WyRand;
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_output() {
        let layout =
            InputLayout { of_position: &[("test", &["a", "b", "c", "d"])], of_candidate: &[] };
        let network = Network::zeros(&layout).untrained(&mut WyRand::seed_from_u64(1));
        let actor = &network.actor;
        let inputs = [(0, 0.5), (2, -1.0), (3, 1.5)];
        let sums = actor.sums(&inputs);
        let mut gradient = network.zeroed().actor;
        let wanted = actor.back_to_sums(&sums, 1.0, &mut gradient);
        gradient.back_to_inputs(&inputs, &wanted);
        for row in 0..actor.0.len() {
            for unit in 0..HIDDEN {
                let mut nudged = actor.clone();
                nudged.0[row][unit] += 1e-4;
                let slope = (nudged.output(&nudged.sums(&inputs)) - actor.output(&sums)) / 1e-4;
                assert!((slope - gradient.0[row][unit]).abs() < 1e-2, "row {row}, unit {unit}");
            }
        }
    }
}
