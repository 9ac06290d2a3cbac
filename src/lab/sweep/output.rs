//! A sweep's cells as tables and a chart.

use super::{BreakEven, SweepCell, SweepResults, VariedSetting};
use crate::content::{Setting, SettingSection};
use crate::lab::{Measure, StopCondition};
use crate::page::chart::{Axis, Chart, Colour, Plot, Series};
use crate::page::{Page, PageCommand, TextTable};
use crate::stats::{Estimate, Unit, thousands};

/// With more rows than this, a chart of lines is too crowded to read.
const MAX_LINES: usize = 6;
const TABLE_MEASURES: [Measure; 6] = [
    Measure::Wins,
    Measure::AnyoneDown,
    Measure::Draws,
    Measure::Rounds,
    Measure::Pauses,
    Measure::TurnsLost,
];

impl SweepResults {
    /// The sweep's measure over the whole grid.
    pub fn chart(&self) -> Chart {
        let sweep = &self.sweep;
        let measure = self.sweep.measure();
        let axis = Axis::new(self.setting_name(&sweep.across), &sweep.across.values);
        let down = sweep.down.as_ref().map(|down| self.setting_name(down));
        let is_heat_map = down.is_some()
            && measure.unit() == Unit::Share
            && (self.rows().count() > MAX_LINES
                || (measure == Measure::Wins && sweep.bases.len() == 1));
        let colour = |row| match (&down, sweep.bases.len()) {
            _ if is_heat_map && measure == Measure::Wins => Colour::Side(0),
            (Some(_), _) => Colour::Value(row),
            (None, 1) => Colour::Plain,
            (None, _) => Colour::Variant(row),
        };
        let series = self.rows().enumerate().map(|(at, row)| {
            Series::new(
                self.row_name(row),
                colour(at),
                row.iter().map(|cell| cell.stats.figure(measure)),
            )
        });
        let series = series.collect();
        let caption = match &down {
            Some(key) => format!("{} For each {key}.", measure.meaning()),
            None => measure.meaning().into(),
        };
        let level = sweep.target.or((measure == Measure::Wins).then_some(0.5));
        let plot = match down.filter(|_| is_heat_map) {
            Some(down) => Plot::Heat { across: axis, down, series },
            None => Plot::Lines { axis, series, level },
        };
        let title = format!("{} by {}", self.title(measure), self.setting_name(&sweep.across));
        Chart::new(title, caption, measure.unit(), plot)
    }

    /// The verdict, with the sweep's measure in a chart and a table.
    pub fn page(&self) -> Page {
        let keys: Vec<_> =
            self.sweep.settings().map(|setting| self.setting_name(setting)).collect();
        let mut page = Page::new(format!(
            "{}: varying {}",
            self.sweep.bases[0].setup().name,
            keys.join(" and ")
        ));
        page.verdict(self.verdict());
        page.chart(self.chart());
        page.table(self.break_even_table());
        let is_one_row = self.sweep.down.is_none() && self.sweep.bases.len() == 1;
        page.table(if is_one_row { self.list_table() } else { self.cross_table() });
        page.note(self.footnote(is_one_row));
        page.commands(self.bout_nearest_break_even());
        page
    }

