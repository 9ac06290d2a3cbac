//! A fighter's attacks, and which of them he has to hand.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::{
    Damage, Fighter, Maneuver, Refusal, fighter::count, orders::is_same_name, sheet::one,
};
use crate::dice::{NotationError, notation};

/// A way to attack: a melee weapon, or a missile weapon if it has a range.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// What the log calls it.
    pub name: String,
    /// Attacks that give the same name here are uses of one weapon. If left out, it is the attack's name up to any bracket.
    #[serde(rename = "weapon", default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// The number to roll to hit.
    #[schemars(range(min = 0, max = 100))]
    pub skill: i32,
    /// Dice and type, such as `2d+1 cut`. In `2d(2) pi`, the foe's DR is divided by 2.
    pub damage: Damage,
    /// The distances at which it strikes in melee: `2` is up to two hexes, and `2-2` is two and no nearer.
    #[serde(default)]
    pub reach: WeaponReach,
    /// Parry, shield bonus included. Derived from the skill if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 100))]
    pub parry: Option<i32>,
    /// Whether it can parry at all. Teeth and claws cannot.
    #[serde(default = "yes")]
    pub parries: bool,
    /// An unbalanced weapon cannot parry after any of its uses has attacked.
    #[serde(default)]
    pub unbalanced: bool,
    /// After this melee attack the weapon can neither attack nor parry until he has taken a Ready.
    #[serde(default)]
    pub unready_after_attack: bool,
    /// It is part of him, as a bite or a fiery breath is, so he never takes a Ready to change to it.
    #[serde(default)]
    pub natural: bool,
    /// In a turn that he uses it, he has no shield and no other weapon. If left out, only a missile weapon that is not thrown takes both hands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub two_handed: Option<bool>,
    /// Makes it a missile weapon that carries this many hexes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 10000))]
    pub range: Option<i32>,
    /// What a turn of Aim adds to a missile.
    #[serde(default)]
    #[schemars(range(min = 0, max = 20))]
    pub accuracy: i32,
    /// Turns of Ready between shots, or once its `shots` are gone.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub reload: u8,
    /// How many shots a missile weapon holds. With no `reload`, he has no more until the fight is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub shots: Option<u16>,
    /// The weapon leaves his hand with this attack, and is gone until the fight is over.
    #[serde(default)]
    pub thrown: bool,
    /// How many he carries, of a weapon that is thrown.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    pub count: u8,
}

const fn yes() -> bool {
    true
}

impl Weapon {
    /// A balanced melee weapon of reach 1.
    pub fn melee(name: impl Into<String>, skill: i32, damage: Damage) -> Self {
        Self {
            name: name.into(),
            skill,
            damage,
            reach: WeaponReach::default(),
            parry: None,
            parries: true,
            unbalanced: false,
            unready_after_attack: false,
            natural: false,
            range: None,
            accuracy: 0,
            reload: 0,
            shots: None,
            item: None,
            two_handed: None,
            thrown: false,
            count: 1,
        }
    }

    /// Whether it is shot or thrown.
    pub fn is_missile(&self) -> bool {
        self.range.is_some()
    }

    /// Turns of Ready that it needs for each attack, over many.
    pub fn mean_turns_to_ready(&self) -> f32 {
        f32::from(self.turns_to_ready_again()) / f32::from(self.shots_held().unwrap_or(1))
    }

    /// How many shots it holds, if they are counted.
    pub fn shots_held(&self) -> Option<u16> {
        self.shots.filter(|_| self.is_missile())
    }

    /// Turns of Ready that it needs after an attack, or after its last shot.
    pub fn turns_to_ready_again(&self) -> u8 {
        if self.is_missile() { self.reload } else { self.unready_after_attack.into() }
    }

    /// Whether it rules out a double attack, and extra attacks.
    pub fn strikes_once_a_turn(&self) -> bool {
        self.is_missile() || self.unready_after_attack
    }

    /// Whether an order that gives this name means it: by its own name, or as a use of that weapon.
    pub fn is_called(&self, name: &str) -> bool {
        [self.name.as_str(), self.item_name()].iter().any(|own| is_same_name(own, name))
    }

    pub fn is_two_handed(&self) -> bool {
        self.two_handed.unwrap_or(self.is_missile() && !self.thrown)
    }

    /// Whether both attacks are uses of one weapon, as "Halberd (swing)" and "Halberd (thrust)" are.
    pub fn is_same_weapon(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.item_name().eq_ignore_ascii_case(other.item_name())
    }

    fn item_name(&self) -> &str {
        let before_bracket = self.name.split_once('(').map_or(&*self.name, |(item, _)| item);
        self.item.as_deref().unwrap_or(before_bracket).trim()
    }

    /// Whether it can strike something this many hexes away.
    pub fn covers(&self, distance: i32) -> bool {
        match self.range {
            Some(range) => distance <= range,
            None => (self.reach.nearest..=self.reach.farthest).contains(&distance),
        }
    }
}

/// The distances at which a melee weapon strikes. Close combat, `C`, counts as 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WeaponReach {
    pub nearest: i32,
    pub farthest: i32,
}

impl Default for WeaponReach {
    fn default() -> Self {
        Self { nearest: 1, farthest: 1 }
    }
}

impl FromStr for WeaponReach {
    type Err = NotationError;

