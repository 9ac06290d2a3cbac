//! A scorecard as JSON and CSV.

use serde_json::{Map, Value, json};

use super::fight_test::Wanted;
use super::goals::GoalResult;
use super::search::Finalist;
use super::{Score, Scores};
use crate::content::{ScoredMeasure, value_text};
use crate::lab::styles::style_names;
use crate::page::CsvFigures;

impl Scores {
    /// What `scorecard --json` prints.
    pub fn json(&self) -> Value {
        let lines = self.card.lines.iter().map(|(line, wanted)| {
            let built_in = self.beside(wanted).into_iter();
            let mut json = with_score(json!(line.scored), self.own.score(wanted, 0));
            json["name"] = json!(line.name);
            self.add_styles_to(&mut json, wanted);
            json["built_in"] =
                built_in.filter_map(|(name, score)| Some((name, score?.json()))).collect();
            json
        });
        let finalists = self.search.iter().flat_map(|search| &search.finalists);
        let nearest = finalists.clone().map(|finalist| {
            json!({ "settings": settings_json(finalist), "goals": self.goals_json(finalist.goals.iter().copied().map(Some)) })
        });
        let of_search = self.search.iter().flat_map(|search| self.summarise(search).sentences);
        let mut goals = self.goals_json(self.goal_results());
        for (at, goal) in self.card.goals.list.iter().enumerate() {
            self.add_styles_to(&mut goals[at], &goal.wanted);
        }
        json!({
            "rules": self.rule_name(),
            "verdict": of_search.chain(self.verdict()).collect::<Value>(),
            "settings": finalists.clone().next().map(settings_json).unwrap_or_default(),
            "goals": goals,
            "nearest": nearest.collect::<Value>(),
            "lines": lines.collect::<Value>(),
        })
    }

    fn add_styles_to(&self, json: &mut Value, wanted: &Wanted) {
        let styles = style_names().zip(self.in_each_style(wanted)).skip(1);
        json["standing"] = json!(self.standing(wanted));
        json["styles"] = styles.map(|(name, score)| (name, score.json())).collect();
    }

    fn goals_json(&self, results: impl IntoIterator<Item = Option<GoalResult>>) -> Value {
        let goals = self.card.goals.list.iter().zip(results).map(|(goal, result)| {
            let mut json = with_score(json!(goal.goal), result.map(|result| result.score));
            json["met"] = json!(result.and_then(|result| result.is_met));
            json
        });
        goals.collect()
    }

    /// A row for each goal, and for each line under every rule and in every style.
    pub fn csv(&self) -> CsvFigures {
        let mut csv = CsvFigures::new(&[
            "kind",
            "name",
            "rules",
            "style",
            "scenario",
            "measure",
            "effect_of",
            "met",
        ]);
        let mut add =
            |keys: [&str; 4], scored: &ScoredMeasure, met: Option<bool>, score: Option<Score>| {
                let Some(estimate) = score.and_then(Score::estimate) else { return };
                let cause = scored.effect_of.map(|cause| value_text(&json!(cause)));
                let cause = cause.as_deref().unwrap_or(if scored.change { "rule" } else { "" });
                let met = met.map(|met| met.to_string()).unwrap_or_default();
                csv.add(
                    &[keys, [&scored.scenario, scored.measure.key(), cause, &met]].concat(),
                    estimate,
                );
            };
        let own = self.rule_name();
        let usual = style_names().next().unwrap_or_default();
        for (goal, result) in self.card.goals.list.iter().zip(self.goal_results()) {
            let met = result.and_then(|result| result.is_met);
            add(
                ["goal", &goal.in_words(), own, usual],
                &goal.goal.scored,
                met,
                result.map(|result| result.score),
            );
        }
        for (line, wanted) in &self.card.lines {
            for (style, score) in style_names().zip(self.in_each_style(wanted)) {
                add(["line", &line.name, own, style], &line.scored, None, Some(score));
            }
            for (rules, score) in self.beside(wanted) {
                add(["line", &line.name, rules, usual], &line.scored, None, score);
            }
        }
        csv
    }
}

fn with_score(mut json: Value, score: Option<Score>) -> Value {
    let figures = score.unwrap_or(Score::DoesNotApply).json();
    for key in ["value", "low", "high"] {
        json[key] = figures[key].clone();
    }
    json
}

fn settings_json(finalist: &Finalist) -> Map<String, Value> {
    finalist.settings.iter().map(|setting| (setting.key.clone(), setting.value.clone())).collect()
}
