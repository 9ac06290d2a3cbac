//! Runs work in the background, so that the window never waits for it.
//!
//! The work is a future. On a desktop it has a thread to itself, and never has to wait. In a browser
//! it shares the page's one thread: it awaits [`WebWorkers`] for its bouts, and calls
//! [`let_window_draw`] in any long loop of its own.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use super::system::tasks::spawn;
pub use super::system::tasks::{let_window_draw, web_workers};

/// Copies of the program that share no memory with this one, and answer requests.
#[derive(Clone, Copy)]
pub struct WebWorkers {
    pub count: usize,
    /// Sends a request to the first that is free. Dropping the answer withdraws the request.
    pub ask: fn(String) -> WorkerAnswer,
}

/// `None` if the worker failed.
pub type WorkerAnswer = Pin<Box<dyn Future<Output = Option<Vec<u8>>>>>;

/// Work under way, which reports better results as it goes.
///
/// Each task has its own place for results, so one can never be taken for another task's.
pub struct BackgroundTask<T> {
    /// The work holds the only other reference to this, until it ends.
    unread: Arc<Mutex<Option<T>>>,
    latest: Option<T>,
}

impl<T: Send + 'static> BackgroundTask<T> {
    /// Starts `work`, giving it a function to report each result with.
    pub fn spawn(work: impl AsyncFnOnce(&dyn Fn(T)) + Send + 'static) -> Self {
        let unread = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&unread);
        let report =
            move |result| *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        spawn(async move || work(&report).await);
        Self { unread, latest: None }
    }

    /// Takes in the newest result, and returns whether more may follow.
    pub fn poll(&mut self) -> bool {
        // Asked first, so that a finished task's last result is never missed.
        let is_running = Arc::get_mut(&mut self.unread).is_none();
        let newest = self.unread.lock().unwrap_or_else(PoisonError::into_inner).take();
        self.latest = newest.or(self.latest.take());
        is_running
    }

    /// The newest result that [`Self::poll`] has taken in.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }
}
