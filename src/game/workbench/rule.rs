//! A rule as it is being worked on.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::work::{LIBRARY, Work, WorkKind, load_built_in};
use super::{document::Document, fight::Fight};
use crate::content::{Design, Goal, Problems, RulesetSpec, SettingDifference};
use crate::game::storage::merge;
use crate::rulebook::HouseRule;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// What is played.
    pub spec: RulesetSpec,
    /// What the rule editor shows. While these have a fault, `spec` keeps the last that had none.
    pub sentences: HouseRule,
    /// What he wants of it. They are kept in its file, and no bout has them.
    #[serde(default)]
    pub goals: Vec<Goal>,
}

impl Rule {
    pub fn new(spec: RulesetSpec) -> Self {
        Self { sentences: spec.house_rule().unwrap_or_default(), spec, goals: Vec::new() }
    }

    /// `spec` with this rule's goals.
    fn replaced_by(&self, spec: RulesetSpec) -> Self {
        Self { goals: self.goals.clone(), ..Self::new(spec) }
    }

    /// Puts the sentences into play, unless they have a fault.
    pub fn with_sentences(&self, sentences: HouseRule) -> Self {
        match self.spec.with_house_tables(&json!(sentences)) {
            Ok(spec) => self.replaced_by(spec),
            Err(_) => Self { sentences, ..self.clone() },
        }
    }

    /// The same after a setting has been changed. Sentences that are not yet in play are kept.
    pub fn with_spec(&self, spec: &RulesetSpec) -> Self {
        let tuned = self.replaced_by(RulesetSpec { name: self.spec.name.clone(), ..spec.clone() });
        let in_play = Self::new(self.spec.clone()).sentences;
        if self.sentences == in_play {
            return tuned;
        }
        let merged = merge(&in_play, &self.sentences, &tuned.sentences);
        tuned.with_sentences(merged.unwrap_or_else(|| self.sentences.clone()))
    }

    /// Why the sentences are not in play, if they are not.
    pub fn fault(&self) -> Option<Problems> {
        self.spec.with_house_tables(&json!(self.sentences)).err()
    }
}

impl Work for Rule {
    const KIND: WorkKind = WorkKind::Rule;
    const USUAL: &str = "stamina-die";

    fn built_in() -> &'static [Document<Self>] {
        static BUILT_IN: LazyLock<Vec<Document<Rule>>> = LazyLock::new(load_built_in);
        &BUILT_IN
    }

    fn load(name: &str) -> Result<(Self, Vec<PathBuf>), Problems> {
        let (spec, files) = LIBRARY.rules_and_files(name)?;
        Ok((Self { goals: LIBRARY.goals(name)?, ..Self::new(spec) }, files))
    }

    fn part_of(design: &Design) -> Self {
        Self::new(design.rules().clone())
    }

    fn save(&self, path: &Path) -> Result<(), Problems> {
        self.fault().map_or_else(|| self.spec.save(&self.goals, path), Err)
    }

    fn to_toml(&self) -> String {
        self.spec.to_toml(&self.goals)
    }

    fn name(&self) -> &str {
        &self.spec.name
    }

    fn set_name(&mut self, name: &str) {
        name.clone_into(&mut self.spec.name);
    }

    fn summary(&self) -> &str {
        &self.spec.description
    }

    /// A bout has its rule's title, which may be its name and something more.
    fn is_same_as(&self, other: &Self) -> bool {
        let title = other.name().strip_prefix(self.name());
        title.is_some_and(|more| more.is_empty() || more.starts_with(" ("))
            && self.spec == other.named(self.name()).spec
    }

    fn changes_from(&self, base: &Self) -> Vec<String> {
        let any_fight = &Fight::built_in()[0].work.design;
        let [before, now] = [base, self].map(|rule| any_fight.under(rule.spec.clone()));
        let differences = before.differences(&now);
        let unfinished = self.fault().map(|_| "Sentences that are not in play yet".to_owned());
        let of_goals = (self.goals != base.goals).then(|| "Changed its goals".to_owned());
        differences
            .iter()
            .flat_map(SettingDifference::in_words)
            .chain(unfinished)
            .chain(of_goals)
            .collect()
    }

    fn settled(self, _: &Self) -> Option<Self> {
        self.spec.ruleset().ok()?;
        Some(self.with_sentences(self.sentences.clone()))
    }

    fn goals(&self) -> &[Goal] {
        &self.goals
    }

    fn drop_description(&mut self) {
        self.spec.description.clear();
    }
}
