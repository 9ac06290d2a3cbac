//! A sweep's cells as sentences, a table, a chart and data.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::export::{TallyJson, add_tally};
use super::{FEWEST_BOUTS, TOO_FEW, thousands};
use crate::combat::SideId;
use crate::content::{Setting, SettingSection};
use crate::lab::chart::{Axis, Chart, Plot, Series};
use crate::lab::page::{Page, Records, Table};
use crate::lab::stats::{Estimate, Unit, real};
use crate::lab::{BreakEven, Cell, Dial, Grid, Measure, Until};

/// With more rows than this, lines tangle and sentences drone.
const MOST_LINES: usize = 6;
const COLUMNS: [Measure; 5] =
    [Measure::Wins, Measure::Draws, Measure::Rounds, Measure::Lulls, Measure::TurnsLost];

impl Grid {
    /// Where the first side wins as often as it loses, in one row. If the values are not numbers, the
    /// place is counted in steps from 0.
    pub fn break_even(&self, row: &[Cell]) -> Option<BreakEven> {
        let steps = self
            .sweep
            .across
            .numbers()
            .unwrap_or_else(|| (0..row.len() as u64).map(real).collect());
        let leads = row.iter().map(lead);
        BreakEven::find(&steps, &leads.collect::<Vec<_>>())
    }

    /// The break-even point of each row, and what a change of row is worth.
    pub fn verdict(&self) -> Vec<String> {
        if self.cells.first().is_none_or(|cell| cell.tally.bouts() < FEWEST_BOUTS) {
            return vec![TOO_FEW.into()];
        }
        let rows = self.rows().take(2 * MOST_LINES).map(|row| match &self.sweep.down {
            Some(down) => {
                format!(
                    "With {} = {}, {}",
                    self.name(down),
                    row[0].values[1],
                    self.row_verdict(row)
                )
            }
            None => self.row_verdict(row),
        });
        self.exchange_rate().into_iter().chain(rows).collect()
    }

    fn row_verdict(&self, row: &[Cell]) -> String {
        let (side, dial) = (self.side(), &self.sweep.across);
        let point = |cell: &Cell| {
            format!(
                "{} at {}",
                Unit::Share.plain(cell.tally.get(Measure::Wins).value),
                cell.values[0]
            )
        };
        let Some(BreakEven { after, at }) = self.break_even(row) else {
            let (first, last) = (point(&row[0]), point(&row[row.len() - 1]));
            return format!(
                "{side} has no break-even point in this range of {}, winning {first} and {last}.",
                self.name(dial)
            );
        };
        let either_side = format!("winning {} and {}", point(&row[after]), point(&row[after + 1]));
        if dial.numbers().is_some() {
            let is_even = |cell: &Cell| !lead(cell).is_detectable();
            let open = if is_even(&row[0]) || is_even(&row[row.len() - 1]) {
                ", or outside this range"
            } else {
                ""
            };
            let [value, low, high] = [at.value, at.low, at.high].map(|at| Unit::Number.plain(at));
            format!(
                "{side} has a break-even point at {} = {value} ({low} to {high}{open}), {either_side}.",
                self.name(dial)
            )
        } else {
            format!(
                "{side} passes the break-even point as {} changes, {either_side}.",
                self.name(dial)
            )
        }
    }

    /// How far the last row moves the break-even point from the first's, in the other dial's units.
    fn exchange_rate(&self) -> Option<String> {
        let down = self.sweep.down.as_ref()?;
        self.sweep.across.numbers()?;
        let mut points =
            self.rows().filter_map(|row| Some((&row[0].values[1], self.break_even(row)?.at)));
        let ((from, before), (to, after)) = (points.next()?, points.last()?);
        let (shift, change) =
            (after.minus(before), format!("{} from {from} to {to}", self.name(down)));
        Some(if shift.is_detectable() {
            format!(
                "Changing {change} moves the break-even {} by {}.",
                self.name(&self.sweep.across),
                Unit::Number.signed(shift)
            )
        } else {
            format!("Changing {change} makes no detectable difference to the break-even point.")
        })
    }

    /// One measure over the whole grid.
    pub fn chart(&self, measure: Measure) -> Chart {
        let axis = Axis::new(self.name(&self.sweep.across), &self.sweep.across.values);
        let name = |row: &[Cell]| row[0].values.get(1).cloned().unwrap_or_default();
        let series: Vec<_> = self
            .rows()
            .map(|row| Series::new(name(row), row.iter().map(|cell| cell.tally.get(measure))))
            .collect();
        let down = self.sweep.down.as_ref().map(|down| self.name(down));
        let caption = match &down {
            Some(key) => format!("{} For each {key}.", measure.meaning()),
            None => measure.meaning().into(),
        };
        let plot = match down {
            Some(down)
                if measure == Measure::Wins
                    || (series.len() > MOST_LINES && measure.unit() == Unit::Share) =>
            {
                Plot::Heat { across: axis, down, series }
            }
            _ => Plot::Lines { axis, series, level: (measure == Measure::Wins).then_some(0.5) },
        };
        Chart::new(
            format!("{} by {}", self.title(measure), self.name(&self.sweep.across)),
            caption,
            measure.unit(),
            plot,
        )
    }

