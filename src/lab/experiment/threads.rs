//! Plays bouts on the threads of the current `rayon` pool.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use rayon::prelude::*;

use super::{Results, RunProgress};
use crate::lab::Variant;
use crate::lab::measures::BoutCounts;
use crate::{ai::Ai, combat::Engine};

#[derive(Default)]
pub struct Threads(Vec<ThreadEngines>);

impl Threads {
    /// Adds the next `bouts` bouts of each variant to `results`, or fewer if cancelled.
    pub fn play(&mut self, bouts: u64, results: &mut Results, progress: &RunProgress) {
        let variants = results.variants().len() as u64;
        self.0.resize_with(rayon::current_num_threads(), ThreadEngines::default);

        // Cancelling abandons the bouts under way. A finished bout is therefore counted only once
        // every earlier one has finished, so that the results are always of an unbroken run.
        let first = results.first + results.bouts();
        let next = AtomicU64::new(first);
        let under_way: Vec<_> = self.0.iter().map(|_| AtomicU64::new(u64::MAX)).collect();
        let count_finished = |part: &mut Results, finished: &mut VecDeque<(u64, Vec<_>)>| {
            let earliest =
                under_way.iter().map(|index| index.load(SeqCst)).fold(u64::MAX, u64::min);
            while let Some((index, counts)) = finished.pop_front_if(|(index, _)| *index < earliest)
            {
                part.add(index, &counts);
            }
        };
        let play_part = |(engines, playing): (&mut ThreadEngines, &AtomicU64)| {
            let mut part = results.without_bouts();
            let mut finished = VecDeque::new();
            // Until it has claimed a bout, the others must assume that it may be the first.
            playing.store(first, SeqCst);
            while let index = next.fetch_add(1, SeqCst)
                && index - first < bouts
            {
                playing.store(index, SeqCst);
                count_finished(&mut part, &mut finished);
                let Some(counts) = engines.play(index, results, progress) else {
                    return (part, finished);
                };
                finished.push_back((index, counts));
                progress.add_played(variants);
            }
            playing.store(u64::MAX, SeqCst);
            (part, finished)
        };
        let parts: Vec<_> = self.0.par_iter_mut().zip(&under_way).map(play_part).collect();
        for (mut part, mut finished) in parts {
            count_finished(&mut part, &mut finished);
            results.add_sums(part.sums());
        }
    }
}

/// One thread's engines, kept from bout to bout because building a world is slow.
#[derive(Default)]
struct ThreadEngines {
    engines: Vec<(Engine, Ai)>,
}

impl ThreadEngines {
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
            self.engines.push((engine, Ai::new(matchup)));
        }
        let counts = self.engines.iter_mut().map(|(engine, ai)| {
            running()?;
            engine.start(results.seed, index);
            ai.play_until(engine, || progress.is_cancelled())?;
            Some(BoutCounts::of(engine))
        });
        counts.collect()
    }
}
