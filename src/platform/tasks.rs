//! Runs work in the background, so that the window never waits for it.

use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rayon::ThreadPoolBuilder;

/// Work under way on other threads, which reports better results as it goes.
///
/// Each task has its own place for results, so one can never be taken for another task's.
pub struct BackgroundTask<T> {
    unread: Arc<Mutex<Option<T>>>,
    thread: JoinHandle<()>,
    latest: Option<T>,
}

impl<T: Send + 'static> BackgroundTask<T> {
    /// Starts `work`, giving it a function to report each result with.
    ///
    /// It gets a `rayon` pool of its own, so that a long task holds up no other. The pool leaves one
    /// core for the window.
    pub fn spawn(work: impl FnOnce(&dyn Fn(T)) + Send + 'static) -> Self {
        let unread = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&unread);
        let report =
            move |result| *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        let run = move || work(&report);
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let pool = ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build();
        let thread = thread::spawn(move || match pool {
            Ok(pool) => pool.install(run),
            Err(_) => run(),
        });
        Self { unread, thread, latest: None }
    }

    /// Takes in the newest result, and returns whether more may follow.
    pub fn poll(&mut self) -> bool {
        // Asked first, so that a finished task's last result is never missed.
        let is_running = !self.thread.is_finished();
        let newest = self.unread.lock().unwrap_or_else(PoisonError::into_inner).take();
        self.latest = newest.or(self.latest.take());
        is_running
    }

    /// The newest result that [`Self::poll`] has taken in.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }
}
