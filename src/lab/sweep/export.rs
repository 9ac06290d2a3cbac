//! A sweep as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{BreakEven, SweepCell, SweepResults};
use crate::lab::comparison::{VariantJson, add_variant_rows};
use crate::page::CsvFigures;

#[derive(Serialize)]
struct SweepJson<'a> {
    verdict: Vec<String>,
    measure: &'static str,
    target: Option<f64>,
    break_even: Vec<Option<Value>>,
    /// Every break-even point of every row.
    crossings: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    styles: Vec<Value>,
    #[serde(serialize_with = "serialize_cells")]
    cells: &'a SweepResults,
}

impl SweepResults {
    /// What `sweep --json` prints.
    pub fn json(&self) -> impl Serialize {
        let rows = self.rows().zip(&self.break_evens);
        let all = rows.flat_map(|(row, found)| {
            found.iter().map(move |break_even| self.break_even_json(row, break_even))
        });
        let style = |(name, results): (_, &Self)| json!({ "name": name, "break_even": results.break_even_of_each_row() });
        SweepJson {
            verdict: self.verdict(),
            measure: self.sweep.measure().key(),
            target: self.sweep.target,
            break_even: self.break_even_of_each_row(),
            crossings: all.collect(),
            styles: self.by_style().skip(1).map(style).collect(),
            cells: self,
        }
    }

    fn break_even_of_each_row(&self) -> Vec<Option<Value>> {
        self.rows()
            .enumerate()
            .map(|(at, row)| Some(self.break_even_json(row, self.break_even(at)?)))
            .collect()
    }

    fn break_even_json(&self, row: &[SweepCell], found: &BreakEven) -> Value {
        json!({
            "rules": self.sweep.bases[row[0].base].label,
            "with": row[0].values.get(1),
            "between": self.cells_either_side(row, found).map(|cell| &cell.values[0]),
            "at": self.sweep.across.numbers().map(|_| found.at),
            "certain": found.is_certain,
        })
    }

    /// Every figure of every cell, a row each. Columns name the style and the ruleset if there are several.
    pub fn csv(&self) -> CsvFigures {
        let leading = |style, rules| {
            let style = (!self.styles.is_empty()).then_some(style);
            style.into_iter().chain((self.sweep.bases.len() > 1).then_some(rules))
        };
        let keys = leading("style", "rules")
            .chain(self.sweep.settings().map(|setting| setting.key.as_str()));
        let mut csv =
            CsvFigures::new(&keys.chain(["bouts", "scope", "name", "measure"]).collect::<Vec<_>>());
        for (style, results) in self.by_style() {
            for SweepCell { base, values, variant, stats } in &results.cells {
                let bouts = stats.bouts().to_string();
                let mut keys: Vec<_> = leading(style, &self.sweep.bases[*base].label).collect();
                keys.extend(values.iter().chain([&bouts]).map(String::as_str));
                add_variant_rows(&mut csv, &keys, variant, stats);
            }
        }
        csv
    }
}

/// One at a time, because thousands of cells held as JSON would take gigabytes.
fn serialize_cells<S: Serializer>(
    results: &SweepResults,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let SweepResults { sweep, batch, cells, .. } = results;
    serializer.collect_seq(cells.iter().map(|SweepCell { base, values, variant, stats }| {
        let mut json = json!(VariantJson::new(variant, stats, batch.seed, batch.first));
        let settings = sweep
            .settings()
            .zip(values)
            .map(|(setting, value)| (setting.key.clone(), json!(value)));
        json["rules"] = json!(sweep.bases[*base].label);
        json["settings"] = settings.collect::<Map<_, _>>().into();
        json
    }))
}
