//! The commands. Each has a file with its `Args` and a `run`.

mod batch;
mod bout;
mod check;
mod compare;
mod completions;
mod failure;
mod flags;
mod format;
mod import;
mod init;
mod list;
mod odds;
mod output;
mod progress;
mod reference;
mod replay;
mod report;
mod sim;
mod sweep;
mod tactics;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::failure::Outcome;

/// Play, watch and tune tabletop fatigue rules.
#[derive(Parser)]
#[command(name = "winded", version, max_term_width = 100, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: window::View,
}

const EXAMPLES: &str = "\
Examples:
  winded                                              # open the window
  winded bout duel --rules triples                    # read one fight, die by die
  winded compare champion --rules none,stamina-die    # see what a rule changes
  winded sweep champion --vary fighters.Goblin.count=2..7
  winded report duel -o duel.html";

#[derive(Subcommand)]
enum Command {
    /// Open the window, and command the first side
    #[command(
        after_help = "Examples:\n  winded play champion\n  winded play duel --rules both --ai Sword=tactician"
    )]
    Play(window::Args),
    /// Open the window on a bout between the AIs
    #[command(
        after_help = "Examples:\n  winded watch champion --ai Goblins=rush\n  winded watch warband --round 6"
    )]
    Watch(window::Args),
    /// Open the window on a scenario, to edit it
    #[command(after_help = "Example:\n  winded edit bridge")]
    Edit(window::Args),
    Bout(bout::Args),
    Sim(sim::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Tactics(tactics::Args),
    Report(report::Args),
    Odds(odds::Args),
    Replay(replay::Args),
    Import(import::Args),
    Check(check::Args),
    List(list::Args),
    Init(init::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Play(args) => window::run(&args, window::Purpose::Play),
            Self::Watch(args) => window::run(&args, window::Purpose::Watch),
            Self::Edit(args) => window::run(&args, window::Purpose::Edit),
            Self::Bout(args) => bout::run(&args),
            Self::Sim(args) => sim::run(&args),
            Self::Compare(args) => compare::run(&args),
            Self::Sweep(args) => sweep::run(&args),
            Self::Tactics(args) => tactics::run(&args),
            Self::Report(args) => report::run(&args),
            Self::Odds(args) => odds::run(&args),
            Self::Replay(args) => replay::run(&args),
            Self::Import(args) => import::run(&args),
            Self::Check(args) => check::run(&args),
            Self::List(args) => list::run(&args),
            Self::Init(args) => init::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}

/// Runs the command line that the process was started with.
pub fn run() -> ExitCode {
    let Cli { command, view } = Cli::parse();
    match command.map_or_else(|| window::welcome(&view), Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
