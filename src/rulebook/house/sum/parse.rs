//! Reading a sum from text.

use std::{iter::Peekable, str::FromStr, vec::IntoIter};

use super::{Sum, Term};
use crate::dice::{DiceExpr, NotationError};
use crate::table::{Expression, Operator};

/// This also bounds how deeply brackets can nest.
const MAX_LENGTH: usize = 200;
const MAX_NUMBER: i32 = 100_000;
const SYMBOLS: &str = "+-*/(),%";

impl FromStr for Sum {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        if text.chars().count() > MAX_LENGTH {
            return Err(NotationError(format!("a sum is limited to {MAX_LENGTH} characters")));
        }
        let read = || {
            let mut parser = Parser(tokens(text)?.into_iter().peekable());
            let sum = parser.sum()?;
            match (parser.0.next(), &sum) {
                // A key's own limits apply to a plain number, so it must not pass for a sum.
                (None, Expression::Number(_)) => Err("it is a plain number".to_owned()),
                (None, _) => Ok(Self(sum)),
                (Some(Lexeme::Symbol(')')), _) => Err("a `)` has no `(` before it".to_owned()),
                (Some(token), _) => {
                    Err(format!("`+`, `-`, `*` or `/` is missing before `{token}`"))
                }
            }
        };
        read().map_err(|cause| NotationError(format!("{text:?} is not a sum: {cause}")))
    }
}

#[derive(Debug, PartialEq, strum::Display)]
enum Lexeme {
    #[strum(to_string = "{0}")]
    Number(i32),
    #[strum(to_string = "{0}")]
    Name(String),
    #[strum(to_string = "{0}")]
    Symbol(char),
}

pub(super) fn is_symbol(letter: char) -> bool {
    SYMBOLS.contains(plain_symbol(letter))
}

fn plain_symbol(letter: char) -> char {
    match letter {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        letter => letter,
    }
}

fn tokens(text: &str) -> Result<Vec<Lexeme>, String> {
    let mut spaced = String::new();
    for letter in text.replace(" x ", "*").chars().map(plain_symbol) {
        if is_symbol(letter) {
            spaced.extend([' ', letter, ' ']);
        } else {
            spaced.push(letter);
        }
    }
    let mut tokens = Vec::new();
    for word in spaced.split_whitespace() {
        match (token(word)?, tokens.last_mut()) {
            // A track's name may be several words.
            (Lexeme::Name(more), Some(Lexeme::Name(name))) => *name = format!("{name} {more}"),
            (token, _) => tokens.push(token),
        }
    }
    Ok(tokens)
}

fn token(word: &str) -> Result<Lexeme, String> {
    let is_dice = word.contains(['d', 'D'])
        && word.contains(|letter: char| letter.is_ascii_digit())
        && word.parse::<DiceExpr>().is_ok();
    match word.chars().next() {
        Some(symbol) if is_symbol(symbol) => Ok(Lexeme::Symbol(symbol)),
        _ if word.contains(char::is_control) => Err("it has a control character in it".to_owned()),
        _ if is_dice => {
            Err(format!("it has the dice `{word}` in it, and dice can only begin an amount"))
        }
        _ if word.chars().all(|letter| letter.is_ascii_digit()) => {
            let number = word.parse().ok().filter(|&number| number <= MAX_NUMBER);
            number
                .map(Lexeme::Number)
                .ok_or_else(|| format!("{word} is over the limit of {MAX_NUMBER}"))
        }
        _ if word.chars().all(|letter| letter.is_ascii_digit() || letter == '.') => {
            Err(format!("{word} is not a whole number, so divide instead, as in \"3 * HT / 2\""))
        }
        _ => Ok(Lexeme::Name(word.to_owned())),
    }
}

struct Parser(Peekable<IntoIter<Lexeme>>);

type Parsed = Result<Expression<Term>, String>;

impl Parser {
    fn takes(&mut self, symbol: char) -> bool {
        self.0.next_if_eq(&Lexeme::Symbol(symbol)).is_some()
    }

    fn sum(&mut self) -> Parsed {
        // `-ST / 2` takes away half of ST, so the minus waits for the whole product.
        let mut sum = if self.takes('-') {
            negated(self.product()?)
        } else {
            self.takes('+');
            self.product()?
        };
        loop {
            let operator = match () {
                () if self.takes('+') => Operator::Add,
                () if self.takes('-') => Operator::Subtract,
                () => return Ok(sum),
            };
            sum = operator.of(sum, self.product()?);
        }
    }

    fn product(&mut self) -> Parsed {
        let mut product = self.value()?;
        loop {
            let operator = match () {
                () if self.takes('*') => Operator::Multiply,
                () if self.takes('/') => Operator::Divide,
                () => return Ok(product),
            };
            let value = self.value()?;
            if operator == Operator::Divide && value.constant() == Some(0) {
                return Err("it divides by 0".to_owned());
            }
            product = operator.of(product, value);
        }
    }

    fn value(&mut self) -> Parsed {
        match self.0.next() {
            Some(Lexeme::Number(percent)) if self.takes('%') => {
                Ok(Expression::Name(Term::Share(percent)))
            }
            Some(Lexeme::Number(number)) => Ok(Expression::Number(number)),
            Some(Lexeme::Name(name)) if self.takes('(') => self.function(&name),
            Some(Lexeme::Name(name)) => Ok(Expression::Name(Term::Name(name))),
            Some(Lexeme::Symbol('-')) => self.value().map(negated),
            Some(Lexeme::Symbol('(')) => self.sum_in_brackets(),
            Some(token) => Err(format!("a number or a name is missing before `{token}`")),
            None => Err("a number or a name is missing at its end".to_owned()),
        }
    }

    fn sum_in_brackets(&mut self) -> Parsed {
        let sum = self.sum()?;
        if self.takes(')') { Ok(sum) } else { Err("a `(` is never closed".to_owned()) }
    }

    fn function(&mut self, name: &str) -> Parsed {
        let operator = match name.to_lowercase().as_str() {
            "min" => Operator::Min,
            "max" => Operator::Max,
            _ => return Err(format!("`+`, `-`, `*` or `/` is missing after `{name}`")),
        };
        let first = self.sum()?;
        if !self.takes(',') {
            return Err(format!("`{name}` needs two values, as in \"{name}(HT, 10)\""));
        }
        Ok(operator.of(first, self.sum_in_brackets()?))
    }
}

fn negated(value: Expression<Term>) -> Expression<Term> {
    match value {
        Expression::Number(number) => Expression::Number(-number),
        value => Operator::Subtract.of(Expression::Number(0), value),
    }
}
