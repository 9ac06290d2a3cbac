//! `winded tactics`.

use std::path::PathBuf;

use crate::cli::flags::{BatchFlags, FormatFlags, ScenarioFlags};
use crate::cli::{CommandResult, output, output_file};
use crate::lab::{Study, StudyResults, TacticsSearch};

const DEFAULT_BOUTS: u64 = 1000;

/// Train one side against the other to find exploits, and see which choices matter
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded tactics champion --side Goblins
  winded tactics duel --rules triples --save best.toml")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// The side to search for [default: the first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// How many rounds of training, each of ten times --bouts; 0 only tests the options
    #[arg(long, value_name = "N", default_value_t = TacticsSearch::DEFAULT_GENERATIONS, value_parser = clap::value_parser!(u32).range(..=1000))]
    generations: u32,
    /// Save the best doctrine to this file, for --ai
    #[arg(short = 'o', long, visible_alias = "output", value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let base = [args.scenario.variant()?];
    let mut tactics =
        TacticsSearch::new(&base[0], args.side.as_ref().unwrap_or(&base[0].setup().sides[0]))?;
    tactics.generations = args.generations;
    args.save.iter().try_for_each(|file| output_file::check_writable(file))?;
    let results =
        args.batch.play(Study::Tactics(tactics.into()), args.scenario.seed(), DEFAULT_BOUTS)?;
    let saved = match (&args.save, &results) {
        (Some(file), StudyResults::Tactics(found)) => {
            output_file::write_editable(file, &found.doctrine_toml())
                .map(|()| output::notify(&format!("Wrote {}", file.display())))
        }
        _ => Ok(()),
    };
    let printed = args.format.print_study(&results, &base);
    saved?;
    printed
}
