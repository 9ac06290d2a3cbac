//! Follows the references between files until nothing is left to look up.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde_json::Value;

use super::{
    DEFAULT_DOCTRINE, Design, FighterSpec, FileKind, Library, Problem, Problems, RulesetSpec,
    conform::Extent,
    design::{Origin, Step},
    disk::read_text,
    document::{Document, MAX_TOML_BYTES, Table, from_value, into_table, merge, take_text},
    gcs,
    spelling::{same_name, suggest},
    trail::Trail,
};
use crate::{ai::Doctrine, combat::MAX_FIGHTERS};

pub(super) const DEFAULT_RULES: &str = "stamina-die";
/// Files that build on one another more deeply than this are going round in a circle.
const MAX_DEPTH: usize = 16;

/// One errand to the library, and what was gathered on the way.
pub(super) struct Loader<'a> {
    library: &'a Library,
    /// The file being read, last, and those that led to it. A built-in has no path.
    reading: Vec<Option<PathBuf>>,
    pub origin: Origin,
    pub doctrines: BTreeMap<String, Doctrine>,
}

impl<'a> Loader<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, reading: Vec::new(), origin: Origin::default(), doctrines: BTreeMap::new() }
    }

    pub fn scenario(mut self, name: &str) -> Result<Design, Problems> {
        let (document, path) = self.open(FileKind::Scenario, name)?;
        self.origin.steps.push(Step::Scenario(name.to_owned()));
        self.origin.scenario_file.clone_from(&path);
        self.reading.push(path);
        let design = self.design(&document, &stem(name))?;
        playable(design, &document)
    }

    pub fn scenario_from_text(self, text: &str) -> Result<Design, Problems> {
        const NAME: &str = "scenario";
        let document = Document::parse(NAME, text)?;
        playable(self.design(&document, NAME)?, &document)
    }

    /// The scenario that `text` would be as the file at `path`, whether or not it can be played.
    pub fn draft(mut self, text: &str, path: &Path) -> Result<Design, Problems> {
        let name = path.display().to_string();
        self.origin.steps.push(Step::Scenario(name.clone()));
        self.origin.scenario_file = Some(path.to_owned());
        self.origin.note_file(path);
        self.reading.push(Some(path.to_owned()));
        self.design(&Document::parse(&name, text)?, &stem(&name))
    }

    /// The ruleset that `text` would be as the file at `path`.
    pub fn rules_from_text(mut self, text: &str, path: &Path) -> Result<RulesetSpec, Problems> {
        let name = path.display().to_string();
        self.resolve(
            FileKind::Ruleset,
            &name,
            &Document::parse(&name, text)?,
            Some(path.to_owned()),
        )
        .map(RulesetSpec::from_changes)
    }

    pub fn rules(&mut self, name: &str) -> Result<RulesetSpec, Problems> {
        self.origin.rules_file = self.path_of(FileKind::Ruleset, name);
        self.table(FileKind::Ruleset, name).map(RulesetSpec::from_changes)
    }

    pub fn doctrine(&mut self, name: &str) -> Result<Doctrine, Problems> {
        from_value(self.table(FileKind::Doctrine, name)?)
    }

    pub fn fighter(&mut self, name: &str) -> Result<FighterSpec, Problems> {
        from_value(self.table(FileKind::Fighter, name)?)
    }

    /// Loads a doctrine into [`Self::doctrines`], and gives the name that it has there.
    pub fn adopt_doctrine(&mut self, name: &str) -> Result<String, Problems> {
        if let Some(known) = self.doctrines.keys().find(|known| same_name(known, name)) {
            return Ok(known.clone());
        }
        let doctrine = self.doctrine(name)?;
        let key = if let Some(built_in) = self.library.built_in(FileKind::Doctrine, name) {
            built_in.name.to_owned()
        } else {
            // A file called `pack.toml` must not stand in for the built-in `pack` of another side.
            let is_free =
                |key: &String| match self.doctrines.iter().find(|(known, _)| same_name(known, key))
                {
                    Some((_, known)) => *known == doctrine,
                    None => {
                        self.library.built_in(FileKind::Doctrine, key).is_none()
                            || self.library.has_doctrine(key, &doctrine)
                    }
                };
            let numbered = (2..=usize::MAX).map(|number| format!("{}-{number}", stem(name)));
            std::iter::once(stem(name)).chain(numbered).find(is_free).unwrap_or_default()
        };
        self.doctrines.insert(key.clone(), doctrine);
        Ok(key)
    }

    fn design(mut self, document: &Document, default_name: &str) -> Result<Design, Problems> {
        let mut problems = Problems::default();
        let mut table = document.read(FileKind::Scenario.shape(), Extent::Changes, &mut problems);
        table.entry("name").or_insert_with(|| default_name.into());

        let rules = match table.shift_remove("rules") {
            Some(Value::Object(own)) => self.own_rules(own),
            Some(Value::String(name)) => self.rules(&name),
            _ => self.rules(DEFAULT_RULES),
        };
        let rules = problems.keep(rules.map_err(|found| found.at(&Trail::of("rules"))));
        for (name, own) in into_table(table.shift_remove("doctrines").unwrap_or_default()) {
            let doctrine = self.inherit(FileKind::Doctrine, into_table(own)).and_then(from_value);
            if problems.is_empty() {
                let doctrine = problems
                    .keep(doctrine.map_err(|found| found.at(&Trail::of("doctrines").key(&name))));
                self.doctrines.extend(doctrine.map(|doctrine| (name, doctrine)));
            }
        }
        let mut entries = 0;
        for (index, side) in tables(&mut table, "sides") {
            let trail = Trail::of("sides").item(index);
            side.entry("ai").or_insert_with(|| DEFAULT_DOCTRINE.into());
            problems.keep(self.follow_doctrine(side).map_err(|found| found.at(&trail.key("ai"))));
            for (index, fighter) in tables(side, "fighters") {
                let trail = trail.key("fighters").item(index);
                entries += 1;
                if entries > MAX_FIGHTERS {
                    return Err(
                        document.locate(super::muster::too_many_fighters().at(&trail).into())
                    );
                }
                problems.keep(
                    self.follow_doctrine(fighter).map_err(|found| found.at(&trail.key("ai"))),
                );
                let whole = self.inherit(FileKind::Fighter, std::mem::take(fighter));
                *fighter = problems
                    .keep(whole.map_err(|found| found.at(&trail.key("from"))))
                    .unwrap_or_default();
            }
        }

        let Some(rules) = rules.filter(|_| problems.is_empty()) else {
            return Err(document.locate(problems));
        };
        let scenario = from_value(table).map_err(|found| document.locate(found))?;
        Ok(Design::new(scenario, rules, self.doctrines, self.origin))
    }

    /// A ruleset written out inside a scenario.
    fn own_rules(&mut self, mut own: Table) -> Result<RulesetSpec, Problems> {
        own.entry("name").or_insert_with(|| "house rules".into());
        self.inherit(FileKind::Ruleset, own).map(RulesetSpec::from_changes)
    }

    /// Loads the doctrine that a side or a fighter names.
    fn follow_doctrine(&mut self, table: &mut Table) -> Result<(), Problems> {
        if let Some(Value::String(name)) = table.get_mut("ai") {
            *name = self.adopt_doctrine(name)?;
        }
        Ok(())
    }

    /// Everything that a ruleset, doctrine or fighter file says, and all that it inherits.
    fn table(&mut self, category: FileKind, name: &str) -> Result<Table, Problems> {
        let (document, path) = self.open(category, name)?;
        self.resolve(category, name, &document, path)
    }

    fn resolve(
        &mut self,
        category: FileKind,
        name: &str,
        document: &Document,
        path: Option<PathBuf>,
    ) -> Result<Table, Problems> {
        let mut problems = Problems::default();
        let mut own = document.read(category.shape(), Extent::Changes, &mut problems);
        let keeps_parents_name = category == FileKind::Fighter && own.contains_key("from");
        if category.shape().field("name").is_some() && !keeps_parents_name {
            let built_in = self.library.built_in(category, name);
            own.entry("name").or_insert_with(|| {
                built_in.map_or_else(|| stem(name), |file| file.name.to_owned()).into()
            });
        }

        self.reading.push(path);
        problems.keep(self.follow_doctrine(&mut own).map_err(|found| found.at(&Trail::of("ai"))));
        let whole = self
            .inherit(category, own)
            .map_err(|found| found.at(&Trail::of(category.parent_key())));
        self.reading.pop();

        let whole = problems.keep(whole).unwrap_or_default();
        if problems.is_empty() {
            problems.keep(validate(category, whole.clone()));
        }
        document.locate(problems).or(whole)
    }

    /// `own` laid over whatever it starts from.
    fn inherit(&mut self, category: FileKind, mut own: Table) -> Result<Table, Problems> {
        let mut whole = match take_text(&mut own, category.parent_key()) {
            Some(parent) => self.table(category, &parent)?,
            None if category == FileKind::Doctrine => doctrine_defaults(),
            None => Table::new(),
        };
        if category == FileKind::Ruleset {
            whole.shift_remove("description");
            RulesetSpec::switch_on_what_is_mentioned(&mut own);
        }
        merge(&mut whole, own);
        Ok(whole)
    }

    fn open(
        &mut self,
        category: FileKind,
        name: &str,
    ) -> Result<(Document, Option<PathBuf>), Problems> {
        if let Some(file) = self.library.built_in(category, name) {
            return Ok((Document::parse(file.name, file.text)?, None));
        }
        let path = self.path_of(category, name).ok_or_else(|| self.not_found(category, name))?;
        if self.reading.len() >= MAX_DEPTH {
            let key = category.parent_key();
            return Err(Problems::new(format!(
                "`{key}` goes round in a circle, or more than {MAX_DEPTH} files deep, at {name}"
            )));
        }
        self.origin.note_file(&path);
        let text = if gcs::is_sheet(&path) {
            let import = gcs::Import::read(&path)?;
            self.origin.remarks.extend(import.remarks());
            import.toml()
        } else {
            read_text(&path, MAX_TOML_BYTES)?
        };
        let document = Document::parse(&path.display().to_string(), &text)?;
        if document.top_keys().next().is_none() {
            // Read as "all defaults", a file that a failed save had emptied would go unnoticed.
            return Err(Problems::new(format!("{} is empty", path.display())));
        }
        let actual = FileKind::of(&document);
        if actual != category
            && document.top_keys().filter(|key| category.shape().field(key).is_none()).count() > 1
        {
            return Err(Problems::new(format!(
                "{} is a {actual}, and a {category} is needed here",
                path.display()
            )));
        }
        Ok((document, Some(path)))
    }

    /// The file that `name` means, looking from the file being read. A built-in name means none.
    fn path_of(&self, category: FileKind, name: &str) -> Option<PathBuf> {
        if name.is_empty() || self.library.built_in(category, name).is_some() {
            return None;
        }
        let spellings = [name.to_owned(), format!("{name}.toml"), name.replace('\\', "/")];
        spellings
            .into_iter()
            .map(|name| self.folder().join(name))
            .find(|path| path.exists() && !path.is_dir())
    }

    fn folder(&self) -> &Path {
        self.reading.last().and_then(|path| path.as_deref()?.parent()).unwrap_or(Path::new(""))
    }

    fn not_found(&self, category: FileKind, name: &str) -> Problem {
        let path = self.folder().join(name);
        if !name.is_empty() && path.is_dir() {
            Problem::new(format!("{} is a folder, not a {category} file", path.display()))
        } else if name.contains(['/', '\\', '.']) {
            Problem::new(format!("cannot read {}: there is no such file", path.display()))
        } else {
            let names = self.library.shelf(category).map(|file| file.name);
            Problem::new(format!("there is no {category} or file called `{name}`"))
                .help(suggest(name, names))
        }
    }
}

