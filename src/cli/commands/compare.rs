//! `winded compare`.

use crate::cli::CommandResult;
use crate::cli::flags::{BatchFlags, FormatFlags, VariantFlags};
use crate::lab::Study;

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
    let study = Study::Compare {
        variants: variants.clone(),
        plays_styles: args.styles,
        has_detail: args.detail,
    };
    let results = args.batch.play(study, args.compared.rulesets.scenario.seed(), DEFAULT_BOUTS)?;
    args.format.print_study(&results, &variants)
}
