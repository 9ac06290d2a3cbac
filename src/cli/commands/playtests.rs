//! `winded playtests`.

use std::path::PathBuf;

use crate::cli::flags::{BatchFlags, DEFAULT_SEED, FormatFlags};
use crate::cli::{CommandResult, output};
use crate::content::Problem;
use crate::lab::{Study, StudyResults};

const DEFAULT_BOUTS: u64 = 1000;

/// Pool the bouts that players sent back, beside the AI's figures for the same fights
#[derive(clap::Args)]
#[command(
    mut_arg("bouts", |bouts| bouts.help("How many bouts of each fight the AI plays")),
    after_help = "Examples:\n  winded playtests results\n  winded playtests ann.json bo.json links.txt --markdown"
)]
pub struct Args {
    /// Folders or files: results, replays, or any text that has result links in it
    #[arg(value_name = "FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Seed the AI's dice
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let study = Study::Playtests { paths: args.paths.clone(), skipped: Vec::new() };
    let results = args.batch.play(study, args.seed, DEFAULT_BOUTS)?;
    let StudyResults::Playtests(playtests) = &results else {
        unreachable!("that is what was asked")
    };
    for problem in &playtests.skipped {
        output::notify(&format!("skipped: {problem}"));
    }
    if playtests.is_empty() {
        let paths: Vec<_> = args.paths.iter().map(|path| path.to_string_lossy()).collect();
        let problem = Problem::new(format!("there is no bout to pool in {}", paths.join(", ")));
        return Err(problem.help("put the files that your players sent back in one folder").into());
    }
    args.format.print_study(&results, &playtests.variants())
}
