//! The command line.

mod command_reference;
mod commands;
mod error;
mod flags;
mod interrupt;
mod output;
mod output_file;
mod posting;
mod progress;

use std::process::ExitCode;

use clap::Parser;

use self::commands::{Command, window};
use self::error::CommandResult;

/// Play, watch and tune tabletop fatigue rules.
#[derive(Parser)]
#[command(name = "winded", version, max_term_width = 100, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::WindowFlags,
}

const EXAMPLES: &str = "\
Examples:
  winded                                              # open the window
  winded bout duel --rules triples                    # read one fight, die by die
  winded compare champion --rules none,stamina-die    # see what a rule changes
  winded sweep champion --vary fighters.Goblin.count=2..7
  winded report duel -o duel.html";

/// Runs the command line that the process was started with.
pub fn run() -> ExitCode {
    let Cli { command, window } = Cli::parse();
    let result = command.map_or_else(|| window::run_without_command(&window), Command::run);
    interrupt::exit_if_interrupted();
    result.map_or_else(output::report, |()| ExitCode::SUCCESS)
}
