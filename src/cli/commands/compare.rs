//! `winded compare`.

use crate::cli::CommandResult;
use crate::cli::flags::{BatchFlags, FormatFlags, VariantFlags};
use crate::lab::Variant;

const DEFAULT_BOUTS: u64 = 2000;

/// Play the same bouts under several rulesets or settings, and say what differs
#[derive(clap::Args)]
#[command(
    mut_arg("rules", |rules| rules.value_name("A,B,…").help("The rulesets to compare; differences are from the first")),
    after_help = "\
Examples:
  winded compare champion --rules none,stamina-die,triples
  winded compare cellar --styles
  winded compare duel --set stamina.drop_on=2    # without the change and with it
  winded compare duel --fighter \"Fi Tor=orc\"     # before the swap and after it
  winded compare duel --variant stamina.drop_on=2 --variant stamina.penalty_to_defence=true
  winded compare duel                           # no fatigue, and the scenario's own rules"
)]
pub struct Args {
    #[command(flatten)]
    compared: VariantFlags,
    /// Give each side's and each fighter's figures too
    #[arg(long)]
    detail: bool,
    /// Ask again in each of the AI's styles, and say whether the answer depends on how people play
    #[arg(long)]
    styles: bool,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let variants = args.compared.variants()?;
    let batch = args.batch.to_batch(args.compared.rulesets.scenario.seed(), DEFAULT_BOUTS);
    args.batch.run(
        async |progress| {
            let play = async |variants: &[Variant]| batch.play(variants, progress).await;
            let results = play(&variants).await;
            if args.styles { results.with_styles(progress, play).await } else { results }
        },
        |results| {
            let page = results.page(args.detail);
            args.format.print(page, &variants, || results.json(), || results.csv())
        },
    )
}
