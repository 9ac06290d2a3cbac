//! Follows the references between files until nothing is left to look up.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::host::{check_hosts_of_fighters, host_by_keys, host_named, host_of};
use super::{
    built_in::{BuiltInFile, Library},
    format_1,
};
use crate::content::{
    import::Import,
    spec::{
        DEFAULT_DOCTRINE, Design, DesignOrigin, FighterSpec, FileKind, GOALS, Goal, HOST, LoadStep,
        Playtest, RulesetSpec, Scenario, check_goals, check_host, too_many_fighters,
    },
    values::{
        KeyPath, MAX_TOML_BYTES, Problem, Problems, TomlDocument, ValueTable, built_in_table,
        from_value, index_of_name, into_table, merge, same_name, suggest, take_text,
    },
};
use crate::{
    ai::Doctrine,
    combat::{Host, MAX_FIGHTERS, SideId},
    platform::files,
};

const DEFAULT_RULES: &str = "stamina-die";
/// A longer chain of `from` or `extends` is taken for a circle.
const MAX_CHAIN: usize = 16;

/// Loads one thing and all that it names, and records which files and doctrines those were.
pub struct Loader<'a> {
    library: &'a Library,
    /// The file being read, last, and those that led to it.
    open_files: Vec<OpenFile>,
    pub origin: DesignOrigin,
    doctrines: BTreeMap<String, Doctrine>,
    reads_files: bool,
    /// The game of what is being read, once that is known.
    host: Option<Host>,
}

struct OpenFile {
    /// A built-in has none.
    path: Option<PathBuf>,
    is_format_1: bool,
}

impl From<&TomlDocument> for OpenFile {
    fn from(document: &TomlDocument) -> Self {
        Self { path: document.path.clone(), is_format_1: document.is_format_1() }
    }
}

