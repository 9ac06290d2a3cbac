//! Re-running a replay, and what to do when it no longer comes out the same.

use std::fmt;

use super::{Playthrough, Replay, playthrough::Recorded, record::Foothold};
use crate::{
    combat::{LogEntry, SideId},
    content::Problems,
    lab::story::event_json,
};

/// The first point at which a re-run parts from a replay's log.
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
        write!(
            f,
            "event {} differs: the file has {}, and the re-run has {}",
            self.entry + 1,
            self.recorded,
            self.rerun
        )
    }
}

/// A saved bout, ready to watch or to go on with.
pub struct Reopened {
    /// The bout, at the point where it was saved.
    pub bout: Playthrough,
    /// Set if it could not be re-run. Its log is then the file's, it goes on from the stored state
    /// with fresh dice, and it cannot be wound back past that.
    pub divergence: Option<Divergence>,
    people: Vec<SideId>,
}

impl Reopened {
    /// The bout and the sides that people command in it. One that people left unfinished stays
    /// where it is; any other is wound back as far as it will go, with nobody seated, to be watched.
    pub fn seated(mut self) -> (Playthrough, Vec<SideId>) {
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
    pub fn reopen(&self) -> Result<Reopened, Problems> {
        let rerun = self.rerun()?;
        let Some(divergence) = rerun.divergence else { return Ok(rerun) };
        // With no state, nobody had taken a turn, and so there is nothing to lose.
        let mut bout = self.wound_back(self.state.as_ref())?;
        bout.forget_future();
        Ok(Reopened { bout, divergence: Some(divergence), people: rerun.people })
    }

    fn rerun(&self) -> Result<Reopened, Problems> {
        let mut bout = self.wound_back(self.resumed_from.as_ref())?;
        let refusal = loop {
            match bout.try_redo() {
                Ok(true) => {}
                Ok(false) => break None,
                Err(refusal) => {
                    break Some(format!("a refusal of input {} ({refusal})", bout.position() + 1));
                }
            }
        };
        let entry = self
            .log
            .iter()
            .zip(bout.log())
            .take_while(|(recorded, rerun)| recorded == rerun)
            .count();
        let told = |log: &[LogEntry]| {
            log.get(entry).map(|entry| event_json(bout.setup(), entry).to_string())
        };
        let divergence = match (told(&self.log), told(bout.log()).or(refusal)) {
            (None, None) => None,
            (recorded, rerun) => {
                let [recorded, rerun] = [recorded, rerun]
                    .map(|event| event.unwrap_or_else(|| "nothing more".to_owned()));
                Some(Divergence { entry, recorded, rerun })
            }
        };
        Ok(Reopened { bout, divergence, people: self.people.clone() })
    }

    /// The bout at its start, or at `foothold`, with the rest of the inputs ahead of it.
    pub(super) fn wound_back(&self, foothold: Option<&Foothold>) -> Result<Playthrough, Problems> {
        let mut bout = Playthrough::new(self.design.clone(), self.seed, self.index)?;
        bout.record = self
            .inputs
            .iter()
            .map(|input| Recorded { input: input.clone(), entries: 0, decision: None })
            .collect();
        if let Some(foothold) = foothold {
            bout.foothold = Some((foothold.clone(), self.log[..foothold.entries].to_vec()));
            bout.restart()?;
        }
        Ok(bout)
    }
}
