//! Seeded damage to good text, of the kinds that get past a first check.

use bevy_rand::prelude::WyRand;
use rand::{RngExt, SeedableRng};

const NUMBERS: &str = "0 1 2 3 5 7 -1 -2 12 20 63 99 100 101 127 128 199 200 255 256 1000 10000 \
    -1000 32767 -32768 65536 2147483647 -2147483648 4294967295 4294967296 9223372036854775807 \
    18446744073709551615 0.5 1e30 1e308 1e-320";
const WORDS: &str = "none null true false nan inf d4 d12 d0 1d1 0d 100d100 1d4-9 cr imp pi++ roll \
    drop restore own all HT wind hp spent turn nothing é 東 − × ½ İ \u{202e} \u{1b} . .. : , = + - * / [] {} # ~ ^ E \\ \" '";

pub struct Mangler(WyRand);

impl Mangler {
    pub fn new(seed: u64) -> Self {
        Self(WyRand::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }

    /// A number at the edge of some type or limit, or a word with a special meaning.
    pub fn oddity(&mut self) -> &'static str {
        let list = *self.pick(&[NUMBERS, NUMBERS, WORDS]);
        self.one_of(list)
    }

    fn one_of(&mut self, list: &'static str) -> &'static str {
        let words: Vec<_> = list.split(' ').collect();
        self.pick::<&str>(&words)
    }

    /// `text` with a few faults in it.
    pub fn mangle(&mut self, text: &str) -> String {
        let faults = *self.pick(&[1, 1, 1, 2, 4]);
        (0..faults).fold(text.to_owned(), |text, _| self.fault(&text))
    }

    fn fault(&mut self, text: &str) -> String {
        let kind = self.below(12);
        let mut parts = if kind < 2 { text.split_inclusive('\n').collect() } else { tokens(text) };
        if parts.is_empty() {
            return self.oddity().to_owned();
        }
        let here = self.below(parts.len());
        let there = self.below(parts.len());
        let next = |parts: &[&str], from, starts: fn(char) -> bool| {
            (from..parts.len()).chain(0..from).find(|&at| parts[at].starts_with(starts))
        };
        let digit = |it: char| it.is_ascii_digit();
        let letter = char::is_alphabetic;
        match kind {
            0 | 2 => drop(parts.remove(here)),
            1 | 3 => parts.insert(here, parts[there]),
            4 => parts.insert(here, self.oddity()),
            5 => parts[here] = self.oddity(),
            6 | 7 => {
                if let Some((to, from)) =
                    next(&parts, here, letter).zip(next(&parts, there, letter))
                {
                    parts[to] = parts[from];
                }
            }
            _ => {
                let number = next(&parts, here, digit).unwrap_or(here);
                parts[number] = self.one_of(NUMBERS);
            }
        }
        parts.concat()
    }
}

/// Runs of digits, runs of letters, and every other character by itself.
fn tokens(text: &str) -> Vec<&str> {
    let class = |it: char| {
        let is_letter = it.is_alphabetic() || it == '_';
        (is_letter || it.is_ascii_digit()).then_some(is_letter)
    };
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = || rest.find(|it| class(it) != class(first)).unwrap_or(rest.len());
        let length = if class(first).is_some() { run() } else { first.len_utf8() };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}