impl<'a> Loader<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            open_files: vec![],
            origin: DesignOrigin::default(),
            doctrines: [].into(),
            reads_files: true,
            host: None,
        }
    }

    /// A loader for a stranger's text, which must not learn what is on the user's disk.
    pub fn without_files(library: &'a Library) -> Self {
        Self { reads_files: false, ..Self::new(library) }
    }

    /// A loader that adds to the files and doctrines of `design`.
    pub fn continuing(library: &'a Library, design: &Design) -> Self {
        let origin = (*design.origin).clone();
        let doctrines = (*design.doctrines).clone();
        Self { origin, doctrines, host: Some(design.host()), ..Self::new(library) }
    }

    pub fn finish(self, scenario: Arc<Scenario>, rules: Arc<RulesetSpec>) -> Design {
        Design { scenario, rules, doctrines: self.doctrines.into(), origin: self.origin.into() }
    }

    /// The scenario that `text` would be as the file at `path`, whether or not it can be played.
    pub fn scenario_draft(mut self, text: &str, path: &Path) -> Result<Design, Problems> {
        self.origin.add_file(path);
        self.design(&TomlDocument::of_file(path, text)?, Some(&path.to_string_lossy()))
    }

    /// The ruleset and the goals that `text` would be as the file at `path`.
    pub fn rules_from_text(
        mut self,
        text: &str,
        path: &Path,
    ) -> Result<(RulesetSpec, Vec<Goal>), Problems> {
        let values = self.resolve(FileKind::Ruleset, &TomlDocument::of_file(path, text)?)?;
        let goals = goals_in(&values)?;
        Ok((RulesetSpec::from_changes(values), goals))
    }

    pub fn rules(&mut self, name: &str) -> Result<RulesetSpec, Problems> {
        self.origin.rules_file = self.find_file(FileKind::Ruleset, name);
        self.load(FileKind::Ruleset, name).map(RulesetSpec::from_changes)
    }

    /// Everything that a ruleset, doctrine or fighter file says, and all that it inherits.
    pub fn load<T: DeserializeOwned>(&mut self, kind: FileKind, name: &str) -> Result<T, Problems> {
        let document = self.open(kind, name)?;
        let values = self.resolve(kind, &document)?;
        let is_built_in_ruleset = kind == FileKind::Ruleset && document.path.is_none();
        let has_old_meaning = is_built_in_ruleset && self.is_reading_format_1();
        from_value(if has_old_meaning { format_1::built_in(values) } else { values })
    }

    fn is_reading_format_1(&self) -> bool {
        self.open_files.last().is_some_and(|file| file.is_format_1)
    }

    /// Loads a doctrine into the design, and gives the name that it has there.
    pub fn add_doctrine(&mut self, name: &str) -> Result<String, Problems> {
        if let Some(known) = self.doctrines.keys().find(|known| same_name(known, name)) {
            return Ok(known.clone());
        }
        let doctrine = self.load(FileKind::Doctrine, name)?;
        // A file called `pack.toml` must not stand in for the built-in `pack` of another side.
        let is_free = |key: &String| {
            let held = self.doctrines.iter().find(|(known, _)| same_name(known, key));
            let known = held.map(|(_, held)| held.clone());
            known
                .or_else(|| built_in_doctrine(self.library, key))
                .is_none_or(|known| known == doctrine)
        };
        let built_in = self.library.built_in(FileKind::Doctrine, name);
        let stem = built_in.map_or_else(|| file_stem(name), |file| file.name.to_owned());
        let numbered = (2..=usize::MAX).map(|number| format!("{stem}-{number}"));
        let key = [stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.doctrines.insert(key.clone(), doctrine);
        Ok(key)
    }

    /// The kind of the file at `path`. One whose keys suit a ruleset and a doctrine alike is what
    /// it extends.
    pub fn file_kind(&mut self, path: &Path) -> Result<FileKind, Problems> {
        let document = TomlDocument::of_file(path, &files::read_text(path, MAX_TOML_BYTES)?)?;
        let kind = FileKind::of(&document);
        let may_be_doctrine = kind == FileKind::Ruleset && self.open_files.len() < MAX_CHAIN;
        let Some(parent) = document.top_value("extends").and_then(Value::as_str) else {
            return Ok(kind);
        };
        self.open_files.push((&document).into());
        let is_doctrine = may_be_doctrine
            && FileKind::Doctrine.count_unknown_keys(&document) == 0
            && match self.find_file(kind, parent) {
                Some(path) => self.file_kind(&path) == Ok(FileKind::Doctrine),
                None => self.library.built_in(FileKind::Doctrine, parent).is_some(),
            };
        Ok(if is_doctrine { FileKind::Doctrine } else { kind })
    }

    /// The design of a scenario's document. `name` is what it was asked for by, if anything.
    pub fn design(
        mut self,
        document: &TomlDocument,
        name: Option<&str>,
    ) -> Result<Design, Problems> {
        self.origin.steps.extend(name.map(|name| LoadStep::Scenario(name.into())));
        self.origin.scenario_file.clone_from(&document.path);
        self.open_files.push(document.into());
        let mut problems = Problems::default();
        let host = host_named(document.top_value(HOST)).unwrap_or_default();
        self.host = Some(host);
        check_hosts_of_fighters(document, host).map_err(|problems| document.locate(problems))?;
        let mut table = document.read(FileKind::Scenario.schema(host), &mut problems);
        table.entry("name").or_insert_with(|| file_stem(name.unwrap_or("scenario")).into());

        let playtest = table.shift_remove("playtest").map(into_table);
        self.origin.playtest = playtest.map(|mut own| {
            let path = KeyPath::of("playtest").key("other_rules");
            let other_rules = own.shift_remove("other_rules");
            let side_path = KeyPath::of("playtest").key("side");
            let side = take_text(&mut own, "side")
                .and_then(|side| problems.keep_at(&side_path, side_called(&side, &table)));
            Playtest {
                side: side.unwrap_or_default(),
                note: take_text(&mut own, "note").unwrap_or_default(),
                other_rules: other_rules
                    .and_then(|rules| self.rules_at(&path, rules, &mut problems)),
            }
        });
        self.origin.rules_file = None;
        let rules = table.shift_remove("rules").unwrap_or_else(|| DEFAULT_RULES.into());
        let rules = self.rules_at(&KeyPath::of("rules"), rules, &mut problems);
        for (name, own) in into_table(table.shift_remove("doctrines").unwrap_or_default()) {
            let doctrine = self.inherit(FileKind::Doctrine, into_table(own)).and_then(from_value);
            if problems.is_empty() {
                let doctrine = problems.keep_at(&KeyPath::of("doctrines").key(&name), doctrine);
                self.doctrines.extend(doctrine.map(|doctrine| (name, doctrine)));
            }
        }
        let mut entries = 0;
        for (index, side) in tables_in_list(&mut table, "sides") {
            let path = KeyPath::of("sides").item(index);
            side.entry("ai").or_insert_with(|| DEFAULT_DOCTRINE.into());
            problems.keep_at(&path.key("ai"), self.add_doctrine_of(side));
            for (index, fighter) in tables_in_list(side, "fighters") {
                let path = path.key("fighters").item(index);
                entries += 1;
                if entries > MAX_FIGHTERS {
                    return Err(document.locate(too_many_fighters().at(&path).into()));
                }
                problems.keep_at(&path.key("ai"), self.add_doctrine_of(fighter));
                let whole = self.inherit(FileKind::Fighter, std::mem::take(fighter));
                *fighter = problems.keep_at(&path.key("from"), whole).unwrap_or_default();
            }
        }

        let Some(rules) = rules.filter(|_| problems.is_empty()) else {
            return Err(document.locate(problems));
        };
        let scenario = from_value(table).map_err(|problems| document.locate(problems))?;
        Ok(self.finish(scenario, rules.into()))
    }

    /// The ruleset that a scenario names, or spells out, at `path`.
    fn rules_at(
        &mut self,
        path: &KeyPath,
        value: Value,
        problems: &mut Problems,
    ) -> Option<RulesetSpec> {
        let Value::Object(mut own) = value else {
            return problems.keep_at(path, self.rules(value.as_str().unwrap_or(DEFAULT_RULES)));
        };
        own.entry("name").or_insert_with(|| "house rules".into());
        let rules = self.inherit(FileKind::Ruleset, own).map(RulesetSpec::from_changes);
        if let (true, Ok(rules)) = (problems.is_empty(), &rules) {
            problems.keep(rules.clone().checked().map_err(|problems| problems.under(path)));
        }
        problems.keep_at(path, rules)
    }

    /// Loads the doctrine that the table of a side or a fighter names.
    fn add_doctrine_of(&mut self, table: &mut ValueTable) -> Result<(), Problems> {
        if let Some(Value::String(name)) = table.get_mut("ai") {
            *name = self.add_doctrine(name)?;
        }
        Ok(())
    }

    /// The values of a ruleset, doctrine or fighter file, checked, with all that it inherits.
    fn resolve(&mut self, kind: FileKind, document: &TomlDocument) -> Result<ValueTable, Problems> {
        let mut problems = Problems::default();
        let outer_host = self.host;
        if kind == FileKind::Fighter {
            self.host = Some(self.host_of_fighter(document));
        }
        let schema = kind.schema(self.host.unwrap_or_default());
        let mut own = document.read(schema, &mut problems);
        let keeps_parents_name = kind == FileKind::Fighter && own.contains_key("from");
        if schema.field("name").is_some() && !keeps_parents_name {
            own.entry("name").or_insert_with(|| file_stem(document.name()).into());
        }

        self.open_files.push(document.into());
        problems.keep_at(&KeyPath::of("ai"), self.add_doctrine_of(&mut own));
        let whole = problems.keep_at(&KeyPath::of(kind.parent_key()), self.inherit(kind, own));
        self.open_files.pop();
        self.host = outer_host;

        let whole = whole.unwrap_or_default();
        if problems.is_empty() {
            problems.keep(check_consistency(kind, whole.clone()));
        }
        document.locate(problems).into_result(whole)
    }

    /// A fighter file that does not say, and whose keys suit both, is of the game of what it starts from.
    fn host_of_fighter(&mut self, document: &TomlDocument) -> Host {
        let known =
            host_named(document.top_value(HOST)).or_else(|| host_by_keys(document.top_keys()));
        if let Some(host) = known.or(self.host) {
            return host;
        }
        self.open_files.push(document.into());
        let parent = document.top_value("from").and_then(Value::as_str);
        let parent = parent.and_then(|name| self.load(FileKind::Fighter, name).ok());
        self.open_files.pop();
        parent.as_ref().map(host_of).unwrap_or_default()
    }

    /// In a d20 fight, `goblin` means `d20-goblin`.
    fn built_in(&self, kind: FileKind, name: &str) -> Option<BuiltInFile> {
        let of_his_game = self.host.filter(|_| kind == FileKind::Fighter);
        let of_his_game =
            of_his_game.and_then(|host| self.library.built_in(kind, &format!("{host}-{name}")));
        of_his_game.or_else(|| self.library.built_in(kind, name))
    }

    /// `own` laid over what it names in `from` or `extends`.
    fn inherit(&mut self, kind: FileKind, mut own: ValueTable) -> Result<ValueTable, Problems> {
        let mut whole = match take_text(&mut own, kind.parent_key()) {
            Some(parent) if kind == FileKind::Fighter => {
                let values = self.load(kind, &parent)?;
                check_host(
                    &format!("`{parent}`"),
                    host_of(&values),
                    self.host.unwrap_or_default(),
                )?;
                values
            }
            Some(parent) => self.load(kind, &parent)?,
            None if kind == FileKind::Doctrine => doctrine_defaults(),
            None if kind == FileKind::Ruleset && self.is_reading_format_1() => format_1::defaults(),
            None => ValueTable::new(),
        };
        if kind == FileKind::Ruleset {
            whole.shift_remove("description");
            whole.shift_remove(GOALS);
            RulesetSpec::enable_mentioned_rules(&mut own);
            if self.is_reading_format_1() {
                format_1::clear_inherited_moves(&mut own, &whole);
            }
        }
        if kind == FileKind::Fighter {
            own.insert(HOST.to_owned(), self.host.unwrap_or_default().to_string().into());
        }
        merge(&mut whole, own);
        Ok(whole)
    }

    pub fn open(&mut self, kind: FileKind, name: &str) -> Result<TomlDocument, Problems> {
        if let Some(file) = self.built_in(kind, name) {
            return TomlDocument::parse(file.name, file.text);
        }
        let path = self.find_file(kind, name).ok_or_else(|| self.not_found(kind, name))?;
        if self.open_files.len() >= MAX_CHAIN {
            let key = kind.parent_key();
            return Err(Problems::new(format!(
                "`{key}` goes round in a circle, or more than {MAX_CHAIN} files deep, at {name}"
            )));
        }
        self.origin.add_file(&path);
        let text = if Import::can_read(&path) || (kind == FileKind::Fighter && is_foreign(&path)) {
            let import = Import::read(&path)?;
            self.origin.import_remarks.extend(import.remarks());
            import.toml()
        } else {
            files::read_text(&path, MAX_TOML_BYTES)?
        };
        let document = TomlDocument::of_file(&path, &text)?;
        let path = path.display();
        if document.top_keys().next().is_none() {
            // Read as "all defaults", a file that a failed save had emptied would go unnoticed.
            return Err(Problems::new(format!("{path} is empty")));
        }
        let actual = FileKind::of(&document);
        if actual != kind && kind.count_unknown_keys(&document) > 1 {
            return Err(Problems::new(format!(
                "{path} is a {actual}, and a {kind} is needed here"
            )));
        }
        Ok(document)
    }

    /// The file that `name` means, relative to the file being read. A built-in name means none.
    fn find_file(&self, kind: FileKind, name: &str) -> Option<PathBuf> {
        if !self.reads_files || name.is_empty() || self.built_in(kind, name).is_some() {
            return None;
        }
        let spellings = [name.to_owned(), format!("{name}.toml"), name.replace('\\', "/")];
        let mut paths = spellings.into_iter().map(|name| self.current_folder().join(name));
        paths.find(|path| files::exists(path) && !files::is_folder(path))
    }

    fn current_folder(&self) -> &Path {
        self.open_files
            .last()
            .and_then(|file| file.path.as_deref()?.parent())
            .unwrap_or(Path::new(""))
    }

    fn not_found(&self, kind: FileKind, name: &str) -> Problem {
        let path = self.current_folder().join(name);
        if !self.reads_files {
            Problem::new(format!("`{name}` is not a built-in {kind}, and a link may name no file"))
        } else if !name.is_empty() && files::is_folder(&path) {
            Problem::new(format!("{} is a folder, not a {kind} file", path.display()))
        } else if name.trim_end_matches('.').contains(['/', '\\', '.']) {
            Problem::new(format!("cannot read {}: there is no such file", path.display()))
        } else {
            let help = suggest(name, self.library.built_in_files(kind).map(|file| file.name));
            Problem::new(format!("there is no {kind} or file called `{name}`")).help(help)
        }
    }
}

