//! What a `check` may be rolled against, by either host's name for it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::combat::d20::{Ability, D20};
use crate::combat::{Attribute, Sheet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum CheckedAttribute {
    St,
    Dx,
    Iq,
    Ht,
    Will,
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl CheckedAttribute {
    /// What it is under each host.
    const fn meanings(self) -> (Attribute, Ability) {
        match self {
            Self::St | Self::Str => (Attribute::St, Ability::Str),
            Self::Dx | Self::Dex => (Attribute::Dx, Ability::Dex),
            Self::Ht | Self::Con => (Attribute::Ht, Ability::Con),
            Self::Iq | Self::Int => (Attribute::Iq, Ability::Int),
            Self::Will | Self::Wis => (Attribute::Will, Ability::Wis),
            Self::Cha => (Attribute::Will, Ability::Cha),
        }
    }

    /// The ability, if it is written by the d20 host's name.
    pub fn as_ability(self) -> Option<Ability> {
        (self as u8 >= Self::Str as u8).then_some(self.meanings().1)
    }

    /// The target of a roll against it by the fighter on `sheet`. Only a save has a `dc`.
    pub fn target(self, sheet: &Sheet, dc: i32) -> i32 {
        let (attribute, ability) = self.meanings();
        match &sheet.creature {
            Some(creature) => D20::target(creature.saves[ability], dc),
            None => sheet.attribute(attribute),
        }
    }
}
