//! The parts of a GURPS Character Sheet file that a bout needs, as GCS saves them.
//!
//! GCS stores what it calculated beside what the player chose. Only the calculated values are read.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use super::{notation, other_formats::OtherFormat, traits};

/// The versions of the format that carry calculated values and are known to this reader.
const VERSIONS: RangeInclusive<u32> = 2..=5;
/// Up to this version, a piece of equipment with no quantity has a quantity of 0.
const LAST_VERSION_TO_OMIT_ZERO: u32 = 4;

/// Why a file could not be read as a character sheet.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error(transparent)]
    OtherFormat(#[from] OtherFormat),
    #[error("this sheet is GCS version {0}, and Winded reads versions 2 to 5")]
    TooNew(u32),
    #[error("this file is empty")]
    Empty,
    #[error("this is not a GCS character sheet: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("this GCS file has no attributes: it may be a template or a library, not a character")]
    NotACharacter,
    #[error("this character has no {0}, and a fighter needs ST, DX, IQ and HT: add {0} in GCS")]
    MissingAttribute(&'static str),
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
    pub lifting_st_bonus: f64,
    pub move_bonus: f64,
    pub dodge_bonus: f64,
    #[serde(rename = "move")]
    pub moves: Vec<f64>,
    pub dodge: Vec<f64>,
}

/// A trait, skill, spell, piece of equipment or modifier, or a container of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct SheetEntry {
    id: String,
    /// Before version 5, what kind of entry it is.
    r#type: String,
    name: String,
    description: String,
    notes: Value,
    local_notes: Value,
    /// The text for each `@key@` in its names.
    replacements: BTreeMap<String, String>,
    #[serde(alias = "categories")]
    tags: Vec<String>,
    // Version 2 has these as switches, and later versions as tags.
    mental: bool,
    social: bool,
    exotic: bool,
    supernatural: bool,
    disabled: bool,
    equipped: bool,
    pub quantity: Option<f64>,
    can_level: bool,
    levels: Value,
    pub casting_cost: Value,
    pub casting_time: Value,
    features: Vec<LooseTable>,
    modifiers: Vec<SheetEntry>,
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

        if text.trim().is_empty() {
            return Err(SheetError::Empty);
        }
        OtherFormat::of_text(text).map_or(Ok(()), Err)?;
        let SheetVersion { version } = serde_json::from_str(text)?;
        if version < *VERSIONS.start() {
            return Err(OtherFormat::GcsVersion1.into());
        }
        if version > *VERSIONS.end() {
            return Err(SheetError::TooNew(version));
        }
        let mut sheet: Self = serde_json::from_str(text)?;
        if sheet.attributes.is_empty() {
            return Err(SheetError::NotACharacter);
        }
        for entries in
            [&mut sheet.traits, &mut sheet.skills, &mut sheet.spells, &mut sheet.equipment]
        {
            fill_names(entries, None);
        }
        if version <= LAST_VERSION_TO_OMIT_ZERO {
            fill_quantities(&mut sheet.equipment);
        }
        Ok(sheet)
    }

    /// One of the four attributes that every fighter has. `title` is its name in capitals.
    pub fn required_attribute(&self, title: &'static str) -> Result<i32, SheetError> {
        let id = title.to_lowercase();
        if !self.attributes.iter().any(|attribute| attribute.attr_id == id) {
            return Err(SheetError::MissingAttribute(title));
        }
        Ok(self.attribute(&id).ok_or(SheetError::Uncalculated(title))? as i32)
    }

    pub fn attribute(&self, id: &str) -> Option<f64> {
        let attribute = self.attributes.iter().find(|attribute| attribute.attr_id == id)?;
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

    /// The entries of `list` that are enabled or equipped, and not inside one that is not.
    pub fn entries_in_use(&self, list: SheetList) -> Vec<&SheetEntry> {
        let is_carried = |entry: &SheetEntry| entry.equipped && entry.quantity != Some(0.0);
        match list {
            SheetList::Traits => flatten(&self.traits, |_| true),
            SheetList::Equipment => flatten(&self.equipment, is_carried),
            SheetList::Skills => flatten(&self.skills, |_| true),
            SheetList::Spells => flatten(&self.spells, |_| true),
        }
    }

    /// As [`Self::entries_in_use`], less the containers.
    pub fn items(&self, list: SheetList) -> impl Iterator<Item = &SheetEntry> {
        self.entries_in_use(list).into_iter().filter(|entry| !entry.is_container())
    }
}

/// `entries` and their children, less any that are disabled or not wanted, and the children of those.
fn flatten(entries: &[SheetEntry], is_wanted: fn(&SheetEntry) -> bool) -> Vec<&SheetEntry> {
    let wanted = entries.iter().filter(|entry| !entry.disabled && is_wanted(entry));
    wanted.flat_map(|entry| [vec![entry], flatten(&entry.children, is_wanted)].concat()).collect()
}

