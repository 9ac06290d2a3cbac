//! The d20 host's events in words.

mod acts;
mod rolls;

pub(super) use self::rolls::{describe_damage, roll_line};
