//! Varies one or two settings, playing the same bouts in every cell.

mod break_even;
mod output;
mod varied_setting;
mod verdict;

pub use varied_setting::VariedSetting;

use self::break_even::{BreakEven, LeadAt, LeadCurve};
use self::varied_setting::{MAX_CELLS, too_many_cells};
use super::comparison::MIN_BOUTS_FOR_VERDICT;
use super::{Batch, RunProgress, Variant, VariantStats};
use crate::content::{Problems, SettingKind};
use crate::{combat::SideId, stats::Estimate};

/// How many values may be played beyond those asked for, to narrow down a row's break-even points.
const MAX_EXTRA_CELLS_A_ROW: usize = 6;

/// A grid of variants, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// What every cell starts from.
    pub base: Variant,
    /// The setting that runs along a chart.
    pub across: VariedSetting,
    /// A second setting, with a line or a row for each value.
    pub down: Option<VariedSetting>,
}

/// One combination of values, played.
#[derive(Clone, Debug)]
pub struct SweepCell {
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
    /// How many cells were played only to narrow those down.
    extra_cells: usize,
}

impl Sweep {
    pub fn new(base: &Variant, settings: Vec<VariedSetting>) -> Result<Self, Problems> {
        let mut settings = settings.into_iter();
        let (Some(across), down, None) = (settings.next(), settings.next(), settings.next()) else {
            return Err(Problems::new("a sweep varies one or two settings"));
        };
        let sweep = Self { base: base.clone(), across, down };
        let cells = sweep.cell_count();
        if cells > MAX_CELLS {
            return Err(Problems::new(format!("cannot play {cells} cells: {}", too_many_cells())));
        }
        if let Some(down) = &sweep.down
            && base.design.setting(&down.key)?.key == base.design.setting(&sweep.across.key)?.key
        {
            return Err(Problems::new(format!("`{}` is varied twice", down.key)));
        }
        for cell in 0..cells {
            let values = sweep.values(cell);
            sweep.variant(&values).map_err(|problems| {
                let place = values.join(" and ");
                Problems::new(format!("cannot play the cell at {place}: {problems}"))
            })?;
        }
        Ok(sweep)
    }

    pub fn cell_count(&self) -> usize {
        self.settings().map(|setting| setting.values.len()).product()
    }

    pub fn settings(&self) -> impl Iterator<Item = &VariedSetting> {
        [&self.across].into_iter().chain(&self.down)
    }

    /// Plays `batch` in each cell in turn.
    pub fn play(&self, batch: Batch, progress: &RunProgress) -> SweepResults {
        let mut cells = Vec::new();
        for cell in 0..self.cell_count() {
            progress
                .plan_for(batch.expected_bouts().saturating_mul((self.cell_count() - cell) as u64));
            let Some(cell) = self.play_cell(self.values(cell), batch, progress) else { break };
            // A cell that was cut short would pass for a whole one beside the others.
            if progress.is_cancelled() && !cells.is_empty() {
                break;
            }
            cells.push(cell);
        }
        let (mut break_evens, mut extra_cells) = (Vec::new(), 0);
        for row in cells.chunks(self.across.values.len()) {
            let mut curve = self.lead_curve(row);
            extra_cells += self.narrow_break_evens(&mut curve, &row[0], batch, progress);
            break_evens.push(curve.break_evens());
        }
        SweepResults { sweep: self.clone(), batch, cells, break_evens, extra_cells }
    }

    /// `None` if the values are invalid, or if it is cancelled before any bout is over.
    fn play_cell(
        &self,
        values: Vec<String>,
        batch: Batch,
        progress: &RunProgress,
    ) -> Option<SweepCell> {
        let variant = self.variant(&values).ok()?;
        let stats = batch.play(std::slice::from_ref(&variant), progress).stats()[0].clone();
        (stats.bouts() > 0).then_some(SweepCell { values, variant, stats })
    }

    fn lead_curve(&self, row: &[SweepCell]) -> LeadCurve {
        let kind = self.base.design.setting(&self.across.key).map(|setting| setting.kind);
        let points = self.across.positions().into_iter().zip(row);
        let points = points.map(|(value, cell)| LeadAt { value, lead: cell.lead() });
        LeadCurve::new(points, !matches!(kind, Ok(SettingKind::Number { .. })))
    }

    /// Plays more values near each crossing of the row that has `cell`, and says how many.
    fn narrow_break_evens(
        &self,
        curve: &mut LeadCurve,
        cell: &SweepCell,
        batch: Batch,
        progress: &RunProgress,
    ) -> usize {
        let mut played = 0;
        while played < MAX_EXTRA_CELLS_A_ROW
            && cell.stats.bouts() >= MIN_BOUTS_FOR_VERDICT
            && !progress.is_cancelled()
            && let Some(value) = curve.next_value_to_play()
            && let values = [&[value.to_string()], &cell.values[1..]].concat()
            && let Some(extra) = self.play_cell(values, batch, progress)
        {
            curve.insert(LeadAt { value, lead: extra.lead() });
            played += 1;
        }
        played
    }

    fn values(&self, cell: usize) -> Vec<String> {
        let width = self.across.values.len();
        let indices = self.settings().zip([cell % width, cell / width]);
        indices.map(|(setting, at)| setting.values[at].clone()).collect()
    }

    fn variant(&self, values: &[String]) -> Result<Variant, Problems> {
        let keys = self.settings().map(|setting| setting.key.as_str());
        self.base.with_all(&keys.zip(values.iter().map(String::as_str)).collect::<Vec<_>>())
    }
}

impl SweepCell {
    /// How far the first side's share of the decided bouts is above a half, if any were decided.
    fn lead(&self) -> Option<Estimate> {
        let decided = self.stats.bouts() - self.stats.draws();
        let share = Estimate::share(self.stats.wins(SideId::FIRST), decided);
        (decided > 0).then(|| share.minus(Estimate::exact(0.5)))
    }
}

impl SweepResults {
    /// The cells for each value of the second setting, or all of them if there is none.
    pub fn rows(&self) -> impl Iterator<Item = &[SweepCell]> {
        self.cells.chunks(self.sweep.across.values.len())
    }

    /// Where the first side first wins as often as it loses in a row, for certain if it ever does.
    pub fn break_even(&self, row: usize) -> Option<&BreakEven> {
        self.break_evens[row].iter().min_by_key(|it| !it.is_certain)
    }

    /// The neighbouring cells of `row` that a break-even point lies between.
    fn cells_either_side<'a>(&self, row: &'a [SweepCell], found: &BreakEven) -> [&'a SweepCell; 2] {
        let (positions, at) = (self.sweep.across.positions(), found.at.value);
        let holds = |pair: &[f64]| (pair[0] - at) * (pair[1] - at) <= 0.0;
        let before = positions[..row.len()].windows(2).position(holds).unwrap_or(row.len() - 2);
        [&row[before], &row[before + 1]]
    }
}
