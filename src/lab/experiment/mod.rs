//! Plays the same bouts under each of several variants, on every thread, a batch at a time.

mod progress;
mod results;

pub use progress::RunProgress;
pub use results::Results;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Variant, measures::BoutCounts};
use crate::{ai::Ai, combat::Engine};

pub const MAX_BOUTS: u64 = 1_000_000_000;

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
    pub fn play(self, variants: &[Variant], progress: &RunProgress) -> Results {
        let results = Results::new(variants, self.seed, self.first);
        let mut experiment = Experiment { workers: Vec::new(), results };
        match self.until {
            StopCondition::Bouts(bouts) => experiment.advance(bouts, progress),
            StopCondition::Precision(margin) => experiment.advance_to_precision(margin, progress),
        }
        experiment.results
    }

    /// About how many bouts of each variant that takes, at worst.
    pub(super) fn expected_bouts(self) -> u64 {
        match self.until {
            StopCondition::Bouts(bouts) => bouts,
            StopCondition::Precision(margin) => margin.powi(-2).round() as u64,
        }
    }
}

/// A comparison under way. However its bouts are split into batches or over threads, the same
/// number of them gives the same results.
///
/// It runs on the current `rayon` pool; call it inside `ThreadPool::install` to choose the threads.
pub struct Experiment {
    workers: Vec<Worker>,
    results: Results,
}

impl Experiment {
    /// Ready to play bout 0 of `seed`. The first variant is the one that others are measured from.
    pub fn new(variants: Vec<Variant>, seed: u64) -> Self {
        Self { workers: Vec::new(), results: Results::new(variants, seed, 0) }
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Plays this many more `bouts` of each variant, or fewer if cancelled.
    pub fn advance(&mut self, bouts: u64, progress: &RunProgress) {
        let Self { workers, results } = self;
        let variants = results.variants().len() as u64;
        progress.plan_for(bouts.saturating_mul(variants));
        workers.resize_with(rayon::current_num_threads(), Worker::default);

        // A thread finishes each bout that it claims, so a cancelled run leaves no gaps.
        let claimed = AtomicU64::new(0);
        let next = results.first + results.bouts();
        let play_part = |worker: &mut Worker| {
            let mut part = results.without_bouts();
            while !progress.is_cancelled()
                && let offset = claimed.fetch_add(1, Relaxed)
                && offset < bouts
            {
                worker.play(next + offset, &mut part);
                progress.add_played(variants);
            }
            part
        };
        let parts: Vec<_> = workers.par_iter_mut().map(play_part).collect();
        for part in &parts {
            results.merge(part);
        }
    }

    /// Plays until every interval is within `margin`. Where it stops depends on the results alone.
    fn advance_to_precision(&mut self, margin: f64, progress: &RunProgress) {
        const MIN_STEP: u64 = 100;

        self.advance(MIN_STEP, progress);
        while self.results.widest_margin() > margin && !progress.is_cancelled() {
            let played = self.results.bouts();
            let needed =
                (played as f64 * (self.results.widest_margin() / margin).powi(2)).round() as u64;
            progress
                .plan_for((needed - played).saturating_mul(self.results.variants().len() as u64));
            // The forecast is rough at first, so at most double the bouts played.
            self.advance((needed - played).clamp(MIN_STEP, played), progress);
        }
    }
}

/// One thread's engines, kept from bout to bout because building a world is slow.
#[derive(Default)]
struct Worker {
    engines: Vec<(Engine, Ai)>,
    counts: Vec<BoutCounts>,
}

impl Worker {
    fn play(&mut self, index: u64, results: &mut Results) {
        for variant in &results.variants()[self.engines.len()..] {
            let Variant { matchup, .. } = variant;
            self.engines.push((Engine::new(matchup.setup.clone()), Ai::new(matchup)));
            self.counts.push(BoutCounts::new(matchup.setup.clone()));
        }
        for ((engine, ai), counts) in self.engines.iter_mut().zip(&mut self.counts) {
            engine.start(results.seed, index);
            ai.play_out(engine);
            counts.recount(engine);
        }
        results.add(index, &self.counts);
    }
}
