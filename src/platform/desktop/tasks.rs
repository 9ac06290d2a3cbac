//! Background work on threads.

use std::{num::NonZero, thread};

use pollster::FutureExt;
use rayon::ThreadPoolBuilder;

use crate::platform::tasks::WebWorkers;

/// The work gets a `rayon` pool of its own, so that a long task holds up no other. The pool leaves
/// one core for the window.
pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let pool = ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build();
    let run = move || work().block_on();
    thread::spawn(move || match pool {
        Ok(pool) => pool.install(run),
        Err(_) => run(),
    });
}

/// There are none: bouts are played on the current `rayon` pool.
pub fn web_workers() -> Option<WebWorkers> {
    None
}

/// The window has a thread of its own, so this is ready at once.
pub fn let_window_draw() -> impl Future<Output = ()> {
    std::future::ready(())
}
