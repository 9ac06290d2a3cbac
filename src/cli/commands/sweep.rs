//! `winded sweep`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use strum::IntoEnumIterator;

use crate::cli::CommandResult;
use crate::cli::flags::{BatchFlags, FormatFlags, ScenarioFlags, warn_if_rule_is_off};
use crate::lab::{Measure, Sweep, VariedSetting};

const DEFAULT_BOUTS: u64 = 1000;

/// Vary one or two settings, and find the break-even point
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded sweep champion --vary fighters.Goblin.count=2..7
  winded sweep duel --vary stamina.drop_on=1..3 --measure lulls --charts charts
  winded sweep champion --vary fighters.Goblin.count=2..7 --vary 'fighters.Fi Tor.stamina_die=d4..d8'")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// A setting and its values: 1..4, 0..2:0.5, d4..d8 or a list; may be given twice
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    /// The figure to put first and to chart
    #[arg(long, default_value = "wins", value_parser = measure_parser())]
    measure: Measure,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

fn measure_parser() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(Measure::iter().map(Measure::key)).try_map(|key| {
        Measure::iter().find(|measure| measure.key() == key).ok_or("no such measure")
    })
}

pub fn run(args: &Args) -> CommandResult {
    let base = [args.scenario.variant()?];
    let settings =
        args.vary.iter().map(|text| VariedSetting::parse(text)).collect::<Result<_, _>>()?;
    let sweep = Sweep::new(&base[0], settings)?;
    warn_if_rule_is_off(&base[0].design, sweep.settings().map(|setting| &setting.key));
    let batch = args.batch.to_batch(args.scenario.seed(), DEFAULT_BOUTS);
    args.batch.run(
        |progress| sweep.play(batch, progress),
        |results| {
            args.format.print(
                results.page(args.measure),
                &base,
                || results.json(),
                || results.csv(),
            )
        },
    )
}
