//! What reaches a bout from outside the engine, in the form in which it is stored.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::Value;

use crate::{
    ai::Doctrine,
    combat::{Checkpoint, Choice},
    content::{DEFAULT_DOCTRINE, Design, FileKind, Library},
    dice::LoadedRoll,
};

/// One thing done to a bout. With the seed and the opening design, these decide all the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BoutInput {
    Choice(Choice),
    /// A designer changed the rules, the fighters or the doctrines.
    Edit {
        /// The changes as the log describes them. Stored, so that new wording breaks no replay.
        changes: Vec<String>,
        /// Each of those with no key.
        #[serde(default)]
        words: Vec<String>,
        #[serde(deserialize_with = "deserialize_design")]
        design: Design,
    },
    /// A coming roll was forced.
    Dice(LoadedRoll),
    /// Every forced roll that had not come up was taken back.
    UnloadDice,
}

/// A state that a bout can go on from without re-running what came before.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ResumePoint {
    /// How many inputs led to it.
    pub inputs: usize,
    #[serde(rename = "entries")]
    pub log_len: usize,
    pub checkpoint: Checkpoint,
}

/// Reads a design, replacing any doctrine that today's AI cannot read with a built-in one.
///
/// A replay holds the choices that were made, so its doctrines matter only for playing on.
pub(super) fn deserialize_design<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Design, D::Error> {
    let mut design = Value::deserialize(deserializer)?;
    keep_the_host_of_format_1(&mut design);
    let library = Library::standard();
    for (name, stored) in
        design.get_mut("doctrines").and_then(Value::as_object_mut).into_iter().flatten()
    {
        if Doctrine::deserialize(&*stored).is_err() {
            // Only a built-in name is looked up: a replay reads no other file.
            let is_built_in =
                library.list(FileKind::Doctrine).iter().any(|listing| listing.name == name);
            let current = library
                .doctrine(if is_built_in { name } else { DEFAULT_DOCTRINE })
                .map_err(D::Error::custom)?;
            *stored = serde_json::to_value(current).map_err(D::Error::custom)?;
        }
    }
    Design::deserialize(design).map_err(D::Error::custom)
}

/// A replay in format 1 lacks these settings, because the host then had neither limit. Its bout
/// can be played again only with them off.
fn keep_the_host_of_format_1(design: &mut Value) {
    if let Some(Value::Object(combat)) = design.pointer_mut("/rules/tables/combat") {
        for key in ["evaluate_needs_reach", "ready_to_change_weapons"] {
            combat.entry(key).or_insert(false.into());
        }
    }
}
