//! Ctrl-C: a command stops within a second, says that its output is partial, and writes no file.

use std::sync::LazyLock;
use std::time::Duration;

use super::output;
use crate::{lab::RunProgress, platform::files};

/// What a shell reports for a command that Ctrl-C killed.
const EXIT_CODE: i32 = 130;
/// How long a command has to print what it has found.
const TIME_TO_FINISH: Duration = Duration::from_millis(700);

/// The progress of this process's command, which Ctrl-C cancels.
pub static PROGRESS: LazyLock<RunProgress> = LazyLock::new(RunProgress::default);

/// The window has a handler of its own, so a command that may open it must not call this.
pub fn handle_ctrl_c() {
    let installed = ctrlc::set_handler(|| {
        // Writing is refused first, so that no partial result can reach a file.
        files::refuse_writes();
        PROGRESS.cancel();
        std::thread::sleep(TIME_TO_FINISH);
        exit_if_interrupted();
    });
    if let Err(error) = installed {
        output::notify(&format!("warning: Ctrl-C will lose this run's results: {error}"));
    }
}

pub fn is_interrupted() -> bool {
    PROGRESS.is_cancelled() || files::are_writes_refused()
}

/// After Ctrl-C, says so and ends the process.
pub fn exit_if_interrupted() {
    if is_interrupted() {
        files::wait_for_writes();
        output::notify_once(
            "Interrupted: the output is partial. Files not yet written are left as they were.",
        );
        std::process::exit(EXIT_CODE);
    }
}
