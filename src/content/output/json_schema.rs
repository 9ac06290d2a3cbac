//! The file formats as JSON Schema, for text editors.

use serde_json::{Value, json};

use crate::combat::Host;
use crate::content::{
    spec::FileKind,
    values::{FieldSchema, ValueKind, ValueSchema, ValueTable, into_table},
};

impl FileKind {
    /// A JSON Schema with which an editor can complete and check such a file.
    pub fn json_schema(self) -> Value {
        let mut root = json!({ "$schema": "http://json-schema.org/draft-07/schema#" });
        root["title"] = format!("A Winded {self}").into();
        let [usual, d20] =
            [Host::ThreeD6, Host::D20].map(|host| to_json_schema(self.schema(host), false));
        let keys = if usual == d20 { usual } else { json!({ "anyOf": [usual, d20] }) };
        into_table(root).into_iter().chain(into_table(keys)).collect()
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
            let one = to_json_schema(item, true);
            let is_word = matches!(item.kind, ValueKind::Choice(_));
            let list = json!({ "type": "array", "items": one });
            if is_word { json!({ "anyOf": [list, one] }) } else { list }
        }
        ValueKind::List { item, length } => {
            json!({ "type": "array", "items": to_json_schema(item, true), "minItems": length, "maxItems": length })
        }
        ValueKind::Table(fields) => {
            let property = |field: &FieldSchema| {
                (field.key.clone(), to_json_schema(&field.schema, is_complete))
            };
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
