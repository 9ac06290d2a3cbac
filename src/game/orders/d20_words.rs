//! A d20 player's words for distances and the parts of a turn.

use crate::combat::d20::{FEET_A_HEX, Takes};

pub fn feet(hexes: i32) -> String {
    format!("{} ft.", hexes * FEET_A_HEX)
}

pub fn part_of_turn(takes: Takes) -> &'static str {
    match takes {
        Takes::Action => "action",
        Takes::BonusAction => "bonus action",
        Takes::Nothing => "no action",
    }
}
