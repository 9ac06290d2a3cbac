//! The d20 host's events in words.

mod acts;
mod glossary;
mod rolls;

pub(super) use self::glossary::TERMS;
pub(super) use self::rolls::{describe_damage, roll_line};
