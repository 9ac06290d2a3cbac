//! What a creature can do besides attack with a weapon: spells, breath, and the features of a class.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, AreaShape, Damage, DamageDice};
use crate::combat::{Condition, Exertion, sheet::one};
use crate::dice::DiceExpr;

/// A spell, a breath or a feature of a class. It harms, heals, gives another action, or starts the trait of the same name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// What the log calls it.
    pub name: String,
    /// What it takes of his turn.
    #[serde(default)]
    pub takes: PartOfTurn,
    /// Makes it a spell, which needs a slot of this level or higher. A cantrip is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 9))]
    pub spell_level: Option<u8>,
    /// How often he can use it between long rests. There is no limit if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 20))]
    pub uses: Option<u8>,
    /// How many of those uses a short rest gives back.
    #[serde(default)]
    #[schemars(range(min = 0, max = 20))]
    pub short_rest_regains: u8,
    /// Once used, it comes back when a d6 shows this or more at the start of his turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 2, max = 6))]
    pub recharge: Option<u8>,
    /// How many feet away its target, or the centre of its sphere, may be. With 0 it is himself.
    #[serde(default)]
    #[schemars(title = "Range, feet", range(min = 0, max = 5000))]
    pub range: i32,
    /// It strikes everyone in an area of this shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area: Option<AreaShape>,
    /// The length of a cone or a line, or the radius of a sphere, in feet.
    #[serde(default)]
    #[schemars(title = "Size of the area, feet", range(min = 0, max = 200))]
    pub size: i32,
    /// Its modifier is added to what it heals, and with his proficiency bonus to `to_hit` and to `dc`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ability: Option<Ability>,
    /// Makes it a ranged attack, with this bonus to hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "To hit", range(min = -20, max = 40))]
    pub to_hit: Option<i32>,
    /// The save that avoids it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<Ability>,
    /// The DC of the save, before any `ability`.
    #[serde(default = "dc_before_ability")]
    #[schemars(title = "DC", range(min = 0, max = 40))]
    pub dc: i32,
    /// Dice and type, such as `8d6 fire`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
    /// One who makes the save takes half of the damage.
    #[serde(default)]
    pub half_on_success: bool,
    /// How many rays or darts it has. Those left when the target falls go to the nearest foe.
    #[serde(default = "one")]
    #[schemars(title = "Rays", range(min = 1, max = 20))]
    pub rays: u8,
    /// The condition that it gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Condition>,
    /// How long its condition or its trait lasts.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    pub rounds: u8,
    /// After its hit, the next attack on the target has advantage.
    #[serde(default)]
    pub marks: bool,
    /// The hit points that it gives him or an ally.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heals: Option<DamageDice>,
    /// It gives him another action in this turn.
    #[serde(default)]
    pub extra_action: bool,
    /// The dice that each higher level of slot adds, or the rays if it has several.
    #[serde(default)]
    #[schemars(title = "More for each higher slot", range(min = 0, max = 10))]
    pub higher_slots_add: u8,
}

const fn dc_before_ability() -> i32 {
    8
}

/// A part of a turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PartOfTurn {
    #[default]
    Action,
    BonusAction,
    Nothing,
}

impl Feature {
    pub fn is_hostile(&self) -> bool {
        self.damage.is_some() || self.condition.is_some()
    }

    /// What it is to a fatigue rule, if it is tiring at all.
    pub fn exertion(&self) -> Option<Exertion> {
        match self.spell_level {
            Some(_) => Some(Exertion::Spell),
            None => self.is_hostile().then_some(Exertion::Power),
        }
    }

    /// The lowest level of slot that it needs: 0 if it needs none.
    pub fn lowest_slot(&self) -> u8 {
        self.spell_level.unwrap_or(0)
    }

    fn added_by(&self, slot: u8) -> u8 {
        slot.saturating_sub(self.lowest_slot()).saturating_mul(self.higher_slots_add)
    }

    pub fn rays_with(&self, slot: u8) -> u8 {
        if self.rays > 1 { self.rays.saturating_add(self.added_by(slot)) } else { 1 }
    }

    /// The damage of one ray, or of the whole if it has but one.
    pub fn damage_with(&self, slot: u8) -> Option<Damage> {
        let more = if self.rays > 1 { 0 } else { self.added_by(slot) };
        Some(self.damage.as_ref()?.with_main_dice(|dice| dice.with_more_dice(more)))
    }

    pub fn healing_with(&self, slot: u8) -> Option<DiceExpr> {
        Some(self.heals?.0.with_more_dice(self.added_by(slot)))
    }

    /// How often he can use it before it must come back, if there is a limit.
    pub fn most_uses(&self) -> Option<u8> {
        self.uses.or(self.recharge.map(|_| 1))
    }
}
