//! Bouts played on other threads, whose results the window picks up as they come.

use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rayon::ThreadPoolBuilder;

use crate::lab::RunProgress;

/// A background task that reports ever better results. Dropping it cancels it.
///
/// Each job has a mailbox of its own, so a result can never be taken for a later job's.
pub struct Job<T> {
    pub progress: RunProgress,
    mailbox: Arc<Mailbox<T>>,
    thread: JoinHandle<()>,
    latest: Option<T>,
}

/// Where a task leaves its results.
pub struct Mailbox<T>(Mutex<Option<T>>);

impl<T> Mailbox<T> {
    /// Replaces any result that the window has not yet read.
    pub fn post(&self, result: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    }

    fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(task: impl FnOnce(&RunProgress, &Mailbox<T>) + Send + 'static) -> Self {
        let (progress, mailbox) = (RunProgress::default(), Arc::new(Mailbox(Mutex::new(None))));
        let theirs = (progress.clone(), Arc::clone(&mailbox));
        let work = move || task(&theirs.0, &theirs.1);
        // A pool each, so that a long job holds up no other. One core is left for the board.
        let threads =
            thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
        let thread =
            thread::spawn(move || match ThreadPoolBuilder::new().num_threads(threads).build() {
                Ok(pool) => pool.install(work),
                Err(_) => work(),
            });
        Self { progress, mailbox, thread, latest: None }
    }

    /// Takes in the newest result, and says whether more may follow.
    pub fn poll(&mut self) -> bool {
        // Asked first, so that a finished job's last result is never missed.
        let running = !self.thread.is_finished();
        if let Some(result) = self.mailbox.take() {
            self.latest = Some(result);
        }
        running
    }

    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
