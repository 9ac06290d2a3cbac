//! Re-runs a replay, and falls back on its stored state if the re-run differs.

use std::fmt;

use super::{Playthrough, Replay, event_json, input::ResumePoint, playthrough::RecordedInput};
use crate::{
    combat::{LogEntry, SideId},
    content::Problems,
};

/// The first event at which a re-run differs from a replay's log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Divergence {
    /// The event's index in the log.
    pub entry: usize,
    /// What the file says happened.
    pub recorded: String,
    /// What happened this time.
    pub rerun: String,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { entry, recorded, rerun } = self;
        write!(
            f,
            "event {} differs: the file has {recorded}, and the re-run has {rerun}",
            entry + 1
        )
    }
}

/// A saved bout, ready to watch or to go on with.
pub struct ReopenedBout {
    /// The bout, at the point where it was saved.
    pub bout: Playthrough,
    /// Set if the re-run differed. The bout then has the file's log, goes on from the stored state
    /// with fresh dice, and cannot be rewound past that.
    pub divergence: Option<Divergence>,
    people: Vec<SideId>,
}

impl ReopenedBout {
    /// The bout, rewound as far as it goes.
    pub fn into_bout_to_watch(mut self) -> Playthrough {
        self.bout.seek(0);
        self.bout
    }

    /// A bout that people left unfinished stays where it is, with their sides. Any other is rewound
    /// to be watched, with no human side.
    pub fn into_bout_and_human_sides(mut self) -> (Playthrough, Vec<SideId>) {
        self.people
            .retain(|side| !self.bout.is_over() && side.index() < self.bout.setup().sides.len());
        if self.people.is_empty() {
            self.bout.seek(0);
        }
        (self.bout, self.people)
    }
}

impl Replay {
    /// Re-runs the recorded inputs, and compares every event with the log. No AI is consulted.
    pub fn verify(&self) -> Result<Option<Divergence>, Problems> {
        Ok(self.rerun()?.divergence)
    }

    /// The bout as it was saved: re-run if that gives the same log, and otherwise from its state.
    pub fn reopen(&self) -> Result<ReopenedBout, Problems> {
        let rerun = self.rerun()?;
        let Some(divergence) = rerun.divergence else { return Ok(rerun) };
        // If no state is stored then nobody had taken a turn, so restarting loses nothing.
        let mut bout = self.rewound_to(self.state.as_ref())?;
        bout.drop_inputs_ahead();
        Ok(ReopenedBout { bout, divergence: Some(divergence), people: rerun.people })
    }

    fn rerun(&self) -> Result<ReopenedBout, Problems> {
        let mut bout = self.rewound_to(self.resumed_from.as_ref())?;
        let refusal = loop {
            match bout.try_redo() {
                Ok(true) => {}
                Ok(false) => break None,
                Err(refusal) => {
                    break Some(format!("a refusal of input {} ({refusal})", bout.position() + 1));
                }
            }
        };
        let pairs = self.log.iter().zip(bout.log());
        let entry = pairs.take_while(|(recorded, rerun)| recorded.is_same_play(rerun)).count();
        let event_text = |log: &[LogEntry]| {
            log.get(entry).map(|entry| event_json(bout.setup(), entry).to_string())
        };
        let divergence = match (event_text(&self.log), event_text(bout.log()).or(refusal)) {
            (None, None) => None,
            (recorded, rerun) => {
                let [recorded, rerun] = [recorded, rerun]
                    .map(|event| event.unwrap_or_else(|| "nothing more".to_owned()));
                Some(Divergence { entry, recorded, rerun })
            }
        };
        Ok(ReopenedBout { bout, divergence, people: self.people.clone() })
    }

    /// The bout at its start, or at `point`, with the rest of the inputs ahead of it.
    pub(super) fn rewound_to(&self, point: Option<&ResumePoint>) -> Result<Playthrough, Problems> {
        let mut bout = Playthrough::new(self.design.clone(), self.seed, self.index)?;
        bout.is_second_try = self.second_try;
        bout.record =
            self.inputs.iter().map(|input| RecordedInput::new(input.clone(), 0)).collect();
        for &position in &self.chosen_by_ai {
            bout.record[position].is_by_ai = true;
        }
        if let Some(point) = point {
            bout.resumed_from = Some((point.clone(), self.log[..point.log_len].to_vec()));
            bout.restart()?;
        }
        Ok(bout)
    }
}
