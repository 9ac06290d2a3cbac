//! A scenario with its ruleset and doctrines: everything that a bout needs, in one value.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Library, Problem, Problems, RulesetSpec, Scenario,
    loader::Loader,
    spelling::{same_name, suggest},
};
use crate::ai::Doctrine;

/// A scenario, a full ruleset and the doctrines in use, with no file left to look up.
///
/// It is cheap to clone, and a replay stores it whole.
///
/// ```
/// use winded::internals::content::Library;
///
/// let library = Library::standard();
/// let mut design = library.scenario("champion")?.with_rules(&library, "both")?;
/// design.set("fighters.Goblin.count", "6")?;
/// assert_eq!(design.matchup()?.setup.entrants.len(), 7);
/// # Ok::<(), winded::internals::content::Problems>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Design {
    scenario: Arc<Scenario>,
    rules: Arc<RulesetSpec>,
    pub(super) doctrines: Arc<BTreeMap<String, Doctrine>>,
    #[serde(skip)]
    pub(super) origin: Arc<Origin>,
}

/// Where a design came from, so that it can be loaded again and saved back.
#[derive(Debug, Clone, Default)]
pub(super) struct Origin {
    pub steps: Vec<Step>,
    pub files: Vec<PathBuf>,
    pub remarks: Vec<String>,
    pub scenario_file: Option<PathBuf>,
    pub rules_file: Option<PathBuf>,
}

/// One thing that was asked of the library.
#[derive(Debug, Clone)]
pub(super) enum Step {
    Scenario(String),
    Rules(String),
    Ai { side: String, doctrine: String },
    Fighter { name: String, file: String },
}

impl Origin {
    pub fn note_file(&mut self, path: &Path) {
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
    }
}

/// Two designs are equal if they play alike, wherever they came from.
impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        self.scenario == other.scenario
            && self.rules == other.rules
            && self.doctrines().eq(other.doctrines())
    }
}

impl Design {
    pub(super) fn new(
        scenario: Scenario,
        rules: RulesetSpec,
        doctrines: BTreeMap<String, Doctrine>,
        origin: Origin,
    ) -> Self {
        Self {
            scenario: scenario.into(),
            rules: rules.into(),
            doctrines: doctrines.into(),
            origin: origin.into(),
        }
    }

    /// Who fights whom, and where.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The scenario, to change. [`Self::matchup`] says whether it can still be played.
    pub fn scenario_mut(&mut self) -> &mut Scenario {
        Arc::make_mut(&mut self.scenario)
    }

    /// The ruleset.
    pub fn rules(&self) -> &RulesetSpec {
        &self.rules
    }

    /// Replaces the ruleset.
    pub fn set_rules(&mut self, rules: RulesetSpec) {
        self.rules = rules.into();
    }

    /// The doctrines that somebody follows, by name.
    pub fn doctrines(&self) -> impl Iterator<Item = (&str, &Doctrine)> {
        let all = self.doctrines.iter().map(|(name, doctrine)| (name.as_str(), doctrine));
        all.filter(|(name, _)| self.scenario.doctrine_names().any(|used| used == *name))
    }

    /// Adds or replaces a doctrine, for sides and fighters to name.
    pub fn set_doctrine(&mut self, name: &str, doctrine: Doctrine) {
        Arc::make_mut(&mut self.doctrines).insert(name.to_owned(), doctrine);
    }

    /// Every file that went into it. Built-in content has none.
    pub fn files(&self) -> &[PathBuf] {
        &self.origin.files
    }

    /// What was left out of, or approximated in, the character sheets that went into it.
    pub fn import_remarks(&self) -> &[String] {
        &self.origin.remarks
    }

    /// The scenario's own file, unless it is built in.
    pub fn scenario_file(&self) -> Option<&Path> {
        self.origin.scenario_file.as_deref()
    }

    /// The ruleset's own file, unless it is built in or written inside the scenario.
    pub fn rules_file(&self) -> Option<&Path> {
        self.origin.rules_file.as_deref()
    }

