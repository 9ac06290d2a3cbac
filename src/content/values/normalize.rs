//! Turns a value as a person typed it into the one spelling that serde reads, or says why not.
//!
//! Every leniency lives here, so files, `--set` and the window forgive exactly the same things.

use std::{fmt::Display, str::FromStr};

use serde_json::{Map, Value};

use super::{
    key_path::KeyPath,
    problem::{Problem, Problems, Underline},
    schema::{ValueKind, ValueSchema},
    spelling::{canonical_name, nearest, same_name, suggest, with_ascii_minus},
};
use crate::{
    ai::Correction,
    combat::{Damage, MAX_FIGHTERS, WeaponReach, d20},
    dice::DiceExpr,
    rulebook::house::{AmountText, Sum, TestDice},
};

/// The most entries in one list or table. The engine numbers weapons and the like with a byte.
pub const MAX_ENTRIES: usize = MAX_FIGHTERS;

/// The start of the message about a key that its table does not have.
pub const UNKNOWN_KEY: &str = "unknown key";

/// Whether a table must have its required keys, or may inherit them from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Completeness {
    Complete,
    Partial,
}

/// `value` in the form that `schema` calls for. Whatever is wrong goes into `problems` and leaves a
/// null, so that the rest can still be checked.
pub fn normalize(
    value: &Value,
    schema: &ValueSchema,
    completeness: Completeness,
    path: &KeyPath,
    problems: &mut Problems,
) -> Value {
    if schema.optional && means_absent(value, schema) {
        return Value::Null;
    }
    let size = value.as_array().map(Vec::len).or(value.as_object().map(Map::len)).unwrap_or(0);
    let result = match (&schema.kind, value) {
        (ValueKind::Any, _) => Ok(value.clone()),
        _ if size > MAX_ENTRIES => {
            let name = path.quoted_name();
            Err(format!("{name} has {size} entries, over the limit of {MAX_ENTRIES}").into())
        }
        (ValueKind::Table(_) | ValueKind::Dictionary(_), Value::Object(entries)) => {
            Ok(normalize_table(entries, schema, completeness, path, problems).into())
        }
        (ValueKind::List { item, length }, _) => match list_items(value, item) {
            Some(items) if length.is_none_or(|length| length == items.len()) => {
                // A list replaces the inherited one, so its items have nothing to inherit from.
                let normalized = items.iter().enumerate().map(|(index, value)| {
                    normalize(value, item, Completeness::Complete, &path.item(index), problems)
                });
                Ok(normalized.collect())
            }
            _ => Err(wrong_value(value, schema, path)),
        },
        (ValueKind::Either(options), _) => {
            let fits = |option: &&ValueSchema| {
                let mut found = Problems::default();
                normalize(value, option, completeness, path, &mut found);
                found.is_empty()
            };
            let is_alike = |option: &&ValueSchema| option.fields().is_empty() != value.is_object();
            // Words are best explained as the text that they might have been.
            let is_words = value.as_str().is_some_and(|text| text.trim().parse::<f64>().is_err());
            let is_text =
                |option: &&ValueSchema| is_words && matches!(option.kind, ValueKind::Text { .. });
            let nearest = || options.iter().find(is_text).or_else(|| options.iter().find(is_alike));
            // A word that is none of its choices is not explained as a bad number.
            let is_bad_choice = is_words
                && !options.iter().any(|option| is_text(&option))
                && matches!(options[0].kind, ValueKind::Integer { .. });
            match options.iter().find(fits).or_else(|| nearest().filter(|_| !is_bad_choice)) {
                Some(option) => Ok(normalize(value, option, completeness, path, problems)),
                None => Err(wrong_value(value, schema, path)),
            }
        }
        _ => normalize_scalar(value, schema, path),
    };
    problems.keep_at(path, result).unwrap_or_default()
}

