//! A TOML file as plain values, remembering where each was written.

use std::{collections::HashMap, ops::Range, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use toml_edit::{Item, TableLike};

use super::{
    Problem, Problems,
    conform::{Extent, MAX_ENTRIES, UNKNOWN_KEY, conform},
    problem::{Blame, Source},
    shape::Shape,
    spelling::same_name,
    trail::Trail,
};

/// The version of the TOML formats that this build reads and writes.
pub const FORMAT: u32 = 1;
/// The most bytes that a TOML file may have.
pub const MAX_TOML_BYTES: u64 = 1 << 20;

/// Keys and their values, in order.
pub(super) type Table = Map<String, Value>;

pub(super) struct Document {
    source: Arc<Source>,
    root: Value,
    keys: HashMap<Trail, Range<usize>>,
    values: HashMap<Trail, Range<usize>>,
}

impl Document {
    /// Parses `text`, which problems will cite as `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        let source = Arc::new(Source { name: name.to_owned(), text: text.to_owned() });
        let parsed = toml_edit::Document::parse(text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let help = syntax_help(text, span.start).map(str::to_owned);
            let message =
                format!("this is not valid TOML: {}", error.message().trim().replace('\n', ", "));
            Problem { help, place: Some((source.clone(), span)), ..Problem::new(message) }
        })?;
        let mut document =
            Self { source, root: Value::Null, keys: HashMap::new(), values: HashMap::new() };
        document.root = document.table(parsed.as_table(), &Trail::default());
        document.check_format().map_err(|problem| document.locate(problem.into()))?;
        Ok(document)
    }

    /// The keys at the top of the file, as typed, up to as many as a table may have.
    pub fn top_keys(&self) -> impl Iterator<Item = &str> {
        self.root.as_object().into_iter().flat_map(Map::keys).map(String::as_str).take(MAX_ENTRIES)
    }

    /// The file's values, as typed.
    pub fn into_table(self) -> Table {
        into_table(self.root)
    }

    /// The file's values in the form that `shape` calls for.
    pub fn read(&self, shape: &Shape, extent: Extent, problems: &mut Problems) -> Table {
        let mut table = into_table(conform(&self.root, shape, extent, &Trail::default(), problems));
        table.shift_remove("format");
        // A key typed below the wrong heading is the commonest slip in TOML.
        for problem in problems.0.iter_mut().filter(|problem| problem.blame == Blame::Key) {
            let home = problem.trail.last().and_then(|key| shape.home_of(key));
            if let Some(home) = home.filter(|_| problem.message.starts_with(UNKNOWN_KEY)) {
                problem.help = Some(if home.is_empty() {
                    "it belongs at the top of the file, above any [heading]".to_owned()
                } else {
                    format!("it belongs under the heading for `{}`", home.join("."))
                });
            }
        }
        table
    }

    /// Points each problem that has no place yet at its line in this file.
    pub fn locate(&self, mut problems: Problems) -> Problems {
        for problem in problems.0.iter_mut().filter(|problem| problem.place.is_none()) {
            let (first, second) = if problem.blame == Blame::Key {
                (&self.keys, &self.values)
            } else {
                (&self.values, &self.keys)
            };
            let span = problem
                .trail
                .ancestors()
                .find_map(|trail| first.get(&trail).or(second.get(&trail)));
            let mut span = span.cloned().unwrap_or_default();
            if let Blame::Character { row, column } = problem.blame {
                span = self.character(&span, row.into(), column.into()).unwrap_or(span);
            }
            problem.place = Some((self.source.clone(), span));
        }
        problems.0.sort_by_key(|problem| {
            problem.place.as_ref().map(|(source, span)| (source.name.clone(), span.start))
        });
        problems.0.dedup();
        problems
    }

    /// Where a character is in the block of text whose opening quotes are at `opening`.
    fn character(&self, opening: &Range<usize>, row: usize, column: usize) -> Option<Range<usize>> {
        let text = &self.source.text;
        if !matches!(&text[opening.clone()], "'''" | "\"\"\"") {
            return None;
        }
        let line = opening.end + text[opening.end..].match_indices('\n').nth(row)?.0 + 1;
        let (offset, character) = text[line..].char_indices().nth(column)?;
        Some(line + offset..line + offset + character.len_utf8())
    }

    /// A newer file's keys may mean anything, so it is refused before they are looked at.
    fn check_format(&self) -> Result<(), Problem> {
        let Some(format) =
            self.top_keys().find(|key| same_name(key, "format")).map(|key| &self.root[key])
        else {
            return Ok(());
        };
        match format.as_f64().or_else(|| format.as_str()?.trim().parse().ok()) {
            Some(version) if version > f64::from(FORMAT) => {
                let message = format!(
                    "this file is in format {version}, newer than format {FORMAT}, which this Winded reads"
                );
                Err(Problem::new(message).help("update Winded").at(&Trail::of("format")))
            }
            _ => Ok(()),
        }
    }

    fn table(&mut self, table: &dyn TableLike, trail: &Trail) -> Value {
        let mut entries = Table::new();
        for (key, item) in table.iter() {
            let trail = trail.key(key);
            self.keys.extend(
                table.key(key).and_then(toml_edit::Key::span).map(|span| (trail.clone(), span)),
            );
            let value = match item {
                Item::None => continue,
                Item::Value(value) => self.value(value, &trail),
                Item::Table(table) => self.table(table, &trail),
                Item::ArrayOfTables(tables) => {
                    let each = tables.iter().enumerate().map(|(index, table)| {
                        self.note(&trail.item(index), table.span());
                        self.table(table, &trail.item(index))
                    });
                    each.collect()
                }
            };
            entries.insert(key.to_owned(), value);
        }
        entries.into()
    }

    fn value(&mut self, value: &toml_edit::Value, trail: &Trail) -> Value {
        use toml_edit::Value as Toml;

        self.note(trail, value.span());
        match value {
            Toml::String(text) => text.value().as_str().into(),
            Toml::Integer(number) => (*number.value()).into(),
            Toml::Float(number) if number.value().is_finite() => (*number.value()).into(),
            Toml::Float(number) => number.value().to_string().into(),
            Toml::Boolean(flag) => (*flag.value()).into(),
            Toml::Datetime(date) => date.value().to_string().into(),
            Toml::Array(items) => items
                .iter()
                .enumerate()
                .map(|(index, item)| self.value(item, &trail.item(index)))
                .collect(),
            Toml::InlineTable(table) => self.table(table, trail),
        }
    }

    /// Remembers where a value starts. One line of it is enough to find it by.
    fn note(&mut self, trail: &Trail, span: Option<Range<usize>>) {
        if let Some(span) = span {
            let length = self.source.text[span.clone()].find('\n').unwrap_or(span.len());
            self.values.insert(trail.clone(), span.start..span.start + length);
        }
    }
}

