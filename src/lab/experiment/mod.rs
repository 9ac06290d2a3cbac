//! Plays the same bouts under each of several variants, on every thread, a batch at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::results::Results;
use super::scorecard::Scorecard;
use super::stats::{real, whole};
use super::{Progress, Variant};
use crate::ai::Ai;
use crate::combat::Engine;

/// The most bouts that one run will play.
pub const MAX_BOUTS: u64 = 1_000_000_000;

/// When a run has done enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    /// After this many bouts of each variant.
    Bouts(u64),
    /// Once every win rate, and every difference in one, is known to within this much.
    Precision(f64),
}

/// Which bouts to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    /// Seeds the dice.
    pub seed: u64,
    /// The index of the first bout.
    pub first: u64,
    /// When to stop.
    pub until: Until,
}

impl Batch {
    /// The first `bouts` bouts of `seed`.
    pub fn new(seed: u64, bouts: u64) -> Self {
        Self { seed, first: 0, until: Until::Bouts(bouts) }
    }

    /// Plays the batch under each variant. If it is cancelled, returns the bouts that were played.
    pub fn play(self, variants: &[Variant], progress: &Progress) -> Results {
        let mut experiment = Experiment::starting_at(variants.to_vec(), self.seed, self.first);
        match self.until {
            Until::Bouts(bouts) => experiment.advance(bouts, progress),
            Until::Precision(margin) => experiment.refine(margin, progress),
        }
        experiment.results
    }

    /// About how many bouts of each variant that takes, at worst.
    pub(super) fn bouts(self) -> u64 {
        match self.until {
            Until::Bouts(bouts) => bouts,
            Until::Precision(margin) => whole(margin.powi(-2)),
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
        Self::starting_at(variants, seed, 0)
    }

    fn starting_at(variants: Vec<Variant>, seed: u64, first: u64) -> Self {
        Self { workers: Vec::new(), results: Results::new(variants, seed, first) }
    }

    /// What is known so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Plays this many more `bouts` of each variant, or fewer if cancelled.
    pub fn advance(&mut self, bouts: u64, progress: &Progress) {
        let Self { workers, results } = self;
        let variants = results.variants().len() as u64;
        progress.expect(bouts.saturating_mul(variants));
        workers.resize_with(rayon::current_num_threads(), Worker::default);

        // Whoever takes a ticket plays that bout out, so a cancelled run leaves no gaps.
        let tickets = AtomicU64::new(0);
        let next = results.first + results.bouts();
        let share = |worker: &mut Worker| {
            let mut share = results.emptied();
            while !progress.is_cancelled()
                && let ticket = tickets.fetch_add(1, Relaxed)
                && ticket < bouts
            {
                worker.play(next + ticket, &mut share);
                progress.advance(variants);
            }
            share
        };
        let shares: Vec<_> = workers.par_iter_mut().map(share).collect();
        for share in &shares {
            results.merge(share);
        }
    }

    /// Plays until every interval is within `margin`. The stops depend on the results alone.
    fn refine(&mut self, margin: f64, progress: &Progress) {
        const LEAST_STEP: u64 = 100;

        self.advance(LEAST_STEP, progress);
        while self.results.widest_margin() > margin && !progress.is_cancelled() {
            let played = self.results.bouts();
            let needed = whole(real(played) * (self.results.widest_margin() / margin).powi(2));
            progress.expect((needed - played).saturating_mul(self.results.variants().len() as u64));
            // The forecast is rough at first, so never more than double on the strength of it.
            self.advance((needed - played).clamp(LEAST_STEP, played), progress);
        }
    }
}

/// One thread's engines, kept from bout to bout because building a world is slow.
#[derive(Default)]
struct Worker {
    tables: Vec<(Engine, Ai)>,
    cards: Vec<Scorecard>,
}

impl Worker {
    fn play(&mut self, index: u64, results: &mut Results) {
        for variant in &results.variants()[self.tables.len()..] {
            let Variant { matchup, .. } = variant;
            self.tables.push((Engine::new(matchup.setup.clone()), Ai::new(matchup)));
            self.cards.push(Scorecard::new(matchup.setup.clone()));
        }
        for ((engine, ai), card) in self.tables.iter_mut().zip(&mut self.cards) {
            engine.start(results.seed, index);
            ai.play_out(engine);
            card.fill(engine);
        }
        results.add(index, &self.cards);
    }
}
