//! A TOML file as plain values, remembering where each was written.

use std::{
    collections::HashMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use toml_edit::{Item, TableLike};

use super::{
    key_path::KeyPath,
    normalize::{Completeness, MAX_ENTRIES, UNKNOWN_KEY, normalize},
    problem::{Problem, Problems, SourceFile, Underline},
    schema::ValueSchema,
    spelling::same_name,
};

/// The version of the TOML formats that this build reads and writes.
pub const TOML_FORMAT: u32 = 2;
/// The most bytes that a TOML file may have.
pub const MAX_TOML_BYTES: u64 = 1 << 20;

/// Keys and their values, in order.
pub type ValueTable = Map<String, Value>;

#[derive(Default)]
pub struct TomlDocument {
    /// Where it is on disk. A built-in has no path.
    pub path: Option<PathBuf>,
    source: Arc<SourceFile>,
    root: Value,
    key_spans: HashMap<KeyPath, Range<usize>>,
    value_spans: HashMap<KeyPath, Range<usize>>,
}

impl TomlDocument {
    /// Parses `text`, which problems will cite as `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        let source = Arc::new(SourceFile { name: name.to_owned(), text: text.to_owned() });
        let parsed = toml_edit::Document::parse(text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let help = syntax_help(text, span.start).map(str::to_owned);
            let cause = error.message().trim().replace('\n', ", ");
            let message = format!("this is not valid TOML: {cause}");
            Problem { message, help, location: Some((source.clone(), span)), ..Problem::default() }
        })?;
        let mut document = Self { source, ..Self::default() };
        document.root = document.convert_table(parsed.as_table(), &KeyPath::default());
        document.check_format().map_err(|problem| document.locate(problem.into()))?;
        Ok(document)
    }

    /// Parses `text` as the contents of the file at `path`.
    pub fn of_file(path: &Path, text: &str) -> Result<Self, Problems> {
        Ok(Self { path: Some(path.to_owned()), ..Self::parse(&path.to_string_lossy(), text)? })
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The keys at the top of the file, as typed, up to as many as a table may have.
    pub fn top_keys(&self) -> impl Iterator<Item = &str> {
        self.root.as_object().into_iter().flat_map(Map::keys).map(String::as_str).take(MAX_ENTRIES)
    }

    /// The value of a key at the top of the file, however the key is spelt.
    pub fn top_value(&self, key: &str) -> Option<&Value> {
        self.top_keys().find(|typed| same_name(typed, key)).map(|typed| &self.root[typed])
    }

    /// The file's values in the form that `schema` calls for. Any key may be left out.
    pub fn read(&self, schema: &ValueSchema, problems: &mut Problems) -> ValueTable {
        let top = KeyPath::default();
        let mut table =
            into_table(normalize(&self.root, schema, Completeness::Partial, &top, problems));
        table.shift_remove("format");
        // A key typed below the wrong heading is the commonest mistake in TOML.
        for problem in
            problems.0.iter_mut().filter(|problem| problem.message.starts_with(UNKNOWN_KEY))
        {
            let right_table = problem.path.last().and_then(|key| schema.path_to_table_with(key));
            let help = right_table.map(|keys| match keys.join(".").as_str() {
                "" => "it belongs at the top of the file, above any [heading]".to_owned(),
                heading => format!("it belongs under the heading for `{heading}`"),
            });
            let is_misspelt =
                problem.help.as_ref().is_some_and(|help| help.starts_with("did you mean"));
            let is_house_key = help.as_ref().is_some_and(|help| help.contains(".NAME"));
            if !(is_misspelt && is_house_key) {
                problem.help = help.or(problem.help.take());
            }
        }
        table
    }

    /// Points each problem that has no location yet at its line in this file.
    pub fn locate(&self, mut problems: Problems) -> Problems {
        for problem in problems.0.iter_mut().filter(|problem| problem.location.is_none()) {
            let mut spans = [&self.value_spans, &self.key_spans];
            if problem.underline == Underline::Key {
                spans.reverse();
            }
            let span_of = |path| spans.iter().find_map(|spans| spans.get(&path).cloned());
            let mut span = problem.path.ancestors().find_map(span_of).unwrap_or_default();
            if let Underline::Character(row, column) = problem.underline {
                span = self.character_span(&span, row.into(), column.into()).unwrap_or(span);
            }
            problem.location = Some((self.source.clone(), span));
        }
        problems.0.sort_by_key(|problem| {
            problem.location.as_ref().map(|(source, span)| (source.name.clone(), span.start))
        });
        problems.0.dedup();
        problems
    }

    /// Where a character is in the block of text whose opening quotes are at `opening`.
    fn character_span(
        &self,
        opening: &Range<usize>,
        row: usize,
        column: usize,
    ) -> Option<Range<usize>> {
        let text = &self.source.text;
        if !matches!(&text[opening.clone()], "'''" | "\"\"\"") {
            return None;
        }
        let line = opening.end + text[opening.end..].match_indices('\n').nth(row)?.0 + 1;
        let (offset, character) = text[line..].char_indices().nth(column)?;
        Some(line + offset..line + offset + character.len_utf8())
    }

    /// Whether it says `format = 1`. A file that gives no format is in the newest.
    pub fn is_format_1(&self) -> bool {
        self.format().is_some_and(|version| version < 2.0)
    }

    fn format(&self) -> Option<f64> {
        let format = self.top_value("format")?;
        format.as_f64().or_else(|| format.as_str()?.trim().parse().ok())
    }

    /// A newer file's keys may mean anything, so it is refused before they are looked at.
    fn check_format(&self) -> Result<(), Problem> {
        let newer = self.format().filter(|&version| version > TOML_FORMAT.into());
        let Some(version) = newer else { return Ok(()) };
        let message = format!(
            "this file is in format {version}, newer than format {TOML_FORMAT}, which this Winded reads"
        );
        Err(Problem::new(message).help("update Winded").at(&KeyPath::of("format")))
    }

    fn convert_table(&mut self, table: &dyn TableLike, path: &KeyPath) -> Value {
        let mut entries = ValueTable::new();
        for (key, item) in table.iter() {
            let path = path.key(key);
            let span = table.key(key).and_then(toml_edit::Key::span);
            self.key_spans.extend(span.map(|span| (path.clone(), span)));
            let value = match item {
                Item::None => continue,
                Item::Value(value) => self.convert_value(value, &path),
                Item::Table(table) => self.convert_table(table, &path),
                Item::ArrayOfTables(tables) => {
                    let each = tables.iter().enumerate().map(|(index, table)| {
                        self.record_value_span(&path.item(index), table.span());
                        self.convert_table(table, &path.item(index))
                    });
                    each.collect()
                }
            };
            entries.insert(key.to_owned(), value);
        }
        entries.into()
    }

    fn convert_value(&mut self, value: &toml_edit::Value, path: &KeyPath) -> Value {
        use toml_edit::Value as Toml;

        self.record_value_span(path, value.span());
        match value {
            Toml::String(text) => text.value().as_str().into(),
            Toml::Integer(number) => (*number.value()).into(),
            Toml::Float(number) if number.value().is_finite() => (*number.value()).into(),
            Toml::Float(number) => number.value().to_string().into(),
            Toml::Boolean(flag) => (*flag.value()).into(),
            Toml::Datetime(date) => date.value().to_string().into(),
            Toml::Array(items) => {
                let items = items.iter().enumerate();
                items.map(|(index, item)| self.convert_value(item, &path.item(index))).collect()
            }
            Toml::InlineTable(table) => self.convert_table(table, path),
        }
    }

    /// Records the first line of a value, which is all that an error underlines.
    fn record_value_span(&mut self, path: &KeyPath, span: Option<Range<usize>>) {
        if let Some(span) = span {
            let length = self.source.text[span.clone()].find('\n').unwrap_or(span.len());
            self.value_spans.insert(path.clone(), span.start..span.start + length);
        }
    }
}

