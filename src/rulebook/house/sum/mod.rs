//! Sums such as `2 * HT - DR` and `50%`.

mod names;
mod parse;
mod write;

use std::fmt;

pub use self::names::{Meaning, SumScope};
use self::{parse::is_symbol, write::Writer};
use crate::dice::notation;
use crate::table::Expression;

/// A sum as it was written. What its names mean depends on where it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sum(pub Expression<Term>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    Name(String),
    /// So many hundredths of a track's top.
    Share(i32),
}

impl Sum {
    /// How a sum must spell `name`, in which a hyphen would read as a minus.
    pub fn spelling_of(name: &str) -> String {
        name.replace(|letter: char| letter.is_whitespace() || is_symbol(letter), "_")
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.names().into_iter().filter_map(|term| match term {
            Term::Name(name) => Some(name.as_str()),
            Term::Share(_) => None,
        })
    }

    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.names_mut().into_iter().filter_map(|term| match term {
            Term::Name(name) => Some(name),
            Term::Share(_) => None,
        })
    }

    pub fn has_share(&self) -> bool {
        self.0.has_name(&|term| matches!(term, Term::Share(_)))
    }

    /// The same sum with its last number so many `steps` higher, if it has one and that makes sense.
    /// A share goes in steps of 5.
    pub fn stepped(&self, steps: i32) -> Option<Self> {
        fn step_last(part: &mut Expression<Term>, steps: i32) -> bool {
            match part {
                Expression::Number(number) => *number += steps,
                Expression::Name(Term::Share(percent)) => *percent += 5 * steps,
                Expression::Name(Term::Name(_)) => return false,
                Expression::Operation(_, sides) => {
                    return sides.iter_mut().rev().any(|side| step_last(side, steps));
                }
            }
            true
        }
        let mut stepped = self.clone();
        // A sum such as `-strain` has a 0 in it that nobody wrote.
        let has_digits = self.to_string().contains(|letter: char| letter.is_ascii_digit());
        let is_stepped = has_digits && step_last(&mut stepped.0, steps);
        is_stepped
            .then(|| stepped.to_string().parse().ok())
            .flatten()
            .filter(|read| *read == stepped)
    }

    /// The sum for a reader, with each term as `words_for` has it.
    pub fn in_words(&self, words_for: &dyn Fn(&Term) -> String) -> String {
        Writer { words_for, is_for_a_file: false }.write(&self.0)
    }
}

impl From<i32> for Sum {
    fn from(number: i32) -> Self {
        Self(Expression::Number(number))
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words_for = &|term: &Term| match term {
            Term::Name(name) => name.clone(),
            Term::Share(percent) => format!("{percent}%"),
        };
        f.write_str(&Writer { words_for, is_for_a_file: true }.write(&self.0))
    }
}

notation!(Sum, "sum");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_read_as_people_type_it_and_written_so_as_to_read_back_the_same() {
        for (typed, written, value) in [
            ("HT", "HT", 11),
            ("HT+HT", "HT + HT", 22),
            ("HT × 2 − 4", "HT * 2 - 4", 18),
            ("2 x HT", "2 * HT", 22),
            ("HT/2 + 3", "HT / 2 + 3", 8),
            ("-HT / 2", "-HT / 2", -5),
            ("(-HT) ÷ 2", "(-HT) / 2", -6),
            ("+(HT + 1) / (2)", "(HT + 1) / 2", 6),
            ("20 - (HT - 1)", "20 - (HT - 1)", 10),
            ("HT * -2", "HT * (-2)", -22),
            ("MIN(HT,4) * max(1, 3 - HT)", "min(HT, 4) * max(1, 3 - HT)", 4),
            ("second  wind - 1", "second wind - 1", 10),
            ("50 %", "50%", 11),
        ] {
            let sum: Sum = typed.parse().unwrap();
            assert_eq!((sum.to_string().as_str(), sum.0.value(&|_| 11)), (written, value));
            assert_eq!(written.parse::<Sum>().unwrap(), sum);
        }
    }

    #[test]
    fn stepping_a_sum_moves_its_last_number_as_far_as_it_can_go() {
        let stepped =
            |text: &str, steps| Some(text.parse::<Sum>().ok()?.stepped(steps)?.to_string());
        assert_eq!(stepped("2 * ST / 5 - wind", 1).unwrap(), "2 * ST / 6 - wind");
        assert_eq!(stepped("50%", -1).unwrap(), "45%");
        for stuck in ["ST / 1", "0%", "HT", "-strain"] {
            assert_eq!(stepped(stuck, -1), None, "{stuck}");
        }
    }

    #[test]
    fn a_bad_sum_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("", "missing at its end"),
            ("-7", "a plain number"),
            ("HT / (2 - 2)", "divides by 0"),
            ("HT + * 2", "missing before `*`"),
            ("2 HT", "missing before `HT`"),
            ("(HT + 1", "never closed"),
            ("HT + 1)", "has no `(`"),
            ("1.5 * HT", "not a whole number"),
            ("1d6 + HT", "the dice `1d6`"),
            ("min(HT)", "needs two values"),
            ("HT * 99999999999", "over the limit"),
            (&"(".repeat(100_000), "limited to 200"),
        ] {
            let refusal = typed.parse::<Sum>().unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
