//! The built-in content as a folder of files to edit, with every key explained.

use std::{collections::HashSet, fmt::Write, path::PathBuf};

use serde_json::Value;
use toml_edit::{DocumentMut, Item};

use super::{
    FileKind, Library, Problems,
    document::{Document, Table, to_value},
    formats::{DOCTRINE, RULES},
    library::BuiltIn,
    rules::ENABLED,
    shape::{Kind, Shape},
    writer::scalar,
};

/// The keys whose values name other files.
const REFERENCES: [(&str, FileKind); 3] =
    [("rules", FileKind::Ruleset), ("ai", FileKind::Doctrine), ("from", FileKind::Fighter)];
const COMMENT_WIDTH: usize = 98;

impl Library {
    /// Each built-in file and each JSON Schema, with its path within a folder. The files name one
    /// another by path, so that an edit to one reaches those that use it.
    pub fn starter_files(&self) -> Result<Vec<(PathBuf, String)>, Problems> {
        let mut files = Vec::new();
        for category in FileKind::ALL {
            let schema = format!("schemas/{category}.json");
            for file in self.shelf(category) {
                let text = format!(
                    "#:schema ../{schema}\n\n{}",
                    self.explained(category, file)?.trim_start()
                );
                files.push((format!("{}/{}.toml", category.folder(), file.name).into(), text));
            }
            files.push((schema.into(), format!("{:#}\n", category.json_schema())));
        }
        Ok(files)
    }

    fn explained(&self, category: FileKind, file: BuiltIn) -> Result<String, Problems> {
        let mut document: DocumentMut =
            file.text.parse().map_err(|error| Problems::new(format!("{}: {error}", file.name)))?;
        let mut settings = String::new();
        if category == FileKind::Ruleset {
            let own = Document::parse(file.name, file.text)?.into_table();
            settings = every_setting(&own, self.rules(file.name)?.tables());
            document.retain(|key, _| RULES.field(key).is_none());
        }
        if category == FileKind::Doctrine {
            let own = Document::parse(file.name, file.text)?.into_table();
            list_settings(
                &mut settings,
                "",
                &DOCTRINE,
                &own.into(),
                &to_value(&self.doctrine(file.name)?),
            );
            document.clear();
        }
        explain(document.as_table_mut(), category.shape(), category, &mut HashSet::new());
        Ok(format!("{document}{settings}"))
    }
}

/// Puts a comment above the first use of each key, and turns built-in names into paths.
fn explain<'a>(
    table: &mut toml_edit::Table,
    shape: &'a Shape,
    category: FileKind,
    explained: &mut HashSet<&'a str>,
) {
    for (mut key, item) in table.iter_mut() {
        let Some(field) = shape.field(key.get()) else { continue };
        match (item, &field.shape.kind) {
            (Item::Table(table), _) => explain(table, &field.shape, category, explained),
            (Item::ArrayOfTables(tables), Kind::List { item, .. }) => {
                tables.iter_mut().for_each(|table| explain(table, item, category, explained));
            }
            (Item::Value(value), _) => {
                let mut references = REFERENCES.into_iter().chain([("extends", category)]);
                if let (Some((_, target)), Some(name)) =
                    (references.find(|(key, _)| *key == field.key), value.as_str())
                {
                    *value = format!("../{}/{name}.toml", target.folder()).into();
                }
                let before = key
                    .leaf_decor()
                    .prefix()
                    .and_then(|prefix| prefix.as_str())
                    .unwrap_or_default();
                if !before.contains('#') && explained.insert(&field.shape.doc) {
                    let prefix = format!("{before}{}", comment(&field.shape.doc));
                    key.leaf_decor_mut().set_prefix(prefix);
                }
            }
            _ => {}
        }
    }
}

/// The tables that are in play, with the settings that the file does not itself give commented out.
fn every_setting(own: &Table, tables: &Table) -> String {
    let mut text = String::new();
    for field in RULES.fields().iter().filter(|field| tables[&field.key][ENABLED] != false) {
        let _ = write!(text, "\n# {}\n[{}]\n", field.title(), field.key);
        list_settings(
            &mut text,
            "",
            &field.shape,
            own.get(&field.key).unwrap_or(&Value::Null),
            &tables[&field.key],
        );
    }
    text
}

fn list_settings(text: &mut String, prefix: &str, shape: &Shape, own: &Value, values: &Value) {
    for field in shape.fields() {
        let (own, value) = (&own[&field.key], &values[&field.key]);
        let key = format!("{prefix}{}", field.key);
        if prefix.is_empty() {
            let _ = write!(text, "\n{}", comment(&field.shape.doc));
        }
        if value.is_object() {
            list_settings(text, &format!("{key}."), &field.shape, own, value);
        } else {
            let _ = writeln!(
                text,
                "{}{key} = {}",
                if own.is_null() { "# " } else { "" },
                scalar(value)
            );
        }
    }
}

/// `doc` as wrapped lines of comment.
fn comment(doc: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in doc.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => line.extend([" ", word]),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
