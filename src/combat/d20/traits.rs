//! Traits and reactions, as data over a few effects.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{BasicAction, DamageDice, DamageType};
use crate::combat::Label;

/// Something that is true of a creature always, or in some circumstance.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// What the log calls it.
    pub name: Label,
    /// When it applies: while the feature of the same name is `active`, while he is `bloodied`, with an `ally_near_target`, or with `advantage_or_ally`. Always if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<Circumstance>,
    /// The rolls on which it gives him advantage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub advantage: Vec<RollKind>,
    /// Attacks on him have advantage.
    #[serde(default)]
    pub exposed: bool,
    /// Added to the damage of his weapons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_damage: Option<DamageDice>,
    /// The extra damage is for only one hit in a turn.
    #[serde(default)]
    pub once_a_turn: bool,
    /// It helps only those of his attacks that are in melee.
    #[serde(default)]
    pub melee_only: bool,
    /// The types of damage of which he takes half.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resistances: Vec<DamageType>,
    /// The hit points that he regains at the start of each turn.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub regenerates: i32,
    /// At 0 HP he is left with 1, if he makes a Con save against this plus the damage. He gets none against a critical hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "DC to stay up", range(min = 0, max = 40))]
    pub stays_up_dc: Option<i32>,
    /// Damage of these types stops him regenerating for a turn, and staying up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stopped_by: Vec<DamageType>,
    /// What he can do as a bonus action.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bonus_actions: Vec<BasicAction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Circumstance {
    Active,
    Bloodied,
    AllyNearTarget,
    AdvantageOrAlly,
}

/// Attack rolls, or saves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum RollKind {
    Attack,
    Checks,
}

/// Something that he may do, once a round, when an attack roll hits him.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// What the log calls it.
    pub name: Label,
    /// Added to his AC against that attack. It is offered only if that would make it miss.
    #[serde(default)]
    #[schemars(title = "Bonus to AC", range(min = 0, max = 20))]
    pub ac_bonus: i32,
    /// The bonus lasts until his next turn.
    #[serde(default)]
    pub until_his_turn: bool,
    /// He takes half of the damage.
    #[serde(default)]
    pub halves_damage: bool,
    /// It is only for attacks in melee.
    #[serde(default)]
    pub melee_only: bool,
    /// It takes his lowest slot of this level or higher.
    #[serde(default)]
    #[schemars(range(min = 0, max = 9))]
    pub spell_level: u8,
}
