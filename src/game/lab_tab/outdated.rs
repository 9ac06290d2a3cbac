//! Says when a study's results are no longer about what is open, so that he cannot mistake them.

use super::heading::Heading;
use super::run::StudyRun;
use super::study::ScoredWork;
use crate::content::{Design, RulesetSpec};
use crate::game::workbench::{Source, WorkKind, Workbench};
use crate::page::Block;

impl StudyRun {
    /// Why its results are not about his rules and fight as they now are, if they are not.
    pub(super) fn why_outdated(&self, bench: &Workbench) -> Option<String> {
        let played = self.design.as_ref()?;
        if let Some(scored) = &self.scored {
            return self.why_scorecard_is_outdated(played, scored, bench);
        }
        if !played.plays_like(bench.design()) {
            let fight = &played.scenario().name;
            let rule = &played.rules().name;
            return Some(format!(
                "Not about what is open now. This was run on “{fight}” and “{rule}”, as they were then."
            ));
        }
        let entries = bench.shelf(WorkKind::Rule).entries();
        let has_changed = |then: &&RulesetSpec| {
            let entry = entries.iter().find(|entry| entry.title == then.name);
            let now = entry.and_then(|entry| bench.rule(&entry.item.source).ok());
            now.is_some_and(|now| !played.under(now).plays_like(&played.under((*then).clone())))
        };
        let mut others = self.compared_rules.iter().filter(|rule| rule.name != played.rules().name);
        Some(format!("“{}” has changed since this was run.", others.find(has_changed)?.name))
    }

    fn why_scorecard_is_outdated(
        &self,
        played: &Design,
        scored: &ScoredWork,
        bench: &Workbench,
    ) -> Option<String> {
        let open = played.under(bench.design().rules().clone());
        let found = self.page()?.blocks.iter().find_map(|block| match block {
            Block::Search(search) => Some(played.under(search.rules.first()?.rules.clone())),
            _ => None,
        });
        let has_changed = |(source, then): &&(Source, Design)| {
            bench.fight(source).is_ok_and(|now| !now.under(then.rules().clone()).plays_like(then))
        };
        if found.as_ref().is_some_and(|found| !found.plays_like(&open)) && played.plays_like(&open)
        {
            Some("These figures are for the numbers that were found. Your rule does not have them yet.".into())
        } else if !found.as_ref().unwrap_or(played).plays_like(&open) {
            Some(format!(
                "Not about the rule as it now is. This was run on “{}”, as it was then.",
                played.rules().name
            ))
        } else if scored.goals != bench.goals() {
            Some("The goals have changed since this was run.".into())
        } else {
            Some(format!(
                "“{}” has changed since this was run.",
                scored.fights.iter().find(has_changed)?.1.scenario().name
            ))
        }
    }

    /// `heading`, or if that has no title and the scored rule has been renamed since, one with its new name.
    pub fn heading_from(&self, heading: Heading, bench: &Workbench) -> Heading {
        let name = &bench.design().rules().name;
        let is_renamed = self.scored.is_some()
            && self.design.as_ref().is_some_and(|played| played.rules().name != *name);
        if heading.title.trim().is_empty() && is_renamed && self.why_outdated(bench).is_none() {
            return Heading { title: format!("{name}: a scorecard"), ..heading };
        }
        heading
    }
}
