//! A progress bar for long runs.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::lab::RunProgress;

/// A run shorter than this shows no bar.
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

/// Does `work` while a bar on standard error follows `progress`.
pub fn with_progress_bar<T>(progress: &RunProgress, work: impl FnOnce() -> T) -> T {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(
                "{wide_bar} {human_pos} of {human_len} bouts, {eta} left",
            );
            let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
            while finished.recv_timeout(REDRAW_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                bar.update(|state| {
                    state.set_len(progress.planned());
                    state.set_pos(progress.played());
                });
            }
            bar.finish_and_clear();
        });
        let _stops_the_bar_when_dropped = working;
        work()
    })
}
