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
        let falls_short = !best.goals.is_empty() && !meets_all(best);
        let shown = if falls_short { &search.finalists[..] } else { &search.finalists[..1] };
        let mut sentences = if best.goals.is_empty() {
            self.describe_unconfirmed(best)
        } else {
            describe_best(search, best)
        };
        let none_meets_all = falls_short && !search.finalists.iter().any(meets_all);
        sentences.extend(search.conflicts.iter().filter(|_| none_meets_all).cloned());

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
    sentences.extend(describe_better_runner_up(&search.finalists));
    sentences.extend(search.sampled_from.map(|all| {
        format!(
            "The ranges make {} combinations, which is too many to try them all.",
            thousands(all as u64)
        )
    }));
    sentences
}

fn meets_all(finalist: &Finalist) -> bool {
    finalist.goals.iter().all(|result| result.is_met == Some(true))
}

/// The fresh dice only confirm, and never reorder, so one who does better on them is pointed out.
fn describe_better_runner_up(finalists: &[Finalist]) -> Option<String> {
    let place = finalists.iter().position(meets_all)?;
    let name = ["second", "third"].get(place.checked_sub(1)?)?;
    Some(format!("The {name} in the table did meet every goal, so you may prefer it."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::{Score, ScoredRule};

    fn finalists(verdicts: [Option<bool>; 3]) -> [Finalist; 3] {
        verdicts.map(|is_met| Finalist {
            rule: ScoredRule::built_in("none"),
            settings: Vec::new(),
            goals: vec![GoalResult { score: Score::Never, is_met }],
            rough_scores: Vec::new(),
        })
    }

    #[test]
    fn a_runner_up_is_pointed_out_only_if_it_meets_every_goal_and_the_best_does_not() {
        let sentence = |verdicts| describe_better_runner_up(&finalists(verdicts));
        assert!(sentence([None, Some(false), Some(true)]).unwrap().starts_with("The third"));
        assert_eq!(sentence([Some(true), Some(true), None]), None);
        assert_eq!(sentence([None, Some(false), None]), None);
    }
}