    fn footnote(&self, is_one_row: bool) -> String {
        let each = self
            .sweep
            .down
            .as_ref()
            .map_or_else(|| "ruleset".into(), |down| self.setting_name(down));
        let what = (!is_one_row)
            .then(|| format!("{}, for each {each}.", self.title(self.sweep.measure())));
        let size = match self.batch.until {
            StopCondition::Bouts(_) => format!(
                "{} bouts a cell",
                thousands(self.cells.first().map_or(0, |cell| cell.stats.bouts()))
            ),
            StopCondition::Precision(margin) => {
                format!("Each cell to within {}", Unit::Share.plain(margin))
            }
        };
        let size = format!("{size}, seed {}. ± is the 95% interval.", self.batch.seed);
        let extra = self.extra_cells.iter().flatten().count();
        let extra = (extra > 0).then(|| {
            format!("Further cells played, to narrow down where it breaks even: {extra}.")
        });
        let style = self
            .styles
            .is_empty()
            .then(|| "An AI played, in one style; people may play otherwise.".into());
        [what, Some(size), extra, style].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Each row's break-even point with its interval, in each style that was played.
    fn break_even_table(&self) -> TextTable {
        let columns = self.by_style().map(|(name, _)| {
            if self.styles.is_empty() { "95% interval in brackets" } else { name }
        });
        let corner =
            if self.sweep.target.is_some() { "Meets the target at" } else { "Breaks even at" };
        let mut table = TextTable::new(corner, columns);
        let show = |found: &BreakEven| {
            let [low, high] = [found.at.low, found.at.high].map(|end| Unit::Number.plain(end));
            let open = if found.is_open_ended { ", or outside this range" } else { "" };
            format!("{} ({low} to {high}{open})", self.place_of(found.at))
        };
        let has_points = self.sweep.across.numbers().is_some()
            && self.break_evens.iter().flatten().next().is_some();
        for (at, row) in self.rows().enumerate().filter(|_| has_points && self.has_enough_bouts()) {
            let cells = self
                .by_style()
                .map(|(_, sweep)| sweep.break_even(at).map_or_else(|| "–".into(), show));
            table.row(&self.row_name(row), cells);
        }
        table
    }

    fn list_table(&self) -> TextTable {
        let measure = self.sweep.measure();
        let has_party = self.cells.iter().any(|cell| cell.variant.has_party());
        let usual = TABLE_MEASURES.into_iter().filter(|&usual| {
            usual != measure
                && (usual != Measure::AnyoneDown || has_party)
                && self.cells.iter().any(|cell| cell.stats.get(usual).value > 0.0)
        });
        let measures: Vec<_> = [measure].into_iter().chain(usual).collect();
        let titles = measures.iter().map(|&measure| self.title(measure));
        let mut table = TextTable::new(&self.setting_name(&self.sweep.across), titles);
        for SweepCell { values, stats, .. } in &self.cells {
            table.row(&values[0], measures.iter().map(|&measure| stats.show(measure)));
        }
        table
    }

    fn cross_table(&self) -> TextTable {
        let measure = self.sweep.measure();
        let titles = self.rows().map(|row| self.row_name(row));
        let mut table = TextTable::new(&self.setting_name(&self.sweep.across), titles);
        for (step, value) in self.sweep.across.values.iter().enumerate() {
            let figures = self.rows().map(|row| row.get(step).map(|cell| cell.stats.show(measure)));
            table.row(value, figures.map(Option::unwrap_or_default));
        }
        table
    }

    fn bout_nearest_break_even(&self) -> Option<PageCommand> {
        let gap = |cell: &&SweepCell| {
            self.sweep.lead(cell).map_or(f64::INFINITY, |lead| lead.value.abs())
        };
        let SweepCell { variant, stats, .. } =
            self.cells.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;

        let cell =
            if self.sweep.target.is_some() { "cell nearest the target" } else { "most even cell" };
        Some(variant.bout_command(
            format!("A typical bout from the {cell}"),
            self.batch.seed,
            stats.typical()?.index,
        ))
    }

    /// Its ruleset, its value of the second setting, or both: whatever tells it from the others.
    fn row_name(&self, row: &[SweepCell]) -> String {
        let rules = &self.sweep.bases[row[0].base].label;
        match row[0].values.get(1) {
            None => rules.clone(),
            Some(value) if self.sweep.bases.len() == 1 => value.clone(),
            Some(value) => format!("{rules}, {value}"),
        }
    }

    /// A break-even point as a value of the first setting: a number, or the nearest of its names.
    pub(super) fn place_of(&self, at: Estimate) -> String {
        match self.sweep.across.numbers() {
            Some(_) => Unit::Number.plain(at.value),
            None => self.sweep.across.values[at.value.round() as usize].clone(),
        }
    }

    /// A setting as a reader would say it: "Goblin count", not `fighters.Goblin.count`.
    pub(super) fn setting_name(&self, setting: &VariedSetting) -> String {
        let in_words = |known: Setting| match known.section {
            SettingSection::Rules => format!("“{}”", known.title),
            _ => format!("{} {}", known.group_title, known.title.replace(':', "").to_lowercase()),
        };
        self.sweep.setting(setting).map_or_else(|_| setting.key.clone(), in_words)
    }

    pub(super) fn first_side_name(&self) -> &str {
        &self.sweep.bases[0].setup().sides[0]
    }

    fn title(&self, measure: Measure) -> String {
        measure.title_for(self.first_side_name())
    }
}