    /// A single number is the farthest reach, with everything nearer included.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let distance = |part: &str| match part.trim() {
            "c" | "C" => Some(1),
            number => number.parse().ok().filter(|hexes| (1..=10).contains(hexes)),
        };
        let distances: Option<Vec<i32>> = text.split([',', '-', '–', '−']).map(distance).collect();
        match distances.as_deref() {
            Some(&[farthest]) => Ok(Self { nearest: 1, farthest }),
            Some(all @ &[nearest, .., farthest]) if all.is_sorted() => {
                Ok(Self { nearest, farthest })
            }
            _ => Err(NotationError(format!(
                "{text:?} is not a reach such as 1, 2 or 2-3 (at most 10)"
            ))),
        }
    }
}

impl fmt::Display for WeaponReach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.nearest {
            1 => write!(f, "{}", self.farthest),
            nearest => write!(f, "{nearest}-{}", self.farthest),
        }
    }
}

notation!(WeaponReach, "reach");

impl Fighter<'_> {
    /// Whether he still has the weapon of attack number `index`: he has not thrown his last one,
    /// nor fired the last shot of one that he cannot reload.
    pub fn has_weapon(&self, index: u8) -> bool {
        (self.used_items.thrown.is_empty() || self.weapons_left(index) > 0)
            && (self.used_items.fired.is_empty() || self.shots_left(index) != Some(0))
    }

    /// The shots in the weapon of attack number `index`, if they are counted.
    pub fn shots_left(&self, index: u8) -> Option<usize> {
        let held = usize::from(self.weapon(index).shots_held()?);
        Some(held.saturating_sub(count(&self.used_items.fired, index)))
    }

    /// The turns of Ready that attack number `index` would need if he made it now.
    pub fn turns_to_ready_after(&self, index: u8) -> u8 {
        let has_more_shots = self.shots_left(index).is_some_and(|left| left > 1);
        if has_more_shots { 0 } else { self.weapon(index).turns_to_ready_again() }
    }

    /// How many he has left of the weapon of attack number `index`.
    pub fn weapons_left(&self, index: u8) -> usize {
        let is_same = |other: &&Weapon| other.is_same_weapon(self.weapon(index));
        let carried = self.sheet.attacks.iter().filter(is_same).map(|attack| attack.count).max();
        let thrown = self.used_items.thrown.iter().map(|&thrown| self.weapon(thrown));
        usize::from(carried.unwrap_or(0)).saturating_sub(thrown.filter(is_same).count())
    }

    /// Whether he can use attack number `index` without first changing weapons.
    pub fn is_in_hand(&self, index: u8) -> bool {
        let Some(held) = self.used_items.in_hand.map(|held| self.weapon(held)) else { return true };
        let weapon = self.weapon(index);
        held.is_missile() == weapon.is_missile()
            || weapon.natural
            || !self.rules.combat.ready_to_change_weapons
            || held.is_same_weapon(weapon)
    }

    /// Whether attack number `index` has to wait while attack number `used` is made ready again.
    pub(in crate::combat) fn is_unready_after(&self, index: u8, used: u8) -> bool {
        let used_weapon = self.weapon(used);
        index == used
            || (!used_weapon.is_missile() && used_weapon.is_same_weapon(self.weapon(index)))
    }

    /// Whether he could attack with attack number `index` on this turn, given a foe to strike.
    pub fn is_ready(&self, index: u8) -> bool {
        self.check_weapon(index).is_ok() && self.check_ready(index).is_ok()
    }

    pub(in crate::combat) fn check_ready(&self, index: u8) -> Result<(), Refusal> {
        Refusal::NotInHand.when(!self.is_in_hand(index))?;
        let is_missile = self.weapon(index).is_missile();
        let refusal = if is_missile { Refusal::Unloaded } else { Refusal::Unready };
        refusal.when(!self.is_loaded(index))
    }

    /// The weapon that has taken both his hands since his turn began, if one has.
    pub fn in_both_hands(&self) -> Option<&Weapon> {
        let index = self.turn_state.maneuver.and_then(Maneuver::weapon)?;
        Some(self.weapon(index)).filter(|weapon| weapon.is_two_handed() && self.has_weapon(index))
    }

    /// Whether he could take up attack number `index` on his turn, or why not.
    pub(in crate::combat) fn check_weapon(&self, index: u8) -> Result<(), Refusal> {
        let weapon = self.sheet.attacks.get(usize::from(index)).ok_or(Refusal::NoSuchItem)?;
        Refusal::OutOfShots.when(self.shots_left(index) == Some(0))?;
        Refusal::Thrown.when(!self.has_weapon(index))?;
        Refusal::HandOnShield.when(self.turn_state.blocked && weapon.is_two_handed())
    }

    /// Whether the weapon of attack number `index` is in his hands and ready to parry.
    pub(in crate::combat) fn can_parry_with(&self, index: u8) -> bool {
        let weapon = self.weapon(index);
        let has_a_hand_for_it = match self.in_both_hands() {
            Some(held) => held.is_same_weapon(weapon),
            None => !(weapon.is_two_handed() && self.sheet.shield.is_some()),
        };
        let is_off_balance = self.turn_state.attacked_with.is_some_and(|used| {
            let used = self.weapon(used);
            (used.unbalanced || weapon.unbalanced) && used.is_same_weapon(weapon)
        });
        has_a_hand_for_it
            && !is_off_balance
            && self.has_weapon(index)
            && self.check_ready(index).is_ok()
    }
}
