//! `winded tactics`.

use std::path::PathBuf;

use super::batch::Effort;
use super::flags::Scenario;
use super::format::Format;
use super::{Outcome, output};
use crate::lab::Tactics;
use crate::platform::files;

const USUAL_BOUTS: u64 = 1000;

/// Search for a side's best way to play, and see which choices matter
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded tactics champion --side Goblins
  winded tactics duel --rules triples --save best.toml")]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// The side to search for [default: the first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// How many rounds of changes to try; 0 only tests the options
    #[arg(long, value_name = "N", default_value_t = Tactics::GENERATIONS, value_parser = clap::value_parser!(u32).range(..=1000))]
    generations: u32,
    /// Save the best doctrine to this file, for --ai
    #[arg(short = 'o', long, visible_alias = "output", value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    let base = [args.scenario.variant()?];
    let mut tactics =
        Tactics::new(&base[0], args.side.as_ref().unwrap_or(&base[0].setup().sides[0]))?;
    tactics.generations = args.generations;
    if let Some(file) = &args.save {
        output::check_writable(file, base[0].design.files())?;
    }
    let batch = args.effort.batch(args.scenario.seed(), USUAL_BOUTS);
    args.effort.run(
        |progress| tactics.play(batch, progress),
        |advice| {
            let saved = args.save.iter().try_for_each(|file| {
                files::write(file, advice.doctrine_toml())
                    .map(|()| output::remark(&format!("Wrote {}", file.display())))
            });
            let printed =
                args.format.print(advice.page(), &base, || advice.json(), || advice.records());
            saved?;
            printed
        },
    )
}
