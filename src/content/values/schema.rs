//! What a value may be, compiled from the JSON Schema that its Rust type derives.
//!
//! Reading files, `--set`, sliders and the reference page all work from a [`ValueSchema`], so a setting
//! is described once, where it is declared.

use crate::table::key_as_title;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::spelling::same_name;

/// The kind of a value, and what is known about it.
#[derive(Debug, Clone, Default)]
pub struct ValueSchema {
    pub kind: ValueKind,
    pub title: Option<String>,
    pub doc: String,
    /// What leaving it out means; null if that is nothing or is not known.
    pub default: Value,
    /// Whether it can be absent altogether, as an `Option` can.
    pub optional: bool,
}

/// A `Text`'s `format` names a notation, such as dice. A `Dictionary`'s keys are the user's own.
#[derive(Debug, Clone, Default)]
pub enum ValueKind {
    Flag,
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    Text {
        format: Option<String>,
    },
    Choice(Vec<String>),
    List {
        item: Box<ValueSchema>,
        length: Option<usize>,
    },
    Table(Vec<FieldSchema>),
    Dictionary(Box<ValueSchema>),
    Either(Vec<ValueSchema>),
    #[default]
    Any,
}

#[derive(Debug, Clone)]
pub struct FieldSchema {
    pub key: String,
    pub required: bool,
    pub schema: ValueSchema,
}

impl FieldSchema {
    pub fn new(key: &str, kind: ValueKind, doc: &str) -> Self {
        let schema = ValueSchema { doc: doc.to_owned(), ..ValueSchema::new(kind) };
        Self { key: key.to_owned(), required: false, schema }
    }

    /// Its name for a label.
    pub fn title(&self) -> String {
        self.schema.title.clone().unwrap_or_else(|| key_as_title(&self.key))
    }
}

