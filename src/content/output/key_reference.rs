//! The file formats described for others: as JSON Schema for editors, and as a page for people.

use std::fmt::Write;

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::content::{
    load::doctrine_defaults,
    settings::is_house_rule_key,
    spec::{FileKind, OVERRIDE_FIELDS, RULESET_DEFAULTS},
    values::{
        FieldSchema, ValueKind, ValueSchema, ValueTable, into_table, toml_writer::to_toml_value,
    },
};

impl FileKind {
    /// A JSON Schema with which an editor can complete and check such a file.
    pub fn json_schema(self) -> Value {
        let mut root = json!({ "$schema": "http://json-schema.org/draft-07/schema#" });
        root["title"] = format!("A Winded {self}").into();
        into_table(root)
            .into_iter()
            .chain(into_table(to_json_schema(self.schema(), false)))
            .collect()
    }
}

/// Only the items of a list must be complete; any other table may inherit what it leaves out.
fn to_json_schema(schema: &ValueSchema, is_complete: bool) -> Value {
    let mut json = match &schema.kind {
        ValueKind::Flag => json!({ "type": "boolean" }),
        ValueKind::Integer { min, max } => {
            json!({ "type": "integer", "minimum": min, "maximum": max })
        }
        ValueKind::Number { min, max } => {
            json!({ "type": "number", "minimum": min, "maximum": max })
        }
        ValueKind::Text { format: Some(_) } => json!({ "type": ["string", "integer"] }),
        ValueKind::Text { format: None } => json!({ "type": "string" }),
        ValueKind::Choice(names) => json!({ "enum": names }),
        ValueKind::List { item, length: None } => {
            let (one, is_word) =
                (to_json_schema(item, true), matches!(item.kind, ValueKind::Choice(_)));
            let list = json!({ "type": "array", "items": one });
            if is_word { json!({ "anyOf": [list, one] }) } else { list }
        }
        ValueKind::List { item, length } => {
            json!({ "type": "array", "items": to_json_schema(item, true), "minItems": length, "maxItems": length })
        }
        ValueKind::Table(fields) => {
            let property =
                |it: &FieldSchema| (it.key.clone(), to_json_schema(&it.schema, is_complete));
            let properties: ValueTable = fields.iter().map(property).collect();
            let required = fields.iter().filter(|field| field.required && is_complete);
            let required: Vec<_> = required.map(|field| &field.key).collect();
            json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
        }
        ValueKind::Dictionary(entry) => {
            json!({ "type": "object", "additionalProperties": to_json_schema(entry, is_complete) })
        }
        ValueKind::Either(schemas) => {
            json!({ "anyOf": schemas.iter().map(|schema| to_json_schema(schema, is_complete)).collect::<Vec<_>>() })
        }
        ValueKind::Any => json!({}),
    };
    if !schema.doc.is_empty() {
        json["description"] = schema.doc.as_str().into();
    }
    json
}

/// Every key of every kind of file, as Markdown.
pub fn key_reference_page() -> String {
    let mut page = String::from(
        "# Every key\n\nThis page is written by `winded list --keys > docs/keys.md`, from the declarations that files are \
         checked against.\n[Files](files.md) explains how the keys fit together.\n",
    );
    for kind in FileKind::iter() {
        let defaults = match kind {
            FileKind::Ruleset => RULESET_DEFAULTS.clone().into(),
            FileKind::Doctrine => doctrine_defaults().into(),
            FileKind::Scenario | FileKind::Fighter => Value::Null,
        };
        let _ = write!(page, "\n## A {kind}\n");
        write_section(&mut page, "", kind.schema(), &defaults);
    }
    page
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

fn write_section(page: &mut String, path: &str, schema: &ValueSchema, defaults: &Value) {
    page.push_str("\n| Key | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n");
    for field in schema.fields().iter().filter(|field| inner_table(field).is_none()) {
        let FieldSchema { key, required, schema } = field;
        let is_given = |value: &&Value| !value.is_null() && **value != "";
        let default = match [&defaults[key], &schema.default].into_iter().find(is_given) {
            Some(value) => format!("`{}`", to_toml_value(value)),
            None if *required && defaults.is_null() => "required".to_owned(),
            None => String::new(),
        };
        let allowed = brief_allowed_values(schema);
        let _ = writeln!(page, "| `{key}` | {allowed} | {default} | {} |", schema.doc);
    }
    for field in schema.fields() {
        let Some((inner, is_list)) = inner_table(field) else { continue };
        let name = if is_house_rule_key(&field.key) { ".NAME" } else { "" };
        let path = format!("{path}{}{name}", field.key);
        let header = if is_list { format!("[[{path}]]") } else { format!("[{path}]") };
        let _ = write!(page, "\n### `{header}`\n\n{}\n", field.schema.doc);
        if path == "sides.fighters" {
            let at = inner.field("at").map_or("", |field| &field.schema.doc);
            let _ = writeln!(page, "Each has the keys of [a fighter](#a-fighter), and `at`. {at}");
        } else {
            write_section(page, &format!("{path}."), inner, &defaults[&field.key]);
        }
    }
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
