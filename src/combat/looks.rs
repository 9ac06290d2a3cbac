//! What a fighter's file may say of his looks. They change nothing in a bout.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How he is drawn. Whatever is left out goes by his numbers, his name and his weapons.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Looks {
    /// His size and shape.
    pub build: Option<Build>,
    /// The colour of his skin or fur.
    pub skin: Option<Skin>,
    /// His head, and what is on it.
    pub head: Option<HeadLook>,
    /// What he holds, whichever attack he makes.
    pub weapon: Option<WeaponLook>,
    /// Whether he is drawn with a shield.
    pub shield: Option<bool>,
    /// What he wears.
    pub armour: Option<ArmourLook>,
}

impl Looks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A size and a shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    Small,
    Human,
    Large,
    FourLegged,
}

/// A colour of skin or fur.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Skin {
    Pale,
    Tan,
    Dark,
    Green,
    Grey,
    Clay,
}

/// A kind of head. A goblin's is pointed, and an ogre's is a brute's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HeadLook {
    Bare,
    Helmet,
    Hood,
    Pointed,
    Brute,
}

/// Something to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponLook {
    None,
    Blade,
    Axe,
    Spear,
    Club,
    Bow,
    Staff,
}

/// Something to wear.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ArmourLook {
    None,
    Leather,
    Metal,
}
