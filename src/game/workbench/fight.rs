//! A fight as it is being worked on.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::work::{LIBRARY, Work, WorkKind, load_built_in};
use crate::content::{Design, Problems, SettingDifference};
use crate::game::storage::merge;

/// The ruleset in each of its designs is the one that its file came with. Nothing changes that one,
/// and it is played only if he asks for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    /// What is played.
    pub design: Design,
    /// The same without the experiments made in Tuning, which the editor does not save.
    pub edited: Design,
}

impl Fight {
    pub fn new(design: Design) -> Self {
        Self { edited: design.clone(), design }
    }

    /// The fight of `design`, as an experiment.
    pub fn tuned_to(&self, design: &Design) -> Self {
        Self { design: self.with_own_rules(design), edited: self.edited.clone() }
    }

    /// The fight of `design`, as the editor has made it.
    pub fn edited_to(&self, design: &Design) -> Self {
        let design = self.with_own_rules(design);
        let edited = self.has_experiments().then(|| merge(&self.design, &self.edited, &design));
        Self { edited: edited.flatten().unwrap_or_else(|| design.clone()), design }
    }

    pub fn has_experiments(&self) -> bool {
        self.design != self.edited
    }

    fn with_own_rules(&self, design: &Design) -> Design {
        design.under(self.design.rules().clone()).with_origin_of(&self.design)
    }
}

impl Work for Fight {
    const KIND: WorkKind = WorkKind::Fight;
    const USUAL: &str = "duel";

    fn built_in() -> &'static [Document<Self>] {
        static BUILT_IN: LazyLock<Vec<Document<Fight>>> = LazyLock::new(load_built_in);
        &BUILT_IN
    }

    /// A file that cannot be played still loads, for the editor to mend, if it is well formed.
    fn load(name: &str) -> Result<(Self, Vec<PathBuf>), Problems> {
        let to_mend = |problems| LIBRARY.scenario_draft(Path::new(name)).map_err(|_| problems);
        let design = LIBRARY.scenario(name).or_else(to_mend)?;
        let files = design.files().to_vec();
        Ok((Self::new(design), files))
    }

    fn part_of(design: &Design) -> Self {
        Self::new(design.clone())
    }

    fn save(&self, path: &Path) -> Result<(), Problems> {
        self.design.matchup()?;
        self.design.save_scenario(path)
    }

    fn to_toml(&self) -> String {
        self.design.scenario_toml()
    }

    fn name(&self) -> &str {
        &self.design.scenario().name
    }

    fn set_name(&mut self, name: &str) {
        for design in [&mut self.design, &mut self.edited] {
            name.clone_into(&mut design.scenario_mut().name);
        }
    }

    fn summary(&self) -> &str {
        &self.design.scenario().question
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.design.scenario() == other.design.scenario()
            && self.design.doctrines().eq(other.design.doctrines())
    }

    fn changes_from(&self, base: &Self) -> Vec<String> {
        let names = |fight: &Self| -> Vec<String> {
            fight.design.scenario().fighters().map(|fighter| fighter.name.clone()).collect()
        };
        let before = names(base);
        let now = names(self);
        let added = now.iter().filter(|name| !before.contains(name)).map(|name| ("Added", name));
        let gone = before.iter().filter(|name| !now.contains(name)).map(|name| ("Removed", name));
        let comings_and_goings: Vec<_> = added.chain(gone).collect();

        let is_told_already = |difference: &SettingDifference| {
            let is_his =
                |(_, name): &(_, &String)| difference.key.starts_with(&format!("fighters.{name}."));
            comings_and_goings.iter().any(is_his)
        };
        let mut differences = base.design.differences(&self.design);
        differences.retain(|difference| !is_told_already(difference));
        let (of_map, others): (Vec<_>, Vec<_>) =
            differences.iter().partition(|difference| difference.key.starts_with("map."));
        let map = (!of_map.is_empty()).then(|| "Changed the map".to_owned());
        let fighters = comings_and_goings.iter().map(|(verb, name)| format!("{verb} {name}"));
        let settings = others.into_iter().flat_map(SettingDifference::in_words);
        map.into_iter().chain(fighters).chain(settings).collect()
    }

    fn settled(self, base: &Self) -> Option<Self> {
        let [design, edited] =
            [self.design, self.edited].map(|design| design.with_origin_of(&base.design));
        Some(Self { design, edited })
    }
}
