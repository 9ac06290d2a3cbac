//! The commands. Each has a file with its `Args` and a `run`.

mod bout;
mod check;
mod compare;
mod completions;
mod describe;
mod import;
mod init;
mod list;
mod odds;
mod playtests;
mod replay;
mod report;
mod scorecard;
mod share;
mod sim;
mod sweep;
mod tactics;
pub mod window;

use super::{CommandResult, interrupt};

#[derive(clap::Subcommand)]
pub enum Command {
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
    Scorecard(scorecard::Args),
    Sim(sim::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Tactics(tactics::Args),
    Report(report::Args),
    Share(share::Args),
    Playtests(playtests::Args),
    Odds(odds::Args),
    Describe(describe::Args),
    Replay(replay::Args),
    Import(import::Args),
    Check(check::Args),
    List(list::Args),
    Init(init::Args),
    Completions(completions::Args),
}

impl Command {
    fn may_open_window(&self) -> bool {
        match self {
            Self::Replay(args) => args.wants_window(),
            _ => matches!(self, Self::Play(_) | Self::Watch(_) | Self::Edit(_)),
        }
    }
    pub fn run(self) -> CommandResult {
        if !self.may_open_window() {
            interrupt::handle_ctrl_c();
        }
        match self {
            Self::Play(args) => window::run(&args, window::WindowMode::Play),
            Self::Watch(args) => window::run(&args, window::WindowMode::Watch),
            Self::Edit(args) => window::run(&args, window::WindowMode::Edit),
            Self::Bout(args) => bout::run(&args),
            Self::Scorecard(args) => scorecard::run(&args),
            Self::Sim(args) => sim::run(&args),
            Self::Compare(args) => compare::run(&args),
            Self::Sweep(args) => sweep::run(&args),
            Self::Tactics(args) => tactics::run(&args),
            Self::Report(args) => report::run(&args),
            Self::Share(args) => share::run(&args),
            Self::Playtests(args) => playtests::run(&args),
            Self::Odds(args) => odds::run(&args),
            Self::Describe(args) => describe::run(&args),
            Self::Replay(args) => replay::run(&args),
            Self::Import(args) => import::run(&args),
            Self::Check(args) => check::run(&args),
            Self::List(args) => list::run(&args),
            Self::Init(args) => init::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
