//! `winded sim`.

use crate::cli::CommandResult;
use crate::cli::flags::{BatchFlags, FormatFlags, ScenarioFlags};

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
    let variants = [args.scenario.variant()?];
    let batch = args.batch.to_batch(args.scenario.seed(), DEFAULT_BOUTS);
    args.batch.run(
        async |progress| batch.play(&variants, progress).await,
        |results| {
            let page = results.page(args.detail);
            args.format.print(page, &variants, || results.variant_json(0), || results.csv())
        },
    )
}
