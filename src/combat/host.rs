//! Which game a bout is played in.

use enum_map::Enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    CombatRules, FpRules, ThreeD6,
    d20::{self, D20},
};
use crate::combat::d20::D20Rules;
use crate::dice::{SuccessDice, SuccessRoll};
use crate::table::Terms;

/// The combat game that the fatigue rules are added to.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    Enum,
    VariantArray,
    strum::Display,
)]
pub enum Host {
    #[default]
    #[serde(rename = "3d6")]
    #[strum(to_string = "3d6")]
    ThreeD6,
    #[serde(rename = "d20")]
    #[strum(to_string = "d20")]
    D20,
}

impl Host {
    /// The dice of its success rolls.
    pub fn dice(self) -> &'static dyn SuccessDice {
        match self {
            Self::ThreeD6 => &ThreeD6,
            Self::D20 => &D20,
        }
    }

    pub const fn terms(self) -> &'static Terms {
        match self {
            Self::ThreeD6 => &Terms::USUAL,
            Self::D20 => &d20::TERMS,
        }
    }

    /// Whether its fighters have fatigue points.
    pub const fn has_fp(self) -> bool {
        matches!(self, Self::ThreeD6)
    }

    /// The tables of a ruleset that are its own settings.
    pub const fn tables(self) -> &'static [&'static str] {
        match self {
            Self::ThreeD6 => &["fp", "combat"],
            Self::D20 => &["d20"],
        }
    }
}

/// The tables of a ruleset that belong to the host games.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HostRules {
    /// The `[combat]` table.
    pub combat: CombatRules,
    /// The `[fp]` table.
    pub fp: FpRules,
    /// The `[d20]` table.
    pub d20: D20Rules,
}

/// How `roll` would have gone with `bonus` added. Its faces say which host's it is.
pub fn with_bonus(roll: SuccessRoll, bonus: i32) -> SuccessRoll {
    match *roll.dice {
        [_] => D20::with_bonus(roll, bonus),
        _ => ThreeD6::with_bonus(roll, bonus),
    }
}
