//! Why a command stopped, and the exit code that says so.

use std::io;
use std::process::ExitCode;

use super::output;

use crate::content::Problems;

pub type CommandResult<T = ()> = Result<T, CommandError>;

#[derive(Debug)]
pub enum CommandError {
    /// A bad file, flag or request.
    Problems(Problems),
    /// Standard output could not be written.
    Output(io::Error),
}

impl CommandError {
    /// Tells the user, if there is anything to tell.
    pub fn report(self) -> ExitCode {
        let problems = match self {
            // The reader, such as `head`, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => Problems::new(format!("cannot write the results: {error}")),
            Self::Problems(problems) => problems,
        };
        output::notify_in_colour(problems.render(output::is_coloured(&io::stderr())).trim_end());
        ExitCode::FAILURE
    }
}

impl<E: Into<Problems>> From<E> for CommandError {
    fn from(error: E) -> Self {
        Self::Problems(error.into())
    }
}
