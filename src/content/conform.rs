//! Turns a value as a person typed it into the one spelling that serde reads, or says why not.
//!
//! Every leniency lives here, so files, `--set` and the window forgive exactly the same things.

use std::{fmt::Display, str::FromStr};

use serde_json::{Map, Value};

use super::{
    Problem, Problems,
    shape::{Kind, Shape},
    spelling::{fold, nearest, plain_minus, suggest},
    trail::Trail,
};
use crate::{
    combat::{Damage, MAX_FIGHTERS, WeaponReach},
    dice::DiceExpr,
};

/// The most entries in one list or table. The engine numbers weapons and the like with a byte.
pub(super) const MAX_ENTRIES: usize = MAX_FIGHTERS;

/// How the refusal of a key that its table does not have begins.
pub(super) const UNKNOWN_KEY: &str = "unknown key";

/// Whether a table stands alone, or lists changes to another and so may leave anything out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    Changes,
}

/// `value` in the form that `shape` calls for. Whatever is wrong goes into `problems` and leaves a
/// null, so that the rest can still be checked.
pub(super) fn conform(
    value: &Value,
    shape: &Shape,
    extent: Extent,
    trail: &Trail,
    problems: &mut Problems,
) -> Value {
    if shape.optional && means_nothing(value, shape) {
        return Value::Null;
    }
    match (&shape.kind, value) {
        (Kind::Any, _) => value.clone(),
        _ if size(value) > MAX_ENTRIES => {
            let message = format!(
                "{} has {} entries, over the limit of {MAX_ENTRIES}",
                trail.subject(),
                size(value)
            );
            refuse(Problem::new(message), trail, problems)
        }
        (Kind::Table(_) | Kind::Dictionary(_), Value::Object(entries)) => {
            table(entries, shape, extent, trail, problems).into()
        }
        (Kind::List { item, length }, _) => match items(value, item) {
            Some(items) if length.is_none_or(|length| length == items.len()) => {
                let each = items.iter().enumerate();
                // A list replaces the one before it, so its items cannot lean on anything.
                each.map(|(index, value)| {
                    conform(value, item, Extent::Whole, &trail.item(index), problems)
                })
                .collect()
            }
            _ => refuse(mismatch(value, shape, trail), trail, problems),
        },
        (Kind::Either(shapes), _) => {
            let fits = |shape: &&Shape| {
                let mut found = Problems::default();
                conform(value, shape, extent, trail, &mut found);
                found.or(()).is_ok()
            };
            let same_sort = |shape: &&Shape| shape.fields().is_empty() != value.is_object();
            match shapes.iter().find(fits).or_else(|| shapes.iter().find(same_sort)) {
                Some(shape) => conform(value, shape, extent, trail, problems),
                None => refuse(mismatch(value, shape, trail), trail, problems),
            }
        }
        _ => scalar(value, shape, trail).unwrap_or_else(|problem| refuse(problem, trail, problems)),
    }
}

/// As [`conform`], for a caller with nothing else to check.
pub(super) fn conformed(value: &Value, shape: &Shape, trail: &Trail) -> Result<Value, Problems> {
    let mut problems = Problems::default();
    let value = conform(value, shape, Extent::Whole, trail, &mut problems);
    problems.or(value)
}

fn size(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.len(),
        Value::Object(entries) => entries.len(),
        _ => 0,
    }
}

fn refuse(problem: Problem, trail: &Trail, problems: &mut Problems) -> Value {
    problems.push(problem.at(trail));
    Value::Null
}

/// TOML has no null, so `none` stands in for it wherever that cannot be somebody's name.
fn means_nothing(value: &Value, shape: &Shape) -> bool {
    let is_free_text = matches!(shape.kind, Kind::Text { format: None });
    value.is_null()
        || value
            .as_str()
            .map(fold)
            .is_some_and(|word| word.is_empty() || (word == "none" && !is_free_text))
}

