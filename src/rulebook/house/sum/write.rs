//! Writing a sum, for a file or for a reader.

use super::Term;
use crate::table::{Expression, Operator};

pub(super) struct Writer<'a> {
    pub words_for: &'a dyn Fn(&Term) -> String,
    pub is_for_a_file: bool,
}

/// How tightly a part of a sum holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Value,
}

impl Binding {
    fn of(part: &Expression<Term>) -> Self {
        match part {
            Expression::Number(..0)
            | Expression::Operation(Operator::Add | Operator::Subtract, _) => Self::Sum,
            Expression::Operation(Operator::Multiply | Operator::Divide, _) => Self::Product,
            _ => Self::Value,
        }
    }
}

impl Writer<'_> {
    pub fn write(&self, sum: &Expression<Term>) -> String {
        let [minus, times, over] =
            if self.is_for_a_file { ["-", "*", "/"] } else { ["−", "×", "÷"] };
        let (operator, [left, right]) = match sum {
            Expression::Number(number) => return number.to_string().replace('-', minus),
            Expression::Name(term) => return (self.words_for)(term),
            Expression::Operation(operator, sides) => (*operator, &**sides),
        };
        let joined = |symbol, on_the_left, on_the_right| {
            format!("{} {symbol} {}", self.part(left, on_the_left), self.part(right, on_the_right))
        };
        let choice = |function, adjective| {
            if self.is_for_a_file {
                format!("{function}({}, {})", self.write(left), self.write(right))
            } else {
                let [left, right] = [left, right].map(|side| self.part(side, Binding::Value));
                format!("the {adjective} of {left} and {right}")
            }
        };
        match operator {
            Operator::Subtract if *left == Expression::Number(0) && right.constant().is_none() => {
                format!("{minus}{}", self.part(right, Binding::Product))
            }
            Operator::Add => joined("+", Binding::Sum, Binding::Product),
            Operator::Subtract => joined(minus, Binding::Sum, Binding::Product),
            Operator::Multiply => joined(times, Binding::Product, Binding::Value),
            Operator::Divide => joined(over, Binding::Product, Binding::Value),
            Operator::Min => choice("min", "lower"),
            Operator::Max => choice("max", "higher"),
        }
    }

    /// In brackets, unless it holds together as tightly as is `needed`.
    fn part(&self, part: &Expression<Term>, needed: Binding) -> String {
        let is_a_phrase = !self.is_for_a_file
            && matches!(part, Expression::Operation(Operator::Min | Operator::Max, _));
        let text = self.write(part);
        if Binding::of(part) < needed || is_a_phrase { format!("({text})") } else { text }
    }
}
