//! A progress bar for long runs, and the handler of Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use crate::lab::RunProgress;

/// A run shorter than this shows no bar.
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);
/// What a shell reports for a command that Ctrl-C killed.
pub const INTERRUPTED_EXIT_CODE: u8 = 130;

/// Makes the first Ctrl-C cancel `progress`, and the second end the process.
pub fn cancel_on_interrupt(progress: &RunProgress) {
    let progress = progress.clone();
    let installed = ctrlc::set_handler(move || {
        if progress.is_cancelled() {
            std::process::exit(INTERRUPTED_EXIT_CODE.into());
        }
        progress.cancel();
    });
    if let Err(error) = installed {
        output::notify(&format!("warning: Ctrl-C will lose this run's results: {error}"));
    }
}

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