fn table(
    entries: &Map<String, Value>,
    shape: &Shape,
    extent: Extent,
    trail: &Trail,
    problems: &mut Problems,
) -> Map<String, Value> {
    let mut table = Map::new();
    let mut meant = Vec::new();
    for (typed, value) in entries {
        let trail = trail.key(typed);
        let (key, shape) = match (&shape.kind, shape.field(typed)) {
            (Kind::Dictionary(entry), _) => (typed.trim(), &**entry),
            (_, Some(field)) => (field.key.as_str(), &field.shape),
            (_, None) => {
                let keys = shape.fields().iter().map(|field| field.key.as_str());
                meant.extend(nearest(typed, keys.clone()));
                problems.push(
                    Problem::new(format!("{UNKNOWN_KEY} `{typed}`"))
                        .help(suggest(typed, keys))
                        .at_key(&trail),
                );
                continue;
            }
        };
        let mut value = conform(value, shape, extent, &trail, problems);
        if let (Value::String(name), "name") = (&mut value, key) {
            *name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        if table.insert(key.to_owned(), value).is_some() {
            problems.push(Problem::new(format!("`{key}` is given twice")).at_key(&trail));
        }
    }
    for field in shape.fields().iter().filter(|field| field.required && extent == Extent::Whole) {
        if !table.contains_key(&field.key) && !meant.contains(&field.key.as_str()) {
            let message = format!("`{}` is missing from {}", field.key, trail.subject());
            problems.push(
                Problem::new(message)
                    .help(format!("add it as {}", field.shape.expectation()))
                    .at(trail),
            );
        }
    }
    table
}

/// A list's items, where a lone table or comma-separated text will do for a list.
fn items(value: &Value, item: &Shape) -> Option<Vec<Value>> {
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

fn scalar(value: &Value, shape: &Shape, trail: &Trail) -> Result<Value, Problem> {
    let wrong = || mismatch(value, shape, trail);
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return Err(wrong()),
    };
    let number = || plain_minus(text.trim()).parse::<f64>().ok();
    match &shape.kind {
        Kind::Flag => match fold(&text).as_str() {
            "true" | "yes" | "on" | "1" => Ok(true.into()),
            "false" | "no" | "off" | "0" => Ok(false.into()),
            _ => Err(wrong()),
        },
        &Kind::Integer { min, max } => {
            let whole = number().filter(|number| number.fract() == 0.0).map(|number| number as i64);
            whole.filter(|whole| (min..=max).contains(whole)).map(Value::from).ok_or_else(wrong)
        }
        &Kind::Number { min, max } => {
            // An `f32` setting reaches JSON a hair away from the bound that was written for it.
            let within = |number: &f64| (min as f32..=max as f32).contains(&(*number as f32));
            number().filter(within).map(Value::from).ok_or_else(wrong)
        }
        Kind::Choice(names) => choice(&text, names).map(Value::from).ok_or_else(|| {
            match nearest(&text, names.iter().map(String::as_str)) {
                Some(name) => wrong().help(format!("did you mean `{name}`?")),
                None => wrong(),
            }
        }),
        Kind::Text { format } if !value.is_boolean() => {
            notation(&text, format.as_deref()).map(Value::from)
        }
        _ => Err(wrong()),
    }
}

fn choice<'a>(typed: &str, names: &'a [String]) -> Option<&'a str> {
    let squeezed = |text: &str| fold(text).replace('_', "");
    // Squeezing would drop the sign from "-6".
    if plain_minus(typed.trim()).starts_with('-') {
        return None;
    }
    let typed = squeezed(typed);
    let as_die = format!("d{}", typed.strip_prefix("1d").unwrap_or(&typed));
    names.iter().map(String::as_str).find(|&name| squeezed(name) == typed || name == as_die)
}

fn notation(text: &str, format: Option<&str>) -> Result<String, Problem> {
    fn tidy<T: FromStr<Err: Display> + Display>(text: &str) -> Result<String, Problem> {
        text.trim()
            .parse::<T>()
            .map(|read| read.to_string())
            .map_err(|error| Problem::new(error.to_string()))
    }

    match format {
        Some("damage") => tidy::<Damage>(text),
        Some("dice") => tidy::<DiceExpr>(text),
        Some("reach") => tidy::<WeaponReach>(text),
        Some("drawing") => Ok(text.to_owned()),
        _ if text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) => {
            Err(Problem::new(format!("{text:?} has a control character in it")))
        }
        _ => Ok(text.trim().to_owned()),
    }
}

fn mismatch(value: &Value, shape: &Shape, trail: &Trail) -> Problem {
    const LONGEST_QUOTE: usize = 60;

    let found = match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a table".to_owned(),
        _ => value.to_string().chars().take(LONGEST_QUOTE).collect(),
    };
    let problem =
        Problem::new(format!("{} must be {}, not {found}", trail.subject(), shape.expectation()));
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    match (&shape.kind, number) {
        (&Kind::Integer { max, .. }, Some(number)) if number > max as f64 => {
            let limit =
                shape.doc.split_inclusive(". ").find(|sentence| sentence.contains("at most"));
            problem.help(limit.map_or_else(
                || format!("the limit is {max}"),
                |limit| limit.trim_end_matches(['.', ' ']).to_lowercase(),
            ))
        }
        _ => problem,
    }
}
