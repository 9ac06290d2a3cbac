//! The built-in content as a folder of files to edit, with every key commented.

use std::{collections::HashSet, fmt::Write, path::PathBuf};

use serde_json::Value;
use strum::IntoEnumIterator;
use toml_edit::{DocumentMut, Item};

use crate::combat::Host;
use crate::content::spec::HOST;
use crate::content::{
    load::{BuiltInFile, Library},
    spec::{DOCTRINE_SCHEMA, ENABLED, FileKind, RULESET_SCHEMA},
    values::{
        FieldSchema, Problems, ValueKind, ValueSchema, built_in_table, to_value,
        toml_writer::to_toml_value,
    },
};
use crate::platform::text::wrap;
use serde::de::Deserialize;

const KEYS_NAMING_FILES: [(&str, FileKind); 3] =
    [("rules", FileKind::Ruleset), ("ai", FileKind::Doctrine), ("from", FileKind::Fighter)];
const COMMENT_WIDTH: usize = 98;

impl Library {
    /// Each built-in file and each JSON Schema, with its path within a folder. The files name one
    /// another by path, so that an edit to one reaches those that use it.
    pub fn starter_files(&self) -> Result<Vec<(PathBuf, String)>, Problems> {
        let mut files = Vec::new();
        for kind in FileKind::iter() {
            let schema = format!("schemas/{kind}.json");
            for file in self.built_in_files(kind) {
                let text = self.commented(kind, file)?;
                let text = format!("#:schema ../{schema}\n\n{}", text.trim_start());
                files.push((format!("{}/{}.toml", kind.folder(), file.name).into(), text));
            }
            files.push((schema.into(), format!("{:#}\n", kind.json_schema())));
        }
        Ok(files)
    }

    /// A built-in file with a comment on each key, and the settings that it inherits commented out.
    fn commented(&self, kind: FileKind, file: BuiltInFile) -> Result<String, Problems> {
        let mut document: DocumentMut = file.text.parse().expect("built-in files are TOML");
        let own = Value::from(built_in_table(file.text));
        let host = Host::deserialize(&own[HOST]).unwrap_or_default();
        let mut settings = String::new();
        if kind == FileKind::Ruleset {
            let tables = self.rules(file.name)?.tables;
            let has_fixed_keys = |field: &&FieldSchema| !field.schema.fields().is_empty();
            let fields = RULESET_SCHEMA.fields().iter().filter(has_fixed_keys);
            for field in fields.filter(|field| tables[&field.key][ENABLED] != false) {
                let key = &field.key;
                let _ = write!(settings, "\n# {}\n[{key}]\n", field.title());
                list_settings(&mut settings, "", &field.schema, &own[key], &tables[key]);
            }
            document.retain(|key, _| {
                RULESET_SCHEMA.field(key).as_ref().is_none_or(|x| !has_fixed_keys(x))
            });
        } else if kind == FileKind::Doctrine {
            let values = to_value(&self.doctrine(file.name)?);
            list_settings(&mut settings, "", &DOCTRINE_SCHEMA, &own, &values);
            document.retain(|key, _| key == "extends");
        }
        comment_keys(document.as_table_mut(), kind.schema(host), kind, &mut HashSet::new());
        Ok(format!("{document}{settings}"))
    }
}

/// Puts a comment above the first use of each key, and turns built-in names into paths.
fn comment_keys<'a>(
    table: &mut toml_edit::Table,
    schema: &'a ValueSchema,
    kind: FileKind,
    commented: &mut HashSet<&'a str>,
) {
    for (mut key, item) in table.iter_mut() {
        let Some(field) = schema.field(key.get()) else { continue };
        match (item, &field.schema.kind) {
            (Item::Table(tables), ValueKind::Dictionary(entry)) => {
                let tables = tables.iter_mut().filter_map(|(_, table)| table.as_table_mut());
                tables.for_each(|table| comment_keys(table, entry, kind, commented));
            }
            (Item::Table(table), _) => comment_keys(table, &field.schema, kind, commented),
            (Item::ArrayOfTables(tables), ValueKind::List { item, .. }) => {
                tables.iter_mut().for_each(|table| comment_keys(table, item, kind, commented));
            }
            (Item::Value(value), _) => {
                let mut references = KEYS_NAMING_FILES.into_iter().chain([("extends", kind)]);
                if let (Some((_, target)), Some(name)) =
                    (references.find(|(key, _)| *key == field.key), value.as_str())
                {
                    *value = format!("../{}/{name}.toml", target.folder()).into();
                }
                let before =
                    key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("");
                if !before.contains('#') && commented.insert(&field.schema.doc) {
                    let prefix = format!("{before}{}", wrapped_comment(&field.schema.doc));
                    key.leaf_decor_mut().set_prefix(prefix);
                }
            }
            _ => {}
        }
    }
}

/// Writes a line for each of `values`, commented out unless the file gives it itself, in `own`.
fn list_settings(
    text: &mut String,
    prefix: &str,
    schema: &ValueSchema,
    own: &Value,
    values: &Value,
) {
    for field in schema.fields() {
        let own = &own[&field.key];
        let value = &values[&field.key];
        let key = format!("{prefix}{}", field.key);
        if prefix.is_empty() {
            let _ = write!(text, "\n{}", wrapped_comment(&field.schema.doc));
        }
        if value.is_object() {
            list_settings(text, &format!("{key}."), &field.schema, own, value);
        } else {
            let comment_mark = if own.is_null() { "# " } else { "" };
            let _ = writeln!(text, "{comment_mark}{key} = {}", to_toml_value(value));
        }
    }
}

/// `doc` as wrapped lines of comment.
fn wrapped_comment(doc: &str) -> String {
    wrap(doc, COMMENT_WIDTH - 2).iter().flat_map(|line| ["# ", line, "\n"]).collect()
}
