//! Plays the same bouts under each of several variants, on every thread, a batch at a time.

mod progress;
mod results;

pub use progress::RunProgress;
pub use results::{Pair, Results};

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use rayon::prelude::*;

use super::{
    Variant,
    measures::{BoutCounter, BoutCounts},
};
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
            StopCondition::Precision(margin) => (margin * margin).recip().round() as u64,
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
    /// Its results may be looked at after every batch, so their intervals allow for that.
    pub fn new(variants: Vec<Variant>, seed: u64) -> Self {
        Self { workers: Vec::new(), results: Results::new(variants, seed, 0).for_repeated_looks() }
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

        // Cancelling abandons the bouts under way. A finished bout is therefore counted only once
        // every earlier one has finished, so that the results are always of an unbroken run.
        let first = results.first + results.bouts();
        let next = AtomicU64::new(first);
        let under_way: Vec<_> = workers.iter().map(|_| AtomicU64::new(u64::MAX)).collect();
        let count_finished = |part: &mut Results, finished: &mut VecDeque<(u64, Vec<_>)>| {
            let earliest =
                under_way.iter().map(|index| index.load(SeqCst)).fold(u64::MAX, u64::min);
            while let Some((index, counts)) = finished.pop_front_if(|(index, _)| *index < earliest)
            {
                part.add(index, &counts);
            }
        };
        let play_part = |(worker, playing): (&mut Worker, &AtomicU64)| {
            let (mut part, mut finished) = (results.without_bouts(), VecDeque::new());
            // Until it has claimed a bout, the others must assume that it may be the first.
            playing.store(first, SeqCst);
            while let index = next.fetch_add(1, SeqCst)
                && index - first < bouts
            {
                playing.store(index, SeqCst);
                count_finished(&mut part, &mut finished);
                let Some(counts) = worker.play(index, results, progress) else {
                    return (part, finished);
                };
                finished.push_back((index, counts));
                progress.add_played(variants);
            }
            playing.store(u64::MAX, SeqCst);
            (part, finished)
        };
        let parts: Vec<_> = workers.par_iter_mut().zip(&under_way).map(play_part).collect();
        for (mut part, mut finished) in parts {
            count_finished(&mut part, &mut finished);
            results.merge(&part);
        }
    }

    /// Plays until every interval is within `margin`. Where it stops depends on the results alone.
    fn advance_to_precision(&mut self, margin: f64, progress: &RunProgress) {
        const MIN_STEP: u64 = 100;

        self.advance(MIN_STEP, progress);
        while self.results.widest_margin() > margin && !progress.is_cancelled() {
            let played = self.results.bouts();
            let excess = self.results.widest_margin() / margin;
            let needed = (played as f64 * excess * excess).round() as u64;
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
    engines: Vec<(Engine, Ai, BoutCounter)>,
}

impl Worker {
    /// Plays bout `index` under each variant, unless the run is cancelled first.
    fn play(
        &mut self,
        index: u64,
        results: &Results,
        progress: &RunProgress,
    ) -> Option<Vec<BoutCounts>> {
        let running = || (!progress.is_cancelled()).then_some(());
        for Variant { matchup, .. } in &results.variants()[self.engines.len()..] {
            running()?;
            let engine = Engine::new(matchup.setup.clone());
            self.engines.push((engine, Ai::new(matchup), BoutCounter::default()));
        }
        let counts = self.engines.iter_mut().map(|(engine, ai, counter)| {
            running()?;
            engine.start(results.seed, index);
            ai.play_until(engine, || progress.is_cancelled())?;
            Some(counter.count(engine))
        });
        counts.collect()
    }
}
