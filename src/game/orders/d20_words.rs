//! A d20 player's words for distances and the parts of a turn.

use crate::combat::d20::{FEET_A_HEX, PartOfTurn};

pub fn feet(hexes: i32) -> String {
    format!("{} ft.", hexes * FEET_A_HEX)
}

pub fn part_of_turn(takes: PartOfTurn) -> &'static str {
    match takes {
        PartOfTurn::Action => "action",
        PartOfTurn::BonusAction => "bonus action",
        PartOfTurn::Nothing => "no action",
    }
}
