//! Saves content as TOML, keeping the comments and the spelling of a file that is already there.

use std::path::Path;

use serde_json::{Value, json};

use crate::content::{
    load::{Library, Loader, built_in_doctrine},
    spec::{Design, ENABLED, FileKind, GOALS, Goal, Playtest, RULESET_DEFAULTS, RulesetSpec},
    values::{
        MAX_TOML_BYTES, Problems, TOML_FORMAT, ValueTable, into_table, to_value,
        toml_writer::{changed_values, edit_toml, to_toml},
    },
};
use crate::{
    combat::{Host, SideId},
    platform::files,
};

impl RulesetSpec {
    /// A ruleset file that lists only what differs from `none`, and then `goals`.
    pub fn to_toml(&self, goals: &[Goal]) -> String {
        let mut changes = self.changes_from(&RULESET_DEFAULTS);
        changes.insert(GOALS.to_owned(), json!(goals));
        changes.shift_insert(2, "extends".to_owned(), "none".into());
        to_toml(&changes, FileKind::Ruleset.schema(Host::default()))
    }

    /// Saves it with `goals`. In a ruleset that is already at `path`, only the lines that differ are touched.
    pub fn save(&self, goals: &[Goal], path: &Path) -> Result<(), Problems> {
        let library = Library::standard();
        let load = |text: &str| Loader::new(&library).rules_from_text(text, path).ok();
        edit_or_replace(path, &self.to_toml(goals), |text| {
            let (old, old_goals) = load(text)?;
            let mut before = old.file_values(&old_goals);
            for key in self.changes_from(&old.tables).keys() {
                // A table's presence switches its rule on, so one that is off has to say so.
                if let (Some(Value::Object(table)), false) = (before.get_mut(key), self.is_on(key))
                {
                    table.shift_remove(ENABLED);
                }
            }
            let edited = edit_toml(
                text,
                &before,
                &self.file_values(goals),
                FileKind::Ruleset.schema(Host::default()),
            )?;
            (load(&edited)? == (self.clone(), goals.to_vec())).then_some(edited)
        })
    }

    /// Whether its name loads it. No file is opened to find out, since a stranger may have named it.
    pub fn is_built_in(&self) -> bool {
        let library = Library::standard();
        library.built_in(FileKind::Ruleset, &self.name).is_some()
            && library.rules(&self.name).is_ok_and(|known| known == *self)
    }

    fn value_in_scenario(&self) -> Value {
        if self.is_built_in() {
            json!(self.name)
        } else {
            json!(self.changes_from(&RULESET_DEFAULTS))
        }
    }

    fn name_and_description(&self) -> ValueTable {
        let description = Some(&self.description).filter(|text| !text.is_empty());
        into_table(json!({ "name": self.name, "description": description }))
    }

    fn file_values(&self, goals: &[Goal]) -> ValueTable {
        let goals = (GOALS.to_owned(), json!(goals));
        self.name_and_description().into_iter().chain(self.tables.clone()).chain([goals]).collect()
    }

    fn changes_from(&self, base: &ValueTable) -> ValueTable {
        let mut changed = changed_values(base, &self.tables);
        for (_, table) in changed.iter_mut().filter(|(key, _)| !self.is_on(key)) {
            table[ENABLED] = false.into();
        }
        self.name_and_description().into_iter().chain(changed).collect()
    }
}

impl Design {
    /// A scenario file that needs no other: rules and doctrines that are not built in are inside it.
    pub fn scenario_toml(&self) -> String {
        to_toml(&self.file_values(), FileKind::Scenario.schema(self.host()))
    }

