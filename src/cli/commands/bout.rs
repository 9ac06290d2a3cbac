//! `winded bout`.

use std::{collections::BTreeMap, io, path::PathBuf};

use super::{Outcome, flags, output};
use crate::{
    combat::{LogEntry, Setup},
    lab::{
        replay::Playthrough,
        story::{Transcript, event_json},
    },
};

/// Narrate one bout between the AIs, die by die
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  winded bout champion --rules both --explain\n  winded bout duel --seed 7 --index 41 --save upset.json"
)]
pub struct Args {
    #[command(flatten)]
    scenario: flags::Scenario,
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
    style: Style,
}

impl Args {
    /// A plain narration of `scenario`.
    pub fn narrating(scenario: flags::Scenario) -> Self {
        Self { scenario, index: 0, explain: false, save: None, style: Style::default() }
    }
}

/// How a bout is printed.
#[derive(clap::Args, Default)]
#[group(multiple = false)]
pub struct Style {
    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
    /// Print Markdown, for a forum post
    #[arg(long)]
    markdown: bool,
}

pub fn run(args: &Args) -> Outcome {
    let design = args.scenario.design()?;
    args.save.iter().try_for_each(|file| output::check_writable(file, design.files()))?;
    let mut bout = Playthrough::new(design, args.scenario.seed(), args.index)?;
    bout.play_out();
    if let Some(path) = &args.save {
        bout.replay().save(path)?;
    }
    let mut transcript = Transcript::of(&bout);
    if args.explain {
        transcript.explain(&bout);
    }
    args.style.print(&transcript)
}

impl Style {
    pub fn is_chosen(&self) -> bool {
        self.json || self.markdown
    }

    pub fn print(&self, transcript: &Transcript) -> Outcome {
        output::print(&match self {
            Self { json: true, .. } => {
                json_lines(transcript.setup, transcript.log, &transcript.asides)
            }
            Self { markdown: true, .. } => transcript.markdown(),
            _ => transcript.terminal(output::is_coloured(&io::stdout())),
        })
    }
}

/// The AI's reasons, if they were asked for, go on the first event that followed each choice.
fn json_lines(setup: &Setup, log: &[LogEntry], reasons: &BTreeMap<usize, Vec<String>>) -> String {
    let lines = log.iter().enumerate().map(|(at, entry)| {
        let mut event = event_json(setup, entry);
        if let Some(why) = reasons.get(&at) {
            event["why"] = why.as_slice().into();
        }
        event.to_string() + "\n"
    });
    lines.collect()
}
