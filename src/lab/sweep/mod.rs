//! Varies one or two settings under one or more rulesets, playing the same bouts in every cell.

mod across_styles;
mod break_even;
mod export;
mod output;
mod varied_setting;
mod verdict;
mod whole_foes;

pub use varied_setting::VariedSetting;

use self::break_even::{BreakEven, LeadAt, LeadCurve};
use self::varied_setting::{MAX_CELLS, too_many_cells};
use super::comparison::MIN_BOUTS_FOR_VERDICT;
use super::{Batch, Measure, RunProgress, Variant, VariantStats};
use crate::combat::SideId;
use crate::content::{Problem, Problems, Setting, SettingKind};
use crate::stats::{Estimate, Unit};

/// How many values may be played beyond those asked for, to narrow down a row's break-even points.
const MAX_EXTRA_CELLS_A_ROW: usize = 6;

/// A grid of variants, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// What the cells start from: one for each ruleset.
    pub bases: Vec<Variant>,
    /// The setting that runs along a chart.
    pub across: VariedSetting,
    /// A second setting, with a line or a row for each value.
    pub down: Option<VariedSetting>,
    /// Where the headline measure breaks even. Without one, it is where the first side wins as
    /// often as it loses.
    target: Option<f64>,
}

/// One combination of values, played.
#[derive(Clone, Debug)]
pub struct SweepCell {
    /// Which of the sweep's bases it starts from.
    pub base: usize,
    /// A value for each varied setting.
    pub values: Vec<String>,
    pub variant: Variant,
    pub stats: VariantStats,
}

#[derive(Clone, Debug)]
pub struct SweepResults {
    pub sweep: Sweep,
    /// Which bouts each cell played.
    pub batch: Batch,
    /// Row by row. A cancelled sweep has only those that it reached.
    pub cells: Vec<SweepCell>,
    /// Each row's break-even points. If the values are not numbers, they count steps from 0.
    break_evens: Vec<Vec<BreakEven>>,
    /// Each row's cells that were played only to narrow those down.
    extra_cells: Vec<Vec<SweepCell>>,
    /// The same sweep in each other style of play, if that was asked for.
    styles: Vec<Self>,
}

impl Sweep {
    /// There must be at least one base.
    pub fn new(bases: &[Variant], settings: Vec<VariedSetting>) -> Result<Self, Problems> {
        let mut settings = settings.into_iter();
        let (Some(across), down, None) = (settings.next(), settings.next(), settings.next()) else {
            return Err(Problems::new("a sweep varies one or two settings"));
        };
        let sweep = Self { bases: bases.into(), across, down, target: None };
        let cells = sweep.cell_count();
        if cells > MAX_CELLS {
            return Err(Problems::new(format!("cannot play {cells} cells: {}", too_many_cells())));
        }
        if let Some(down) = &sweep.down
            && sweep.setting(down)?.key == sweep.setting(&sweep.across)?.key
        {
            return Err(Problems::new(format!("`{}` is varied twice", down.key)));
        }
        for (base, values) in sweep.places() {
            sweep.variant(base, &values).map_err(|problems| {
                let place = values.join(" and ");
                Problems::new(format!("cannot try {place}: {problems}"))
            })?;
        }
        Ok(sweep)
    }

    /// This sweep, breaking even where its measure meets `target`.
    pub fn with_target(self, target: f64) -> Result<Self, Problems> {
        let key = self.measure().key();
        let unit = self.measure().unit();
        if target > 0.0 && target < unit.maximum() {
            return Ok(Self { target: Some(target), ..self });
        }
        let help = match unit {
            Unit::Share => "it is a share, so give one between 0 and 1, such as 0.25 or 25%",
            Unit::Number => "give a number above 0",
        };
        Err(Problem::new(format!("`{key}` cannot pass a target of {target}")).help(help).into())
    }

    /// The measure that is charted, and given first.
    pub fn measure(&self) -> Measure {
        self.bases[0].headline_measure
    }

    pub fn cell_count(&self) -> usize {
        self.bases.len() * self.settings().map(|setting| setting.values.len()).product::<usize>()
    }

    pub fn settings(&self) -> impl Iterator<Item = &VariedSetting> {
        [&self.across].into_iter().chain(&self.down)
    }

    /// Plays `batch` in each cell in turn.
    pub async fn play(&self, batch: Batch, progress: &RunProgress) -> SweepResults {
        let mut cells = Vec::new();
        for (base, values) in self.places() {
            let left = (self.cell_count() - cells.len()) as u64;
            progress.plan_for(batch.expected_bouts().saturating_mul(left));
            let Some(cell) = self.play_cell(base, values, batch, progress).await else { break };
            // A cell that was cut short would pass for a whole one beside the others.
            if progress.is_cancelled() && !cells.is_empty() {
                break;
            }
            cells.push(cell);
        }
        let mut break_evens = Vec::new();
        let mut extra_cells = Vec::new();
        for row in cells.chunks(self.across.values.len()) {
            let (points, extra) = self.find_break_evens(row, batch, progress).await;
            break_evens.push(points);
            extra_cells.push(extra);
        }
        SweepResults {
            sweep: self.clone(),
            batch,
            cells,
            break_evens,
            extra_cells,
            styles: Vec::new(),
        }
    }

