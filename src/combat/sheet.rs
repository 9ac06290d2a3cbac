//! A fighter's numbers: everything about him that a bout does not change.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Damage, FpRules, Host, Looks, Orders, Role, Weapon, d20::Creature};
use crate::dice::{DiceExpr, Die};

/// A fighter's numbers, with everything derived filled in.
#[derive(Debug, Clone, PartialEq)]
pub struct Sheet {
    /// Unique within a bout. It seeds his dice and breaks ties.
    pub name: String,
    /// Strength.
    pub st: i32,
    /// Dexterity.
    pub dx: i32,
    /// Intelligence.
    pub iq: i32,
    /// Health.
    pub ht: i32,
    /// Hit points when unhurt; at least 1.
    pub hp: i32,
    /// Fatigue points when fresh. With 0 he never tires.
    pub fp: i32,
    /// Will.
    pub will: i32,
    /// Decides the order of play.
    pub speed: f32,
    /// Movement points in a full Move.
    pub movement: i32,
    /// Dodge, including any shield's bonus.
    pub dodge: i32,
    /// Damage resistance.
    pub dr: i32,
    /// Adds to HT rolls.
    pub fitness: Fitness,
    /// He suffers no shock, and resists being knocked down by a wound.
    pub high_pain_threshold: bool,
    /// Further melee attacks that he makes whenever he attacks.
    pub extra_attacks: u8,
    /// Added to his rolls against death.
    pub hard_to_kill: i32,
    /// Added to his rolls to stay conscious.
    pub hard_to_subdue: i32,
    /// He gives up at a wound that leaves him this many hit points or fewer.
    pub quits_at_hp: Option<i32>,
    /// Level of encumbrance, from 0 to 4. Move and Dodge already allow for it.
    pub encumbrance: i32,
    /// His normal stamina die. With none he never tires, under any rule.
    pub stamina_die: Option<Die>,
    /// He begins each fight tired.
    pub starts_tired: bool,
    /// Words that pick him out for a house rule's `who`.
    pub tags: Vec<String>,
    /// His shield.
    pub shield: Option<Shield>,
    /// His weapons, the first being his favourite.
    pub attacks: Vec<Weapon>,
    /// His spells and psionic powers.
    pub spells: Vec<Spell>,
    /// The potions he starts with.
    pub potions: Vec<Potion>,
    /// The role that his file gives him, if it gives one.
    pub given_role: Option<Role>,
    /// What he has been told to do.
    pub orders: Orders,
    /// What his file says of how he is drawn.
    pub looks: Looks,
    /// His numbers under the d20 host, if he is of that one.
    #[doc(hidden)]
    pub creature: Option<Arc<Creature>>,
}

impl Sheet {
    /// An unarmed fighter with a d6, and the rest derived from his four attributes.
    pub fn new(name: impl Into<String>, st: i32, dx: i32, iq: i32, ht: i32) -> Self {
        let sheet = Self {
            name: name.into(),
            st,
            dx,
            iq,
            ht,
            hp: st.max(1),
            fp: ht,
            will: iq,
            speed: 0.0,
            movement: 0,
            dodge: 0,
            dr: 0,
            fitness: Fitness::default(),
            high_pain_threshold: false,
            extra_attacks: 0,
            hard_to_kill: 0,
            hard_to_subdue: 0,
            quits_at_hp: None,
            encumbrance: 0,
            stamina_die: Some(Die::D6),
            starts_tired: false,
            tags: Vec::new(),
            shield: None,
            attacks: Vec::new(),
            spells: Vec::new(),
            potions: Vec::new(),
            given_role: None,
            orders: Orders::default(),
            looks: Looks::default(),
            creature: None,
        };
        sheet.with_speed((dx + ht) as f32 / 4.0)
    }

    /// Sets Speed, and derives Move and Dodge from it.
    pub fn with_speed(self, speed: f32) -> Self {
        let whole = speed.floor() as i32;
        Self { speed, movement: whole, dodge: whole + 3 + self.shield_bonus(), ..self }
    }

    /// Takes up a shield, whose bonus goes into Dodge.
    pub fn with_shield(self, shield: Shield) -> Self {
        Self {
            dodge: self.dodge - self.shield_bonus() + shield.bonus,
            shield: Some(shield),
            ..self
        }
    }

    /// Whether fatigue rules apply to him at all.
    pub fn tires(&self) -> bool {
        self.stamina_die.is_some() && (self.fp > 0 || self.creature.is_some())
    }

    #[doc(hidden)]
    pub fn host(&self) -> Host {
        if self.creature.is_some() { Host::D20 } else { Host::ThreeD6 }
    }

    /// The name of the attack that the log knows by this `index`, if he still has it.
    pub(crate) fn attack_name(&self, index: u8) -> Option<&str> {
        match &self.creature {
            Some(creature) => Some(&creature.attacks.get(usize::from(index))?.name),
            None => Some(&self.attacks.get(usize::from(index))?.name),
        }
    }

