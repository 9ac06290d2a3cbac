//! The measures as JSON and CSV.

use serde::Serialize;
use serde_json::{Map, Value, json};

use strum::IntoEnumIterator;

use crate::lab::{ExampleBout, Measure, MeasureScope, Pair, Results, Variant, VariantStats};
use crate::page::CsvFigures;
use crate::stats::Estimate;

/// What `sim --json` prints.
#[derive(Serialize)]
pub struct VariantJson {
    bouts: u64,
    seed: u64,
    first: u64,
    draws: u64,
    mean_rounds: f64,
    sides: Vec<Value>,
    measures: Map<String, Value>,
    fighters: Vec<Value>,
    /// Pairs of a length and how many bouts had it.
    lengths: Vec<(u32, u64)>,
    examples: Value,
}

impl VariantJson {
    pub fn new(variant: &Variant, stats: &VariantStats, seed: u64, first: u64) -> Self {
        let setup = variant.setup();
        let measures = |scope| {
            let figures = figures_by_key(stats, scope).into_iter();
            figures.map(|(key, figure)| (key, json!(figure))).collect::<Map<_, _>>()
        };
        let sides = stats.sides().zip(&setup.sides).map(|(side, name)| {
            let Estimate { value, low, high } = stats.win_rate(side);
            json!({
                "name": name, "wins": stats.wins(side), "win_rate": value, "low": low, "high": high,
                "measures": measures(MeasureScope::Side(side)),
            })
        });
        let fighters = setup.ids_by_side().map(|id| {
            let side = &setup.sides[setup.entrant(id).side.index()];
            json!({ "name": setup.name_of(id), "side": side, "measures": measures(MeasureScope::Fighter(id)) })
        });
        let example = |bout: Option<ExampleBout>| {
            bout.map(|ExampleBout { index, rounds, winner }| {
                json!({ "index": index, "rounds": rounds, "winner": winner.map(|side| &setup.sides[side.index()]) })
            })
        };
        Self {
            bouts: stats.bouts(),
            seed,
            first,
            draws: stats.draws(),
            mean_rounds: stats.get(Measure::Rounds).value,
            sides: sides.collect(),
            measures: measures(MeasureScope::Everyone),
            fighters: fighters.collect(),
            lengths: stats.lengths().iter().collect(),
            examples: json!({
                "typical": example(stats.typical()), "longest": example(stats.longest()), "upset": example(stats.upset()),
            }),
        }
    }
}

/// Every figure that is known for `scope`, by its key.
fn figures_by_key(stats: &VariantStats, scope: MeasureScope) -> Vec<(String, Estimate)> {
    let figures = stats.of(scope);
    let measures = Measure::iter().filter(|measure| measure.applies_to(scope));
    let mut named: Vec<_> = measures
        .filter_map(|measure| Some((measure.key().to_owned(), figures.get(measure)?)))
        .collect();
    named.extend(figures.fp_by_cause().map(|(cause, fp)| (format!("fp_{cause}"), fp)));
    named
}

/// Adds a record for every figure: `keys`, then its scope, whom it is about, and its measure.
pub fn add_variant_rows(
    csv: &mut CsvFigures,
    keys: &[&str],
    variant: &Variant,
    stats: &VariantStats,
) {
    let setup = variant.setup();
    let sides = stats
        .sides()
        .zip(&setup.sides)
        .map(|(side, name)| (MeasureScope::Side(side), "side", name.as_str()));
    let fighters =
        setup.ids_by_side().map(|id| (MeasureScope::Fighter(id), "fighter", setup.name_of(id)));
    for (scope, kind, name) in
        [(MeasureScope::Everyone, "bout", "")].into_iter().chain(sides).chain(fighters)
    {
        for (measure, figure) in figures_by_key(stats, scope) {
            csv.add(&[keys, &[kind, name, &measure]].concat(), figure);
        }
    }
}

impl Results {
    /// One variant's figures, as `sim --json` prints them.
    pub fn variant_json(&self, variant: usize) -> Value {
        let (variant, stats) = (&self.variants()[variant], &self.stats()[variant]);
        json!(VariantJson::new(variant, stats, self.seed, self.first))
    }

    /// Every variant's figures and differences, as `compare --json` prints them.
    pub fn json(&self) -> Value {
        let variants = self.variants().iter().enumerate().map(|(at, variant)| {
            let mut json = self.with_differences(self.variant_json(at), Pair::with_first(at));
            json["rules"] = json!(variant.label);
            json["verdict"] = json!(self.verdict(at));
            json
        });
        let pairs = self.pairs().map(|pair| {
            let [base, rules] = [pair.base, pair.variant].map(|at| &self.variants()[at].label);
            let json = json!({ "rules": rules, "against": base, "verdict": self.findings(pair), "standing": self.standing(pair) });
            self.with_differences(json, pair)
        });
        let mut json = json!({
            "measure": self.headline_measure().key(), "verdict": self.full_verdict(),
            "variants": variants.collect::<Value>(), "pairs": pairs.collect::<Value>(),
        });
        if let Some(standing) = self.standing(self.main_pair()) {
            let style = |(name, results): (&str, &Self)| {
                let mut json = results.json();
                json["name"] = json!(name);
                json
            };
            json["standing"] = json!(standing);
            json["styles"] = self.by_style().skip(1).map(style).collect();
        }
        json
    }

    fn with_differences(&self, mut json: Value, pair: Pair) -> Value {
        let Estimate { value, low, high } = self.pair_difference(pair, Measure::Wins);
        json["difference"] = json!({ "win_rate": value, "low": low, "high": high });
        json["differences"] =
            self.differences(pair).map(|(key, change)| (key, json!(change))).collect();
        json
    }

    /// Every figure and difference, a row each. With other styles, a first column names the style.
    pub fn csv(&self) -> CsvFigures {
        let skipped = usize::from(!self.has_styles());
        let mut csv =
            CsvFigures::new(&["style", "variant", "bouts", "scope", "name", "measure"][skipped..]);
        for (style, results) in self.by_style() {
            let bouts = results.bouts().to_string();
            for (at, (variant, stats)) in results.iter().enumerate() {
                let keys = &[style, &variant.label, &bouts][skipped..];
                add_variant_rows(&mut csv, keys, variant, stats);
                for pair in results.pairs().filter(|pair| pair.variant == at) {
                    let scope = if pair.base == 0 { "difference" } else { "pair" };
                    for (measure, change) in results.differences(pair) {
                        csv.add(
                            &[keys, &[scope, &self.variants()[pair.base].label, measure]].concat(),
                            change,
                        );
                    }
                }
            }
        }
        csv
    }

    fn differences(&self, pair: Pair) -> impl Iterator<Item = (&'static str, Estimate)> {
        Measure::iter().filter_map(move |measure| {
            Some((measure.key(), self.difference_for(pair, measure, measure.usual_scope())?))
        })
    }
}