    /// `None` if the values are invalid, or if it is cancelled before any bout is over.
    async fn play_cell(
        &self,
        base: usize,
        values: Vec<String>,
        batch: Batch,
        progress: &RunProgress,
    ) -> Option<SweepCell> {
        let variant = self.variant(base, &values).ok()?;
        let stats = batch.play(std::slice::from_ref(&variant), progress).await.stats()[0].clone();
        (stats.bouts() > 0).then_some(SweepCell { base, values, variant, stats })
    }

    /// The row's break-even points, and the cells that were played near them to narrow them down.
    async fn find_break_evens(
        &self,
        row: &[SweepCell],
        batch: Batch,
        progress: &RunProgress,
    ) -> (Vec<BreakEven>, Vec<SweepCell>) {
        let points = self.across.positions().into_iter().zip(row);
        let points = points.map(|(value, cell)| LeadAt { value, lead: self.lead(cell) });
        let mut curve = LeadCurve::new(points, self.has_whole_steps());
        let mut extra_cells = Vec::new();
        while extra_cells.len() < MAX_EXTRA_CELLS_A_ROW
            && row[0].stats.bouts() >= MIN_BOUTS_FOR_VERDICT
            && !progress.is_cancelled()
            && let Some(value) = curve.next_value_to_play()
            && let values = [&[value.to_string()], &row[0].values[1..]].concat()
            && let Some(extra) = self.play_cell(row[0].base, values, batch, progress).await
        {
            curve.insert(LeadAt { value, lead: self.lead(&extra) });
            extra_cells.push(extra);
        }
        (curve.break_evens(), extra_cells)
    }

    /// Whether there is no value of the first setting between two neighbouring whole numbers.
    fn has_whole_steps(&self) -> bool {
        self.across.numbers().is_none()
            || !matches!(
                self.setting(&self.across).map(|setting| setting.kind),
                Ok(SettingKind::Number { .. })
            )
    }

    /// How far the measure is above the target. With no target, it is how far the first side's
    /// share of the decided bouts is above a half, if any were decided.
    fn lead(&self, SweepCell { stats, .. }: &SweepCell) -> Option<Estimate> {
        if let Some(target) = self.target {
            return Some(stats.figure(self.measure())?.minus(Estimate::exact(target)));
        }
        let decided = stats.bouts() - stats.draws();
        let share = Estimate::share(stats.wins(SideId::FIRST), decided);
        (decided > 0).then(|| share.minus(Estimate::exact(0.5)))
    }

    /// Each cell's base and values, row by row.
    fn places(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        let width = self.across.values.len();
        let each = self.cell_count() / self.bases.len();
        (0..self.cell_count()).map(move |cell| {
            let indices = self.settings().zip([cell % width, cell % each / width]);
            (cell / each, indices.map(|(setting, at)| setting.values[at].clone()).collect())
        })
    }

    /// What is varied, as the first ruleset that has it knows it.
    fn setting(&self, varied: &VariedSetting) -> Result<Setting, Problems> {
        let in_each = self.bases.iter().map(|base| base.design.setting(&varied.key));
        in_each.reduce(Result::or).expect("a sweep has a base")
    }

    /// A house rule's settings exist only in the rulesets that have its tables. Others play unchanged.
    fn variant(&self, base: usize, values: &[String]) -> Result<Variant, Problems> {
        let base = &self.bases[base];
        let applies = |varied: &VariedSetting| {
            self.bases.len() == 1
                || base.design.setting(&varied.key).is_ok()
                || self.setting(varied).is_err()
        };
        let changes = self.settings().zip(values).filter(|(setting, _)| applies(setting));
        base.with_all(
            &changes
                .map(|(setting, value)| (setting.key.as_str(), value.as_str()))
                .collect::<Vec<_>>(),
        )
    }
}

impl SweepResults {
    /// The cells for each ruleset and each value of the second setting.
    pub fn rows(&self) -> impl Iterator<Item = &[SweepCell]> {
        self.cells.chunks(self.sweep.across.values.len())
    }

    /// Where a row first breaks even, for certain if it ever does.
    pub fn break_even(&self, row: usize) -> Option<&BreakEven> {
        self.break_evens.get(row)?.iter().min_by_key(|break_even| !break_even.is_certain)
    }

    /// The row's break-even point, if it is a number, is certain, and is the only one.
    fn sole_break_even(&self, row: usize) -> Option<Estimate> {
        match self.break_evens.get(row)?[..] {
            [BreakEven { at, is_certain: true, .. }] => self.sweep.across.numbers().map(|_| at),
            _ => None,
        }
    }

    /// The neighbouring cells of `row` that a break-even point lies between.
    fn cells_either_side<'a>(&self, row: &'a [SweepCell], found: &BreakEven) -> [&'a SweepCell; 2] {
        let positions = self.sweep.across.positions();
        let at = found.at.value;
        let holds = |pair: &[f64]| (pair[0] - at) * (pair[1] - at) <= 0.0;
        let before = positions[..row.len()].windows(2).position(holds).unwrap_or(row.len() - 2);
        [&row[before], &row[before + 1]]
    }
}
