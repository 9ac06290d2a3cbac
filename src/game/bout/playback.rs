//! How much of the log has been shown. The engine runs ahead, and the board catches up.

use bevy::prelude::*;

use crate::replay::Playthrough;

#[derive(Resource, Debug, Default)]
pub struct Playback {
    /// While paused the AI waits, and no more of the log is shown.
    pub paused: bool,
    /// A dialogue is up, which holds the bout as a pause does.
    pub is_held: bool,
    /// The position at which a person has left his question to the AI.
    pub delegated_at: Option<usize>,
    /// How many entries have been shown. The board advances it.
    pub shown: usize,
    /// How long the board stays on the last entry shown, before it goes on to the next.
    pub hold_seconds: f32,
    /// Where the board is to jump to in its next frame, as a number of entries.
    pub pending_jump: Option<usize>,
}

impl Playback {
    pub fn is_running(&self) -> bool {
        !self.paused && !self.is_held
    }

    /// Leaves the open question to the AI, which answers it afresh.
    pub fn delegate(&mut self, bout: &mut Playthrough) {
        bout.drop_inputs_ahead();
        self.delegated_at = Some(bout.position());
    }

    pub fn is_delegated(&self, bout: &Playthrough) -> bool {
        self.delegated_at == Some(bout.position())
    }

    /// Whether every entry has been shown, though the last may still be moving.
    pub fn is_at_end(&self, bout: &Playthrough) -> bool {
        self.shown >= bout.log().len()
    }

    /// Whether every entry has been shown, and the board has finished with the last.
    pub fn is_caught_up(&self, bout: &Playthrough) -> bool {
        self.is_at_end(bout) && self.hold_seconds <= 0.0 && self.pending_jump.is_none()
    }

    /// Shows the board as it was after so many entries. The bout itself is untouched.
    pub fn seek(&mut self, entries: usize) {
        self.pending_jump = Some(entries);
    }

    pub fn skip_to_end(&mut self) {
        self.seek(usize::MAX);
    }
}
