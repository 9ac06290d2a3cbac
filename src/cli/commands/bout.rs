//! `winded bout`.

use std::path::PathBuf;

use crate::cli::flags::{NarrationFlags, ScenarioFlags};
use crate::cli::{CommandResult, interrupt, output_file};
use crate::{narration::Transcript, replay::Playthrough};

/// Narrate one bout between the AIs, die by die
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  winded bout champion --rules both --explain --board\n  winded bout duel --seed 7 --index 41 --save upset.json"
)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// Play this bout of the seed, as `sim` numbers them
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// Say why the AI made each choice, and what else it weighed
    #[arg(long)]
    explain: bool,
    /// Keep the bout as a replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    format: NarrationFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let design = args.scenario.design()?;
    args.save.iter().try_for_each(|file| output_file::check_writable(file))?;
    let mut bout = Playthrough::new(design, args.scenario.seed(), args.index)?;
    while !interrupt::is_interrupted() && bout.step() {}
    if let Some(path) = args.save.as_ref().filter(|_| !interrupt::is_interrupted()) {
        output_file::write_replay(path, &bout.replay())?;
    }
    let mut transcript = Transcript::of(&bout);
    if !bout.is_over() {
        transcript.caption += ". It was stopped early, so this is partial";
    }
    if args.explain {
        transcript.explain(&bout);
    }
    args.format.print(transcript)
}