    /// As [`Self::scenario_toml`], with a `[playtest]` table. It is read back, to be sure that it
    /// will open for those whom it is sent to.
    pub fn shared_toml(&self, playtest: &Playtest) -> Result<String, Problems> {
        let mut values = self.file_values();
        let other_rules = playtest.other_rules.as_ref().map(RulesetSpec::value_in_scenario);
        let side = self.scenario().sides.get(playtest.side.index());
        let side = side.filter(|_| playtest.side != SideId::FIRST).map(|side| &side.name);
        values.insert(
            "playtest".into(),
            json!({ "note": playtest.note, "side": side, "other_rules": other_rules }),
        );
        let text = to_toml(&values, FileKind::Scenario.schema(self.host()));
        if text.len() as u64 > MAX_TOML_BYTES {
            let limit = MAX_TOML_BYTES >> 20;
            return Err(Problems::new(format!("as one file it is over the limit of {limit} MiB")));
        }
        Library::standard().shared_scenario(&text).map(|_| text)
    }

    /// Saves the scenario. In one that is already at `path`, only the lines that differ are touched.
    pub fn save_scenario(&self, path: &Path) -> Result<(), Problems> {
        let library = Library::standard();
        let load = |text: &str| Loader::new(&library).scenario_draft(text, path).ok();
        edit_or_replace(path, &self.scenario_toml(), |text| {
            let old = load(text)?;
            [false, true].into_iter().find_map(|rewrites_rules| {
                let edited = self.edited_toml(text, &old, rewrites_rules)?;
                (load(&edited)? == *self).then_some(edited)
            })
        })
    }

    /// `text`, which loads as `old`, edited to load as this design. If it `rewrites_rules`, they are
    /// written afresh in the newest format, which an older file may need in order to mean the same.
    fn edited_toml(&self, text: &str, old: &Self, rewrites_rules: bool) -> Option<String> {
        let mut before = old.file_values();
        let mut after = self.file_values();
        if rewrites_rules {
            after.insert("format".to_owned(), TOML_FORMAT.into());
        }
        if rewrites_rules || (old.rules() != self.rules() && old.rules_file().is_some()) {
            // The file may have a name or a path there, and not the table that `file_values` gives.
            before.insert("rules".to_owned(), Value::Null);
        }
        for (name, doctrine) in self.doctrines() {
            if old.doctrines.get(name).is_some_and(|known| known != doctrine) {
                // The doctrine moves into the scenario, so each `ai` that gave its path is rewritten.
                clear_doctrine_name(&mut before["sides"], name);
            }
        }
        edit_toml(text, &before, &after, FileKind::Scenario.schema(self.host()))
    }

    fn file_values(&self) -> ValueTable {
        let library = Library::standard();
        let own_doctrines = self
            .doctrines()
            .filter(|(name, own)| built_in_doctrine(&library, name).as_ref() != Some(own));

        let mut values = into_table(to_value(self.scenario()));
        values.shift_insert(2, "rules".to_owned(), self.rules().value_in_scenario());
        let doctrines = own_doctrines.map(|(name, doctrine)| (name, to_value(doctrine)));
        values.insert("doctrines".to_owned(), doctrines.collect());
        values
    }
}

fn clear_doctrine_name(members: &mut Value, name: &str) {
    for member in members.as_array_mut().into_iter().flatten() {
        if member["ai"] == name {
            member["ai"] = Value::Null;
        }
        if let Some(fighters) = member.get_mut("fighters") {
            clear_doctrine_name(fighters, name);
        }
    }
}

/// Writes what `edit` makes of the file at `path`, or else `fresh`. A file that cannot be edited
/// may still hold somebody's work, so it is kept beside the new one.
fn edit_or_replace(
    path: &Path,
    fresh: &str,
    edit: impl FnOnce(&str) -> Option<String>,
) -> Result<(), Problems> {
    let old = files::is_file(path).then(|| files::read_text(path, MAX_TOML_BYTES).ok()).flatten();
    let edited = old.filter(|text| !text.is_empty()).and_then(|text| edit(&text));
    if edited.is_none() {
        files::back_up(path)?;
    }
    Ok(files::write(path, edited.as_deref().unwrap_or(fresh))?)
}
