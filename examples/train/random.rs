//! Seeded choices.

use std::ops::RangeInclusive;

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng};

pub struct Random(pub WyRand);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(WyRand::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.random_range(range)
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as i32 - 1) as usize]
    }

    /// One of `choices`, each as often as its weight says.
    pub fn weighted<T: Copy>(&mut self, choices: &[(i32, T)]) -> T {
        let mut roll = self.within(1..=choices.iter().map(|(weight, _)| weight).sum());
        let found = choices.iter().find(|(weight, _)| {
            roll -= weight;
            roll <= 0
        });
        found.expect("the roll is within the total").1
    }
}
