//! A scenario with its ruleset and doctrines: everything that a bout needs, in one value.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{ruleset::RulesetSpec, scenario::Scenario};
use crate::{
    ai::Doctrine,
    combat::{Host, SideId},
};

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
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) rules: Arc<RulesetSpec>,
    pub(crate) doctrines: Arc<BTreeMap<String, Doctrine>>,
    #[serde(skip)]
    pub(crate) origin: Arc<DesignOrigin>,
}

/// Where a design came from, so that it can be loaded again and saved back.
#[derive(Debug, Clone, Default)]
pub struct DesignOrigin {
    pub steps: Vec<LoadStep>,
    pub files: Vec<PathBuf>,
    pub import_remarks: Vec<String>,
    pub scenario_file: Option<PathBuf>,
    pub rules_file: Option<PathBuf>,
    pub playtest: Option<Playtest>,
}

/// What a shared scenario has for its players, beside the fight itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Playtest {
    /// What its designer has to say to them.
    pub note: String,
    /// A second ruleset to play it under.
    pub other_rules: Option<RulesetSpec>,
    /// The side that they command.
    pub side: SideId,
}

/// One of the loads that built a design: its scenario, or a file swapped in by a flag.
#[derive(Debug, Clone)]
pub enum LoadStep {
    Scenario(String),
    Rules(String),
    Ai { side: String, doctrine: String },
    Fighter { name: String, file: String },
}

impl DesignOrigin {
    pub fn add_file(&mut self, path: &Path) {
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
    }
}

/// Two designs are equal if they hold the same, wherever they came from.
impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        self.scenario == other.scenario
            && self.rules == other.rules
            && self.doctrines().eq(other.doctrines())
    }
}

impl Design {
    /// Who fights whom, and where.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn host(&self) -> Host {
        self.scenario.host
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

    /// This fight under `rules`. It is no longer a playtest, whose rules are its designer's.
    pub fn under(&self, rules: RulesetSpec) -> Self {
        let origin = DesignOrigin { playtest: None, ..(*self.origin).clone() };
        Self { rules: rules.into(), origin: origin.into(), ..self.clone() }
    }

    /// Whether the two differ in nothing but titles, descriptions and notes.
    pub fn plays_like(&self, other: &Self) -> bool {
        self == other || self.undescribed() == other.undescribed()
    }

    fn undescribed(&self) -> Self {
        let mut design = self.clone();
        let rules = Arc::make_mut(&mut design.rules);
        rules.name.clear();
        rules.description.clear();
        for doctrine in Arc::make_mut(&mut design.doctrines).values_mut() {
            doctrine.description.clear();
        }
        let scenario = design.scenario_mut();
        scenario.name.clear();
        scenario.question.clear();
        scenario.fighters_mut().for_each(|fighter| fighter.notes.clear());
        design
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
        &self.origin.import_remarks
    }

    /// Those of the same remarks that would spoil any run.
    pub fn import_warnings(&self) -> impl Iterator<Item = &str> {
        self.import_remarks()
            .iter()
            .map(String::as_str)
            .filter(|remark| remark.starts_with("warning"))
    }

    /// Gives each fighter whatever settings of his own he has in `other`, which is the same fight.
    pub fn add_own_settings_from(&mut self, other: &Self) {
        for (own, same) in self.scenario_mut().fighters_mut().zip(other.scenario().fighters()) {
            own.overrides.add(&same.overrides);
        }
    }

    /// The scenario's own file, unless it is built in.
    pub fn scenario_file(&self) -> Option<&Path> {
        self.origin.scenario_file.as_deref()
    }

    /// The ruleset's own file, unless it is built in or written inside the scenario.
    pub fn rules_file(&self) -> Option<&Path> {
        self.origin.rules_file.as_deref()
    }

    /// Its scenario's `[playtest]` table, if it was loaded from one that has been shared.
    pub fn playtest(&self) -> Option<&Playtest> {
        self.origin.playtest.as_ref()
    }

    /// The scenario and flags that load it, without `--set`. Empty if it was not loaded by name.
    pub fn cli_arguments(&self) -> Vec<String> {
        if !matches!(self.origin.steps.first(), Some(LoadStep::Scenario(_))) {
            return Vec::new();
        }
        let words = |step: &LoadStep| match step {
            LoadStep::Scenario(name) => vec![name.clone()],
            LoadStep::Rules(name) => vec!["--rules".into(), name.clone()],
            LoadStep::Ai { side, doctrine } => vec!["--ai".into(), format!("{side}={doctrine}")],
            LoadStep::Fighter { name, file } => vec!["--fighter".into(), format!("{name}={file}")],
        };
        self.origin.steps.iter().flat_map(words).collect()
    }

    /// The same design, tied to the files and names that `other` came from.
    pub fn with_origin_of(&self, other: &Self) -> Self {
        Self { origin: other.origin.clone(), ..self.clone() }
    }

    /// The same design, tied to no file and no built-in name.
    pub fn without_origin(&self) -> Self {
        Self { origin: Arc::default(), ..self.clone() }
    }
}
