//! What a value may be, compiled from the JSON Schema that its Rust type derives.
//!
//! Reading files, `--set`, sliders and the reference page all work from a [`Shape`], so a setting
//! is described once, where it is declared.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::spelling::fold;

/// The kind of a value, and what is known about it.
#[derive(Debug, Clone, Default)]
pub(super) struct Shape {
    pub kind: Kind,
    pub title: Option<String>,
    pub doc: String,
    /// What leaving it out means; null if that is nothing or is not known.
    pub default: Value,
    /// Whether it can be absent altogether, as an `Option` can.
    pub optional: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) enum Kind {
    Flag,
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    /// `format` names a notation, such as dice.
    Text {
        format: Option<String>,
    },
    Choice(Vec<String>),
    List {
        item: Box<Shape>,
        length: Option<usize>,
    },
    Table(Vec<Field>),
    /// A table whose keys are the user's own.
    Dictionary(Box<Shape>),
    Either(Vec<Shape>),
    #[default]
    Any,
}

#[derive(Debug, Clone)]
pub(super) struct Field {
    pub key: String,
    pub required: bool,
    pub shape: Shape,
}

impl Field {
    pub fn new(key: &str, shape: Shape) -> Self {
        Self { key: key.to_owned(), required: false, shape }
    }

    /// Its name for a label.
    pub fn title(&self) -> String {
        self.shape.title.clone().unwrap_or_else(|| {
            let mut letters = self.key.chars().map(|c| if c == '_' { ' ' } else { c });
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }
}

impl Shape {
    pub fn new(kind: Kind, doc: &str) -> Self {
        Self { kind, doc: doc.to_owned(), ..Self::default() }
    }

    pub fn text(doc: &str) -> Self {
        Self::new(Kind::Text { format: None }, doc)
    }

    pub fn of<T: JsonSchema>() -> Self {
        Self::generated(T::json_schema)
    }

    pub fn generated(describe: fn(&mut SchemaGenerator) -> Schema) -> Self {
        let mut generator = SchemaGenerator::default();
        let schema = describe(&mut generator);
        compile(schema.as_value(), &json!({ "$defs": generator.definitions() }))
    }

    /// A table's fields; nothing for any other kind.
    pub fn fields(&self) -> &[Field] {
        match &self.kind {
            Kind::Table(fields) => fields,
            _ => &[],
        }
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        let exact = self.fields().iter().find(|field| field.key == key);
        exact.or_else(|| {
            let key = fold(key);
            self.fields().iter().find(|field| fold(&field.key) == key)
        })
    }

    /// The keys that lead to the outermost table in which `key` may be given.
    pub fn home_of(&self, key: &str) -> Option<Vec<&str>> {
        match &self.kind {
            Kind::Table(_) if self.field(key).is_some() => Some(Vec::new()),
            Kind::Table(fields) => {
                let homes = fields.iter().filter_map(|field| {
                    Some([vec![field.key.as_str()], field.shape.home_of(key)?].concat())
                });
                homes.min_by_key(Vec::len)
            }
            Kind::List { item, .. } => item.home_of(key),
            Kind::Either(shapes) => shapes.iter().find_map(|shape| shape.home_of(key)),
            _ => None,
        }
    }

    /// The fields of the table found by following `keys`, passing through lists.
    pub fn fields_at(&mut self, keys: &[&str]) -> Option<&mut Vec<Field>> {
        match (&mut self.kind, keys) {
            (Kind::List { item, .. }, _) => item.fields_at(keys),
            (Kind::Table(fields), []) => Some(fields),
            (Kind::Table(fields), [key, rest @ ..]) => {
                fields.iter_mut().find(|field| field.key == *key)?.shape.fields_at(rest)
            }
            _ => None,
        }
    }

    /// This shape with `first` put ahead of the fields of the table at `keys`.
    pub fn with(mut self, keys: &[&str], first: impl IntoIterator<Item = Field>) -> Self {
        if let Some(fields) = self.fields_at(keys) {
            fields.splice(..0, first);
        }
        self
    }

    /// What a value must be, as the end of a sentence.
    pub fn expectation(&self) -> String {
        match &self.kind {
            Kind::Flag => "true or false".to_owned(),
            Kind::Integer { min, max } => format!("a whole number from {min} to {max}"),
            Kind::Number { min, max } => format!("a number from {min} to {max}"),
            Kind::Text { .. } => "text in quotes".to_owned(),
            Kind::Choice(names) => format!("one of {}", names.join(", ")),
            Kind::List { length: Some(length), .. } => format!("a list of {length} values"),
            Kind::List { .. } => "a list".to_owned(),
            Kind::Table(_) | Kind::Dictionary(_) => "a table".to_owned(),
            Kind::Either(shapes) => {
                shapes.iter().map(Self::expectation).collect::<Vec<_>>().join(" or ")
            }
            Kind::Any => "anything".to_owned(),
        }
    }
}

fn compile(schema: &Value, root: &Value) -> Shape {
    let referred =
        schema["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#')));
    let mut shape = match (referred, schema["anyOf"].as_array().or(schema["oneOf"].as_array())) {
        (Some(referred), _) => compile(referred, root),
        (_, Some(options)) => alternatives(options, root),
        _ => Shape {
            kind: kind(schema, root),
            optional: has_type(schema, "null"),
            ..Shape::default()
        },
    };
    if let Some(doc) = schema["description"].as_str() {
        shape.doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    shape.title = schema["title"].as_str().map(str::to_owned).or(shape.title);
    shape.default = schema["default"].clone();
    shape
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name
        || schema["type"].as_array().is_some_and(|types| types.iter().any(|t| t == name))
}

/// `Option`s, and enums whose variants have doc comments, both come as alternatives.
fn alternatives(options: &[Value], root: &Value) -> Shape {
    let real = options.iter().filter(|option| option["type"] != "null");
    let mut shapes: Vec<Shape> = real.map(|option| compile(option, root)).collect();
    let optional = shapes.len() < options.len();
    let names = shapes.iter().map(|shape| match &shape.kind {
        Kind::Choice(names) => Some(names.clone()),
        _ => None,
    });
    let shape = match names.collect::<Option<Vec<_>>>() {
        _ if shapes.len() == 1 => shapes.remove(0),
        Some(names) => Shape::new(Kind::Choice(names.concat()), ""),
        None => Shape::new(Kind::Either(shapes), ""),
    };
    Shape { optional, ..shape }
}

fn kind(schema: &Value, root: &Value) -> Kind {
    let (min, max) = (schema["minimum"].as_f64(), schema["maximum"].as_f64());
    let (min, max) = (min.unwrap_or(i32::MIN.into()), max.unwrap_or(i32::MAX.into()));
    if let Some(name) = schema["const"].as_str() {
        Kind::Choice(vec![name.to_owned()])
    } else if let Some(names) = schema["enum"].as_array() {
        Kind::Choice(names.iter().filter_map(Value::as_str).map(str::to_owned).collect())
    } else if has_type(schema, "boolean") {
        Kind::Flag
    } else if has_type(schema, "integer") {
        Kind::Integer { min: min as i64, max: max as i64 }
    } else if has_type(schema, "number") {
        Kind::Number { min, max }
    } else if has_type(schema, "string") {
        Kind::Text { format: schema["format"].as_str().map(str::to_owned) }
    } else if has_type(schema, "array") {
        let length = schema["minItems"].as_u64().filter(|&least| schema["maxItems"] == least);
        let item = schema.get("items").unwrap_or(&schema["prefixItems"][0]);
        Kind::List {
            item: Box::new(compile(item, root)),
            length: length.map(|length| length as usize),
        }
    } else if let Some(properties) = schema["properties"].as_object() {
        let required = |key: &str| {
            schema["required"].as_array().is_some_and(|keys| keys.iter().any(|k| k == key))
        };
        let field = |(key, schema): (&String, _)| Field {
            required: required(key),
            ..Field::new(key, compile(schema, root))
        };
        Kind::Table(properties.iter().map(field).collect())
    } else if has_type(schema, "object") {
        Kind::Dictionary(Box::new(compile(&schema["additionalProperties"], root)))
    } else {
        Kind::Any
    }
}
