//! `winded completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Cli, CommandResult, output};

/// Print a script that teaches a shell to complete these commands
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  winded completions bash > winded.bash    # then source it from ~/.bashrc"
)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: &Args) -> CommandResult {
    // The generator panics if its writer fails, so it is given one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "winded", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}
