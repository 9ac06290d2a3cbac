//! The keys that only a 3d6 fighter has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::{Fitness, Potion, Sheet, Shield, Spell, Weapon};
use crate::content::values::{KeyPath, Problems};

/// What is left out is derived from his four attributes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GurpsNumbers {
    /// Strength.
    #[schemars(title = "ST", range(min = 0, max = 1000))]
    pub st: i32,
    /// Dexterity.
    #[schemars(title = "DX", range(min = 0, max = 100))]
    pub dx: i32,
    /// Intelligence.
    #[schemars(title = "IQ", range(min = 0, max = 100))]
    pub iq: i32,
    /// Health.
    #[schemars(title = "HT", range(min = 0, max = 100))]
    pub ht: i32,
    /// Hit points. ST if left out.
    #[schemars(title = "HP", range(min = 1, max = 10000))]
    pub hp: Option<i32>,
    /// Fatigue points. HT if left out; with 0 he never tires.
    #[schemars(title = "FP", range(min = 0, max = 1000))]
    pub fp: Option<i32>,
    /// Will. IQ if left out.
    #[schemars(range(min = 0, max = 100))]
    pub will: Option<i32>,
    /// Decides the order of play. A quarter of DX + HT if left out.
    #[schemars(range(min = 0, max = 100))]
    pub speed: Option<f64>,
    /// Hexes in a full Move. Speed, rounded down, if left out.
    #[serde(rename = "move")]
    #[schemars(range(min = 0, max = 100))]
    pub movement: Option<i32>,
    /// Dodge, shield bonus included. Derived from Speed if left out.
    #[schemars(range(min = 0, max = 100))]
    pub dodge: Option<i32>,
    /// Damage resistance, taken off every hit.
    #[schemars(title = "DR", range(min = 0, max = 10000))]
    pub dr: i32,
    /// Adds to his HT rolls, from -2 to +2. The fit regain FP twice as fast, and the very unfit half as fast.
    pub fitness: Fitness,
    /// He suffers no shock from wounds, and has a bonus against being stunned by them.
    #[schemars(title = "High Pain Threshold")]
    pub high_pain_threshold: bool,
    /// Further attacks that he makes whenever he attacks in melee, with the same weapon on the same foe.
    #[schemars(title = "Extra Attacks", range(min = 0, max = 10))]
    pub extra_attacks: u8,
    /// Added to his rolls against death. If only this saves him, he is knocked out.
    #[schemars(title = "Hard to Kill", range(min = 0, max = 20))]
    pub hard_to_kill: i32,
    /// Added to his rolls to stay conscious.
    #[schemars(title = "Hard to Subdue", range(min = 0, max = 20))]
    pub hard_to_subdue: i32,
    /// He gives up, and leaves the fight, at a wound that leaves him this many HP or fewer. He fights until he drops if left out.
    #[schemars(title = "Quits at HP", range(min = -10000, max = 10000))]
    pub quits_at_hp: Option<i32>,
    /// His level of encumbrance, which a long fight can charge FP for. It does not alter Move or Dodge.
    #[schemars(range(min = 0, max = 4))]
    pub encumbrance: i32,
    /// His shield.
    pub shield: Option<Shield>,
    /// His weapons, the first being his favourite.
    pub attacks: Vec<Weapon>,
    /// His spells and psionic powers.
    pub spells: Vec<Spell>,
    /// The potions he starts with.
    pub potions: Vec<Potion>,
}

impl Default for GurpsNumbers {
    fn default() -> Self {
        Self {
            st: 10,
            dx: 10,
            iq: 10,
            ht: 10,
            hp: None,
            fp: None,
            will: None,
            speed: None,
            movement: None,
            dodge: None,
            dr: 0,
            fitness: Fitness::default(),
            high_pain_threshold: false,
            extra_attacks: 0,
            hard_to_kill: 0,
            hard_to_subdue: 0,
            quits_at_hp: None,
            encumbrance: 0,
            shield: None,
            attacks: Vec::new(),
            spells: Vec::new(),
            potions: Vec::new(),
        }
    }
}

impl GurpsNumbers {
    pub(super) fn sheet(&self, name: &str) -> Sheet {
        let mut derived = Sheet::new(name, self.st, self.dx, self.iq, self.ht);
        if let Some(speed) = self.speed {
            derived = derived.with_speed(speed as f32);
        }
        if let Some(shield) = self.shield {
            derived = derived.with_shield(shield);
        }
        Sheet {
            hp: self.hp.unwrap_or(derived.hp),
            fp: self.fp.unwrap_or(derived.fp),
            will: self.will.unwrap_or(derived.will),
            movement: self.movement.unwrap_or(derived.movement),
            dodge: self.dodge.unwrap_or(derived.dodge),
            dr: self.dr,
            fitness: self.fitness,
            high_pain_threshold: self.high_pain_threshold,
            extra_attacks: self.extra_attacks,
            hard_to_kill: self.hard_to_kill,
            hard_to_subdue: self.hard_to_subdue,
            quits_at_hp: self.quits_at_hp,
            encumbrance: self.encumbrance,
            attacks: self.attacks.clone(),
            spells: self.spells.clone(),
            potions: self.potions.clone(),
            ..derived
        }
    }

    pub(super) fn validate(&self, path: &KeyPath, problems: &mut Problems) {
        for (index, spell) in self.spells.iter().enumerate() {
            if spell.effect().is_none() {
                let name = &spell.name;
                let effects = "`damage`, `heals` and `shoves`";
                let message = format!("the spell `{name}` needs exactly one of {effects}");
                problems.add(&path.key("spells").item(index), message);
            }
        }
    }
}
