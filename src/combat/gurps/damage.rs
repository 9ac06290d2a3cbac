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

/// What a target's DR is divided by. It is kept in hundredths, so that it can be compared exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ArmourDivisor(i32);

impl ArmourDivisor {
    pub const NONE: Self = Self(100);

    /// The DR that counts against it. Against a divisor below 1, bare skin has DR 1.
    pub fn of(self, dr: i32) -> i32 {
        match self {
            Self::NONE => dr,
            Self(hundredths) => (dr * 100 / hundredths).max(i32::from(hundredths < 100)),
        }
    }
}

impl FromStr for ArmourDivisor {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let divisor = text.trim().parse().ok().filter(|divisor| (0.01..=100.0).contains(divisor));
        divisor.map(|divisor: f64| Self((divisor * 100.0).round() as i32)).ok_or_else(|| {
            NotationError(format!("({text}) is not an armour divisor from 0.01 to 100"))
        })
    }
}

/// Dice of damage and their type, written `2d+1 cut`, or `2d(2) pi` with an armour divisor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Damage {
    pub dice: DiceExpr,
    pub divisor: ArmourDivisor,
    pub kind: DamageType,
}

impl Damage {
    pub const NONE: Self =
        Self { dice: DiceExpr::ZERO, divisor: ArmourDivisor::NONE, kind: DamageType::Crushing };

    /// The damage of a roll that came to `total`: at least 0 if crushing, otherwise at least 1.
    pub fn basic(self, total: i32) -> i32 {
        total.max(i32::from(self.kind != DamageType::Crushing))
    }

    /// The hit points lost to a roll of `total` through `dr`.
    pub fn injury(self, total: i32, dr: i32) -> i32 {
        match self.basic(total) - self.divisor.of(dr) {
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
        let (dice, divisor) =
            match dice.trim().strip_suffix(')').and_then(|rest| rest.split_once('(')) {
                Some((dice, divisor)) => (dice, divisor.parse()?),
                None => (dice, ArmourDivisor::NONE),
            };
        Ok(Self { dice: dice.trim().parse()?, divisor, kind })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.dice)?;
        if self.divisor != ArmourDivisor::NONE {
            write!(f, "({})", f64::from(self.divisor.0) / 100.0)?;
        }
        write!(f, " {}", self.kind.abbreviation())
    }
}

notation!(Damage, "damage");
