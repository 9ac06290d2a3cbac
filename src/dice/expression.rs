//! Expressions such as `2d+1` and `1d4-1`.

use std::{fmt, str::FromStr};

/// The most dice that one expression may roll.
pub const MAX_DICE: u8 = 100;
const MAX_SIDES: u8 = 100;
const MAX_ADDS: i32 = 1000;

/// Why a piece of dice notation could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub String);

/// Some dice of one size, plus a constant. A `d` with no size is a d6.
///
/// ```
/// let blow: winded::internals::dice::DiceExpr = "2d6 + 1".parse().unwrap();
/// assert_eq!((blow.to_string().as_str(), blow.mean()), ("2d+1", 8.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DiceExpr {
    count: u8,
    sides: u8,
    adds: i32,
}

impl DiceExpr {
    /// No dice, and nothing added.
    pub const ZERO: Self = Self { count: 0, sides: 6, adds: 0 };

    /// One die with this many sides.
    pub const fn single(sides: u8) -> Self {
        Self::plain(1, sides)
    }

    pub(crate) const fn plain(count: u8, sides: u8) -> Self {
        Self { count, sides, adds: 0 }
    }

    /// How many dice are rolled.
    pub const fn count(self) -> u8 {
        self.count
    }

    /// How many faces each die has.
    pub const fn sides(self) -> u8 {
        self.sides
    }

    /// The constant added to the dice.
    pub const fn adds(self) -> i32 {
        self.adds
    }

    /// The same dice with `more` added, as far as the limit on that goes.
    pub(crate) fn plus(self, more: i32) -> Self {
        Self { adds: self.adds.saturating_add(more).clamp(-MAX_ADDS, MAX_ADDS), ..self }
    }

    /// The same with `more` dice, as far as a byte can count them.
    pub(crate) const fn with_more_dice(self, more: u8) -> Self {
        Self { count: self.count.saturating_add(more), ..self }
    }

    /// The lowest total.
    pub const fn lowest(self) -> i32 {
        self.count as i32 + self.adds
    }

    /// The highest total.
    pub const fn highest(self) -> i32 {
        self.count as i32 * self.sides as i32 + self.adds
    }

    /// The mean total.
    pub fn mean(self) -> f64 {
        f64::from(self.count) * (f64::from(self.sides) + 1.0) / 2.0 + f64::from(self.adds)
    }

    /// Each possible total with its exact chance, lowest first.
    pub fn distribution(self) -> Vec<(i32, f64)> {
        let sides = usize::from(self.sides);
        let mut chances = vec![1.0];
        for _ in 0..self.count {
            let mut next = vec![0.0; chances.len() + sides - 1];
            for (total, chance) in chances.iter().enumerate() {
                for slot in &mut next[total..total + sides] {
                    *slot += chance / sides as f64;
                }
            }
            chances = next;
        }
        (self.lowest()..).zip(chances).collect()
    }
}

impl FromStr for DiceExpr {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let unreadable =
            || NotationError(format!("{text:?} is not a dice expression such as 2d+1 or 1d4-1"));
        let number = |digits: &str, missing: Option<u32>| match digits.trim() {
            "" => missing.ok_or_else(unreadable),
            // Too many digits to parse is over every limit, and is refused as that.
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(digits.parse().unwrap_or(u32::MAX))
            }
            _ => Err(unreadable()),
        };
        let plain = text.to_lowercase().replace(['−', '–', '—'], "-");
        let (dice, sign, adds) = match (plain.split_once('+'), plain.split_once('-')) {
            (Some((dice, adds)), _) => (dice, 1, number(adds, None)?),
            (_, Some((dice, adds))) => (dice, -1, number(adds, None)?),
            _ => (plain.as_str(), 1, 0),
        };
        let (count, sides, adds) = match dice.split_once('d') {
            Some((count, sides)) => (number(count, Some(1))?, number(sides, Some(6))?, adds),
            None if adds == 0 => (0, 6, number(dice, None)?),
            None => return Err(unreadable()),
        };
        let refuse =
            |limit: String| Err(NotationError(format!("{text:?} is past a limit: {limit}")));
        if count > MAX_DICE.into() {
            refuse(format!("at most {MAX_DICE} dice in one expression"))
        } else if sides == 0 || sides > MAX_SIDES.into() {
            refuse(format!("a die has 1 to {MAX_SIDES} sides"))
        } else if adds > MAX_ADDS as u32 {
            refuse(format!("at most {MAX_ADDS} may be added or taken away"))
        } else {
            Ok(Self { count: count as u8, sides: sides as u8, adds: sign * adds as i32 })
        }
    }
}

impl fmt::Display for DiceExpr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 0 && self.sides == 6 && self.adds >= 0 {
            return write!(f, "{}", self.adds);
        }
        write!(f, "{}d", self.count)?;
        if self.sides != 6 {
            write!(f, "{}", self.sides)?;
        }
        if self.adds != 0 {
            write!(f, "{:+}", self.adds)?;
        }
        Ok(())
    }
}

super::notation!(DiceExpr, "dice");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_is_read() {
        for (typed, meant) in
            [("2D6 + 1", "2d+1"), ("d", "1d"), ("1d4−1", "1d4-1"), ("1d1", "1d1"), (" 3 ", "3")]
        {
            assert_eq!(typed.parse::<DiceExpr>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn nonsense_and_excess_are_refused() {
        for typed in
            ["", "2d+", "1d0", "101d", "1d+1-1", "1 2d", "-1d", "3+1", "99999999999d", "1d+5000"]
        {
            assert!(typed.parse::<DiceExpr>().is_err(), "{typed}");
        }
    }

    #[test]
    fn two_dice_make_seven_one_time_in_six() {
        let totals = "2d-1".parse::<DiceExpr>().unwrap().distribution();
        assert_eq!((totals.len(), totals[5].0), (11, 6));
        assert!((totals[5].1 - 1.0 / 6.0).abs() < 1e-12);
    }
}
