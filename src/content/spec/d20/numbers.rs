//! The keys that only a d20 fighter has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Class;
use crate::combat::Condition;
use crate::combat::d20::{Ability, Attack, DamageDice, DamageType, Feature, Reaction, Size, Trait};

/// What is left out comes from his class and his level, if he has them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct D20Numbers {
    /// Makes him a character, with the numbers of this class for whatever is left out.
    pub class: Option<Class>,
    /// His level in his class. 1 if left out.
    #[schemars(range(min = 1, max = 5))]
    pub level: Option<u8>,
    /// Strength. Each score is 10 if left out.
    #[schemars(title = "Str", range(min = 1, max = 30))]
    pub str: Option<i32>,
    /// Dexterity.
    #[schemars(title = "Dex", range(min = 1, max = 30))]
    pub dex: Option<i32>,
    /// Constitution.
    #[schemars(title = "Con", range(min = 1, max = 30))]
    pub con: Option<i32>,
    /// Intelligence.
    #[schemars(title = "Int", range(min = 1, max = 30))]
    pub int: Option<i32>,
    /// Wisdom.
    #[schemars(title = "Wis", range(min = 1, max = 30))]
    pub wis: Option<i32>,
    /// Charisma.
    #[schemars(title = "Cha", range(min = 1, max = 30))]
    pub cha: Option<i32>,
    /// Armour Class.
    #[schemars(title = "AC", range(min = 0, max = 40))]
    pub ac: Option<i32>,
    /// Hit points. If left out, they follow from his `hit_dice`.
    #[schemars(title = "HP", range(min = 1, max = 10000))]
    pub hp: Option<i32>,
    /// A monster's Hit Dice, such as `2d8+6`, or a character's one die.
    pub hit_dice: Option<DamageDice>,
    /// Feet in a move. 30 if left out.
    #[schemars(title = "Speed, feet", range(min = 0, max = 500))]
    pub speed: Option<i32>,
    /// Added to his roll for initiative. His Dex modifier if left out.
    #[schemars(range(min = -20, max = 40))]
    pub initiative: Option<i32>,
    /// How big he is. `medium` if left out.
    pub size: Option<Size>,
    /// The saves to which he adds his proficiency bonus.
    pub proficient_saves: Option<Vec<Ability>>,
    /// His whole bonus to each save, where that is not what follows from his score.
    pub saves: Saves,
    /// At 0 HP he is dying, and not dead. If left out, it is true of one who has a class.
    pub death_saves: Option<bool>,
    /// His spell slots of each level, from the first.
    #[schemars(inner(range(min = 0, max = 20)))]
    pub slots: Option<Vec<u8>>,
    /// Further attacks of any kind in his Attack action.
    #[schemars(range(min = 0, max = 10))]
    pub extra_attacks: Option<u8>,
    /// The names of the attacks that he makes with one action.
    pub multiattack: Option<Vec<String>>,
    /// Other sets that he may make instead, each written as `"Longbow + Longbow"`.
    pub other_multiattacks: Option<Vec<String>>,
    /// The types of damage of which he takes half.
    pub resistances: Option<Vec<DamageType>>,
    /// Those of which he takes none.
    pub immunities: Option<Vec<DamageType>>,
    /// Those of which he takes double.
    pub vulnerabilities: Option<Vec<DamageType>>,
    /// The conditions that he cannot be given. For one who cannot be exhausted, give `stamina_die = "none"`.
    pub condition_immunities: Option<Vec<Condition>>,
    /// His weapons.
    pub attacks: Option<Vec<Attack>>,
    /// His spells, his breath, and the features of his class.
    pub features: Option<Vec<Feature>>,
    /// What is true of him without his doing anything.
    pub traits: Option<Vec<Trait>>,
    /// What he may do when he is hit. Everyone with a melee attack can make opportunity attacks.
    pub reactions: Option<Vec<Reaction>>,
}

/// Whole bonuses to saves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Saves {
    /// To Strength saves.
    #[schemars(range(min = -20, max = 40))]
    pub str: Option<i32>,
    /// To Dexterity saves.
    #[schemars(range(min = -20, max = 40))]
    pub dex: Option<i32>,
    /// To Constitution saves.
    #[schemars(range(min = -20, max = 40))]
    pub con: Option<i32>,
    /// To Intelligence saves.
    #[schemars(range(min = -20, max = 40))]
    pub int: Option<i32>,
    /// To Wisdom saves.
    #[schemars(range(min = -20, max = 40))]
    pub wis: Option<i32>,
    /// To Charisma saves.
    #[schemars(range(min = -20, max = 40))]
    pub cha: Option<i32>,
}

impl Saves {
    pub fn given(&self, ability: Ability) -> Option<i32> {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha][ability as usize]
    }
}

impl D20Numbers {
    pub fn score(&self, ability: Ability) -> i32 {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha][ability as usize].unwrap_or(10)
    }
}
