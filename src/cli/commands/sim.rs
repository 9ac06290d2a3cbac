//! `winded sim`.

use super::Outcome;
use super::batch::Effort;
use super::flags::Scenario;
use super::format::Format;

const USUAL_BOUTS: u64 = 2000;

/// Play many bouts and measure them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded sim champion --bouts 10000
  winded sim duel --rules triples --precision 1% --json")]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// Give each fighter's figures as well as each side's
    #[arg(long)]
    detail: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    let variants = [args.scenario.variant()?];
    let batch = args.effort.batch(args.scenario.seed(), USUAL_BOUTS);
    args.effort.run(
        |progress| batch.play(&variants, progress),
        |results| {
            args.format.print(
                results.page(args.detail),
                &variants,
                || results.variant_json(0),
                || results.records(),
            )
        },
    )
}
