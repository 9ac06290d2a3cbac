//! Abilities and sizes.

use enum_map::Enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// One of the six ability scores.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Enum, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl Ability {
    /// As a stat block abbreviates it.
    pub const fn title(self) -> &'static str {
        ["Str", "Dex", "Con", "Int", "Wis", "Cha"][self as usize]
    }

    /// What a `score` adds to a roll.
    pub const fn modifier(score: i32) -> i32 {
        (score - 10).div_euclid(2)
    }

    pub const fn is_physical(self) -> bool {
        matches!(self, Self::Str | Self::Dex | Self::Con)
    }
}

/// How big a creature is. Every size takes one hex.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
}