    /// The verdict, with `measure` in a table and a chart.
    pub fn page(&self, measure: Measure) -> Page {
        let keys: Vec<_> = self.sweep.dials().map(|dial| self.name(dial)).collect();
        let mut page =
            Page::new(format!("{}: varying {}", self.sweep.base.setup().name, keys.join(" and ")));
        page.verdict(self.verdict());
        page.chart(self.chart(measure));
        let size = match self.batch.until {
            Until::Bouts(_) => format!(
                "{} bouts a cell",
                thousands(self.cells.first().map_or(0, |cell| cell.tally.bouts()))
            ),
            Until::Precision(margin) => {
                format!("Each cell to within {}", Unit::Share.plain(margin))
            }
        };
        let what = self
            .sweep
            .down
            .as_ref()
            .map(|down| format!("{}, for each {}. ", self.title(measure), self.name(down)));
        page.table(if what.is_some() {
            self.cross_table(measure)
        } else {
            self.list_table(measure)
        });
        page.note(format!(
            "{}{size}, seed {}. ± is the 95% interval.",
            what.unwrap_or_default(),
            self.batch.seed
        ));
        page.commands(self.closest_bout());
        page
    }

    fn list_table(&self, measure: Measure) -> Table {
        let usual = COLUMNS.into_iter().filter(|&usual| {
            usual != measure && self.cells.iter().any(|cell| cell.tally.get(usual).value > 0.0)
        });
        let measures: Vec<_> = [measure].into_iter().chain(usual).collect();
        let mut table = Table::new(
            &self.name(&self.sweep.across),
            measures.iter().map(|&measure| self.title(measure)),
        );
        for Cell { values, tally, .. } in &self.cells {
            table.row(
                &values[0],
                measures.iter().map(|&measure| measure.unit().show(tally.get(measure))),
            );
        }
        table
    }

    fn cross_table(&self, measure: Measure) -> Table {
        let mut table =
            Table::new(&self.name(&self.sweep.across), self.rows().map(|row| &row[0].values[1]));
        for (step, value) in self.sweep.across.values.iter().enumerate() {
            let figures = self
                .rows()
                .map(|row| row.get(step).map(|cell| measure.unit().show(cell.tally.get(measure))));
            table.row(value, figures.map(Option::unwrap_or_default));
        }
        table
    }

    fn closest_bout(&self) -> Option<(String, String)> {
        let gap = |cell: &&Cell| lead(cell).value.abs();
        let Cell { variant, tally, .. } =
            self.cells.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let flags = format!("--seed {} --index {}", self.batch.seed, tally.typical()?.index);
        Some(("A typical bout from the most even cell".into(), variant.command("bout", &flags)?))
    }

    /// What `sweep --json` prints.
    pub fn json(&self) -> impl Serialize {
        let points = self.rows().map(|row| {
            let BreakEven { after, at } = self.break_even(row)?;
            let between = [&row[after].values[0], &row[after + 1].values[0]];
            Some(json!({ "with": row[0].values.get(1), "between": between, "at": self.sweep.across.numbers().map(|_| at) }))
        });
        GridJson { verdict: self.verdict(), break_even: points.collect(), cells: self }
    }

    /// Every figure of every cell, a row each.
    pub fn records(&self) -> Records {
        let keys = self.sweep.dials().map(|dial| dial.key.as_str());
        let mut records =
            Records::new(&keys.chain(["bouts", "scope", "name", "measure"]).collect::<Vec<_>>());
        for Cell { values, variant, tally } in &self.cells {
            let bouts = tally.bouts().to_string();
            let keys: Vec<_> = values.iter().chain([&bouts]).map(String::as_str).collect();
            add_tally(&mut records, &keys, variant, tally);
        }
        records
    }

    /// A setting as a reader would say it: "Goblin count", not `fighters.Goblin.count`.
    fn name(&self, dial: &Dial) -> String {
        let spoken = |knob: Setting| match knob.section {
            SettingSection::Rules => format!("“{}”", knob.title),
            _ => format!("{} {}", knob.group_title, knob.title.replace(':', "").to_lowercase()),
        };
        self.sweep.base.design.setting(&dial.key).map_or_else(|_| dial.key.clone(), spoken)
    }

    fn side(&self) -> &str {
        &self.sweep.base.setup().sides[0]
    }

    fn title(&self, measure: Measure) -> String {
        if measure == Measure::Wins {
            format!("{} wins", self.side())
        } else {
            measure.title().into()
        }
    }
}

#[derive(Serialize)]
struct GridJson<'a> {
    verdict: Vec<String>,
    break_even: Vec<Option<Value>>,
    #[serde(serialize_with = "each_cell")]
    cells: &'a Grid,
}

/// One at a time, because thousands of cells held as JSON would take gigabytes.
fn each_cell<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(grid.cells.iter().map(|Cell { values, variant, tally }| {
        let mut json = json!(TallyJson::new(variant, tally, grid.batch.seed, grid.batch.first));
        let settings =
            grid.sweep.dials().zip(values).map(|(dial, value)| (dial.key.clone(), json!(value)));
        json["settings"] = settings.collect::<Map<_, _>>().into();
        json
    }))
}

/// How far the first side's share of the decided bouts is above a half. Draws count for nobody.
fn lead(Cell { tally, .. }: &Cell) -> Estimate {
    match tally.bouts() - tally.draws() {
        // Where nobody ever wins there is no lead, not even a level one.
        0 => Estimate::exact(f64::NAN),
        decided => Estimate::share(tally.wins(SideId::FIRST), decided).minus(Estimate::exact(0.5)),
    }
}
