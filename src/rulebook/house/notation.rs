//! The small notations of a house rule's values: amounts, tests and the size of a pool.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::combat::Sheet;
use crate::dice::{DiceExpr, NotationError, notation};

/// A whole number from `MIN` to `MAX`, or else some text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum NumberOr<T, const MIN: i32, const MAX: i32> {
    Number(i32),
    Text(T),
}

pub type AmountSpec = NumberOr<AmountText, 0, 100_000>;
pub type PoolSize = NumberOr<PoolFormula, 1, 1_000_000>;
pub type LevelSpec = NumberOr<String, -100_000, 100_000>;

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

/// `text` as dice, or as `None` if it is `word`. `what` names the notation, for an error.
fn dice_or_word(text: &str, word: &str, what: &str) -> Result<Option<DiceExpr>, NotationError> {
    match text.parse::<DiceExpr>() {
        _ if text.trim().eq_ignore_ascii_case(word) => Ok(None),
        Ok(dice) if dice.count() > 0 => Ok(Some(dice)),
        Err(error) if error.0.contains("limit") => Err(error),
        _ => Err(NotationError(format!("{text:?} is not {what}, or \"{word}\""))),
    }
}

/// An amount that is not a plain number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AmountText {
    Dice(DiceExpr),
    All,
}

impl FromStr for AmountText {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let dice = dice_or_word(text, "all", "a number, dice such as \"1d6\"")?;
        Ok(dice.map_or(Self::All, Self::Dice))
    }
}

impl fmt::Display for AmountText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Dice(dice) => write_dice(dice, f),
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
        Ok(dice_or_word(text, "own", "a die such as \"d20\"")?.map_or(Self::Own, Self::Dice))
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

/// The numbers of a sheet that a pool can be sized by.
const SHEET_NUMBERS: [(&str, fn(&Sheet) -> i32); 10] = [
    ("ST", |sheet| sheet.st),
    ("DX", |sheet| sheet.dx),
    ("IQ", |sheet| sheet.iq),
    ("HT", |sheet| sheet.ht),
    ("Will", |sheet| sheet.will),
    ("HP", |sheet| sheet.hp),
    ("FP", |sheet| sheet.fp),
    ("Move", |sheet| sheet.movement),
    ("DR", |sheet| sheet.dr),
    ("Encumbrance", |sheet| sheet.encumbrance),
];

/// A sum such as `2 * HT - DR + 3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PoolFormula(Vec<PoolTerm>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct PoolTerm {
    times: i32,
    /// A place in [`SHEET_NUMBERS`]; `None` for a plain number.
    of: Option<usize>,
    /// The term is divided by this, and rounded down.
    over: i32,
}

impl PoolFormula {
    /// The pool's size for one fighter: at least 1.
    pub fn size(&self, sheet: &Sheet) -> i32 {
        let term = |&PoolTerm { times, of, over }| {
            i64::from(times) * i64::from(of.map_or(1, |at| SHEET_NUMBERS[at].1(sheet)))
                / i64::from(over)
        };
        self.0.iter().map(term).sum::<i64>().clamp(1, 1_000_000) as i32
    }
}

impl PoolTerm {
    fn parse(text: &str) -> Option<Self> {
        let number =
            |text: &str| text.trim().parse().ok().filter(|number| (1..=1000).contains(number));
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (product, over) = text.split_once('/').unwrap_or((text, "1"));
        let mut term = Self { times: sign, of: None, over: number(over)? };
        for factor in product.splitn(2, '*') {
            let is_named = |(name, _): &(&str, _)| name.eq_ignore_ascii_case(factor.trim());
            match SHEET_NUMBERS.iter().position(is_named) {
                Some(at) if term.of.is_none() => term.of = Some(at),
                _ if term.times == sign => term.times *= number(factor)?,
                _ => return None,
            }
        }
        Some(term)
    }
}

impl FromStr for PoolFormula {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let plain = text.replace(['−', '–'], "-").replace('×', "*").replace(" x ", "*");
        let plain = plain.replace('-', "+-");
        let terms = plain.trim_start().trim_start_matches('+').split('+');
        let terms: Option<Vec<_>> = terms.map(PoolTerm::parse).collect();
        let names = SHEET_NUMBERS.map(|(name, _)| name).join(", ");
        terms.filter(|terms| terms.iter().any(|term| term.of.is_some())).map(Self).ok_or_else(|| {
            NotationError(format!(
                "{text:?} is not a number, or a sum such as \"ST + HT\" or \"2 * HT\" of {names}"
            ))
        })
    }
}

impl fmt::Display for PoolFormula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (at, &PoolTerm { times, of, over }) in self.0.iter().enumerate() {
            f.write_str(match (at, times < 0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            match (times.abs(), of.map(|at| SHEET_NUMBERS[at].0)) {
                (times, None) => write!(f, "{times}")?,
                (1, Some(name)) => f.write_str(name)?,
                (times, Some(name)) => write!(f, "{times} * {name}")?,
            }
            if over != 1 {
                write!(f, " / {over}")?;
            }
        }
        Ok(())
    }
}

notation!(PoolFormula, "sum");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_is_sized_by_any_sum_of_a_sheet_s_numbers() {
        let sheet = Sheet { dr: 4, ..Sheet::new("Ann", 13, 11, 9, 12) };
        for (typed, written, size) in [
            ("ht", "HT", 12),
            ("ST+HT", "ST + HT", 25),
            ("HT × 2 − dr", "2 * HT - DR", 20),
            ("st/2 + 3", "ST / 2 + 3", 9),
            ("-ST + 2", "-ST + 2", 1),
        ] {
            let formula: PoolFormula = typed.parse().unwrap();
            assert_eq!((formula.to_string().as_str(), formula.size(&sheet)), (written, size));
        }
        for typed in ["", "7", "CON", "HT * ST", "HT / 0", "HT +", "2 * 3 * HT"] {
            assert!(typed.parse::<PoolFormula>().is_err(), "{typed}");
        }
    }
}
