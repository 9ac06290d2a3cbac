//! The small notations of a house rule's values: amounts, levels and tests.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Sum;
use crate::dice::{DiceExpr, NotationError, notation};

/// A whole number from `MIN` to `MAX`, or else some text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum NumberOr<T, const MIN: i32, const MAX: i32> {
    Number(i32),
    Text(T),
}

pub type AmountSpec = NumberOr<AmountText, 0, 100_000>;
pub type PoolSize = NumberOr<Sum, 1, 1_000_000>;
/// As text, it is a level's name or a sum.
pub type LevelSpec = NumberOr<String, -100_000, 100_000>;
pub type MoveSpec = NumberOr<ScaledMove, -20, 20>;

impl<const MIN: i32, const MAX: i32> NumberOr<Sum, MIN, MAX> {
    pub fn to_sum(&self) -> Sum {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Text(sum) => sum.clone(),
        }
    }
}

impl<T, const MIN: i32, const MAX: i32> NumberOr<T, MIN, MAX> {
    pub fn text_mut(&mut self) -> Option<&mut T> {
        let Self::Text(text) = self else { return None };
        Some(text)
    }
}

impl AmountSpec {
    pub fn sum_mut(&mut self) -> Option<&mut Sum> {
        let (AmountText::Sum(sum) | AmountText::DiceAndSum(_, sum)) = self.text_mut()? else {
            return None;
        };
        Some(sum)
    }
}

impl<T, const MIN: i32, const MAX: i32> Default for NumberOr<T, MIN, MAX> {
    fn default() -> Self {
        Self::Number(1)
    }
}

impl<T: fmt::Display, const MIN: i32, const MAX: i32> fmt::Display for NumberOr<T, MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl<T: FromStr, const MIN: i32, const MAX: i32> FromStr for NumberOr<T, MIN, MAX> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        text.trim().parse().map(Self::Number).or_else(|_| text.trim().parse().map(Self::Text))
    }
}

impl<T: JsonSchema, const MIN: i32, const MAX: i32> JsonSchema for NumberOr<T, MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("number_or_{}", T::schema_name()).into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let text = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": MIN, "maximum": MAX }, text] })
    }
}

/// Dice as any game writes them, with their size: `1d6` where GURPS has `1d`.
fn write_dice(dice: DiceExpr, f: &mut fmt::Formatter) -> fmt::Result {
    write!(f, "{}d{}", dice.count(), dice.sides())?;
    if dice.adds() == 0 { Ok(()) } else { write!(f, "{:+}", dice.adds()) }
}

/// `text` as dice, if that is what it is. Too many dice are an error, and not some other notation.
fn as_dice(text: &str) -> Result<Option<DiceExpr>, NotationError> {
    match text.parse::<DiceExpr>() {
        Err(error) if error.0.contains("limit") && text.contains(['d', 'D']) => Err(error),
        parsed => Ok(parsed.ok().filter(|dice| dice.count() > 0)),
    }
}

/// An amount that is not a plain number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AmountText {
    Dice(DiceExpr),
    Sum(Sum),
    /// Such as `1d6 + HT / 2`. The sum goes only by his sheet.
    DiceAndSum(DiceExpr, Sum),
    All,
}

impl FromStr for AmountText {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match as_dice(text)? {
            Some(dice) => Ok(Self::Dice(dice)),
            None if text.trim().eq_ignore_ascii_case("all") => Ok(Self::All),
            None => {
                let (first, rest) = text.split_at(text.find(['+', '-', '−', '–']).unwrap_or(0));
                match as_dice(first)? {
                    Some(dice) => Ok(Self::DiceAndSum(dice, rest.parse()?)),
                    None => text.parse().map(Self::Sum),
                }
            }
        }
    }
}

impl fmt::Display for AmountText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dice(dice) => write_dice(*dice, f),
            Self::Sum(sum) => sum.fmt(f),
            Self::DiceAndSum(dice, sum) => {
                write_dice(*dice, f)?;
                let sum = sum.to_string();
                match sum.strip_prefix('-') {
                    Some(taken_off) => write!(f, " - {taken_off}"),
                    None => write!(f, " + {sum}"),
                }
            }
            Self::All => f.write_str("all"),
        }
    }
}

notation!(AmountText, "amount");

/// The dice of a `roll` test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TestDice {
    Dice(DiceExpr),
    /// The die that he is on.
    Own,
}

impl FromStr for TestDice {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match as_dice(text)? {
            Some(dice) => Ok(Self::Dice(dice)),
            None if text.trim().eq_ignore_ascii_case("own") => Ok(Self::Own),
            None => {
                Err(NotationError(format!("{text:?} is not a die such as \"d20\", or \"own\"")))
            }
        }
    }
}

impl fmt::Display for TestDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Dice(dice) if dice == DiceExpr::single(dice.sides()) => {
                write!(f, "d{}", dice.sides())
            }
            Self::Dice(dice) => write_dice(dice, f),
            Self::Own => f.write_str("own"),
        }
    }
}

notation!(TestDice, "test");

/// What a `while` table does to Move, if that is not a plain modifier.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum ScaledMove {
    Half,
    None,
}
