//! Plays the same bouts under each of several variants, on every core, a batch at a time.

mod progress;
mod results;
mod threads;
mod workers;

pub use progress::RunProgress;
pub use results::{Pair, Results};
#[cfg(any(target_family = "wasm", feature = "internals"))]
pub use workers::BoutWorker;

use self::{threads::Threads, workers::WorkerQueue};
use super::Variant;
use crate::platform::tasks::{let_window_draw, web_workers};

pub const MAX_BOUTS: u64 = 1_000_000_000;
/// A page that has no workers plays bouts on the thread that draws it.
const BOUTS_BETWEEN_FRAMES: u64 = if cfg!(target_family = "wasm") { 1 } else { MAX_BOUTS };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopCondition {
    /// After this many bouts of each variant.
    Bouts(u64),
    /// Once every win rate, and every difference in one, is known to within this much.
    Precision(f64),
}

/// Which bouts to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    pub seed: u64,
    /// The index of the first bout.
    pub first: u64,
    pub until: StopCondition,
}

impl Batch {
    /// The first `bouts` bouts of `seed`.
    pub fn new(seed: u64, bouts: u64) -> Self {
        Self { seed, first: 0, until: StopCondition::Bouts(bouts) }
    }

    /// Plays the batch under each variant. If it is cancelled, returns the bouts that were played.
    pub async fn play(self, variants: &[Variant], progress: &RunProgress) -> Results {
        let results = Results::new(variants, self.seed, self.first);
        let mut experiment = Experiment::adding_to(results);
        match self.until {
            StopCondition::Bouts(bouts) => experiment.advance(bouts, progress).await,
            StopCondition::Precision(margin) => {
                experiment.advance_to_precision(margin, progress).await;
            }
        }
        experiment.results
    }

    /// About how many bouts of each variant that takes, at worst.
    pub(super) fn expected_bouts(self) -> u64 {
        match self.until {
            StopCondition::Bouts(bouts) => bouts,
            StopCondition::Precision(margin) => (margin * margin).recip().round() as u64,
        }
    }
}

/// A comparison under way. However its bouts are split into batches, threads or workers, the same
/// number of them gives the same results.
///
/// On a desktop it runs on the current `rayon` pool; call it inside `ThreadPool::install` to choose the threads.
pub struct Experiment {
    workers: Option<WorkerQueue>,
    /// These play whatever no worker does.
    threads: Threads,
    results: Results,
}

impl Experiment {
    /// Ready to play bout 0 of `seed`. The first variant is the one that others are measured from.
    /// Its results may be looked at after every batch, so their intervals allow for that.
    pub fn new(variants: Vec<Variant>, seed: u64) -> Self {
        Self::adding_to(Results::new(variants, seed, 0).for_repeated_looks())
    }

    /// The same, for a caller that looks only a few times, and widens the intervals itself.
    pub(super) fn with_plain_intervals(variants: Vec<Variant>, seed: u64) -> Self {
        Self::adding_to(Results::new(variants, seed, 0))
    }

    fn adding_to(results: Results) -> Self {
        Self { workers: web_workers().map(WorkerQueue::new), threads: Threads::default(), results }
    }

    /// The same, played as it is in a browser.
    #[cfg(feature = "internals")]
    pub fn on_workers(self, workers: crate::platform::tasks::WebWorkers) -> Self {
        Self { workers: Some(WorkerQueue::new(workers)), ..self }
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Plays this many more `bouts` of each variant, or fewer if cancelled.
    pub async fn advance(&mut self, bouts: u64, progress: &RunProgress) {
        progress.plan_for(bouts.saturating_mul(self.results.variants().len() as u64));
        let wanted = self.results.bouts().saturating_add(bouts);
        if let Some(workers) = &mut self.workers {
            workers.play(bouts, &mut self.results, progress).await;
        }
        while self.results.bouts() < wanted && !progress.is_cancelled() {
            // If there were workers, they have failed.
            self.workers = None;
            let bouts = (wanted - self.results.bouts()).min(BOUTS_BETWEEN_FRAMES);
            self.threads.play(bouts, &mut self.results, progress);
            let_window_draw().await;
        }
    }

    /// Plays until every interval is within `margin`. Where it stops depends on the results alone.
    async fn advance_to_precision(&mut self, margin: f64, progress: &RunProgress) {
        const MIN_STEP: u64 = 100;

        self.advance(MIN_STEP, progress).await;
        while self.results.widest_margin() > margin && !progress.is_cancelled() {
            let played = self.results.bouts();
            let excess = self.results.widest_margin() / margin;
            let needed = (played as f64 * excess * excess).round() as u64;
            progress
                .plan_for((needed - played).saturating_mul(self.results.variants().len() as u64));
            // The forecast is rough at first, so at most double the bouts played.
            self.advance((needed - played).clamp(MIN_STEP, played), progress).await;
        }
    }
}
