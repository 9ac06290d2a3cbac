//! How far a run has got, and a way to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{future::poll_fn, task::Poll};

use atomic_waker::AtomicWaker;

/// Shared between a run and whoever watches it. Clones see the same run.
#[derive(Clone, Debug, Default)]
pub struct RunProgress(Arc<ProgressCounters>);

#[derive(Debug, Default)]
struct ProgressCounters {
    played: AtomicU64,
    planned: AtomicU64,
    cancelled: AtomicBool,
    /// Wakes a run that is waiting for a worker, when it is cancelled.
    waker: AtomicWaker,
}

impl RunProgress {
    /// Bouts played so far, counting each variant's.
    pub fn played(&self) -> u64 {
        self.0.played.load(Relaxed)
    }

    /// Bouts that the run expects to play. This can grow as it learns more.
    pub fn planned(&self) -> u64 {
        self.0.planned.load(Relaxed).max(self.played())
    }

    /// Stops the run, even in mid-bout. It returns the bouts that it has finished.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
        self.0.waker.wake();
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Waits for `work`, or gives it up as soon as the run is cancelled.
    pub(super) async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = std::pin::pin!(work);
        poll_fn(|context| {
            self.0.waker.register(context.waker());
            if self.is_cancelled() {
                Poll::Ready(None)
            } else {
                work.as_mut().poll(context).map(Some)
            }
        })
        .await
    }

    /// Announces that at least this many `more` bouts are to come.
    pub(in crate::lab) fn plan_for(&self, more: u64) {
        self.0.planned.fetch_max(self.played().saturating_add(more), Relaxed);
    }

    pub(in crate::lab) fn add_played(&self, bouts: u64) {
        self.0.played.fetch_add(bouts, Relaxed);
    }
}
