//! Varies one or two settings, playing the same bouts in every cell.

mod break_even;
mod output;
mod varied_setting;

pub use varied_setting::VariedSetting;

use self::varied_setting::{MAX_CELLS, too_many_cells};
use super::{Batch, RunProgress, Variant, VariantStats};
use crate::content::Problems;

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
            let values = self.values(cell);
            let Ok(variant) = self.variant(&values) else { break };
            let stats = batch.play(std::slice::from_ref(&variant), progress).stats()[0].clone();
            // A cell that was cut short would pass for a whole one beside the others.
            if stats.bouts() == 0 || (progress.is_cancelled() && !cells.is_empty()) {
                break;
            }
            cells.push(SweepCell { values, variant, stats });
        }
        SweepResults { sweep: self.clone(), batch, cells }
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

impl SweepResults {
    /// The cells for each value of the second setting, or all of them if there is none.
    pub fn rows(&self) -> impl Iterator<Item = &[SweepCell]> {
        self.cells.chunks(self.sweep.across.values.len().max(1))
    }
}
