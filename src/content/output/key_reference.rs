//! The manual's page of keys, written from the schemas that files are checked against.

use std::fmt::Write;

use serde_json::Value;
use strum::IntoEnumIterator;

use crate::combat::Host;
use crate::content::{
    load::doctrine_defaults,
    settings::is_house_rule_key,
    spec::{D20Numbers, FileKind, OVERRIDE_FIELDS, RULESET_DEFAULTS},
    values::{FieldSchema, ValueKind, ValueSchema, toml_writer::to_toml_value},
};

const INTRODUCTION: &str = "\
# Every key

[Files](files.md) explains how these keys fit together. `winded list --keys` writes this page.
";

const D20_INTRODUCTION: &str = "
## A d20 fighter

He has these in place of the keys of [a fighter](#a-fighter) from `st` to `potions`. [The d20 host](d20.md) says how they are played.
";

/// Every key of every kind of file, as Markdown.
pub fn key_reference_page() -> String {
    let mut page = KeyPage { text: INTRODUCTION.to_owned(), described: Vec::new() };
    for kind in FileKind::iter() {
        let defaults = match kind {
            FileKind::Ruleset => RULESET_DEFAULTS.clone().into(),
            FileKind::Doctrine => doctrine_defaults().into(),
            FileKind::Scenario | FileKind::Fighter => Value::Null,
        };
        let _ = write!(page.text, "\n## A {kind}\n");
        page.write_table("", kind.schema(Host::ThreeD6), &defaults);
    }
    page.text += D20_INTRODUCTION;
    page.write_table("", &ValueSchema::of::<D20Numbers>(), &Value::Null);
    page.text
}

/// The table that a field opens, if it opens one, and whether it is a list of them.
fn inner_table(field: &FieldSchema) -> Option<(&ValueSchema, bool)> {
    match &field.schema.kind {
        _ if OVERRIDE_FIELDS.iter().any(|own| own.schema.doc == field.schema.doc) => None,
        ValueKind::Table(_) => Some((&field.schema, false)),
        ValueKind::Dictionary(entry) if is_house_rule_key(&field.key) => Some((entry, false)),
        ValueKind::List { item, .. } if !item.fields().is_empty() => Some((item, true)),
        _ => None,
    }
}

struct KeyPage {
    text: String,
    /// The meanings of each table's keys, with the table's path. Its twins only refer to it.
    described: Vec<(Vec<String>, String)>,
}

impl KeyPage {
    fn write_table(&mut self, path: &str, schema: &ValueSchema, defaults: &Value) {
        let keys: Vec<_> =
            schema.fields().iter().filter(|field| inner_table(field).is_none()).collect();
        if !keys.is_empty() {
            self.write_keys(path.trim_end_matches('.'), &keys, defaults);
        }
        for field in schema.fields() {
            let Some((inner, is_list)) = inner_table(field) else { continue };
            let name = if is_house_rule_key(&field.key) { ".NAME" } else { "" };
            let path = format!("{path}{}{name}", field.key);
            let header = if is_list { format!("[[{path}]]") } else { format!("[{path}]") };
            let _ = write!(self.text, "\n### `{header}`\n\n{}\n", field.schema.doc);
            if path == "sides.fighters" {
                let at = inner.field("at").map_or("", |field| &field.schema.doc);
                let keys = "Each has the keys of [a fighter](#a-fighter), and `at`.";
                let _ = writeln!(self.text, "{keys} {at}");
            } else {
                self.write_table(&format!("{path}."), inner, &defaults[&field.key]);
            }
        }
    }

    fn write_keys(&mut self, path: &str, keys: &[&FieldSchema], defaults: &Value) {
        let text = &mut self.text;
        let meanings: Vec<_> = keys.iter().map(|key| key.schema.doc.clone()).collect();
        if let Some((_, twin)) = self.described.iter().find(|(described, _)| *described == meanings)
        {
            let values: Vec<_> = keys.iter().filter_map(|key| default_of(key, defaults)).collect();
            let _ = write!(text, "It has the keys of `[{twin}]`");
            if !values.is_empty() {
                let _ = write!(text, ", with the defaults {}", values.join(", "));
            }
            return text.push_str(".\n");
        }
        self.described.push((meanings, path.to_owned()));

        let takes = |key: &FieldSchema| brief_allowed_values(&key.schema);
        let all_take_the_same =
            keys.len() > 2 && keys.iter().all(|field| takes(field) == takes(keys[0]));
        if all_take_the_same {
            let _ = writeln!(text, "Each key takes {}.", takes(keys[0]));
            text.push_str("\n| Key | Default | Meaning |\n| --- | --- | --- |\n");
        } else {
            text.push_str("\n| Key | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n");
        }
        for key in keys {
            let required = if key.required && defaults.is_null() { "required" } else { "" };
            let default = default_of(key, defaults).unwrap_or(required.to_owned());
            let takes = if all_take_the_same { String::new() } else { takes(key) + " | " };
            let _ = writeln!(text, "| `{}` | {takes}{default} | {} |", key.key, key.schema.doc);
        }
    }
}

fn default_of(field: &FieldSchema, defaults: &Value) -> Option<String> {
    let is_given = |value: &&Value| !value.is_null() && **value != "";
    let default = [&defaults[&field.key], &field.schema.default].into_iter().find(is_given)?;
    Some(format!("`{}`", to_toml_value(default)))
}

fn brief_allowed_values(schema: &ValueSchema) -> String {
    match &schema.kind {
        ValueKind::Integer { min, max } if min == max => min.to_string(),
        ValueKind::Integer { min, max } => format!("{min} to {max}"),
        ValueKind::Number { min, max } => format!("{min:?} to {max:?}"),
        ValueKind::Text { format } => format.as_deref().unwrap_or("text").to_owned(),
        ValueKind::Choice(names) => format!("`{}`", names.join("`, `")),
        ValueKind::List { item, length: None } => {
            format!("a list of {}", brief_allowed_values(item))
        }
        ValueKind::Either(options) => {
            options.iter().map(brief_allowed_values).collect::<Vec<_>>().join(", or ")
        }
        _ => schema.allowed_values(),
    }
}
