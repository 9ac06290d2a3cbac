//! `winded replay`.

use std::{num::NonZero, path::PathBuf};

use super::window::{WindowFlags, WindowMode, WindowUnavailable};
use crate::cli::{CommandResult, flags::NarrationFlags, output};
use crate::content::{Problem, Problems};
use crate::{narration::Transcript, replay::Replay};

/// Play a saved bout, or check that it still comes out the same
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  winded bout duel --save duel.json\n  winded replay duel.json\n  winded replay duel.json --verify"
)]
pub struct Args {
    /// A replay, saved by `bout --save` or from the window, or text that has a result link in it
    file: PathBuf,
    /// Which of the links in the text to play
    #[arg(long, value_name = "N", default_value = "1")]
    link: NonZero<usize>,
    /// Re-run it with no window, and fail at the first event that differs
    #[arg(long, conflicts_with_all = ["json", "markdown", "text", "screenshot"])]
    verify: bool,
    /// Narrate it in the terminal
    #[arg(long, conflicts_with_all = ["json", "markdown", "screenshot"])]
    text: bool,
    #[command(flatten)]
    format: NarrationFlags,
    #[command(flatten)]
    window: WindowFlags,
}

impl Args {
    pub fn wants_window(&self) -> bool {
        let NarrationFlags { json, markdown, board } = self.format;
        self.window.screenshot.is_some() || !(self.verify || self.text || json || markdown || board)
    }
}

pub fn run(args: &Args) -> CommandResult {
    let name = args.file.display();
    let replay = Replay::load_all(&args.file).into_iter().nth(args.link.get() - 1);
    let replay =
        replay.ok_or_else(|| Problems::new(format!("{name} has no link {}", args.link)))??;
    let damaged = |problems: Problems| Problems::new(format!("{name} is damaged: {problems}"));
    if args.verify {
        return match replay.verify().map_err(damaged)? {
            None => {
                output::print(&format!("The re-run matches all {} events.\n", replay.log().len()))
            }
            Some(divergence) => Err(Problem::new(format!("{name}: {divergence}"))
                .help(format!("it was saved by Winded {}", replay.winded))
                .into()),
        };
    }
    let reopened = replay.reopen().map_err(damaged)?;
    if let Some(divergence) = &reopened.divergence {
        output::notify(&format!(
            "warning: a re-run differs at event {}, so the bout is played from its log",
            divergence.entry + 1
        ));
    }
    if args.wants_window() {
        let (bout, people) = replay.reopen()?.into_bout_and_human_sides();
        let mode = if people.is_empty() { WindowMode::Replay } else { WindowMode::Play };
        match args.window.show(people, bout, mode, false)? {
            Ok(()) => return Ok(()),
            Err(WindowUnavailable(why)) => output::notify(&format!(
                "No window: {why}.\nHere is the bout in the terminal instead.\n"
            )),
        }
    }
    let mut transcript = Transcript { log: replay.log(), ..Transcript::of(&reopened.bout) };
    if !replay.note.is_empty() {
        transcript.caption = format!("{}. Note: {}", transcript.caption, replay.note);
    }
    args.format.print(transcript)
}
