//! What a search found, in words, for the designer to choose from.

use super::Scores;
use super::goals::GoalResult;
use super::page::count_met;
use super::search::{Finalist, SearchResults};
use crate::page::{FittedRule, SearchSummary, TextTable};
use crate::stats::thousands;

impl Scores {
    pub(super) fn summarise(&self, search: &SearchResults) -> SearchSummary {
        let Some(best) = search.finalists.first() else {
            let sentences = vec!["The search has no result: no combination was played.".into()];
            return SearchSummary { sentences, rules: Vec::new(), table: None };
        };
        // The best is enough, unless it falls short.
        let falls_short = best.goals.iter().any(|result| result.is_met != Some(true));
        let shown = if falls_short { &search.finalists[..] } else { &search.finalists[..1] };
        let mut sentences = if best.goals.is_empty() {
            self.describe_unconfirmed(best)
        } else {
            describe_best(search, best)
        };
        sentences.extend(search.conflicts.iter().filter(|_| falls_short).cloned());

        let fitted = |finalist: &Finalist| FittedRule {
            caption: finalist.settings_in_words(),
            settings: finalist
                .settings
                .iter()
                .map(|setting| (setting.key.clone(), setting.text()))
                .collect(),
            rules: finalist.rule.spec.clone(),
        };
        SearchSummary {
            sentences,
            rules: shown.iter().map(fitted).collect(),
            table: (shown.len() > 1).then(|| self.finalists_table(shown)),
        }
    }

    fn describe_unconfirmed(&self, best: &Finalist) -> Vec<String> {
        let goals = self.card.goals.list.iter().zip(&best.rough_scores);
        let figures = goals.map(|(goal, score)| {
            format!("{}. So far it is {}.", goal.in_words(), score.text(&goal.goal.scored))
        });
        let opening = [
            "The search was stopped, so its best has not been confirmed and may look better than it is.".to_owned(),
            format!("Its settings are {}.", best.settings_in_words()),
        ];
        opening.into_iter().chain(figures).collect()
    }

    fn finalists_table(&self, shown: &[Finalist]) -> TextTable {
        let names = ["Nearest", "Second", "Third"];
        let mut table = TextTable::new("", names[..shown.len()].iter().copied());
        for (at, setting) in shown[0].settings.iter().enumerate() {
            table.row(&setting.title, shown.iter().map(|finalist| finalist.settings[at].text()));
        }
        for (at, goal) in self.card.goals.list.iter().enumerate() {
            let cell = |result: GoalResult| {
                format!("{}: {}", result.verdict(), result.score.text(&goal.goal.scored))
            };
            table.row(&goal.name, shown.iter().map(|finalist| cell(finalist.goals[at])));
        }
        table
    }
}

fn describe_best(search: &SearchResults, best: &Finalist) -> Vec<String> {
    let tried = thousands(search.tried as u64);
    let mut sentences = vec![
        format!("The best of the {tried} combinations that were tried {}.", count_met(&best.goals)),
        format!("Its settings are {}.", best.settings_in_words()),
    ];
    sentences.extend(search.sampled_from.map(|all| {
        format!(
            "The ranges make {} combinations, which is too many to try them all.",
            thousands(all as u64)
        )
    }));
    sentences
}
