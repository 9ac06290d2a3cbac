//! Plays bouts in Web Workers. Each is sent the designs and a run of bouts, and sends back
//! their sums and how long they took.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Results, RunProgress};
use crate::content::Design;
use crate::platform::tasks::{WebWorkers, WorkerAnswer};

/// Runs grow until one takes about this long. Shorter ones would be mostly messages.
const RUN_TIME: Duration = Duration::from_millis(150);

#[derive(Serialize, Deserialize)]
struct BoutRequest {
    designs: Vec<Design>,
    seed: u64,
    first: u64,
    bouts: u64,
}

/// The page's end.
pub(super) struct WorkerQueue {
    workers: WebWorkers,
    bouts_a_run: u64,
}

impl WorkerQueue {
    pub fn new(workers: WebWorkers) -> Self {
        Self { workers, bouts_a_run: 1 }
    }

    /// Adds the next `bouts` bouts of each variant to `results`, or fewer if it is cancelled or a
    /// worker fails. Runs are added in order, so that the results are always of an unbroken run.
    pub async fn play(&mut self, bouts: u64, results: &mut Results, progress: &RunProgress) {
        let designs = results.variants().iter().map(|variant| variant.design.clone()).collect();
        let first = results.first + results.bouts();
        let mut request = BoutRequest { designs, seed: results.seed, first, bouts: 0 };
        let mut asked: VecDeque<(u64, WorkerAnswer)> = VecDeque::new();
        loop {
            // Each worker has a second run waiting, so that none is idle while the page draws.
            while asked.len() < 2 * self.workers.count && request.first < first + bouts {
                let share = (first + bouts - request.first).div_ceil(self.workers.count as u64);
                request.bouts = self.bouts_a_run.min(share);
                let text = serde_json::to_string(&request).expect("a design has only text keys");
                asked.push_back((request.bouts, (self.workers.ask)(text)));
                request.first += request.bouts;
            }
            let Some((played, answer)) = asked.pop_front() else { return };
            let answer = progress.unless_cancelled(answer).await.flatten();
            let answer =
                answer.and_then(|bytes| postcard::from_bytes::<(Duration, _)>(&bytes).ok());
            let Some((time, sums)) = answer else { return };
            results.add_sums(&sums);
            progress.add_played(played * results.variants().len() as u64);
            if time < RUN_TIME / 2 {
                self.bouts_a_run = self.bouts_a_run.max(2 * played);
            }
        }
    }
}

/// A worker's end. It keeps its engines for as long as it is asked about the same designs.
#[cfg(any(target_family = "wasm", feature = "internals"))]
#[derive(Default)]
pub struct BoutWorker {
    variants: std::sync::Arc<[crate::lab::Variant]>,
    threads: super::Threads,
}

#[cfg(any(target_family = "wasm", feature = "internals"))]
impl BoutWorker {
    pub fn answer(&mut self, request: &str) -> Vec<u8> {
        let BoutRequest { designs, seed, first, bouts } =
            serde_json::from_str(request).expect("the page runs the same program");
        if self.variants.iter().map(|variant| &variant.design).ne(&designs) {
            let variant =
                |design| crate::lab::Variant::new("", design).expect("the page has checked it");
            *self =
                Self { variants: designs.into_iter().map(variant).collect(), ..Self::default() };
        }
        let mut results = Results::new(self.variants.clone(), seed, first);
        let started = web_time::Instant::now();
        self.threads.play(bouts, &mut results, &RunProgress::default());
        postcard::to_allocvec(&(started.elapsed(), results.sums())).expect("sums are plain numbers")
    }
}