    /// The scenario and flags that load it, less anything set since. Empty if it was not loaded by name.
    pub fn cli_arguments(&self) -> Vec<String> {
        if !matches!(self.origin.steps.first(), Some(Step::Scenario(_))) {
            return Vec::new();
        }
        let words = |step: &Step| match step {
            Step::Scenario(name) => vec![name.clone()],
            Step::Rules(name) => vec!["--rules".into(), name.clone()],
            Step::Ai { side, doctrine } => vec!["--ai".into(), format!("{side}={doctrine}")],
            Step::Fighter { name, file } => vec!["--fighter".into(), format!("{name}={file}")],
        };
        self.origin.steps.iter().flat_map(words).collect()
    }

    /// The same design, tied to no file and no built-in name.
    pub fn without_origin(&self) -> Self {
        Self { origin: Arc::default(), ..self.clone() }
    }

    /// The same fight under another ruleset.
    pub fn with_rules(&self, library: &Library, name: &str) -> Result<Self, Problems> {
        let mut loader = self.loader(library);
        let rules = loader.rules(name)?;
        // A ruleset that was tried and put aside has no bearing on a reload.
        loader.origin.steps.retain(|step| !matches!(step, Step::Rules(_)));
        let mut design = self.after(loader, Step::Rules(name.to_owned()));
        design.set_rules(rules);
        Ok(design)
    }

    /// The same fight with everyone on one side following `doctrine`.
    pub fn with_ai(&self, library: &Library, side: &str, doctrine: &str) -> Result<Self, Problems> {
        let index =
            position("side", side, self.scenario.sides.iter().map(|side| side.name.as_str()))?;
        let mut loader = self.loader(library);
        let key = loader.adopt_doctrine(doctrine)?;
        let mut design =
            self.after(loader, Step::Ai { side: side.to_owned(), doctrine: doctrine.to_owned() });
        let side = &mut design.scenario_mut().sides[index];
        side.ai = key;
        side.fighters.iter_mut().for_each(|fighter| fighter.ai = None);
        Ok(design)
    }

    /// The same fight with the fighter in `file` taking the name and the place of `name`.
    pub fn with_fighter(
        &self,
        library: &Library,
        name: &str,
        file: &str,
    ) -> Result<Self, Problems> {
        let index = position(
            "fighter",
            name,
            self.scenario.fighters().map(|fighter| fighter.name.as_str()),
        )?;
        let mut loader = self.loader(library);
        let newcomer = loader.fighter(file)?;
        let mut design =
            self.after(loader, Step::Fighter { name: name.to_owned(), file: file.to_owned() });
        if let Some(fighter) = design.scenario_mut().fighters_mut().nth(index) {
            *fighter = newcomer.standing_in_for(fighter);
        }
        Ok(design)
    }

    /// Loads each doctrine that the scenario names and the design does not hold yet.
    pub fn load_missing_doctrines(&mut self, library: &Library) -> Result<(), Problems> {
        let mut loader = self.loader(library);
        let mut scenario = self.scenario().clone();
        for side in &mut scenario.sides {
            for name in side
                .fighters
                .iter_mut()
                .filter_map(|fighter| fighter.ai.as_mut())
                .chain([&mut side.ai])
            {
                *name = loader.adopt_doctrine(name)?;
            }
        }
        *self = Self {
            scenario: scenario.into(),
            doctrines: loader.doctrines.into(),
            origin: loader.origin.into(),
            rules: self.rules.clone(),
        };
        Ok(())
    }

    fn loader<'a>(&self, library: &'a Library) -> Loader<'a> {
        let mut loader = Loader::new(library);
        loader.origin = Origin::clone(&self.origin);
        loader.doctrines = BTreeMap::clone(&self.doctrines);
        loader
    }

    /// This design with what `loader` gathered in taking `step`.
    fn after(&self, mut loader: Loader, step: Step) -> Self {
        loader.origin.steps.push(step);
        Self { doctrines: loader.doctrines.into(), origin: loader.origin.into(), ..self.clone() }
    }
}

/// Where `name` comes among `names`.
pub(super) fn position<'a>(
    what: &str,
    name: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<usize, Problem> {
    let names: Vec<&str> = names.into_iter().collect();
    let found = names.iter().position(|known| same_name(known, name));
    found.ok_or_else(|| {
        Problem::new(format!("there is no {what} called `{name}`")).help(suggest(name, names))
    })
}
