//! `winded sweep`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Outcome;
use super::batch::Effort;
use super::flags::{Scenario, warn_of_idle};
use super::format::Format;
use crate::lab::{Dial, Measure, Sweep};

const USUAL_BOUTS: u64 = 1000;

/// Vary one or two settings, and find the break-even point
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded sweep champion --vary fighters.Goblin.count=2..7
  winded sweep duel --vary stamina.drop_on=1..3 --measure lulls --charts charts
  winded sweep champion --vary fighters.Goblin.count=2..7 --vary 'fighters.Fi Tor.stamina_die=d4..d8'")]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// A setting and its values: 1..4, 0..2:0.5, d4..d8 or a list; may be given twice
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    /// The figure to put first and to chart
    #[arg(long, default_value = "wins", value_parser = measure_parser())]
    measure: Measure,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    format: Format,
}

fn measure_parser() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(Measure::ALL.map(Measure::key)).try_map(|key| {
        Measure::ALL.into_iter().find(|measure| measure.key() == key).ok_or("no such measure")
    })
}

pub fn run(args: &Args) -> Outcome {
    let base = [args.scenario.variant()?];
    let dials = args.vary.iter().map(|text| Dial::parse(text)).collect::<Result<_, _>>()?;
    let sweep = Sweep::new(&base[0], dials)?;
    warn_of_idle(&base[0].design, sweep.dials().map(|dial| &dial.key));
    let batch = args.effort.batch(args.scenario.seed(), USUAL_BOUTS);
    args.effort.run(
        |progress| sweep.play(batch, progress),
        |grid| args.format.print(grid.page(args.measure), &base, || grid.json(), || grid.records()),
    )
}
