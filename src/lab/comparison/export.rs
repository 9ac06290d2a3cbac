//! The measures as JSON and CSV.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::tables::MILESTONES;
use crate::lab::page::Records;
use crate::lab::stats::Estimate;
use crate::lab::{Example, Measure, Results, Scope, Tally, Variant};

/// What `sim --json` prints.
#[derive(Serialize)]
pub struct TallyJson {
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

impl TallyJson {
    pub fn new(variant: &Variant, tally: &Tally, seed: u64, first: u64) -> Self {
        let setup = variant.setup();
        let measures = |scope| {
            named(tally, scope)
                .into_iter()
                .map(|(key, figure)| (key, json!(figure)))
                .collect::<Map<_, _>>()
        };
        let sides = tally.sides().zip(&setup.sides).map(|(side, name)| {
            let Estimate { value, low, high } = tally.win_rate(side);
            json!({
                "name": name, "wins": tally.wins(side), "win_rate": value, "low": low, "high": high,
                "measures": measures(Scope::Side(side)),
            })
        });
        let fighters = setup.ids().map(|id| {
            let side = &setup.sides[setup.entrant(id).side.index()];
            json!({ "name": setup.name_of(id), "side": side, "measures": measures(Scope::Fighter(id)) })
        });
        let example = |bout: Option<Example>| {
            bout.map(|Example { index, rounds, winner }| {
                json!({ "index": index, "rounds": rounds, "winner": winner.map(|side| &setup.sides[side.index()]) })
            })
        };
        Self {
            bouts: tally.bouts(),
            seed,
            first,
            draws: tally.draws(),
            mean_rounds: tally.get(Measure::Rounds).value,
            sides: sides.collect(),
            measures: measures(Scope::Everyone),
            fighters: fighters.collect(),
            lengths: tally.lengths().iter().collect(),
            examples: json!({
                "typical": example(tally.typical()), "longest": example(tally.longest()), "upset": example(tally.upset()),
            }),
        }
    }
}

/// Every figure that is known for `scope`, by its key.
fn named(tally: &Tally, scope: Scope) -> Vec<(String, Estimate)> {
    let figures = tally.of(scope);
    let measures = Measure::ALL.into_iter().filter(|measure| measure.applies_to(scope));
    let mut named: Vec<_> = measures
        .filter_map(|measure| Some((measure.key().to_owned(), figures.get(measure)?)))
        .collect();
    named.extend(MILESTONES.map(|round| (format!("spent_by_{round}"), figures.spent_by(round))));
    named.extend(figures.fp_by_cause().map(|(cause, fp)| (format!("fp_{cause}"), fp)));
    if scope == Scope::Everyone {
        named.push(("rounds_deviation".into(), tally.lengths().deviation()));
        let quantiles = [("rounds_p10", 0.1), ("rounds_median", 0.5), ("rounds_p90", 0.9)];
        named.extend(
            quantiles.map(|(key, share)| (key.into(), tally.lengths().quantile_estimate(share))),
        );
    } else {
        named.extend(figures.death_spiral().map(|spiral| ("death_spiral".into(), spiral)));
    }
    named
}

/// Adds a record for every figure: `keys`, then its scope, whom it is about, and its measure.
pub fn add_tally(records: &mut Records, keys: &[&str], variant: &Variant, tally: &Tally) {
    let setup = variant.setup();
    let sides = tally
        .sides()
        .zip(&setup.sides)
        .map(|(side, name)| (Scope::Side(side), "side", name.as_str()));
    let fighters = setup.ids().map(|id| (Scope::Fighter(id), "fighter", setup.name_of(id)));
    for (scope, kind, name) in
        [(Scope::Everyone, "bout", "")].into_iter().chain(sides).chain(fighters)
    {
        for (measure, figure) in named(tally, scope) {
            records.add(&[keys, &[kind, name, &measure]].concat(), figure);
        }
    }
}

impl Results {
    /// One variant's figures, as `sim --json` prints them.
    pub fn variant_json(&self, variant: usize) -> Value {
        json!(TallyJson::new(
            &self.variants()[variant],
            &self.tallies()[variant],
            self.seed,
            self.first
        ))
    }

    /// Every variant's figures and differences, as `compare --json` prints them.
    pub fn json(&self) -> Value {
        let variants = self.variants().iter().enumerate().map(|(at, variant)| {
            let Estimate { value, low, high } = self.difference(at, Measure::Wins);
            let mut json = self.variant_json(at);
            json["rules"] = json!(variant.label);
            json["difference"] = json!({ "win_rate": value, "low": low, "high": high });
            json["differences"] =
                self.differences(at).map(|(key, change)| (key, json!(change))).collect();
            json["verdict"] = json!(self.verdict(at));
            json
        });
        json!({ "variants": variants.collect::<Value>() })
    }

    /// Every figure and difference, a row each.
    pub fn records(&self) -> Records {
        let mut records = Records::new(&["variant", "bouts", "scope", "name", "measure"]);
        let bouts = self.bouts().to_string();
        for (at, (variant, tally)) in self.iter().enumerate() {
            add_tally(&mut records, &[&variant.label, &bouts], variant, tally);
            for (measure, change) in self.differences(at).filter(|_| at > 0) {
                records.add(
                    &[&variant.label, &bouts, "difference", &self.variants()[0].label, measure],
                    change,
                );
            }
        }
        records
    }

    fn differences(&self, variant: usize) -> impl Iterator<Item = (&'static str, Estimate)> {
        Measure::ALL.into_iter().filter_map(move |measure| {
            Some((measure.key(), self.difference_for(variant, measure, measure.usual_scope())?))
        })
    }
}