/// What a doctrine has for all that it leaves out, bar the description, which would not fit it.
pub(super) fn doctrine_defaults() -> Table {
    let mut defaults = Document::parse("duelist", Doctrine::DEFAULTS)
        .expect("the built-in defaults are TOML")
        .into_table();
    defaults.insert("description".to_owned(), "".into());
    defaults
}

fn playable(design: Design, document: &Document) -> Result<Design, Problems> {
    design.matchup().map(|_| design).map_err(|found| document.locate(found))
}

/// Finds what a table's shape cannot: settings that are each valid, but not together.
fn validate(category: FileKind, table: Table) -> Result<(), Problems> {
    match category {
        FileKind::Ruleset => RulesetSpec::from_changes(table).ruleset().map(drop),
        FileKind::Doctrine => from_value::<Doctrine>(table).map(drop),
        FileKind::Fighter | FileKind::Scenario => {
            let mut problems = Problems::default();
            super::muster::check_fighter(&from_value(table)?, &Trail::default(), &mut problems);
            problems.or(())
        }
    }
}

/// The tables of the list at `key`, with their positions.
fn tables<'a>(
    table: &'a mut Table,
    key: &str,
) -> impl Iterator<Item = (usize, &'a mut Table)> + use<'a> {
    let items = table.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
    items.enumerate().filter_map(|(index, item)| Some((index, item.as_object_mut()?)))
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().map_or_else(String::new, |stem| stem.to_string_lossy().into_owned())
}