/// Whether what is given as a fighter is no fighter file, so that the importer can best say why not.
fn is_foreign(path: &Path) -> bool {
    let is_toml = |text: String| TomlDocument::of_file(path, &text).is_ok();
    files::has_extension(path, &["json", "xml"])
        || (Import::is_plain_text(path)
            && !files::read_text(path, MAX_TOML_BYTES).is_ok_and(is_toml))
}

/// The built-in doctrine called `name`. No file is opened.
pub fn built_in_doctrine(library: &Library, name: &str) -> Option<Doctrine> {
    library.built_in(FileKind::Doctrine, name)?;
    Loader::new(library).load(FileKind::Doctrine, name).ok()
}

/// The values of a doctrine that gives none: those of `duelist`, less its description.
pub fn doctrine_defaults() -> ValueTable {
    let mut defaults = built_in_table(Doctrine::DEFAULTS);
    defaults.insert("description".to_owned(), "".into());
    defaults
}

/// Finds what a schema cannot: settings that are each valid, but not together.
fn check_consistency(kind: FileKind, table: ValueTable) -> Result<(), Problems> {
    match kind {
        FileKind::Ruleset => {
            check_goals(&goals_in(&table)?)?;
            RulesetSpec::from_changes(table).checked().map(drop)
        }
        FileKind::Doctrine => from_value::<Doctrine>(table).map(drop),
        _ => from_value::<FighterSpec>(table)?.validate(&KeyPath::default()),
    }
}

