//! Pooled playtests as JSON and CSV.

use serde_json::{Value, json};
use strum::VariantArray;

use super::{PlaytestGroup, Playtests, returned::ReturnedBout};
use crate::content::value_text;
use crate::lab::Variant;
use crate::lab::comparison::{VariantJson, add_variant_rows};
use crate::page::CsvFigures;
use crate::replay::{PlayerAnswer, PlaytestQuestion, Replay};

impl Playtests {
    pub fn json(&self) -> Value {
        let set_apart = self.set_apart.iter().map(|(bout, why)| {
            let mut json = bout_json(bout);
            json["why"] = why.to_string().into();
            json
        });
        let agreement = self.likeness.agreement().map(|(name, share)| (name, json!(share)));
        json!({
            "groups": self.groups.iter().map(PlaytestGroup::json).collect::<Value>(),
            "verdict": self.verdict(),
            "style": { "nearest": self.nearest_style(), "agreement": agreement.collect::<Value>() },
            "set_apart": set_apart.collect::<Value>(),
            "copies": self.copies,
            "not_sent": self.bouts_not_sent(),
            "skipped": self.skipped,
        })
    }

    pub fn csv(&self) -> CsvFigures {
        let mut csv = CsvFigures::new(&[
            "scenario",
            "rules",
            "played_by",
            "bouts",
            "scope",
            "name",
            "measure",
        ]);
        for group in &self.groups {
            let scenario = group.scenario();
            let rules = &group.variant.label;
            let own = if group.people.is_empty() { "ai" } else { "people" };
            let ais = group.ai.iter().map(|(style, stats)| (*style, stats));
            for (played_by, stats) in [(own, &group.stats)].into_iter().chain(ais) {
                add_variant_rows(
                    &mut csv,
                    &[scenario, rules, played_by, &stats.bouts().to_string()],
                    &group.variant,
                    stats,
                );
            }
            for &question in PlaytestQuestion::VARIANTS {
                if let (answered @ 1.., yes) = group.share_of_yes(question) {
                    csv.add(
                        &[
                            scenario,
                            rules,
                            own,
                            &answered.to_string(),
                            "answer",
                            "yes",
                            &value_text(&json!(question)),
                        ],
                        yes,
                    );
                }
            }
        }
        csv
    }

    /// Each group's design.
    pub fn variants(&self) -> Vec<Variant> {
        self.groups.iter().map(|group| group.variant.clone()).collect()
    }
}

impl PlaytestGroup {
    /// Its figures have the form that `sim --json` gives them. The seed is its first bout's.
    fn json(&self) -> Value {
        let answers = PlaytestQuestion::VARIANTS.iter().map(|&question| {
            let counts = PlayerAnswer::VARIANTS
                .iter()
                .map(|&answer| (value_text(&json!(answer)), self.count_answer(question, answer)));
            let mut json: Value = counts.collect();
            let (answered, yes) = self.share_of_yes(question);
            json["share_of_yes"] = json!((answered > 0).then_some(yes));
            (value_text(&json!(question)), json)
        });
        let ai = self.ai.iter().map(|(style, stats)| {
            (
                *style,
                json!(VariantJson::new(
                    &self.variant,
                    stats,
                    self.ai_batch.seed,
                    self.ai_batch.first
                )),
            )
        });
        let mut json =
            json!(VariantJson::new(&self.variant, &self.stats, self.bouts[0].replay.seed, 0));
        json["scenario"] = self.scenario().into();
        json["rules"] = json!(self.variant.label);
        json["people"] = self.people_by_name().into();
        json["players"] = (if self.people.is_empty() { 0 } else { self.players.len() }).into();
        json["answers"] = answers.collect();
        json["ai"] = ai.collect();
        json["files"] = self.bouts.iter().map(bout_json).collect();
        json
    }
}

fn bout_json(bout: &ReturnedBout) -> Value {
    let Replay { player_name, note, answers, .. } = &bout.replay;
    json!({ "file": bout.path.to_string_lossy(), "player": player_name, "note": note, "answers": answers })
}
