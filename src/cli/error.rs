//! Why a command stopped, and the exit code that says so.

use std::io;
use std::process::ExitCode;

use super::output;
use super::progress::INTERRUPTED;
use crate::content::{Problem, Problems};
use crate::platform::files::FileError;

/// How a command ended.
pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A bad file, flag or request.
    Problems(Problems),
    /// Standard output could not be written.
    Output(io::Error),
    /// Ctrl-C cut a run short. What it had found is already printed.
    Interrupted,
}

impl Failure {
    /// Tells the user, if there is anything to tell.
    pub fn report(self) -> ExitCode {
        let problems = match self {
            // The reader has all it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => Problems::new(format!("cannot write the results: {error}")),
            Self::Problems(problems) => problems,
            Self::Interrupted => {
                output::remark("Interrupted: these results are from the bouts played so far.");
                return INTERRUPTED.into();
            }
        };
        output::remark_in_colour(problems.render(output::is_coloured(&io::stderr())).trim_end());
        ExitCode::FAILURE
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Problems(problems)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(problem.into())
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Problems(error.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