/// The goals among the `values` of a ruleset.
pub fn goals_in(values: &ValueTable) -> Result<Vec<Goal>, Problems> {
    let mut goals: Vec<Goal> =
        values.get(GOALS).map_or(Ok(Vec::new()), |goals| from_value(goals.clone()))?;
    // However he has spelt a built-in fight's name, the goal is on the scorecard's line for that fight.
    for name in goals.iter_mut().map(|goal| &mut goal.scored.scenario) {
        if let Some(fight) = Library::standard().built_in(FileKind::Scenario, name) {
            *name = fight.name.into();
        }
    }
    Ok(goals)
}

/// The side with this `name`, in the table of a scenario.
fn side_called(name: &str, scenario: &ValueTable) -> Result<SideId, Problem> {
    let sides = scenario.get("sides").and_then(Value::as_array).into_iter().flatten();
    let names = sides.map(|side| side["name"].as_str().unwrap_or_default());
    index_of_name("side", name, names).map(|index| SideId(index as u8))
}

/// The tables of the list at `key`, with their positions.
fn tables_in_list<'a>(
    table: &'a mut ValueTable,
    key: &'a str,
) -> impl Iterator<Item = (usize, &'a mut ValueTable)> {
    let items = table.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
    items.enumerate().filter_map(|(index, item)| Some((index, item.as_object_mut()?)))
}

fn file_stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
