//! `winded sim`.

use crate::cli::CommandResult;
use crate::cli::flags::{BatchFlags, FormatFlags, ScenarioFlags};
use crate::lab::Study;

const DEFAULT_BOUTS: u64 = 2000;

/// Play many bouts and measure them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded sim champion --bouts 10000
  winded sim duel --rules triples --precision 1% --json")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// Give each fighter's figures as well as each side's
    #[arg(long)]
    detail: bool,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let variant = args.scenario.variant()?;
    let study = Study::Sim { variant: variant.clone().into(), has_detail: args.detail };
    let results = args.batch.play(study, args.scenario.seed(), DEFAULT_BOUTS)?;
    args.format.print_study(&results, &[variant])
}
