//! Writes plain values as TOML: a new file, or the smallest edit of a file that a person wrote.

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

use super::{
    document::{TOML_FORMAT, ValueTable},
    schema::{ValueKind, ValueSchema},
    spelling::same_name,
};

/// Worth stating even at their defaults: a reader expects to find them.
const ALWAYS_WRITTEN: [&str; 7] = ["st", "dx", "iq", "ht", "stamina_die", "ai", "round_limit"];
/// Short enough to read best on one line.
const INLINE_TABLES: [&str; 4] = ["shield", "orders", "if", "pay"];
/// A table with one of these keys inherits, so taking a line out of it does not clear the value.
const PARENT_KEYS: [&str; 2] = ["from", "extends"];

/// A new file holding `values`, less those that are at their defaults.
pub fn to_toml(values: &ValueTable, schema: &ValueSchema) -> String {
    let mut values = values.clone();
    values.shift_insert(0, "format".to_owned(), TOML_FORMAT.into());
    DocumentMut::from(to_toml_table(&values, schema)).to_string()
}

fn schema_at_key<'a>(schema: &'a ValueSchema, key: &str) -> &'a ValueSchema {
    match &schema.kind {
        ValueKind::Dictionary(entry) => entry,
        ValueKind::Either(schemas) => schemas
            .iter()
            .find_map(|schema| schema.field(key))
            .map_or(schema, |field| &field.schema),
        _ => schema.field(key).map_or(schema, |field| &field.schema),
    }
}

fn item_schema(schema: &ValueSchema) -> &ValueSchema {
    match &schema.kind {
        ValueKind::List { item, .. } => item,
        _ => schema,
    }
}

fn to_toml_table(values: &ValueTable, schema: &ValueSchema) -> toml_edit::Table {
    let mut table = toml_edit::Table::new();
    table.set_implicit(true);
    for (key, value) in values {
        let schema = schema_at_key(schema, key);
        let is_default = *value == schema.default && !ALWAYS_WRITTEN.contains(&key.as_str());
        if !value.is_null() && !is_default {
            table.insert(key, to_toml_item(key, value, schema));
        }
    }
    table
}

fn to_toml_item(key: &str, value: &Value, schema: &ValueSchema) -> Item {
    match value {
        Value::Object(values) if INLINE_TABLES.contains(&key) => {
            toml_edit::value(to_toml_table(values, schema).into_inline_table())
        }
        Value::Object(values) => to_toml_table(values, schema).into(),
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            let tables = items.iter().filter_map(Value::as_object);
            let tables = tables.map(|values| to_toml_table(values, item_schema(schema)));
            tables.collect::<ArrayOfTables>().into()
        }
        Value::Null if matches!(schema.kind, ValueKind::Text { format: None }) => {
            toml_edit::value("")
        }
        _ => toml_edit::value(to_toml_value(value)),
    }
}

pub fn to_toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(to_toml_value).collect(),
        Value::Object(values) => {
            values.iter().map(|(key, value)| (key, to_toml_value(value))).collect()
        }
    }
}

/// `text`, whose values are `old`, with the fewest edits that make its values `new`.
pub fn edit_toml(
    text: &str,
    old: &ValueTable,
    new: &ValueTable,
    schema: &ValueSchema,
) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    patch_table(document.as_table_mut(), old, new, schema);
    Some(document.to_string())
}

fn patch_table(
    written: &mut dyn TableLike,
    old: &ValueTable,
    new: &ValueTable,
    schema: &ValueSchema,
) {
    let as_typed = |written: &dyn TableLike, key: &str| {
        written.iter().find(|(typed, _)| same_name(typed, key)).map(|(typed, _)| typed.to_owned())
    };
    let inherits = PARENT_KEYS.iter().any(|key| as_typed(written, key).is_some());
    for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
        let [was, now] = [old, new].map(|values| values.get(key).unwrap_or(&Value::Null));
        if was == now {
            continue;
        }
        let typed = as_typed(written, key).unwrap_or_else(|| key.clone());
        let schema = schema_at_key(schema, key);
        if now.is_null() && !inherits {
            written.remove(&typed);
        } else if let Some(existing) = written.get_mut(&typed) {
            patch_item(existing, key, was, now, schema);
        } else {
            let is_whole = INLINE_TABLES.contains(&key.as_str());
            let addition = match (was, now) {
                (Value::Object(was), Value::Object(now)) if !is_whole => {
                    &changed_values(was, now).into()
                }
                _ => now,
            };
            written.insert(&typed, to_toml_item(key, addition, schema));
        }
    }
}

fn patch_item(existing: &mut Item, key: &str, was: &Value, now: &Value, schema: &ValueSchema) {
    if let (Some(written), Value::Object(was), Value::Object(now)) =
        (existing.as_table_like_mut(), was, now)
    {
        return patch_table(written, was, now, schema);
    }
    match (existing, was, now) {
        (Item::ArrayOfTables(written), Value::Array(was), Value::Array(now)) if !now.is_empty() => {
            patch_list(written, was, now, item_schema(schema));
        }
        (existing, ..) => {
            let mut fresh = to_toml_item(key, now, schema);
            if let (Some(before), Some(after)) = (existing.as_value(), fresh.as_value_mut()) {
                // The comment at the end of the line is part of the value's decor.
                *after.decor_mut() = before.decor().clone();
            }
            *existing = fresh;
        }
    }
}

/// Each item keeps its comments. It is matched to the old one by name or, if renamed, by position.
fn patch_list(written: &mut ArrayOfTables, was: &[Value], now: &[Value], schema: &ValueSchema) {
    let mut unclaimed: Vec<_> = std::mem::take(written).into_iter().map(Some).collect();
    let mut last_claimed = None;
    let mut in_order = true;
    for (index, item) in now.iter().enumerate() {
        let is_gone = |old: &Value| now.iter().all(|item| item["name"] != old["name"]);
        let source = if item["name"].is_null() {
            // One with no name, such as a goal, is known by its values or else by its position.
            let is_changed = |old: &Value| !now.contains(old);
            was.iter()
                .position(|old| old == item)
                .or(was.get(index).is_some_and(is_changed).then_some(index))
        } else {
            let namesake = was.iter().position(|old| old["name"] == item["name"]);
            namesake.or(was.get(index).is_some_and(is_gone).then_some(index))
        };
        let claimed = source.and_then(|source| {
            Some((unclaimed.get_mut(source)?.take()?, was[source].as_object()?))
        });
        let Some(values) = item.as_object() else { continue };
        written.push(match claimed {
            Some((mut kept, old)) => {
                in_order &= last_claimed < source;
                last_claimed = source;
                patch_table(&mut kept, old, values, schema);
                kept
            }
            None => to_toml_table(values, schema),
        });
    }
    if !in_order {
        written.iter_mut().for_each(clear_position);
    }
}

/// `toml_edit` prints a table where it was read, unless its position is cleared.
fn clear_position(table: &mut toml_edit::Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => clear_position(table),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(clear_position),
            _ => {}
        }
    }
}

/// The part of `new` that is not as in `old`.
pub fn changed_values(old: &ValueTable, new: &ValueTable) -> ValueTable {
    let changed = new.iter().filter(|(key, now)| old.get(*key) != Some(now));
    let narrowed = changed.map(|(key, now)| match (old.get(key), now) {
        (Some(Value::Object(was)), Value::Object(now)) => {
            (key.clone(), changed_values(was, now).into())
        }
        _ => (key.clone(), now.clone()),
    });
    narrowed.collect()
}
