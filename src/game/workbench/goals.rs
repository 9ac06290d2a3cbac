//! The open rule's goals, and the fights that they name.

use std::path::PathBuf;

use super::{bench::Workbench, document::Source, work::LIBRARY};
use crate::content::{Design, FileKind, Goal, Problems};

impl Workbench {
    pub fn goals(&self) -> &[Goal] {
        &self.rules.open.work.goals
    }

    /// Changes whenever any fight does.
    pub fn revision_of_fights(&self) -> u64 {
        self.fights.revision
    }

    /// Each goal with its fight as that now is, draft and all.
    pub fn goals_and_fights(&self) -> Result<Vec<(Goal, Design)>, Problems> {
        let with_fight = |goal: &Goal| {
            let name = &goal.scored.scenario;
            let source = self.source_of_fight(name);
            let elsewhere = |_| LIBRARY.scenario(&source.argument().unwrap_or_default());
            Ok((goal.clone(), self.fight(&source).cloned().or_else(elsewhere)?))
        };
        self.goals().iter().map(with_fight).collect()
    }

    /// The fight that a goal of the open rule means by `name`.
    pub fn source_of_fight(&self, name: &str) -> Source {
        match LIBRARY.built_in(FileKind::Scenario, name) {
            Some(file) => Source::BuiltIn(file.name.into()),
            None => Source::File(self.folder_of_rule().join(name)),
        }
    }

    /// What a goal of the open rule calls a fight. One that has never been saved has no such name.
    pub fn name_for_goal(&self, fight: &Source) -> Option<String> {
        let below_rule =
            fight.file().and_then(|path| path.strip_prefix(self.folder_of_rule()).ok());
        below_rule
            .map(|path| path.to_string_lossy().replace('\\', "/"))
            .or_else(|| fight.argument())
    }

    /// Where the open rule's file is, or will be when it is saved.
    fn folder_of_rule(&self) -> PathBuf {
        let own = self.rules.open.source.file().and_then(|file| file.parent());
        let library = self.rules.folders.as_ref().map(|folders| folders.library.as_path());
        own.or(library).map(PathBuf::from).unwrap_or_default()
    }
}
