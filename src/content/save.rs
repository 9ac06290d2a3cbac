//! Saves content as TOML, keeping the comments and the spelling of a file that is already there.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{
    Design, FORMAT, FighterSpec, FileKind, Library, MAX_TOML_BYTES, Problems, RulesetSpec,
    document::{Table, into_table, to_value},
    loader::Loader,
    read_text,
    rules::{DEFAULTS, ENABLED},
    write_atomically,
    writer::{changes, rewrite, write},
};

impl FighterSpec {
    /// A fighter file.
    pub fn to_toml(&self) -> String {
        let mut values = into_table(to_value(self));
        values.shift_remove("at");
        write(&with_format(values), FileKind::Fighter.shape())
    }
}

impl RulesetSpec {
    /// A ruleset file that lists only what differs from the defaults.
    pub fn to_toml(&self) -> String {
        write(&with_format(self.changes_from(&DEFAULTS)), FileKind::Ruleset.shape())
    }

    /// Saves it. In a ruleset that is already at `path`, only the lines that differ are touched.
    pub fn save(&self, path: &Path) -> Result<(), Problems> {
        let library = Library::standard();
        let load = |text: &str| Loader::new(&library).rules_from_text(text, path).ok();
        save(path, &self.to_toml(), |text| {
            let old = load(text)?;
            let mut before = old.values();
            for key in self.changes_from(old.tables()).keys() {
                // A table's presence switches its rule on, so one that is off has to say so.
                if let (Some(Value::Object(table)), false) = (before.get_mut(key), self.is_on(key))
                {
                    table.shift_remove(ENABLED);
                }
            }
            let edited = rewrite(text, &before, &self.values(), FileKind::Ruleset.shape())?;
            (load(&edited)? == *self).then_some(edited)
        })
    }

    fn heading(&self) -> Table {
        let description = Some(&self.description).filter(|text| !text.is_empty());
        into_table(json!({ "name": self.name, "description": description }))
    }

    fn values(&self) -> Table {
        self.heading().into_iter().chain(self.tables().clone()).collect()
    }

    fn changes_from(&self, base: &Table) -> Table {
        let mut changed = changes(base, self.tables());
        for (_, table) in changed.iter_mut().filter(|(key, _)| !self.is_on(key)) {
            table[ENABLED] = false.into();
        }
        self.heading().into_iter().chain(changed).collect()
    }
}

impl Design {
    /// A scenario file that needs no other: rules and doctrines that are not built in are inside it.
    pub fn scenario_toml(&self) -> String {
        write(&with_format(self.values()), FileKind::Scenario.shape())
    }

    /// Saves the scenario. In one that is already at `path`, only the lines that differ are touched.
    pub fn save_scenario(&self, path: &Path) -> Result<(), Problems> {
        let library = Library::standard();
        let load = |text: &str| Loader::new(&library).draft(text, path).ok();
        save(path, &self.scenario_toml(), |text| {
            let edited = self.edit(text, &load(text)?)?;
            (load(&edited)? == *self).then_some(edited)
        })
    }

    /// `text`, which loads as `old`, edited to load as this design.
    fn edit(&self, text: &str, old: &Self) -> Option<String> {
        let (mut before, after) = (old.values(), self.values());
        if old.rules() != self.rules() && old.rules_file().is_some() {
            // The file has a path there, not the table that `values` gives.
            before.insert("rules".to_owned(), Value::Null);
        }
        for (name, doctrine) in self.doctrines() {
            if old.doctrines.get(name).is_some_and(|known| known != doctrine) {
                // Whoever named it by path must now name the table that the scenario gains.
                forget_doctrine(&mut before["sides"], name);
            }
        }
        rewrite(text, &before, &after, FileKind::Scenario.shape())
    }

    fn values(&self) -> Table {
        let library = Library::standard();
        let rules = self.rules();
        let is_built_in = library.built_in(FileKind::Ruleset, &rules.name).is_some()
            && library.rules(&rules.name).is_ok_and(|known| known == *rules);
        let own_doctrines =
            self.doctrines().filter(|(name, doctrine)| !library.has_doctrine(name, doctrine));

        let mut values = into_table(to_value(self.scenario()));
        let rules = if is_built_in {
            rules.name.as_str().into()
        } else {
            rules.changes_from(&DEFAULTS).into()
        };
        values.shift_insert(2, "rules".to_owned(), rules);
        values.insert(
            "doctrines".to_owned(),
            own_doctrines.map(|(name, doctrine)| (name, to_value(doctrine))).collect(),
        );
        values
    }
}

fn forget_doctrine(members: &mut Value, name: &str) {
    for member in members.as_array_mut().into_iter().flatten() {
        if member["ai"] == name {
            member["ai"] = Value::Null;
        }
        if let Some(fighters) = member.get_mut("fighters") {
            forget_doctrine(fighters, name);
        }
    }
}

fn with_format(mut values: Table) -> Table {
    values.shift_insert(0, "format".to_owned(), FORMAT.into());
    values
}

/// Writes what `edit` makes of the file at `path`, or else `fresh`. A file that cannot be edited
/// may still hold somebody's work, so it is kept beside the new one.
fn save(
    path: &Path,
    fresh: &str,
    edit: impl FnOnce(&str) -> Option<String>,
) -> Result<(), Problems> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return write_atomically(path, fresh);
    }
    if let Some(edited) = read_text(path, MAX_TOML_BYTES).ok().as_deref().and_then(edit) {
        return write_atomically(path, edited);
    }
    let backup = backup_path(path);
    std::fs::copy(path, &backup).map_err(|error| {
        Problems::new(format!("cannot keep the old file as {}: {error}", backup.display()))
    })?;
    write_atomically(path, fresh)
}

fn backup_path(path: &Path) -> PathBuf {
    let numbered = (2..=u32::MAX).map(|number| format!("bak{number}"));
    let mut candidates = std::iter::once("bak".to_owned())
        .chain(numbered)
        .map(|suffix| path.with_added_extension(suffix));
    candidates.find(|candidate| !candidate.exists()).unwrap_or_default()
}
