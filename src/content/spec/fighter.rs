//! A fighter as a file describes him.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::overrides::Overrides;
use crate::{
    board::{Facing, Hex},
    combat::{Fitness, Looks, Orders, Potion, Role, Sheet, Shield, Spell, Weapon},
    content::values::{KeyPath, Problem, Problems, suggest},
    dice::Die,
};

/// A fighter, or several alike. What is left out is derived from his four attributes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FighterSpec {
    /// What he is called. No two fighters of a scenario share a name.
    pub name: String,
    /// Anything worth remembering about him. It changes nothing, and a report prints it.
    pub notes: String,
    /// His hex, as axial `[q, r]`: `[0, 0]` is the centre, `q` grows east and `r` south-east.
    pub at: Option<[i16; 2]>,
    /// Which way he starts facing. Towards the nearest foe if left out.
    pub facing: Option<Facing>,
    /// How many of him there are. Copies are numbered, and take the nearest free hexes.
    #[schemars(range(min = 0, max = 200))]
    pub count: u32,
    /// Hexes that the copies leave between one another, where there is room.
    #[schemars(title = "Gap between copies", range(min = 0, max = 10))]
    pub spread: u32,
    /// The stage of a long day in which he comes on, counted from 1.
    #[schemars(range(min = 1, max = 100))]
    pub stage: u32,
    /// His own doctrine, by name or path. His side's if left out.
    #[schemars(title = "Doctrine")]
    pub ai: Option<String>,
    /// What the AI has him do for his side. If left out, it goes by whether his highest skill is with a melee weapon, a missile, a hostile spell or a healing one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// What he has been told to do. The AI follows these, and a player need not.
    #[serde(skip_serializing_if = "Orders::is_empty")]
    pub orders: Orders,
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
    /// His normal stamina die. With `none` he never tires.
    #[serde(serialize_with = "write_die", deserialize_with = "read_die")]
    #[schemars(schema_with = "die_schema")]
    pub stamina_die: Option<Die>,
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
    /// Words that pick him out for a house rule's `who`, such as `heavy`.
    pub tags: Vec<String>,
    /// His shield.
    pub shield: Option<Shield>,
    /// His weapons, the first being his favourite.
    pub attacks: Vec<Weapon>,
    /// His spells and psionic powers.
    pub spells: Vec<Spell>,
    /// The potions he starts with.
    pub potions: Vec<Potion>,
    /// How he is drawn. It changes nothing in a bout.
    #[serde(skip_serializing_if = "Looks::is_empty")]
    pub looks: Looks,
    /// His own values for the settings of the fatigue rules.
    #[serde(flatten)]
    #[schemars(skip)]
    pub overrides: Overrides,
}

impl Default for FighterSpec {
    fn default() -> Self {
        Self {
            name: String::new(),
            notes: String::new(),
            at: None,
            facing: None,
            count: 1,
            spread: 0,
            stage: 1,
            ai: None,
            role: None,
            orders: Orders::default(),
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
            stamina_die: Some(Die::D6),
            fitness: Fitness::default(),
            high_pain_threshold: false,
            extra_attacks: 0,
            hard_to_kill: 0,
            hard_to_subdue: 0,
            quits_at_hp: None,
            encumbrance: 0,
            tags: Vec::new(),
            shield: None,
            attacks: Vec::new(),
            spells: Vec::new(),
            potions: Vec::new(),
            looks: Looks::default(),
            overrides: Overrides::default(),
        }
    }
}

impl FighterSpec {
    /// The hex he is placed on.
    pub fn hex(&self) -> Option<Hex> {
        self.at.map(|[q, r]| Hex::new(q.into(), r.into()))
    }

    /// The name of each copy of him.
    pub fn names(&self) -> Vec<String> {
        match self.count {
            1 => vec![self.name.clone()],
            count => (1..=count).map(|number| format!("{} {number}", self.name)).collect(),
        }
    }

    /// His numbers, with everything derived filled in.
    pub fn sheet(&self) -> Sheet {
        let mut derived = Sheet::new(&self.name, self.st, self.dx, self.iq, self.ht);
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
            stamina_die: self.stamina_die,
            tags: self.tags.clone(),
            attacks: self.attacks.clone(),
            spells: self.spells.clone(),
            potions: self.potions.clone(),
            given_role: self.role,
            orders: self.orders.clone(),
            looks: self.looks.clone(),
            ..derived
        }
    }

    /// Checks what can be wrong with a fighter in any scenario. His table is at `path`.
    pub(crate) fn validate(&self, path: &KeyPath) -> Result<(), Problems> {
        let mut problems = Problems::default();
        if self.name.trim().is_empty() {
            problems.add(&path.key("name"), "a fighter needs a `name`".to_owned());
        }
        for (index, spell) in self.spells.iter().enumerate() {
            if spell.effect().is_none() {
                let name = &spell.name;
                let effects = "`damage`, `heals` and `shoves`";
                let message = format!("the spell `{name}` needs exactly one of {effects}");
                problems.add(&path.key("spells").item(index), message);
            }
        }
        if let Some(name) = &self.orders.weapon
            && !self.attacks.iter().any(|weapon| weapon.is_called(name))
        {
            let help = suggest(name, self.attacks.iter().map(|weapon| weapon.name.as_str()));
            let problem = Problem::new(format!("{} has no weapon called `{name}`", self.name));
            problems.add(&path.key("orders").key("weapon"), problem.help(help));
        }
        problems.into_result(())
    }

    /// This fighter under the name, and in the place, that `other` has in a scenario.
    pub(crate) fn in_place_of(self, other: &Self) -> Self {
        let Self { name, at, facing, count, spread, stage, ai, .. } = other.clone();
        let orders = Orders { weapon: self.orders.weapon.clone(), ..other.orders.clone() };
        Self { name, at, facing, count, spread, stage, ai: ai.or(self.ai), orders, ..self }
    }
}

const NO_DIE: &str = "none";

#[expect(clippy::ref_option, clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn write_die<S: Serializer>(die: &Option<Die>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&die.map_or(NO_DIE.to_owned(), |die| die.to_string()))
}

fn read_die<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Die>, D::Error> {
    match String::deserialize(deserializer)?.as_str() {
        NO_DIE => Ok(None),
        die => Die::deserialize(serde::de::value::StrDeserializer::new(die)).map(Some),
    }
}

fn die_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let dice = Die::ALL.iter().map(Die::to_string);
    let names: Vec<String> = dice.chain([NO_DIE.to_owned()]).collect();
    schemars::json_schema!({ "type": "string", "enum": names })
}
