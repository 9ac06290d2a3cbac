//! `winded replay`.

use std::path::PathBuf;

use super::{Outcome, bout::Style, output};
use crate::{
    content::{Problem, Problems},
    lab::{
        replay::{Reopened, Replay},
        story::Transcript,
    },
};

/// Play a saved bout, or check that it still comes out the same
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  winded bout duel --save duel.json\n  winded replay duel.json\n  winded replay duel.json --verify"
)]
pub struct Args {
    /// A replay, saved by `bout --save` or from the window
    file: PathBuf,
    /// Re-run it with no window, and fail at the first event that differs
    #[arg(long, conflicts_with_all = ["json", "markdown", "text"])]
    verify: bool,
    /// Narrate it in the terminal
    #[arg(long, conflicts_with_all = ["json", "markdown"])]
    text: bool,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: &Args) -> Outcome {
    let replay = Replay::load(&args.file)?;
    let name = args.file.display();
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
    let Reopened { bout, divergence } = replay.reopen().map_err(damaged)?;
    if let Some(divergence) = divergence {
        output::remark(&format!(
            "warning: a re-run differs at event {}, so the bout is played from its log",
            divergence.entry + 1
        ));
    }
    let mut transcript = Transcript { log: replay.log(), ..Transcript::of(&bout) };
    if !replay.note.is_empty() {
        transcript.caption = format!("{}. Note: {}", transcript.caption, replay.note);
    }
    args.style.print(&transcript)
}
