//! Why a command stopped.

use std::io;

use crate::content::Problems;

pub type CommandResult<T = ()> = Result<T, CommandError>;

#[derive(Debug)]
pub enum CommandError {
    /// A bad file, flag or request.
    Problems(Problems),
    /// Standard output could not be written.
    Output(io::Error),
}

impl<E: Into<Problems>> From<E> for CommandError {
    fn from(error: E) -> Self {
        Self::Problems(error.into())
    }
}
