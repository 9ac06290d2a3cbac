//! The parts of a GURPS Character Sheet file that a bout needs, in the shape GCS saves them.
//!
//! GCS stores what it calculated beside what the player chose. Only the calculated values are read.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

/// The versions of the format that carry calculated values and are known to this reader.
const VERSIONS: RangeInclusive<u32> = 2..=5;

/// Why a file could not be read as a character sheet.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("this is {0}, which holds no calculated values: open it in a current GCS and save it")]
    TooOld(&'static str),
    #[error("this sheet is GCS version {0}, and Winded reads versions 2 to 5")]
    TooNew(u32),
    #[error("this is not a GCS character sheet: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("this GCS file has no attributes: it may be a template or a library, not a character")]
    NotACharacter,
    #[error("the sheet has no calculated value for {0}: open it in a current GCS and save it")]
    Uncalculated(&'static str),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub profile: Profile,
    settings: Settings,
    attributes: Vec<Attribute>,
    #[serde(alias = "advantages")]
    traits: Vec<Node>,
    skills: Vec<Node>,
    spells: Vec<Node>,
    pub equipment: Vec<Node>,
    pub calc: Totals,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub name: String,
    #[serde(rename = "SM")]
    pub size: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "hit_locations")]
    body_type: Body,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Body {
    locations: Vec<Location>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Location {
    id: String,
    calc: Calculated,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Attribute {
    attr_id: String,
    calc: Calculated,
}

/// Move and Dodge are listed from no encumbrance up.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Totals {
    pub basic_lift: Value,
    #[serde(rename = "move")]
    pub moves: Vec<f64>,
    pub dodge: Vec<f64>,
}

/// A trait, skill, spell or piece of equipment, or a container of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    name: String,
    description: String,
    disabled: bool,
    equipped: bool,
    quantity: Option<f64>,
    features: Vec<Calculated>,
    children: Vec<Node>,
    pub weapons: Vec<Attack>,
    pub calc: Calculated,
}

/// One way of using a weapon.
#[derive(Debug, Default, Deserialize)]
pub struct Attack {
    #[serde(default)]
    calc: Calculated,
    #[serde(flatten)]
    chosen: Calculated,
}

/// A table whose values are numbers in one version of GCS and text in the next.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Calculated(BTreeMap<String, Value>);

/// The list of the sheet that a node is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Traits,
    Equipment,
    Skills,
    Spells,
}

impl Sheet {
    pub fn parse(text: &str) -> Result<Self, SheetError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        if text.trim_start().starts_with('<') {
            return Err(SheetError::TooOld("an XML sheet"));
        }
        let Header { version } = serde_json::from_str(text)?;
        if version < *VERSIONS.start() {
            return Err(SheetError::TooOld("a version 1 sheet"));
        }
        if version > *VERSIONS.end() {
            return Err(SheetError::TooNew(version));
        }
        let sheet: Self = serde_json::from_str(text)?;
        if sheet.attributes.is_empty() {
            return Err(SheetError::NotACharacter);
        }
        Ok(sheet)
    }

    pub fn attribute(&self, id: &str) -> Option<f64> {
        let attribute = self.attributes.iter().find(|it| it.attr_id == id)?;
        attribute.calc.number("value")
    }

    /// The torso's DR by kind of damage (`all` for every kind), or `None` for a body with no torso.
    pub fn torso_dr(&self) -> Option<Vec<(&str, f64)>> {
        let locations = &self.settings.body_type.locations;
        let torso = locations.iter().find(|location| location.id == "torso")?;
        Some(match torso.calc.0.get("dr") {
            Some(Value::Object(kinds)) => {
                kinds.iter().filter_map(|(kind, dr)| Some((kind.as_str(), dr.as_f64()?))).collect()
            }
            plain => vec![("all", plain.and_then(Value::as_f64).unwrap_or(0.0))],
        })
    }

    /// Every node that is switched on or equipped, and not inside one that is not.
    pub fn in_use(&self) -> Vec<(List, &Node)> {
        fn gather<'a>(list: List, nodes: &'a [Node], found: &mut Vec<(List, &'a Node)>) {
            for node in nodes {
                let at_hand = node.equipped && node.quantity != Some(0.0);
                if !node.disabled && (list != List::Equipment || at_hand) {
                    found.push((list, node));
                    gather(list, &node.children, found);
                }
            }
        }

        let mut found = Vec::new();
        gather(List::Traits, &self.traits, &mut found);
        gather(List::Equipment, &self.equipment, &mut found);
        gather(List::Skills, &self.skills, &mut found);
        gather(List::Spells, &self.spells, &mut found);
        found
    }
}

impl Node {
    /// Equipment has a description where everything else has a name.
    pub fn title(&self) -> &str {
        let title = [&self.name, &self.description].into_iter().find(|it| !it.is_empty());
        title.map_or("", |title| title.trim())
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// A shield's defence bonus, which GCS records as a bonus to Block.
    pub fn block_bonus(&self) -> f64 {
        self.features
            .iter()
            .filter(|feature| feature.text("attribute").as_deref() == Some("block"))
            .filter_map(|feature| feature.number("amount"))
            .sum()
    }
}

impl Attack {
    pub fn is_missile(&self) -> bool {
        match self.chosen.text("type") {
            Some(kind) => kind == "ranged_weapon",
            None => self.chosen.text("id").is_some_and(|id| id.starts_with('W')),
        }
    }

    /// A value that means something only once GCS has worked it out: level, damage, parry, block.
    pub fn calculated(&self, key: &str) -> Option<String> {
        self.calc.text(key)
    }

    /// A value that GCS repeats under `calc` only where something has changed it.
    pub fn stated(&self, key: &str) -> Option<String> {
        self.calc.text(key).or_else(|| self.chosen.text(key))
    }
}

impl Calculated {
    pub fn text(&self, key: &str) -> Option<String> {
        self.0.get(key).and_then(text_of)
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.text(key)?.parse().ok()
    }
}

/// A number or a string as trimmed text; `None` for anything empty.
pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
