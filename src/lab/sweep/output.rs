//! A sweep's cells as sentences, a table, a chart and data.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{SweepCell, SweepResults, VariedSetting, break_even::BreakEven};
use crate::combat::SideId;
use crate::content::{Setting, SettingSection};
use crate::lab::comparison::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS, VariantJson, add_variant_rows};
use crate::lab::{Measure, StopCondition};
use crate::page::chart::{Axis, Chart, Plot, Series};
use crate::page::{CsvFigures, Page, TextTable};
use crate::stats::{Estimate, Unit, thousands};

/// With more rows than this, a chart of lines is too crowded to read.
const MAX_LINES: usize = 6;
const TABLE_MEASURES: [Measure; 5] =
    [Measure::Wins, Measure::Draws, Measure::Rounds, Measure::Lulls, Measure::TurnsLost];

impl SweepResults {
    /// Where the first side wins as often as it loses, in one row. If the values are not numbers, the
    /// place is counted in steps from 0.
    pub fn break_even(&self, row: &[SweepCell]) -> Option<BreakEven> {
        let steps = self
            .sweep
            .across
            .numbers()
            .unwrap_or_else(|| (0..row.len() as u64).map(|count| count as f64).collect());
        let leads = row.iter().map(first_side_lead);
        BreakEven::find(&steps, &leads.collect::<Vec<_>>())
    }

    /// The break-even point of each row, and what a change of row is worth.
    pub fn verdict(&self) -> Vec<String> {
        if self.cells.first().is_none_or(|cell| cell.stats.bouts() < MIN_BOUTS_FOR_VERDICT) {
            return vec![TOO_FEW_BOUTS.into()];
        }
        let rows = self.rows().take(2 * MAX_LINES).map(|row| match &self.sweep.down {
            Some(down) => {
                format!(
                    "With {} = {}, {}",
                    self.setting_name(down),
                    row[0].values[1],
                    self.row_verdict(row)
                )
            }
            None => self.row_verdict(row),
        });
        self.describe_break_even_shift().into_iter().chain(rows).collect()
    }

    fn row_verdict(&self, row: &[SweepCell]) -> String {
        let (side, setting) = (self.first_side_name(), &self.sweep.across);
        let point = |cell: &SweepCell| {
            format!(
                "{} at {}",
                Unit::Share.plain(cell.stats.get(Measure::Wins).value),
                cell.values[0]
            )
        };
        let Some(BreakEven { after, at }) = self.break_even(row) else {
            let (first, last) = (point(&row[0]), point(&row[row.len() - 1]));
            return format!(
                "{side} has no break-even point in this range of {}, winning {first} and {last}.",
                self.setting_name(setting)
            );
        };
        let either_side = format!("winning {} and {}", point(&row[after]), point(&row[after + 1]));
        if setting.numbers().is_some() {
            let is_even = |cell: &SweepCell| !first_side_lead(cell).is_detectable();
            let open = if is_even(&row[0]) || is_even(&row[row.len() - 1]) {
                ", or outside this range"
            } else {
                ""
            };
            let [value, low, high] = [at.value, at.low, at.high].map(|at| Unit::Number.plain(at));
            format!(
                "{side} has a break-even point at {} = {value} ({low} to {high}{open}), {either_side}.",
                self.setting_name(setting)
            )
        } else {
            format!(
                "{side} passes the break-even point as {} changes, {either_side}.",
                self.setting_name(setting)
            )
        }
    }

    /// How far the second setting moves the break-even point, from its first value to its last.
    fn describe_break_even_shift(&self) -> Option<String> {
        let down = self.sweep.down.as_ref()?;
        self.sweep.across.numbers()?;
        let mut points =
            self.rows().filter_map(|row| Some((&row[0].values[1], self.break_even(row)?.at)));
        let ((from, before), (to, after)) = (points.next()?, points.last()?);
        let (shift, change) =
            (after.minus(before), format!("{} from {from} to {to}", self.setting_name(down)));
        Some(if shift.is_detectable() {
            format!(
                "Changing {change} moves the break-even {} by {}.",
                self.setting_name(&self.sweep.across),
                Unit::Number.signed(shift)
            )
        } else {
            format!("Changing {change} makes no detectable difference to the break-even point.")
        })
    }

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
        let gap = |cell: &&SweepCell| first_side_lead(cell).value.abs();
        let SweepCell { variant, stats, .. } =
            self.cells.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let flags = format!("--seed {} --index {}", self.batch.seed, stats.typical()?.index);
        Some(("A typical bout from the most even cell".into(), variant.command("bout", &flags)?))
    }

    /// What `sweep --json` prints.
    pub fn json(&self) -> impl Serialize {
        let points = self.rows().map(|row| {
            let BreakEven { after, at } = self.break_even(row)?;
            let between = [&row[after].values[0], &row[after + 1].values[0]];
            Some(json!({ "with": row[0].values.get(1), "between": between, "at": self.sweep.across.numbers().map(|_| at) }))
        });
        SweepJson { verdict: self.verdict(), break_even: points.collect(), cells: self }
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
    fn setting_name(&self, setting: &VariedSetting) -> String {
        let in_words = |known: Setting| match known.section {
            SettingSection::Rules => format!("“{}”", known.title),
            _ => format!("{} {}", known.group_title, known.title.replace(':', "").to_lowercase()),
        };
        self.sweep.base.design.setting(&setting.key).map_or_else(|_| setting.key.clone(), in_words)
    }

    fn first_side_name(&self) -> &str {
        &self.sweep.base.setup().sides[0]
    }

    fn title(&self, measure: Measure) -> String {
        if measure == Measure::Wins {
            format!("{} wins", self.first_side_name())
        } else {
            measure.title().into()
        }
    }
}

#[derive(Serialize)]
struct SweepJson<'a> {
    verdict: Vec<String>,
    break_even: Vec<Option<Value>>,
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

/// How far the first side's share of the decided bouts is above a half. Draws count for nobody.
fn first_side_lead(SweepCell { stats, .. }: &SweepCell) -> Estimate {
    match stats.bouts() - stats.draws() {
        // If nobody ever wins, the sides are not even: the lead is unknown.
        0 => Estimate::exact(f64::NAN),
        decided => Estimate::share(stats.wins(SideId::FIRST), decided).minus(Estimate::exact(0.5)),
    }
}
