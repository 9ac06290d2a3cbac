//! The file formats described for others: as JSON Schema for editors, and as a page for people.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{
    FileKind,
    document::{Table, into_table},
    loader::doctrine_defaults,
    rules::DEFAULTS,
    shape::{Field, Kind, Shape},
    writer::scalar,
};

impl FileKind {
    /// A JSON Schema with which an editor can complete and check such a file.
    pub fn json_schema(self) -> Value {
        let mut root = into_table(
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": format!("A Winded {self}") }),
        );
        root.extend(into_table(schema(self.shape(), false)));
        root.into()
    }
}

/// Only the items of a list must be whole; any other table may inherit what it leaves out.
fn schema(shape: &Shape, is_whole: bool) -> Value {
    let mut schema = match &shape.kind {
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Number { min, max } => json!({ "type": "number", "minimum": min, "maximum": max }),
        Kind::Text { format: Some(_) } => json!({ "type": ["string", "integer"] }),
        Kind::Text { format: None } => json!({ "type": "string" }),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::List { item, length: None } => {
            json!({ "type": "array", "items": schema(item, true) })
        }
        Kind::List { item, length } => {
            json!({ "type": "array", "items": schema(item, true), "minItems": length, "maxItems": length })
        }
        Kind::Table(fields) => {
            let properties: Table = fields
                .iter()
                .map(|field| (field.key.clone(), schema(&field.shape, is_whole)))
                .collect();
            let required: Vec<_> = fields
                .iter()
                .filter(|field| field.required && is_whole)
                .map(|field| &field.key)
                .collect();
            json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
        }
        Kind::Dictionary(entry) => {
            json!({ "type": "object", "additionalProperties": schema(entry, is_whole) })
        }
        Kind::Either(shapes) => {
            json!({ "anyOf": shapes.iter().map(|shape| schema(shape, is_whole)).collect::<Vec<_>>() })
        }
        Kind::Any => json!({}),
    };
    if !shape.doc.is_empty() {
        schema["description"] = shape.doc.as_str().into();
    }
    schema
}

/// Every key of every kind of file, as Markdown.
pub fn key_reference_page() -> String {
    let mut page = String::from(
        "# Every key\n\nThis page is written by `winded list --keys > docs/keys.md`, from the declarations that files are \
         checked against.\n[Files](files.md) explains how the keys fit together.\n",
    );
    for category in FileKind::ALL {
        let defaults = match category {
            FileKind::Ruleset => DEFAULTS.clone().into(),
            FileKind::Doctrine => doctrine_defaults().into(),
            FileKind::Scenario | FileKind::Fighter => Value::Null,
        };
        let _ = write!(page, "\n## A {category}\n");
        section(&mut page, "", category.shape(), &defaults);
    }
    page
}

/// The table that a field opens, if it opens one, and whether it is a list of them.
fn inner_table(field: &Field) -> Option<(&Shape, bool)> {
    match &field.shape.kind {
        Kind::Table(_) => Some((&field.shape, false)),
        Kind::List { item, .. } if !item.fields().is_empty() => Some((item, true)),
        _ => None,
    }
}

fn section(page: &mut String, path: &str, shape: &Shape, defaults: &Value) {
    page.push_str("\n| Key | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n");
    for field in shape.fields().iter().filter(|field| inner_table(field).is_none()) {
        let default = [&defaults[&field.key], &field.shape.default]
            .into_iter()
            .find(|value| !value.is_null() && **value != "");
        let default = match default {
            Some(value) => format!("`{}`", scalar(value)),
            None if field.required && defaults.is_null() => "required".to_owned(),
            None => String::new(),
        };
        let _ = writeln!(
            page,
            "| `{}` | {} | {default} | {} |",
            field.key,
            takes(&field.shape),
            field.shape.doc
        );
    }
    for field in shape.fields() {
        let Some((inner, is_list)) = inner_table(field) else { continue };
        let path = format!("{path}{}", field.key);
        let header = if is_list { format!("[[{path}]]") } else { format!("[{path}]") };
        let _ = write!(page, "\n### `{header}`\n\n{}\n", field.shape.doc);
        if path == "sides.fighters" {
            let at = inner.field("at").map_or("", |field| &field.shape.doc);
            let _ = writeln!(page, "Each has the keys of [a fighter](#a-fighter), and `at`. {at}");
        } else {
            section(page, &format!("{path}."), inner, &defaults[&field.key]);
        }
    }
}

fn takes(shape: &Shape) -> String {
    match &shape.kind {
        Kind::Integer { min, max } if min == max => min.to_string(),
        Kind::Integer { min, max } => format!("{min} to {max}"),
        Kind::Number { min, max } => format!("{min:?} to {max:?}"),
        Kind::Text { format } => format.as_deref().unwrap_or("text").to_owned(),
        Kind::Choice(names) => {
            names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        }
        Kind::List { item, length: None } => format!("a list of {}", takes(item)),
        _ => shape.expectation(),
    }
}
