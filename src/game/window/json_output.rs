//! `--json`: prints each event as the board shows it, and each new verdict.

use bevy::prelude::*;
use serde_json::Value;

use crate::game::bout::{CurrentBout, LogReplaced, ScenarioOpened, ShownBout, reset_on};
use crate::game::{ui::in_bout, verdict::LiveVerdict};
use crate::{platform::window::print_line, replay::event_json};

pub fn plugin(app: &mut App) {
    app.init_resource::<PrintedEvents>()
        .add_observer(reset_on::<ScenarioOpened, PrintedEvents>)
        .add_observer(resume_after_shared_entries)
        .add_systems(PostUpdate, (print_events, print_verdict.run_if(in_bout)));
}

/// How much of which bout's log has been printed.
#[derive(Resource, Default)]
struct PrintedEvents {
    bout_index: u64,
    entries: usize,
}

/// A bout that is wound back still begins with entries that have been printed.
fn resume_after_shared_entries(
    _: On<LogReplaced>,
    bout: Res<CurrentBout>,
    mut printed: ResMut<PrintedEvents>,
) {
    let shared = if printed.bout_index == bout.index() { bout.log().len() } else { 0 };
    printed.entries = printed.entries.min(shared);
}

fn print_events(bout: ShownBout, mut printed: ResMut<PrintedEvents>) {
    let shown = bout.shown_log();
    for entry in shown.iter().skip(printed.entries) {
        print_line(&event_json(bout.setup(), entry).to_string());
    }
    *printed =
        PrintedEvents { bout_index: bout.index(), entries: printed.entries.max(shown.len()) };
}

/// The figures have the form that `winded compare --json` gives them.
fn print_verdict(verdict: Res<LiveVerdict>, mut printed: Local<Value>) {
    let Some(Ok(results)) = verdict.results() else { return };
    let mut line = results.json();
    line["event"] = "verdict".into();
    if line != *printed {
        print_line(&line.to_string());
        *printed = line;
    }
}
