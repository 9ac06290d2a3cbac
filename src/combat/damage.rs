//! Damage, and the injury that it does through armour.

use std::{fmt, str::FromStr};

use strum::VariantArray;

use crate::dice::{DiceExpr, NotationError, notation};

/// How a blow wounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum DamageType {
    SmallPiercing,
    Crushing,
    Burning,
    Piercing,
    Cutting,
    LargePiercing,
    Impaling,
    HugePiercing,
}

impl DamageType {
    /// Its abbreviation, its full name, and its wounding multiplier in halves.
    const fn row(self) -> (&'static str, &'static str, i32) {
        match self {
            Self::SmallPiercing => ("pi-", "small piercing", 1),
            Self::Crushing => ("cr", "crushing", 2),
            Self::Burning => ("burn", "burning", 2),
            Self::Piercing => ("pi", "piercing", 2),
            Self::Cutting => ("cut", "cutting", 3),
            Self::LargePiercing => ("pi+", "large piercing", 3),
            Self::Impaling => ("imp", "impaling", 4),
            Self::HugePiercing => ("pi++", "huge piercing", 4),
        }
    }

    /// As files write it, such as `cut`.
    pub const fn abbreviation(self) -> &'static str {
        self.row().0
    }
}

/// Dice of damage and their type, written `2d+1 cut`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Damage {
    pub dice: DiceExpr,
    pub kind: DamageType,
}

impl Damage {
    pub const NONE: Self = Self { dice: DiceExpr::ZERO, kind: DamageType::Crushing };

    /// The damage of a roll that came to `total`: at least 0 if crushing, otherwise at least 1.
    pub fn basic(self, total: i32) -> i32 {
        total.max(i32::from(self.kind != DamageType::Crushing))
    }

    /// The hit points lost to a roll of `total` through `dr`.
    pub fn injury(self, total: i32, dr: i32) -> i32 {
        match self.basic(total) - dr {
            ..=0 => 0,
            through => (through * self.kind.row().2 / 2).max(1),
        }
    }

    /// Each injury that it may do through `dr`, with `bonus` added to the roll, and its chance.
    pub fn injuries(self, bonus: i32, dr: i32) -> impl Iterator<Item = (i32, f64)> {
        let totals = self.dice.distribution().into_iter();
        totals.map(move |(total, chance)| (self.injury(total + bonus, dr), chance))
    }
}

impl FromStr for Damage {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let plain = text.trim().to_lowercase().replace(['−', '–'], "-");
        let spellings = DamageType::VARIANTS
            .iter()
            .flat_map(|&kind| [(kind, kind.row().0), (kind, kind.row().1)]);
        // The shortest remainder is the longest spelling: "small piercing", not "piercing".
        let (kind, dice) = spellings
            .filter_map(|(kind, spelling)| Some((kind, plain.strip_suffix(spelling)?)))
            .min_by_key(|(_, dice)| dice.len())
            .ok_or_else(|| {
                let types: Vec<_> = DamageType::VARIANTS.iter().map(|kind| kind.row().0).collect();
                let types = types.join(", ");
                NotationError(format!(
                    "{text:?} is not damage such as \"2d+1 cut\"; it must end in one of {types}"
                ))
            })?;
        Ok(Self { dice: dice.trim().parse()?, kind })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.dice, self.kind.abbreviation())
    }
}

notation!(Damage, "damage");
