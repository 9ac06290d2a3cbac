//! An attack with a weapon, and what else may come with its hit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Damage, FEET_A_HEX, Size, hexes};
use crate::combat::{Condition, sheet::one};

/// An attack with a weapon, or with teeth and claws.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "D20Attack")]
pub struct Attack {
    /// What the log calls it.
    pub name: String,
    /// The bonus to hit. With an `ability`, only what is added to that, as by a magic weapon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "To hit", range(min = -20, max = 40))]
    pub to_hit: Option<i32>,
    /// Its modifier is added to the damage, and with his proficiency bonus to the roll to hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ability: Option<Ability>,
    /// Dice and type, such as `1d8+3 piercing` or `1d8+3 piercing plus 2d6 fire`.
    pub damage: Damage,
    /// How many feet it reaches in melee. 5 if left out, unless it has a `range`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Reach, feet", range(min = 5, max = 50))]
    pub reach: Option<i32>,
    /// How many feet it is shot or thrown with no disadvantage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Range, feet", range(min = 5, max = 5000))]
    pub range: Option<i32>,
    /// How many feet it carries at most, with disadvantage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Long range, feet", range(min = 5, max = 5000))]
    pub long_range: Option<i32>,
    /// Its damage when it is thrown, if that differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage_at_range: Option<Damage>,
    /// What else a hit does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub riders: Vec<Rider>,
}

impl Attack {
    /// In hexes. It is 0 for one that is only shot.
    pub fn melee_reach(&self) -> i32 {
        hexes(self.reach.unwrap_or(if self.range.is_some() { 0 } else { FEET_A_HEX }))
    }

    /// The most hexes at which it has no disadvantage for range.
    pub fn normal_range(&self) -> i32 {
        self.melee_reach().max(hexes(self.range.unwrap_or(0)))
    }

    /// The most hexes at which it can be made at all.
    pub fn farthest(&self) -> i32 {
        self.normal_range().max(hexes(self.range.and(self.long_range).unwrap_or(0)))
    }

    pub fn is_melee_at(&self, distance: i32) -> bool {
        distance <= self.melee_reach()
    }
}

/// Something that comes with a hit. A `save` avoids all of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rider {
    /// The save that the target makes. He gets none if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<Ability>,
    /// The DC of the save.
    #[serde(default = "usual_dc")]
    #[schemars(title = "DC", range(min = 0, max = 40))]
    pub dc: i32,
    /// Further damage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
    /// One who makes the save takes half of the damage.
    #[serde(default)]
    pub half_on_success: bool,
    /// The condition that it gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Condition>,
    /// For how many of his turns he is poisoned or stunned.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    pub rounds: u8,
    /// It does nothing to a creature that is larger than this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest: Option<Size>,
    /// It is a charge, and needs him to have come this many feet nearer in this turn.
    #[serde(default)]
    #[schemars(title = "After moving, feet", range(min = 0, max = 200))]
    pub after_moving: i32,
    /// The name of an attack that he may then make on the target, as a bonus action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bonus_attack: Option<String>,
}

const fn usual_dc() -> i32 {
    10
}