    /// The same for a spell, or for any feature of a creature.
    pub(crate) fn spell_name(&self, index: u8) -> Option<&str> {
        match &self.creature {
            Some(creature) => Some(&creature.features.get(usize::from(index))?.name),
            None => Some(&self.spells.get(usize::from(index))?.name),
        }
    }

    /// Whether he has this tag, in any letter case.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.to_lowercase() == tag.to_lowercase())
    }

    /// What his shield adds to defences that it covers.
    pub fn shield_bonus(&self) -> i32 {
        self.shield.map_or(0, |shield| shield.bonus)
    }

    /// His Block, shield bonus included.
    pub fn block(&self) -> Option<i32> {
        self.shield.map(|shield| shield.block.unwrap_or_else(|| self.defence_from(shield.skill)))
    }

    /// His Parry with `weapon`, shield bonus included, if it can parry.
    pub fn parry(&self, weapon: &Weapon) -> Option<i32> {
        (weapon.parries && !weapon.is_missile())
            .then(|| weapon.parry.unwrap_or_else(|| self.defence_from(weapon.skill)))
    }

    fn defence_from(&self, skill: i32) -> i32 {
        skill / 2 + 3 + self.shield_bonus()
    }

    /// The value of one attribute.
    pub fn attribute(&self, attribute: Attribute) -> i32 {
        match attribute {
            Attribute::St => self.st,
            Attribute::Dx => self.dx,
            Attribute::Iq => self.iq,
            Attribute::Ht => self.ht,
            Attribute::Will => self.will,
        }
    }
}

/// What a roll is based on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    St,
    Dx,
    Iq,
    Ht,
    Will,
}

impl Attribute {
    /// Whether rolls based on it are physical, unless something says otherwise.
    pub fn is_physical(self) -> bool {
        !matches!(self, Self::Iq | Self::Will)
    }
}

/// How fit a fighter is, which adds to his HT rolls and sets how fast he regains FP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fitness {
    VeryUnfit,
    Unfit,
    #[default]
    Average,
    Fit,
    VeryFit,
}

impl Fitness {
    /// What it adds to HT rolls.
    pub fn bonus(self, rules: &FpRules) -> i32 {
        (self as i32 - Self::Average as i32) * rules.fitness_step
    }

    /// The FP that `minutes` of rest give back, before rounding down.
    pub fn fp_regained(self, minutes: f32, rules: &FpRules) -> f32 {
        let rate = match self {
            Self::VeryUnfit => 0.5,
            Self::Unfit | Self::Average => 1.0,
            Self::Fit | Self::VeryFit => 2.0,
        };
        rate * minutes / rules.recovery_minutes.max(1) as f32
    }
}

/// A shield.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// Skill with the shield.
    #[schemars(range(min = 0, max = 100))]
    pub skill: i32,
    /// Added to every defence from the front and the shield side.
    #[schemars(range(min = 0, max = 10))]
    pub bonus: i32,
    /// Block, bonus included. Derived from the skill if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 100))]
    pub block: Option<i32>,
}

pub(super) const fn one() -> u8 {
    1
}

/// A spell or a psionic power. It does one thing: give exactly one of `damage`, `heals`, `shoves`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// What the log calls it.
    pub name: String,
    /// The number to roll.
    #[schemars(range(min = 0, max = 100))]
    pub skill: i32,
    /// Fatigue points that it costs.
    #[schemars(range(min = 0, max = 100))]
    pub cost: i32,
    /// How many hexes it carries.
    #[schemars(range(min = 0, max = 10000))]
    pub range: i32,
    /// A psionic power's roll is physical; a spell's is not.
    #[serde(default)]
    pub psionic: bool,
    /// A bolt: it flies as a missile does, and deals this damage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
    /// A heal: the hit points that it gives the caster or an ally.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heals: Option<DiceExpr>,
    /// A shove: a foe who fails a DX roll is thrown this many hexes and falls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 20))]
    pub shoves: Option<i32>,
}

/// What a [`Spell`] does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpellEffect {
    /// Deals damage, unless dodged or blocked.
    Bolt(Damage),
    /// Restores hit points.
    Heal(DiceExpr),
    /// Throws a foe this many hexes.
    Shove(i32),
}

impl Spell {
    /// What it does, or `None` unless it does exactly one thing.
    pub fn effect(&self) -> Option<SpellEffect> {
        match (self.damage, self.heals, self.shoves) {
            (Some(damage), None, None) => Some(SpellEffect::Bolt(damage)),
            (None, Some(amount), None) => Some(SpellEffect::Heal(amount)),
            (None, None, Some(hexes)) => Some(SpellEffect::Shove(hexes)),
            _ => None,
        }
    }
}

/// Hit points or fatigue points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    Hp,
    Fp,
}

/// A kind of potion, drunk with a Ready maneuver.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Potion {
    /// What the log calls it.
    pub name: String,
    /// Which points it gives back.
    pub restores: Pool,
    /// How many points it gives back.
    pub amount: DiceExpr,
    /// How many he carries.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 100))]
    pub count: u8,
}
