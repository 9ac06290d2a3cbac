//! Importing GURPS Character Sheet files and stat blocks, tried on small sheets written for the purpose.

mod attacks;
mod attributes;
mod files;
pub mod stat_blocks;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use winded::internals::content::Import;

/// A version 5 sheet: a guard with an axe and a shield, carrying 40 lb at a Basic Lift of 29 lb.
pub fn guard() -> Value {
    let values = [
        ("st", 12.0),
        ("dx", 11.0),
        ("iq", 9.0),
        ("ht", 13.0),
        ("hp", 14.0),
        ("fp", 15.0),
        ("will", 10.0),
        ("basic_speed", 6.25),
    ];
    json!({
        "version": 5,
        "profile": {"name": "Guard"},
        "settings": {"body_type": {"locations": [{"id": "skull", "calc": {"dr": {"all": 9}}}, {"id": "torso", "calc": {"dr": {"all": 3}}}]}},
        "attributes": values.map(|(id, value)| json!({"attr_id": id, "calc": {"value": value}})),
        "traits": [],
        "equipment": [
            {"description": "Axe", "equipped": true, "calc": {"extended_weight": "25 lb"},
             "weapons": [{"id": "w1", "usage": "Swung", "reach": "1", "calc": {"level": 14, "damage": "2d+1 cut", "parry": "12U"}}]},
            {"description": "Shield", "equipped": true, "calc": {"extended_weight": "15 lb"},
             "features": [{"attribute": "block", "amount": 2}],
             "weapons": [{"id": "w2", "reach": "1", "calc": {"level": 12, "damage": "1d cr", "block": "11"}}]},
        ],
        "calc": {"basic_lift": "29 lb", "move": [6, 4, 3, 2, 1], "dodge": [11, 10, 9, 8, 7]},
    })
}

fn with_traits(traits: Value) -> Value {
    let mut sheet = guard();
    sheet["traits"] = traits;
    sheet
}

fn saved(sheet: &impl ToString) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("hero.gcs");
    std::fs::write(&path, sheet.to_string()).unwrap();
    (folder, path)
}

fn imported(sheet: &Value) -> Import {
    Import::read(&saved(sheet).1).unwrap()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn set_attribute(sheet: &mut Value, id: &str, calc: Value) {
    let attributes = sheet["attributes"].as_array_mut().unwrap();
    attributes.retain(|attribute| attribute["attr_id"] != id);
    attributes.push(json!({"attr_id": id, "calc": calc}));
}
