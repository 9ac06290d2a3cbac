//! A sweep's cells as a table, a chart and data.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{BreakEven, SweepCell, SweepResults, VariedSetting};
use crate::content::{Setting, SettingSection};
use crate::lab::comparison::{VariantJson, add_variant_rows};
use crate::lab::{Measure, StopCondition};
use crate::page::chart::{Axis, Chart, Plot, Series};
use crate::page::{CsvFigures, Page, TextTable};
use crate::stats::{Unit, thousands};

/// With more rows than this, a chart of lines is too crowded to read.
const MAX_LINES: usize = 6;
const TABLE_MEASURES: [Measure; 5] =
    [Measure::Wins, Measure::Draws, Measure::Rounds, Measure::Lulls, Measure::TurnsLost];

impl SweepResults {
    /// One measure over the whole grid.
    pub fn chart(&self, measure: Measure) -> Chart {
        let axis = Axis::new(self.setting_name(&self.sweep.across), &self.sweep.across.values);
        let name = |row: &[SweepCell]| row[0].values.get(1).cloned().unwrap_or_default();
        let series: Vec<_> = self
            .rows()
            .map(|row| Series::new(name(row), row.iter().map(|cell| cell.stats.get(measure))))
            .collect();
        let down = self.sweep.down.as_ref().map(|down| self.setting_name(down));
        let caption = match &down {
            Some(key) => format!("{} For each {key}.", measure.meaning()),
            None => measure.meaning().into(),
        };
        let plot = match down {
            Some(down)
                if measure == Measure::Wins
                    || (series.len() > MAX_LINES && measure.unit() == Unit::Share) =>
            {
                Plot::Heat { across: axis, down, series }
            }
            _ => Plot::Lines { axis, series, level: (measure == Measure::Wins).then_some(0.5) },
        };
        let title = format!("{} by {}", self.title(measure), self.setting_name(&self.sweep.across));
        Chart::new(title, caption, measure.unit(), plot)
    }

    /// The verdict, with `measure` in a table and a chart.
    pub fn page(&self, measure: Measure) -> Page {
        let keys: Vec<_> =
            self.sweep.settings().map(|setting| self.setting_name(setting)).collect();
        let mut page =
            Page::new(format!("{}: varying {}", self.sweep.base.setup().name, keys.join(" and ")));
        page.verdict(self.verdict());
        page.chart(self.chart(measure));
        let size = match self.batch.until {
            StopCondition::Bouts(_) => format!(
                "{} bouts a cell",
                thousands(self.cells.first().map_or(0, |cell| cell.stats.bouts()))
            ),
            StopCondition::Precision(margin) => {
                format!("Each cell to within {}", Unit::Share.plain(margin))
            }
        };
        let mut note = format!("{size}, seed {}. ± is the 95% interval.", self.batch.seed);
        if let Some(down) = &self.sweep.down {
            note = format!("{}, for each {}. {note}", self.title(measure), self.setting_name(down));
            page.table(self.cross_table(measure));
        } else {
            page.table(self.list_table(measure));
        }
        if self.extra_cells > 0 {
            let extra = self.extra_cells;
            note = format!(
                "{note} Further cells played, to narrow down where it breaks even: {extra}."
            );
        }
        page.note(note);
        page.commands(self.most_even_bout());
        page
    }

    fn list_table(&self, measure: Measure) -> TextTable {
        let usual = TABLE_MEASURES.into_iter().filter(|&usual| {
            usual != measure && self.cells.iter().any(|cell| cell.stats.get(usual).value > 0.0)
        });
        let measures: Vec<_> = [measure].into_iter().chain(usual).collect();
        let titles = measures.iter().map(|&measure| self.title(measure));
        let mut table = TextTable::new(&self.setting_name(&self.sweep.across), titles);
        for SweepCell { values, stats, .. } in &self.cells {
            table.row(&values[0], measures.iter().map(|&it| it.unit().show(stats.get(it))));
        }
        table
    }