impl ValueSchema {
    pub fn new(kind: ValueKind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn of<T: JsonSchema>() -> Self {
        Self::generated(T::json_schema)
    }

    pub fn generated(describe: fn(&mut SchemaGenerator) -> Schema) -> Self {
        let mut generator = SchemaGenerator::default();
        let schema = describe(&mut generator);
        from_json_schema(schema.as_value(), &json!({ "$defs": generator.definitions() }))
    }

    /// The same, with every key at every depth free to be left out.
    pub fn all_optional(mut self) -> Self {
        match &mut self.kind {
            ValueKind::Table(fields) => {
                for field in fields {
                    field.required = false;
                    field.schema = field.schema.clone().all_optional();
                }
            }
            ValueKind::Dictionary(entry) => **entry = entry.clone().all_optional(),
            _ => {}
        }
        Self { optional: true, default: Value::Null, ..self }
    }

    /// A table's fields; nothing for any other kind.
    pub fn fields(&self) -> &[FieldSchema] {
        match &self.kind {
            ValueKind::Table(fields) => fields,
            _ => &[],
        }
    }

    pub fn field(&self, key: &str) -> Option<&FieldSchema> {
        let exact = self.fields().iter().find(|field| field.key == key);
        exact.or_else(|| self.fields().iter().find(|field| same_name(&field.key, key)))
    }

    /// The keys that lead to the outermost table in which `key` may be given.
    pub fn path_to_table_with(&self, key: &str) -> Option<Vec<&str>> {
        match &self.kind {
            ValueKind::Table(_) if self.field(key).is_some() => Some(Vec::new()),
            ValueKind::Table(fields) => {
                let homes = fields.iter().filter_map(|field| {
                    Some([vec![field.key.as_str()], field.schema.path_to_table_with(key)?].concat())
                });
                homes.min_by_key(Vec::len)
            }
            ValueKind::List { item, .. } => item.path_to_table_with(key),
            ValueKind::Dictionary(entry) => {
                Some([vec!["NAME"], entry.path_to_table_with(key)?].concat())
            }
            ValueKind::Either(schemas) => {
                schemas.iter().find_map(|schema| schema.path_to_table_with(key))
            }
            _ => None,
        }
    }

    /// The fields of the table found by following `keys`, passing through lists.
    pub fn fields_at(&mut self, keys: &[&str]) -> &mut Vec<FieldSchema> {
        match (&mut self.kind, keys) {
            (ValueKind::List { item, .. }, _) => item.fields_at(keys),
            (ValueKind::Table(fields), []) => fields,
            (ValueKind::Table(fields), [key, rest @ ..]) => {
                let field = fields.iter_mut().find(|field| field.key == *key);
                field.expect("the keys are those of a Rust type").schema.fields_at(rest)
            }
            _ => unreachable!("the keys lead to a table"),
        }
    }

    /// Whether `name` is one of the values that it may have.
    pub fn has_choice(&self, name: &str) -> bool {
        match &self.kind {
            ValueKind::Choice(names) => names.iter().any(|known| known == name),
            ValueKind::Either(options) => options.iter().any(|option| option.has_choice(name)),
            _ => false,
        }
    }

    /// Itself, or if `value` is a table and it may be one among other things, that table.
    pub fn narrowed_to(&self, value: &Value) -> &Self {
        match &self.kind {
            ValueKind::Either(options) if value.is_object() => {
                options.iter().find(|option| !option.fields().is_empty()).unwrap_or(self)
            }
            _ => self,
        }
    }

    /// Whether it is one value or a list of them, and not a table or a list of tables.
    pub fn is_single_value(&self) -> bool {
        match &self.kind {
            ValueKind::Table(_) | ValueKind::Dictionary(_) => false,
            ValueKind::List { item, .. } => item.is_single_value(),
            _ => true,
        }
    }

    /// What a value must be, as the end of a sentence.
    pub fn allowed_values(&self) -> String {
        match &self.kind {
            ValueKind::Flag => "true or false".to_owned(),
            ValueKind::Integer { min, max } => format!("a whole number from {min} to {max}"),
            ValueKind::Number { min, max } => format!("a number from {min} to {max}"),
            ValueKind::Text { .. } => "text in quotes".to_owned(),
            ValueKind::Choice(names) => format!("one of {}", names.join(", ")),
            ValueKind::List { length: Some(length), .. } => format!("a list of {length} values"),
            ValueKind::List { .. } => "a list".to_owned(),
            ValueKind::Table(_) | ValueKind::Dictionary(_) => "a table".to_owned(),
            ValueKind::Either(schemas) => {
                schemas.iter().map(Self::allowed_values).collect::<Vec<_>>().join(" or ")
            }
            ValueKind::Any => "anything".to_owned(),
        }
    }
}

fn from_json_schema(json: &Value, root: &Value) -> ValueSchema {
    let referred =
        json["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#')));
    let mut schema = match (referred, json["anyOf"].as_array().or(json["oneOf"].as_array())) {
        (Some(referred), _) => from_json_schema(referred, root),
        (_, Some(options)) => from_alternatives(options, root),
        _ => ValueSchema {
            kind: value_kind(json, root),
            optional: has_type(json, "null"),
            ..ValueSchema::default()
        },
    };
    if let Some(doc) = json["description"].as_str() {
        schema.doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    schema.title = json["title"].as_str().map(str::to_owned).or(schema.title);
    schema.default = json["default"].clone();
    schema
}

fn has_type(json: &Value, name: &str) -> bool {
    let types = &json["type"];
    types == name || types.as_array().is_some_and(|types| types.iter().any(|listed| listed == name))
}

/// `Option`s, and enums whose variants have doc comments, both come as alternatives.
fn from_alternatives(options: &[Value], root: &Value) -> ValueSchema {
    let real = options.iter().filter(|option| option["type"] != "null");
    let mut schemas: Vec<ValueSchema> = real.map(|option| from_json_schema(option, root)).collect();
    let optional = schemas.len() < options.len();
    let names = schemas.iter().map(|schema| match &schema.kind {
        ValueKind::Choice(names) => Some(names.clone()),
        _ => None,
    });
    let schema = match names.collect::<Option<Vec<_>>>() {
        _ if schemas.len() == 1 => schemas.remove(0),
        Some(names) => ValueSchema::new(ValueKind::Choice(names.concat())),
        None => ValueSchema::new(ValueKind::Either(schemas)),
    };
    ValueSchema { optional, ..schema }
}

fn value_kind(json: &Value, root: &Value) -> ValueKind {
    let min = json["minimum"].as_f64();
    let max = json["maximum"].as_f64();
    let min = min.unwrap_or(i32::MIN.into());
    let max = max.unwrap_or(i32::MAX.into());
    if let Some(name) = json["const"].as_str() {
        ValueKind::Choice(vec![name.to_owned()])
    } else if let Some(names) = json["enum"].as_array() {
        ValueKind::Choice(names.iter().filter_map(Value::as_str).map(str::to_owned).collect())
    } else if has_type(json, "boolean") {
        ValueKind::Flag
    } else if has_type(json, "integer") {
        ValueKind::Integer { min: min as i64, max: max as i64 }
    } else if has_type(json, "number") {
        ValueKind::Number { min, max }
    } else if has_type(json, "string") {
        ValueKind::Text { format: json["format"].as_str().map(str::to_owned) }
    } else if has_type(json, "array") {
        let length = json["minItems"].as_u64().filter(|&least| json["maxItems"] == least);
        let item = json.get("items").unwrap_or(&json["prefixItems"][0]);
        let item = Box::new(from_json_schema(item, root));
        ValueKind::List { item, length: length.map(|length| length as usize) }
    } else if let Some(properties) = json["properties"].as_object() {
        let required = json["required"].as_array().map_or(&[][..], Vec::as_slice);
        let field = |(key, json): (&String, _)| FieldSchema {
            key: key.clone(),
            required: required.iter().any(|name| name == key),
            schema: from_json_schema(json, root),
        };
        ValueKind::Table(properties.iter().map(field).collect())
    } else if has_type(json, "object") {
        ValueKind::Dictionary(Box::new(from_json_schema(&json["additionalProperties"], root)))
    } else {
        ValueKind::Any
    }
}