/// As [`normalize`], for a caller with nothing else to check.
pub fn normalized(value: &Value, schema: &ValueSchema, path: &KeyPath) -> Result<Value, Problems> {
    let mut problems = Problems::default();
    let value = normalize(value, schema, Completeness::Complete, path, &mut problems);
    problems.into_result(value)
}

/// The value meant by the text after `--set KEY=`. A bare `none` clears an optional setting, unless
/// it is one of that setting's choices.
pub fn value_from_text(text: &str, schema: &ValueSchema) -> Value {
    let unquote = |quote| text.trim().strip_prefix(quote)?.strip_suffix(quote);
    let unquoted = ['"', '\''].into_iter().find_map(unquote).unwrap_or(text);
    if schema.optional && same_name(text, "none") && !schema.has_choice("none") {
        Value::Null
    } else {
        unquoted.into()
    }
}

/// A setting's value as a person would type it after `--set KEY=`.
pub fn value_text(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(value_text).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

/// TOML has no null, so `none` stands in for it wherever that cannot be a name or a choice.
fn means_absent(value: &Value, schema: &ValueSchema) -> bool {
    let is_free_text =
        |schema: &ValueSchema| matches!(schema.kind, ValueKind::Text { format: None });
    let is_free_text = match &schema.kind {
        ValueKind::Either(options) => options.iter().any(is_free_text),
        _ => is_free_text(schema),
    };
    let is_a_value = is_free_text || schema.has_choice("none");
    let is_absent = |word: String| word.is_empty() || (word == "none" && !is_a_value);
    value.is_null() || value.as_str().map(canonical_name).is_some_and(is_absent)
}

fn normalize_table(
    entries: &Map<String, Value>,
    schema: &ValueSchema,
    completeness: Completeness,
    path: &KeyPath,
    problems: &mut Problems,
) -> Map<String, Value> {
    let mut table = Map::new();
    let mut misspelt = Vec::new();
    for (typed, value) in entries {
        let path = path.key(typed);
        let (key, schema) = match (&schema.kind, schema.field(typed)) {
            (ValueKind::Dictionary(entry), _) => (typed.trim(), &**entry),
            (_, Some(field)) => (field.key.as_str(), &field.schema),
            (_, None) => {
                let keys = schema.fields().iter().map(|field| field.key.as_str());
                misspelt.extend(nearest(typed, keys.clone()));
                let problem = Problem::new(format!("{UNKNOWN_KEY} `{typed}`"));
                problems.add(&path, problem.help(suggest(typed, keys)).underlining(Underline::Key));
                continue;
            }
        };
        let mut value = normalize(value, schema, completeness, &path, problems);
        if let (Value::String(name), "name") = (&mut value, key) {
            *name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        if table.insert(key.to_owned(), value).is_some() {
            let problem = Problem::new(format!("`{key}` is given twice"));
            problems.add(&path, problem.underlining(Underline::Key));
        }
    }
    let is_complete = completeness == Completeness::Complete;
    for field in schema.fields().iter().filter(|field| field.required && is_complete) {
        if !table.contains_key(&field.key) && !misspelt.contains(&field.key.as_str()) {
            let message = format!("`{}` is missing from {}", field.key, path.quoted_name());
            let help = format!("add it as {}", field.schema.allowed_values());
            problems.add(path, Problem::new(message).help(help));
        }
    }
    table
}

/// A list's items, where a lone table or comma-separated text will do for a list.
fn list_items(value: &Value, item: &ValueSchema) -> Option<Vec<Value>> {
    let holds_tables = !item.fields().is_empty();
    match value {
        Value::Array(items) => Some(items.clone()),
        Value::Object(_) if holds_tables => Some(vec![value.clone()]),
        Value::String(text) if !holds_tables => {
            let parts = text.split(',').map(|part| part.trim_matches(['[', ']', '"', '\'', ' ']));
            Some(parts.filter(|part| !part.is_empty()).map(Value::from).collect())
        }
        _ => None,
    }
}

fn normalize_scalar(value: &Value, schema: &ValueSchema, path: &KeyPath) -> Result<Value, Problem> {
    let wrong = || wrong_value(value, schema, path);
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return Err(wrong()),
    };
    let number = || with_ascii_minus(text.trim()).parse::<f64>().ok();
    match &schema.kind {
        ValueKind::Flag => match canonical_name(&text).as_str() {
            "true" | "yes" | "on" | "1" => Ok(true.into()),
            "false" | "no" | "off" | "0" => Ok(false.into()),
            _ => Err(wrong()),
        },
        &ValueKind::Integer { min, max } => {
            let whole = number().filter(|number| number.fract() == 0.0).map(|number| number as i64);
            whole.filter(|whole| (min..=max).contains(whole)).map(Value::from).ok_or_else(wrong)
        }
        &ValueKind::Number { min, max } => {
            // Compared as `f32`: widened to `f64`, a value at its bound can fall just outside it.
            let within = |number: &f64| (min as f32..=max as f32).contains(&(*number as f32));
            number().filter(within).map(Value::from).ok_or_else(wrong)
        }
        ValueKind::Choice(names) => match_choice(&text, names).map(Value::from).ok_or_else(|| {
            match nearest(&text, names.iter().map(String::as_str)) {
                Some(name) => wrong().help(format!("did you mean `{name}`?")),
                None => wrong(),
            }
        }),
        ValueKind::Text { format } if !value.is_boolean() => {
            normalize_text(&text, format.as_deref()).map(Value::from)
        }
        _ => Err(wrong()),
    }
}

fn match_choice<'a>(typed: &str, names: &'a [String]) -> Option<&'a str> {
    let without_separators = |text: &str| canonical_name(text).replace('_', "");
    // Dropping separators would drop the sign from "-6".
    if with_ascii_minus(typed.trim()).starts_with('-') {
        return None;
    }
    let typed = without_separators(typed);
    let as_die = format!("d{}", typed.strip_prefix("1d").unwrap_or(&typed));
    names
        .iter()
        .map(String::as_str)
        .find(|&name| without_separators(name) == typed || name == as_die)
}

