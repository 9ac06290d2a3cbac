//! The polyhedral dice.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A die from d4 to d12.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Die {
    D4,
    D6,
    D8,
    D10,
    D12,
}

impl Die {
    /// Every die, smallest first.
    pub const ALL: [Self; 5] = *Self::VARIANTS.first_chunk().unwrap();

    /// How many faces it has.
    pub const fn sides(self) -> u8 {
        4 + 2 * self as u8
    }

    /// The die with this many faces, if there is one.
    pub fn with_sides(sides: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|die| die.sides() == sides)
    }

    /// The next size down, or `None` below the d4.
    pub fn smaller(self) -> Option<Self> {
        Self::with_sides(self.sides() - 2)
    }

    /// The chance of rolling `face` or lower.
    pub fn chance_at_most(self, face: u8) -> f64 {
        f64::from(face.min(self.sides())) / f64::from(self.sides())
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "d{}", self.sides())
    }
}
