//! Varies one or two settings, playing the same bouts in every cell.

use super::dial::{MAX_CELLS, over_the_limit};
use super::{Batch, Dial, Progress, Tally, Variant};
use crate::content::Problems;

/// A grid of variants, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// What every cell starts from.
    pub base: Variant,
    /// The setting that runs along a chart.
    pub across: Dial,
    /// A second setting, with a line or a row for each value.
    pub down: Option<Dial>,
}

/// One combination of values, played.
#[derive(Clone, Debug)]
pub struct Cell {
    /// A value for each dial.
    pub values: Vec<String>,
    /// What was played.
    pub variant: Variant,
    /// How it went.
    pub tally: Tally,
}

/// What a sweep found.
#[derive(Clone, Debug)]
pub struct Grid {
    /// What was asked.
    pub sweep: Sweep,
    /// Which bouts each cell played.
    pub batch: Batch,
    /// Row by row. A cancelled sweep has only those that it reached.
    pub cells: Vec<Cell>,
}

impl Sweep {
    /// A sweep of `base` over one or two `dials`.
    pub fn new(base: &Variant, dials: Vec<Dial>) -> Result<Self, Problems> {
        let mut dials = dials.into_iter();
        let (Some(across), down, None) = (dials.next(), dials.next(), dials.next()) else {
            return Err(Problems::new("a sweep varies one or two settings"));
        };
        let sweep = Self { base: base.clone(), across, down };
        if sweep.size() > MAX_CELLS {
            return Err(Problems::new(format!(
                "cannot play {} cells: {}",
                sweep.size(),
                over_the_limit()
            )));
        }
        if let Some(down) = &sweep.down
            && base.design.setting(&down.key)?.key == base.design.setting(&sweep.across.key)?.key
        {
            return Err(Problems::new(format!("`{}` is varied twice", down.key)));
        }
        for cell in 0..sweep.size() {
            let values = sweep.values(cell);
            sweep.variant(&values).map_err(|problems| {
                Problems::new(format!(
                    "cannot play the cell at {}: {problems}",
                    values.join(" and ")
                ))
            })?;
        }
        Ok(sweep)
    }

    /// How many cells it has.
    pub fn size(&self) -> usize {
        self.dials().map(|dial| dial.values.len()).product()
    }

    /// The one or two settings.
    pub fn dials(&self) -> impl Iterator<Item = &Dial> {
        [&self.across].into_iter().chain(&self.down)
    }

    /// Plays `batch` in each cell in turn.
    pub fn play(&self, batch: Batch, progress: &Progress) -> Grid {
        let mut cells = Vec::new();
        for cell in 0..self.size() {
            progress.expect(batch.bouts().saturating_mul((self.size() - cell) as u64));
            let values = self.values(cell);
            let Ok(variant) = self.variant(&values) else { break };
            let tally = batch.play(std::slice::from_ref(&variant), progress).tallies()[0].clone();
            // A cell that was cut short would pass for a whole one beside the others.
            if tally.bouts() == 0 || (progress.is_cancelled() && !cells.is_empty()) {
                break;
            }
            cells.push(Cell { values, variant, tally });
        }
        Grid { sweep: self.clone(), batch, cells }
    }

    fn values(&self, cell: usize) -> Vec<String> {
        let width = self.across.values.len();
        self.dials()
            .zip([cell % width, cell / width])
            .map(|(dial, at)| dial.values[at].clone())
            .collect()
    }

    fn variant(&self, values: &[String]) -> Result<Variant, Problems> {
        let settings: Vec<_> = self
            .dials()
            .zip(values)
            .map(|(dial, value)| (dial.key.as_str(), value.as_str()))
            .collect();
        self.base.with_all(&settings)
    }
}

impl Grid {
    /// The cells for each value of the second setting, or all of them if there is none.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.sweep.across.values.len().max(1))
    }
}