fn normalize_text(text: &str, format: Option<&str>) -> Result<String, Problem> {
    fn reformat<T: FromStr<Err: Display> + Display>(text: &str) -> Result<String, Problem> {
        let parsed = text.trim().parse::<T>().map_err(|error| error.to_string())?;
        Ok(parsed.to_string())
    }

    match format {
        Some("damage") => reformat::<Damage>(text),
        Some("d20_damage") => reformat::<d20::Damage>(text),
        Some("d20_dice") => reformat::<d20::DamageDice>(text),
        Some("dice") => reformat::<DiceExpr>(text),
        Some("amount") => reformat::<AmountText>(text),
        Some("sum") => reformat::<Sum>(text),
        Some("test") => reformat::<TestDice>(text),
        Some("reach") => reformat::<WeaponReach>(text),
        Some("correction") => reformat::<Correction>(text),
        Some("drawing") => Ok(text.to_owned()),
        _ if text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) => {
            Err(Problem::new(format!("{text:?} has a control character in it")))
        }
        _ => Ok(text.trim().to_owned()),
    }
}

fn wrong_value(value: &Value, schema: &ValueSchema, path: &KeyPath) -> Problem {
    const MAX_QUOTED: usize = 60;

    let found = match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a table".to_owned(),
        _ => value.to_string().chars().take(MAX_QUOTED).collect(),
    };
    let name = path.quoted_name();
    let allowed = schema.allowed_values();
    let problem = Problem::new(format!("{name} must be {allowed}, not {found}"));
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    match (&schema.kind, number) {
        (&ValueKind::Integer { max, .. }, Some(number)) if number > max as f64 => {
            let limit = schema.doc.split(". ").find(|sentence| sentence.contains("at most"));
            let limit = limit.map(|limit| limit.trim_end_matches(['.', ' ']).to_lowercase());
            problem.help(limit.unwrap_or_else(|| format!("the limit is {max}")))
        }
        _ => problem,
    }
}
