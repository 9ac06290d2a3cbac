//! Dice of damage, and their types.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::VariantArray;

use crate::dice::{DiceExpr, NotationError, notation};

/// More than any stat block has.
const MOST_PARTS: usize = 4;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum DamageType {
    Bludgeoning,
    Piercing,
    Slashing,
    Acid,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Poison,
    Psychic,
    Radiant,
    Thunder,
}

/// Dice that are written with their size even if it is six: `2d6+3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DamageDice(pub DiceExpr);

impl FromStr for DamageDice {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for DamageDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.0.count(), self.0.adds()) {
            (0, adds @ 0..) => write!(f, "{adds}"),
            (count, 0) => write!(f, "{count}d{}", self.0.sides()),
            (count, adds) => write!(f, "{count}d{}{adds:+}", self.0.sides()),
        }
    }
}

notation!(DamageDice, "d20_dice");

/// Dice of one type or more, written `1d8+3 piercing plus 2d6 fire`. It is never empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Damage(SmallVec<[(DiceExpr, DamageType); 2]>);

impl Damage {
    pub fn parts(&self) -> &[(DiceExpr, DamageType)] {
        &self.0
    }

    /// The type that a bonus to it has.
    pub fn main_type(&self) -> DamageType {
        self.0[0].1
    }

    /// The same, with its first dice changed.
    pub fn with_main_dice(&self, change: impl FnOnce(DiceExpr) -> DiceExpr) -> Self {
        let mut changed = self.clone();
        changed.0[0].0 = change(self.0[0].0);
        changed
    }

    /// Adds `dice` of its main type.
    pub fn add(&mut self, dice: DiceExpr) {
        self.0.push((dice, self.main_type()));
    }

    pub fn mean(&self) -> f32 {
        self.0.iter().map(|(dice, _)| dice.mean() as f32).sum()
    }
}

impl FromStr for Damage {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let part = |part: &str| {
            let part = part.trim().trim_end_matches("damage").trim_end();
            let (dice, kind) = part.rsplit_once(char::is_whitespace).unwrap_or((part, ""));
            let kind = kind.parse().map_err(|_| {
                let types: Vec<_> = DamageType::VARIANTS.iter().map(ToString::to_string).collect();
                let types = types.join(", ");
                NotationError(format!(
                    "{text:?} is not damage such as \"1d8+3 slashing\"; it must end in one of {types}"
                ))
            })?;
            Ok((dice.parse()?, kind))
        };
        let plain = text.to_lowercase();
        if plain.split(" plus ").count() > MOST_PARTS {
            return Err(NotationError(format!("damage has at most {MOST_PARTS} parts")));
        }
        plain.split(" plus ").map(part).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<_> =
            self.0.iter().map(|&(dice, kind)| format!("{} {kind}", DamageDice(dice))).collect();
        f.write_str(&parts.join(" plus "))
    }
}

notation!(Damage, "d20_damage");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_read_as_a_stat_block_prints_it() {
        for (typed, meant) in [
            ("1d6 + 2 Slashing damage", "1d6+2 slashing"),
            ("1d8+3 piercing plus 2D6 fire", "1d8+3 piercing plus 2d6 fire"),
            ("1 piercing", "1 piercing"),
        ] {
            assert_eq!(typed.parse::<Damage>().unwrap().to_string(), meant);
        }
        for typed in ["", "1d8+3", "2d+1 cut", "slashing"] {
            assert!(typed.parse::<Damage>().is_err(), "{typed}");
        }
    }
}
