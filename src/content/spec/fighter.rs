//! A fighter as a file describes him.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{GurpsNumbers, Numbers, overrides::Overrides};
use crate::{
    board::{Facing, Hex},
    combat::{Host, Looks, Orders, Role, Sheet},
    content::values::{KeyPath, Problem, Problems, suggest},
    dice::Die,
};

/// A fighter, or several alike. His other keys are those of his host.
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
    /// His normal stamina die. With `none` he never tires.
    #[serde(serialize_with = "write_die", deserialize_with = "read_die")]
    #[schemars(schema_with = "die_schema")]
    pub stamina_die: Option<Die>,
    /// He begins each fight at the first level of each track at which he is tired.
    pub starts_tired: bool,
    /// Words that pick him out for a house rule's `who`, such as `heavy`.
    pub tags: Vec<String>,
    /// The numbers of the game that he is of.
    #[serde(flatten)]
    #[schemars(skip)]
    pub numbers: Numbers,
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
            stamina_die: Some(Die::D6),
            starts_tired: false,
            tags: Vec::new(),
            numbers: Numbers::ThreeD6(GurpsNumbers::default()),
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
        let numbers = match &self.numbers {
            Numbers::ThreeD6(numbers) => numbers.sheet(&self.name),
            Numbers::D20(numbers) => numbers.sheet(&self.name),
        };
        Sheet {
            stamina_die: self.stamina_die,
            starts_tired: self.starts_tired,
            tags: self.tags.clone(),
            given_role: self.role,
            orders: self.orders.clone(),
            looks: self.looks.clone(),
            ..numbers
        }
    }

    pub fn host(&self) -> Host {
        match self.numbers {
            Numbers::ThreeD6(_) => Host::ThreeD6,
            Numbers::D20(_) => Host::D20,
        }
    }

    /// The same fighter, with what his class gives him written out.
    pub fn filled_in(&self) -> Self {
        match &self.numbers {
            Numbers::D20(numbers) => Self { numbers: numbers.filled_in().into(), ..self.clone() },
            Numbers::ThreeD6(_) => self.clone(),
        }
    }

    /// Checks what can be wrong with a fighter in any scenario. His table is at `path`.
    pub(crate) fn validate(&self, path: &KeyPath) -> Result<(), Problems> {
        let mut problems = Problems::default();
        if self.name.trim().is_empty() {
            problems.add(&path.key("name"), "a fighter needs a `name`".to_owned());
        }
        match &self.numbers {
            Numbers::ThreeD6(numbers) => numbers.validate(path, &mut problems),
            Numbers::D20(numbers) => numbers.validate(&self.name, path, &mut problems),
        }
        if let Some(name) = &self.orders.weapon
            && let sheet = self.sheet()
            && sheet.ordered_attack().is_none()
        {
            let help = suggest(name, (0..=u8::MAX).map_while(|index| sheet.attack_name(index)));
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
