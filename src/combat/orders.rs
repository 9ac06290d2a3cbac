//! A fighter's role and his orders. They steer the AI, and settle which weapon he starts with.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Sheet, Spell, Weapon};
use crate::board::Hex;

/// What a fighter does for his side.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    /// Closes with the foe and fights hand to hand.
    Front,
    /// Shoots from behind the front line.
    Archer,
    /// Spends FP on spells from behind the front line.
    Caster,
    /// Stays back, and heals whoever is worst hurt.
    Healer,
}

/// What a fighter has been told to do. The AI follows these, and a player need not.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    /// The name of a foe whom he goes for while that foe stands. The name of a group means any of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The name of the weapon, or of the one attack, that he fights with where he can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<String>,
    /// The name of an ally whom he stays near and keeps foes off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<String>,
    /// A hex, as `[q, r]`, that he stays within a step of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<[i16; 2]>,
}

impl Orders {
    /// Whether he has been told nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether an order that gives `name` means the fighter called `fighter`: by his own name, or
    /// as one of a numbered group.
    pub fn means(name: &str, fighter: &str) -> bool {
        let numbered = fighter.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok());
        is_same_name(fighter, name) || numbered.is_some_and(|(group, _)| is_same_name(group, name))
    }

    /// The hex that he is to hold.
    pub fn held_hex(&self) -> Option<Hex> {
        self.hold.map(|[q, r]| Hex::new(q.into(), r.into()))
    }
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

impl Sheet {
    /// The role that his file gives him, or else the one that suits what he is best at.
    pub fn role(&self) -> Role {
        self.given_role.unwrap_or_else(|| self.natural_role())
    }

    /// The attack that he has been told to fight with, if he has it.
    pub(crate) fn ordered_attack(&self) -> Option<u8> {
        match &self.creature {
            Some(creature) => creature.attack_named(self.orders.weapon.as_ref()?),
            None => {
                self.attacks.iter().position(|own| self.is_ordered_to_use(own)).map(|at| at as u8)
            }
        }
    }

    fn natural_role(&self) -> Role {
        if let Some(creature) = &self.creature {
            return creature.natural_role();
        }
        let best_weapon = |is_wanted: fn(&Weapon) -> bool| {
            self.attacks.iter().filter(|weapon| is_wanted(weapon)).map(|weapon| weapon.skill).max()
        };
        let best_spell = |is_wanted: fn(&Spell) -> bool| {
            self.spells.iter().filter(|spell| is_wanted(spell)).map(|spell| spell.skill).max()
        };
        let melee = best_weapon(|weapon| !weapon.is_missile());
        // A few throws are no way to go on fighting.
        let missile = best_weapon(|weapon| weapon.is_missile() && !weapon.thrown);
        let hostile_spell = best_spell(|spell| spell.heals.is_none());
        let healing_spell = best_spell(|spell| spell.heals.is_some());
        if hostile_spell.max(healing_spell) >= melee.max(missile).max(Some(0)) {
            if healing_spell > hostile_spell { Role::Healer } else { Role::Caster }
        } else if missile > melee {
            Role::Archer
        } else {
            Role::Front
        }
    }

    /// Whether he has been told to fight with `weapon`.
    pub fn is_ordered_to_use(&self, weapon: &Weapon) -> bool {
        self.orders.weapon.as_ref().is_some_and(|name| weapon.is_called(name))
    }

    /// The attack whose weapon he holds as a fight begins: the one that he was told to use, or else
    /// the first that suits his role.
    pub(super) fn first_in_hand(&self) -> Option<u8> {
        let shoots = self.role() == Role::Archer;
        let held = (0..=u8::MAX).zip(&self.attacks).filter(|(_, weapon)| !weapon.natural);
        let first = held.min_by_key(|(_, weapon)| {
            (!self.is_ordered_to_use(weapon), weapon.is_missile() != shoots)
        });
        first.map(|(index, _)| index)
    }
}
