//! Two perceptrons with one hidden layer each: one rates a maneuver, and one a position.
//!
//! They only add and multiply, always in the same order, so every platform gets the same result.

use std::{fmt, str::FromStr};

use base64::{Engine as _, engine::general_purpose::STANDARD_NO_PAD};
use rand::{Rng, RngExt};

use super::features::{INPUTS, POSITION_INPUTS};
use super::inputs::Input;

const HIDDEN: usize = 32;
/// Starts the text of a network. It must change with the features, which give the weights their meaning.
const FORMAT: &str = "network-1:";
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
            totals = std::array::from_fn(|at| totals[at] + sums[at].max(0.0) * weights[at]);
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
    *sums = std::array::from_fn(|unit| sums[unit] + row[unit] * scale);
}

/// What the AI has learned. As text it is what a trained doctrine stores.
#[derive(Clone, PartialEq)]
pub struct Network {
    /// How much better a maneuver is than its hand-weighted score says.
    pub(super) actor: Perceptron,
    /// The log-odds that his side wins. Only training uses it.
    pub(super) critic: Perceptron,
}

impl Network {
    pub(super) fn zeros() -> Self {
        let zeros = |inputs: u16| Perceptron(vec![[0.0; HIDDEN]; usize::from(inputs) + 1]);
        Self { actor: zeros(INPUTS), critic: zeros(POSITION_INPUTS) }
    }

    /// Small random weights, to start learning from.
    pub fn untrained(rng: &mut impl Rng) -> Self {
        let mut network = Self::zeros();
        network.weights_mut().for_each(|weight| *weight = rng.random_range(-0.1..0.1));
        // The output's weights set how fast all the others learn.
        for Perceptron(rows) in [&mut network.actor, &mut network.critic] {
            rows.last_mut().into_iter().flatten().for_each(|weight| *weight *= 4.0);
        }
        network
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = &f32> {
        self.actor.0.as_flattened().iter().chain(self.critic.0.as_flattened())
    }

    pub(super) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.actor.0.as_flattened_mut().iter_mut().chain(self.critic.0.as_flattened_mut())
    }

    /// The same, with each weight as its text would keep it.
    pub(super) fn rounded(&self) -> Self {
        let mut rounded = self.clone();
        rounded.weights_mut().for_each(|weight| *weight = f32::from(steps(*weight)) * WEIGHT_STEP);
        rounded
    }
}

fn steps(weight: f32) -> i16 {
    (weight / WEIGHT_STEP).round() as i16
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bytes: Vec<_> = self.weights().flat_map(|&it| steps(it).to_le_bytes()).collect();
        write!(f, "{FORMAT}{}", STANDARD_NO_PAD.encode(bytes))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let encoded = text.trim().strip_prefix(FORMAT);
        let encoded = encoded.ok_or("these trained weights are from a newer Winded")?;
        let mut network = Self::zeros();
        let bytes = STANDARD_NO_PAD.decode(encoded).ok();
        let bytes = bytes.filter(|bytes| bytes.len() == 2 * network.weights().count());
        let bytes = bytes.ok_or("these trained weights are damaged or cut short")?;
        for (weight, &pair) in network.weights_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) * WEIGHT_STEP;
        }
        Ok(network)
    }
}

#[cfg(test)]
mod tests {
    use bevy_prng::WyRand;
    use rand::SeedableRng;

    use super::*;

    fn random_network() -> Network {
        let (mut rng, mut network) = (WyRand::seed_from_u64(1), Network::zeros());
        network.weights_mut().for_each(|weight| *weight = rng.random_range(-1.0..1.0));
        network
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_output() {
        let (actor, inputs) = (random_network().actor, [(3, 0.5), (40, -1.0), (INPUTS - 1, 1.5)]);
        let (mut gradient, sums) = (Network::zeros().actor, actor.sums(&inputs));
        let wanted = actor.back_to_sums(&sums, 1.0, &mut gradient);
        gradient.back_to_inputs(&inputs, &wanted);
        for row in [3, 4, 40, usize::from(INPUTS)] {
            for unit in 0..HIDDEN {
                let mut nudged = actor.clone();
                nudged.0[row][unit] += 1e-3;
                let slope = (nudged.output(&nudged.sums(&inputs)) - actor.output(&sums)) / 1e-3;
                assert!((slope - gradient.0[row][unit]).abs() < 1e-2, "row {row}, unit {unit}");
            }
        }
    }

    #[test]
    fn a_rounded_network_is_kept_exactly_as_text() {
        let network = random_network().rounded();
        assert_eq!(network.to_string().parse(), Ok(network.clone()));
        assert!(network.to_string()[..500].parse::<Network>().is_err());
    }
}
