//! `winded replay`.

use std::path::PathBuf;

use super::{
    Outcome,
    bout::Style,
    output,
    window::{Purpose, Unavailable, View},
};
use crate::{
    content::{Problem, Problems},
    lab::{replay::Replay, story::Transcript},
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
    #[arg(long, conflicts_with_all = ["json", "markdown", "text", "screenshot"])]
    verify: bool,
    /// Narrate it in the terminal
    #[arg(long, conflicts_with_all = ["json", "markdown", "screenshot"])]
    text: bool,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    view: View,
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
    let reopened = replay.reopen().map_err(damaged)?;
    if let Some(divergence) = &reopened.divergence {
        output::remark(&format!(
            "warning: a re-run differs at event {}, so the bout is played from its log",
            divergence.entry + 1
        ));
    }
    if args.view.wants_a_picture() || !(args.text || args.style.is_chosen()) {
        let (bout, people) = replay.reopen()?.seated();
        let purpose = if people.is_empty() { Purpose::Replay } else { Purpose::Play };
        match args.view.show_to(people, bout, purpose, false)? {
            Ok(()) => return Ok(()),
            Err(Unavailable(why)) => output::remark(&format!(
                "No window: {why}.\nHere is the bout in the terminal instead.\n"
            )),
        }
    }
    let mut transcript = Transcript { log: replay.log(), ..Transcript::of(&reopened.bout) };
    if !replay.note.is_empty() {
        transcript.caption = format!("{}. Note: {}", transcript.caption, replay.note);
    }
    args.style.print(&transcript)
}