/// Advice on the mistakes that word processors and newcomers to TOML make.
fn syntax_help(text: &str, offset: usize) -> Option<&'static str> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next()?;
    if line.contains('\0') {
        Some("save the file again as UTF-8")
    } else if line.starts_with("```") {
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

/// The values of a text that is compiled in, as typed.
pub fn built_in_table(text: &str) -> ValueTable {
    into_table(TomlDocument::parse("", text).expect("built-in files are TOML").root)
}

pub fn into_table(value: Value) -> ValueTable {
    if let Value::Object(table) = value { table } else { ValueTable::new() }
}

/// Removes a key whose value is text.
pub fn take_text(table: &mut ValueTable, key: &str) -> Option<String> {
    table.shift_remove(key)?.as_str().map(str::to_owned)
}

/// Lays `changes` over `base`: tables are merged, and anything else is replaced.
pub fn merge(base: &mut ValueTable, changes: ValueTable) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Object(base)), Value::Object(changes)) => merge(base, changes),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

/// The plain value of one of our own types.
pub fn to_value(value: &impl Serialize) -> Value {
    // By way of text, so that an `f32` of 0.1 stays 0.1 and does not gain eight more digits.
    let text = serde_json::to_string(value).expect("content has only text keys");
    serde_json::from_str(&text).expect("serde reads what it wrote")
}

/// One of our own types from a value that has been through [`normalize`].
pub fn from_value<T: DeserializeOwned>(value: impl Into<Value>) -> Result<T, Problems> {
    serde_json::from_value(value.into()).map_err(|error| Problems::new(error.to_string()))
}

/// Takes every null out of `table`, and out of the tables within it.
pub fn drop_nulls(table: &mut ValueTable) {
    table.retain(|_, value| !value.is_null());
    table.values_mut().filter_map(Value::as_object_mut).for_each(drop_nulls);
}
