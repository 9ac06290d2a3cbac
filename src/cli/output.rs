//! Results go to standard output, and everything else to standard error.
//!
//! `println!` panics when the reader has gone, as `head` does, so commands print through here.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Mutex;

use super::{CommandResult, error::CommandError};
use crate::{content::Problems, platform::text::printable_lines};

/// Prints results, exactly as given.
pub fn print(text: &str) -> CommandResult {
    print_all([text])
}

/// Prints results a piece at a time, since a long bout's narration may not fit in memory.
pub fn print_all(pieces: impl IntoIterator<Item = impl AsRef<str>>) -> CommandResult {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    let written =
        pieces.into_iter().try_for_each(|text| stdout.write_all(text.as_ref().as_bytes()));
    written.and_then(|()| stdout.flush()).map_err(CommandError::Output)
}

/// Prints a warning or a note on standard error, ignoring a reader that has gone.
pub fn notify(line: &str) {
    notify_in_colour(&printable_lines(line));
}

/// As [`notify`], for what is true of several variants and need be said only once.
pub fn notify_once(line: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(line.to_owned())) {
        notify(line);
    }
}

/// As [`notify`], for text whose only escape codes are Winded's own.
pub fn notify_in_colour(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Whether `stream` should be coloured: a terminal is, unless `NO_COLOR` or `TERM` says not.
pub fn is_coloured(stream: &impl IsTerminal) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !is_set("NO_COLOR") && (is_set("CLICOLOR_FORCE") || (stream.is_terminal() && !is_dumb))
}

/// Tells the user why a command stopped, if there is anything to tell.
pub fn report(error: CommandError) -> ExitCode {
    let problems = match error {
        // The reader, such as `head`, has all that it wants.
        CommandError::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        CommandError::Output(error) => Problems::new(format!("cannot write the results: {error}")),
        CommandError::Problems(problems) => problems,
    };
    notify_in_colour(problems.render(is_coloured(&io::stderr())).trim_end());
    ExitCode::FAILURE
}
