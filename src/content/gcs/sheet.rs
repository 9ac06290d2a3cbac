//! The parts of a GURPS Character Sheet file that a bout needs, as GCS saves them.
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
pub struct CharacterSheet {
    pub profile: Profile,
    settings: SheetSettings,
    attributes: Vec<SheetAttribute>,
    #[serde(alias = "advantages")]
    traits: Vec<SheetEntry>,
    skills: Vec<SheetEntry>,
    spells: Vec<SheetEntry>,
    pub equipment: Vec<SheetEntry>,
    pub calc: CalculatedTotals,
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
struct SheetSettings {
    #[serde(alias = "hit_locations")]
    body_type: BodyType,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct BodyType {
    locations: Vec<HitLocation>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct HitLocation {
    id: String,
    calc: LooseTable,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct SheetAttribute {
    attr_id: String,
    calc: LooseTable,
}

/// Move and Dodge are listed from no encumbrance up.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct CalculatedTotals {
    pub basic_lift: Value,
    #[serde(rename = "move")]
    pub moves: Vec<f64>,
    pub dodge: Vec<f64>,
}

/// A trait, skill, spell or piece of equipment, or a container of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct SheetEntry {
    name: String,
    description: String,
    disabled: bool,
    equipped: bool,
    quantity: Option<f64>,
    features: Vec<LooseTable>,
    children: Vec<SheetEntry>,
    pub weapons: Vec<WeaponUse>,
    pub calc: LooseTable,
}

/// One way of using a weapon.
#[derive(Debug, Default, Deserialize)]
pub struct WeaponUse {
    #[serde(default)]
    calc: LooseTable,
    #[serde(flatten)]
    typed: LooseTable,
}

/// A table whose values are numbers in one version of GCS and text in the next.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct LooseTable(BTreeMap<String, Value>);

/// The list of the sheet that an entry is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetList {
    Traits,
    Equipment,
    Skills,
    Spells,
}

impl CharacterSheet {
    pub fn parse(text: &str) -> Result<Self, SheetError> {
        #[derive(Deserialize)]
        struct SheetVersion {
            version: u32,
        }

        if text.trim_start().starts_with('<') {
            return Err(SheetError::TooOld("an XML sheet"));
        }
        let SheetVersion { version } = serde_json::from_str(text)?;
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

    /// Every entry that is switched on or equipped, and not inside one that is not.
    pub fn entries_in_use(&self) -> Vec<(SheetList, &SheetEntry)> {
        fn collect_in_use<'a>(
            list: SheetList,
            entries: &'a [SheetEntry],
            found: &mut Vec<(SheetList, &'a SheetEntry)>,
        ) {
            for entry in entries {
                let at_hand = entry.equipped && entry.quantity != Some(0.0);
                if !entry.disabled && (list != SheetList::Equipment || at_hand) {
                    found.push((list, entry));
                    collect_in_use(list, &entry.children, found);
                }
            }
        }

        let mut found = Vec::new();
        collect_in_use(SheetList::Traits, &self.traits, &mut found);
        collect_in_use(SheetList::Equipment, &self.equipment, &mut found);
        collect_in_use(SheetList::Skills, &self.skills, &mut found);
        collect_in_use(SheetList::Spells, &self.spells, &mut found);
        found
    }

    /// Each way of attacking with an entry that is in use.
    pub fn weapon_uses(&self) -> impl Iterator<Item = (SheetList, &SheetEntry, &WeaponUse)> {
        let entries = self.entries_in_use().into_iter();
        entries.flat_map(|(list, entry)| entry.weapons.iter().map(move |it| (list, entry, it)))
    }
}

impl SheetEntry {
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

impl WeaponUse {
    pub fn is_missile(&self) -> bool {
        match self.typed.text("type") {
            Some(kind) => kind == "ranged_weapon",
            None => self.typed.text("id").is_some_and(|id| id.starts_with('W')),
        }
    }

    /// A value that means something only once GCS has worked it out: level, damage, parry, block.
    pub fn calculated(&self, key: &str) -> Option<String> {
        self.calc.text(key)
    }

    /// A value that GCS repeats under `calc` only where something has changed it.
    pub fn calculated_or_typed(&self, key: &str) -> Option<String> {
        self.calc.text(key).or_else(|| self.typed.text(key))
    }
}

impl LooseTable {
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
