//! Writes plain values as the TOML that a person would have typed, and edits what one did type.

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

use super::{
    document::Table,
    shape::{Kind, Shape},
    spelling::same_name,
};

/// Worth stating even at their defaults: a reader expects to find them.
const ALWAYS_WRITTEN: [&str; 7] = ["st", "dx", "iq", "ht", "stamina_die", "ai", "round_limit"];
/// Short enough to read best on one line.
const INLINE: [&str; 1] = ["shield"];
/// A table with one of these keys inherits, so taking a line out of it does not clear the value.
const PARENT_KEYS: [&str; 2] = ["from", "extends"];

/// A new file holding `values`, less whatever need not be said.
pub(super) fn write(values: &Table, shape: &Shape) -> String {
    DocumentMut::from(table(values, shape)).to_string()
}

fn child<'a>(shape: &'a Shape, key: &str) -> &'a Shape {
    match &shape.kind {
        Kind::Dictionary(entry) => entry,
        Kind::Either(shapes) => {
            shapes.iter().find_map(|shape| shape.field(key)).map_or(shape, |field| &field.shape)
        }
        _ => shape.field(key).map_or(shape, |field| &field.shape),
    }
}

fn item_shape(shape: &Shape) -> &Shape {
    match &shape.kind {
        Kind::List { item, .. } => item,
        _ => shape,
    }
}

fn table(values: &Table, shape: &Shape) -> toml_edit::Table {
    let mut table = toml_edit::Table::new();
    table.set_implicit(true);
    for (key, value) in values {
        let shape = child(shape, key);
        let is_default = *value == shape.default && !ALWAYS_WRITTEN.contains(&key.as_str());
        if !value.is_null() && !is_default {
            table.insert(key, item(key, value, shape));
        }
    }
    table
}

fn item(key: &str, value: &Value, shape: &Shape) -> Item {
    match value {
        Value::Object(values) if INLINE.contains(&key) => {
            toml_edit::value(table(values, shape).into_inline_table())
        }
        Value::Object(values) => table(values, shape).into(),
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            let tables = items
                .iter()
                .filter_map(Value::as_object)
                .map(|values| table(values, item_shape(shape)));
            tables.collect::<ArrayOfTables>().into()
        }
        Value::Null if matches!(shape.kind, Kind::Text { format: None }) => toml_edit::value(""),
        _ => toml_edit::value(scalar(value)),
    }
}

pub(super) fn scalar(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(scalar).collect(),
        Value::Object(values) => values.iter().map(|(key, value)| (key, scalar(value))).collect(),
    }
}

/// `text`, which means `old`, edited as little as will make it mean `new`.
pub(super) fn rewrite(text: &str, old: &Table, new: &Table, shape: &Shape) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    patch(document.as_table_mut(), old, new, shape);
    Some(document.to_string())
}

fn patch(written: &mut dyn TableLike, old: &Table, new: &Table, shape: &Shape) {
    let as_typed = |written: &dyn TableLike, key: &str| {
        written
            .iter()
            .map(|(typed, _)| typed)
            .find(|typed| same_name(typed, key))
            .map(str::to_owned)
    };
    let inherits = PARENT_KEYS.iter().any(|key| as_typed(written, key).is_some());
    for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
        let [was, now] = [old, new].map(|values| values.get(key).unwrap_or(&Value::Null));
        if was == now {
            continue;
        }
        let (typed, shape) =
            (as_typed(written, key).unwrap_or_else(|| key.clone()), child(shape, key));
        if now.is_null() && !inherits {
            written.remove(&typed);
        } else if let Some(existing) = written.get_mut(&typed) {
            patch_item(existing, key, was, now, shape);
        } else {
            let is_whole = INLINE.contains(&key.as_str());
            let addition = match (was, now) {
                (Value::Object(was), Value::Object(now)) if !is_whole => &changes(was, now).into(),
                _ => now,
            };
            written.insert(&typed, item(key, addition, shape));
        }
    }
}

fn patch_item(existing: &mut Item, key: &str, was: &Value, now: &Value, shape: &Shape) {
    if let (Some(written), Value::Object(was), Value::Object(now)) =
        (existing.as_table_like_mut(), was, now)
    {
        return patch(written, was, now, shape);
    }
    match (existing, was, now) {
        (Item::ArrayOfTables(written), Value::Array(was), Value::Array(now)) if !now.is_empty() => {
            patch_list(written, was, now, item_shape(shape));
        }
        (existing, ..) => {
            let mut fresh = item(key, now, shape);
            if let (Some(before), Some(after)) = (existing.as_value(), fresh.as_value_mut()) {
                // The comment at the end of the line is part of the value's decor.
                *after.decor_mut() = before.decor().clone();
            }
            *existing = fresh;
        }
    }
}

/// Each item keeps its comments: it is known by its name or, if renamed, by its position.
fn patch_list(written: &mut ArrayOfTables, was: &[Value], now: &[Value], shape: &Shape) {
    let mut unclaimed: Vec<_> = std::mem::take(written).into_iter().map(Some).collect();
    let mut last_claimed = None;
    let mut in_order = true;
    for (index, item) in now.iter().enumerate() {
        let is_gone = |old: &Value| now.iter().all(|item| item["name"] != old["name"]);
        let namesake = was.iter().position(|old| old["name"] == item["name"]);
        let source = namesake.or(was.get(index).is_some_and(is_gone).then_some(index));
        let claimed = source.and_then(|source| {
            Some((unclaimed.get_mut(source)?.take()?, was[source].as_object()?))
        });
        let Some(values) = item.as_object() else { continue };
        written.push(match claimed {
            Some((mut kept, old)) => {
                in_order &= last_claimed < source;
                last_claimed = source;
                patch(&mut kept, old, values, shape);
                kept
            }
            None => table(values, shape),
        });
    }
    if !in_order {
        written.iter_mut().for_each(forget_position);
    }
}

/// A table is printed where it was read, unless it forgets where that was.
fn forget_position(table: &mut toml_edit::Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => forget_position(table),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(forget_position),
            _ => {}
        }
    }
}

/// The part of `new` that is not as in `old`.
pub(super) fn changes(old: &Table, new: &Table) -> Table {
    let changed = new.iter().filter(|(key, now)| old.get(*key) != Some(now));
    let narrowed = changed.map(|(key, now)| match (old.get(key), now) {
        (Some(Value::Object(was)), Value::Object(now)) => (key.clone(), changes(was, now).into()),
        _ => (key.clone(), now.clone()),
    });
    narrowed.collect()
}