/// Fills in each `@key@`. A modifier takes the replacements of the entry that it modifies, `owner`.
fn fill_names(entries: &mut [SheetEntry], owner: Option<&BTreeMap<String, String>>) {
    for entry in entries {
        let replacements =
            owner.filter(|_| entry.replacements.is_empty()).unwrap_or(&entry.replacements);
        let of_weapons = entry.weapons.iter_mut().flat_map(|weapon| weapon.typed.0.values_mut());
        let of_weapons = of_weapons.filter_map(|value| match value {
            Value::String(text) => Some(text),
            _ => None,
        });
        for text in of_weapons.chain([&mut entry.name, &mut entry.description]) {
            *text = notation::with_replacements(text, replacements);
        }
        fill_names(&mut entry.modifiers, Some(replacements));
        fill_names(&mut entry.children, owner);
    }
}

/// A container may have no quantity for another reason: version 2 gives it none.
fn fill_quantities(equipment: &mut [SheetEntry]) {
    for entry in equipment {
        if !entry.is_container() {
            entry.quantity.get_or_insert(0.0);
        }
        fill_quantities(&mut entry.children);
    }
}

impl SheetEntry {
    /// Equipment has a description where everything else has a name.
    pub fn title(&self) -> &str {
        let title = [&self.name, &self.description].into_iter().find(|title| !title.is_empty());
        title.map_or("", |title| title.trim())
    }

    /// In version 5, the id of a container starts with a capital.
    fn is_container(&self) -> bool {
        let is_by_id = self.r#type.is_empty() && self.id.starts_with(['T', 'P', 'M', 'F']);
        !self.children.is_empty() || self.r#type.ends_with("container") || is_by_id
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        let switches = [
            ("Mental", self.mental),
            ("Social", self.social),
            ("Exotic", self.exotic),
            ("Supernatural", self.supernatural),
        ];
        switches.contains(&(tag, true))
            || self.tags.iter().any(|own_tag| own_tag.eq_ignore_ascii_case(tag))
    }

    /// Its levels, which may be typed into its name. GCS stores none for a trait with 0 levels.
    pub fn levels(&self) -> f64 {
        let name = self.title().split('(').next().unwrap_or_default();
        let in_name = name.split_whitespace().next_back().and_then(|word| word.parse::<u8>().ok());
        let stored =
            self.calc.number("current_level").or_else(|| text_of(&self.levels)?.parse().ok());
        stored.or(in_name.map(f64::from)).unwrap_or(if self.can_level { 0.0 } else { 1.0 })
    }

    fn enabled_modifiers(&self) -> impl Iterator<Item = &Self> {
        flatten(&self.modifiers, |_| true).into_iter().filter(|modifier| !modifier.is_container())
    }

    /// Its first modifier that has one of `names`, given as for [`traits::is_one_of`].
    pub fn modifier(&self, names: &str) -> Option<&Self> {
        self.enabled_modifiers().find(|modifier| traits::is_one_of(modifier, names))
    }

    pub fn notes(&self) -> String {
        text_of(&self.notes).or_else(|| text_of(&self.local_notes)).unwrap_or_default()
    }

    /// Whether all that it does is add to attributes and DR, which GCS has counted already.
    pub fn only_changes_calculated_numbers(&self) -> bool {
        let is_counted = |feature: &LooseTable| {
            feature.text("type").is_some_and(|kind| kind == "attribute_bonus" || kind == "dr_bonus")
        };
        !self.features.is_empty()
            && self.features.iter().all(is_counted)
            && self.enabled_modifiers().next().is_none()
    }

    pub fn modifier_names(&self) -> Vec<&str> {
        self.enabled_modifiers().map(Self::title).filter(|title| !title.is_empty()).collect()
    }

    /// Its uses as a weapon, less those that the player has hidden.
    pub fn visible_weapons(&self) -> impl Iterator<Item = &WeaponUse> {
        self.weapons.iter().filter(|weapon| !weapon.is_hidden())
    }

    /// The part of a shield's defence bonus that GCS has added into Dodge, Parry and Block.
    pub fn calculated_defence_bonus(&self) -> i32 {
        self.sum_of_features(|feature| {
            feature.text("attribute").is_some_and(|attribute| attribute == "block")
        })
    }

    /// The part that GCS only lists, as a conditional modifier, for the player to add.
    pub fn conditional_defence_bonus(&self) -> i32 {
        self.sum_of_features(|feature| {
            let situation = feature.text("situation").unwrap_or_default().to_lowercase();
            ["dodge", "parry", "block"].iter().all(|defence| situation.contains(defence))
        })
    }

    fn sum_of_features(&self, counts: impl Fn(&LooseTable) -> bool) -> i32 {
        let features = self.enabled_modifiers().chain([self]).flat_map(|entry| &entry.features);
        features
            .filter(|feature| counts(feature))
            .filter_map(|feature| feature.number("amount"))
            .sum::<f64>() as i32
    }
}

impl WeaponUse {
    pub fn is_hidden(&self) -> bool {
        self.typed.0.get("hide").is_some_and(|hide| hide == true)
    }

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