    fn cross_table(&self, measure: Measure) -> TextTable {
        let titles = self.rows().map(|row| &row[0].values[1]);
        let mut table = TextTable::new(&self.setting_name(&self.sweep.across), titles);
        for (step, value) in self.sweep.across.values.iter().enumerate() {
            let figures = self
                .rows()
                .map(|row| row.get(step).map(|cell| measure.unit().show(cell.stats.get(measure))));
            table.row(value, figures.map(Option::unwrap_or_default));
        }
        table
    }

    fn most_even_bout(&self) -> Option<(String, String)> {
        let gap = |cell: &&SweepCell| cell.lead().map_or(f64::INFINITY, |lead| lead.value.abs());
        let SweepCell { variant, stats, .. } =
            self.cells.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let flags = format!("--seed {} --index {}", self.batch.seed, stats.typical()?.index);
        Some(("A typical bout from the most even cell".into(), variant.command("bout", &flags)?))
    }

    /// What `sweep --json` prints.
    pub fn json(&self) -> impl Serialize {
        let json = |row: &[SweepCell], found: &BreakEven| {
            json!({
                "with": row[0].values.get(1),
                "between": self.cells_either_side(row, found).map(|cell| &cell.values[0]),
                "at": self.sweep.across.numbers().map(|_| found.at),
                "certain": found.is_certain,
            })
        };
        let first = self.rows().enumerate().map(|(at, row)| Some(json(row, self.break_even(at)?)));
        let rows = self.rows().zip(&self.break_evens);
        let all = rows.flat_map(|(row, found)| found.iter().map(move |it| json(row, it)));
        SweepJson {
            verdict: self.verdict(),
            break_even: first.collect(),
            crossings: all.collect(),
            cells: self,
        }
    }

    /// Every figure of every cell, a row each.
    pub fn csv(&self) -> CsvFigures {
        let keys = self.sweep.settings().map(|setting| setting.key.as_str());
        let mut csv =
            CsvFigures::new(&keys.chain(["bouts", "scope", "name", "measure"]).collect::<Vec<_>>());
        for SweepCell { values, variant, stats } in &self.cells {
            let bouts = stats.bouts().to_string();
            let keys: Vec<_> = values.iter().chain([&bouts]).map(String::as_str).collect();
            add_variant_rows(&mut csv, &keys, variant, stats);
        }
        csv
    }

    /// A setting as a reader would say it: "Goblin count", not `fighters.Goblin.count`.
    pub(super) fn setting_name(&self, setting: &VariedSetting) -> String {
        let in_words = |known: Setting| match known.section {
            SettingSection::Rules => format!("“{}”", known.title),
            _ => format!("{} {}", known.group_title, known.title.replace(':', "").to_lowercase()),
        };
        self.sweep.base.design.setting(&setting.key).map_or_else(|_| setting.key.clone(), in_words)
    }

    pub(super) fn first_side_name(&self) -> &str {
        &self.sweep.base.setup().sides[0]
    }

    fn title(&self, measure: Measure) -> String {
        if measure == Measure::Wins {
            format!("Wins for {}", self.first_side_name())
        } else {
            measure.title().into()
        }
    }
}

#[derive(Serialize)]
struct SweepJson<'a> {
    verdict: Vec<String>,
    /// One for each row.
    break_even: Vec<Option<Value>>,
    /// Every break-even point of every row.
    crossings: Vec<Value>,
    #[serde(serialize_with = "serialize_cells")]
    cells: &'a SweepResults,
}

/// One at a time, because thousands of cells held as JSON would take gigabytes.
fn serialize_cells<S: Serializer>(
    results: &SweepResults,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(results.cells.iter().map(|SweepCell { values, variant, stats }| {
        let mut json =
            json!(VariantJson::new(variant, stats, results.batch.seed, results.batch.first));
        let settings = results
            .sweep
            .settings()
            .zip(values)
            .map(|(setting, value)| (setting.key.clone(), json!(value)));
        json["settings"] = settings.collect::<Map<_, _>>().into();
        json
    }))
}
