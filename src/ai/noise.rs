//! The chance in a fighter's choices.
//!
//! It is a function of the bout, the fighter, the round and the thing chosen, and draws on no stream
//! of dice. So two variants of one bout lean the same way wherever they meet the same choice.

use crate::dice::mix;

#[derive(Debug, Clone, Copy)]
pub struct Noise(u64);

impl Noise {
    /// The noise of one fighter's turn. `seed` is his own, for this bout.
    pub fn new(seed: u64, round: u32) -> Self {
        Self(mix(seed, round.into()))
    }

    /// A number between 0 and 1, and never either.
    pub fn uniform(self, key: u64) -> f32 {
        const BITS: u32 = 23;
        let steps = mix(self.0, key) >> (u64::BITS - BITS);
        (steps as f32 + 0.5) / (1 << BITS) as f32
    }

    /// Gumbel noise. Adding it to each score and taking the highest samples from their softmax.
    pub fn gumbel(self, key: u64) -> f32 {
        -libm::logf(-libm::logf(self.uniform(key)))
    }
}