/// Advice on the slips that word processors and newcomers to TOML make.
fn syntax_help(text: &str, offset: usize) -> Option<&'static str> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next()?;
    if line.starts_with("```") {
        Some("take out the Markdown fence round the text")
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes (\") and not curly ones")
    } else if line.contains(['−', '–']) {
        Some("outside quotes, a minus sign must be a plain hyphen (-)")
    } else if line.contains('\u{a0}') {
        Some("this line has a no-break space; type a plain one")
    } else if line.contains('\\') {
        Some("put text with a backslash in single quotes")
    } else if line.split_once('=').is_some_and(|(_, value)| {
        value.contains(char::is_alphabetic) && !value.contains(['"', '\''])
    }) {
        Some("text goes in quotes, as in damage = \"2d+1 cut\"")
    } else {
        None
    }
}

pub(super) fn into_table(value: Value) -> Table {
    match value {
        Value::Object(table) => table,
        _ => Table::new(),
    }
}

/// Removes a key whose value is text.
pub(super) fn take_text(table: &mut Table, key: &str) -> Option<String> {
    table.shift_remove(key)?.as_str().map(str::to_owned)
}

/// Lays `changes` over `base`: tables are merged, and anything else is replaced.
pub(super) fn merge(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Object(base)), Value::Object(changes)) => merge(base, changes),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

/// The plain value of one of our own types.
pub(super) fn to_value(value: &impl Serialize) -> Value {
    // By way of text, so that an `f32` of 0.1 stays 0.1 and does not gain eight more digits.
    serde_json::to_string(value)
        .and_then(|text| serde_json::from_str(&text))
        .expect("content has only text keys")
}

/// One of our own types from a value that has been through [`conform`].
pub(super) fn from_value<T: DeserializeOwned>(value: impl Into<Value>) -> Result<T, Problems> {
    serde_json::from_value(value.into()).map_err(|error| Problems::new(error.to_string()))
}
