//! Tracks that move because something else has: those with a cap, and those that soak injury.

use std::sync::Arc;

use super::{FatigueState, FatigueTable, Outcomes, Track, TrackId, Transition};

impl FatigueTable {
    /// The highest level that a track can have while the others are as in `state`.
    pub fn ceiling(&self, id: TrackId, state: &FatigueState) -> i32 {
        let track = self.track(id);
        track.capped_by.map_or(track.top, |cap| state[cap].clamp(0, track.top))
    }

    pub fn has_caps(&self) -> bool {
        self.has_caps
    }

    /// Lowers each track that is above its cap.
    pub fn settle_caps(&self, state: &mut FatigueState) {
        if !self.has_caps {
            return;
        }
        // Lowering one may leave another above it in turn.
        while let Some((id, _)) =
            self.own_tracks().find(|&(id, _)| state[id] > self.ceiling(id, state))
        {
            state[id] = self.ceiling(id, state);
        }
    }

    /// A transition that only settles the caps, if a loss of HP or FP can call for that.
    pub fn settling_after_points(&self) -> Option<Arc<Transition>> {
        let is_under_points =
            |track: &&Track| matches!(track.capped_by, Some(TrackId::Hp | TrackId::Fp));
        let track = self.tracks.iter().find(is_under_points)?;
        Some(Arc::new(Transition { rule: track.rule, ..Transition::new("its_cap") }))
    }

    pub fn soaks(&self) -> bool {
        self.tracks.iter().any(|track| track.soaks)
    }

    /// How much injury his tracks can take before his HP do.
    pub fn soak_left(&self, levels: &[i32]) -> i32 {
        let tracks = self.tracks.iter().zip(levels);
        tracks.filter(|(track, _)| track.soaks).map(|(_, level)| level).sum()
    }

    /// How much of that he may choose not to soak.
    pub fn soak_left_by_choice(&self, levels: &[i32]) -> i32 {
        let tracks = self.tracks.iter().zip(levels);
        tracks.filter(|(track, _)| track.soaks_by_choice).map(|(_, level)| level).sum()
    }

    /// How much more they can take after `outcomes` than in `state`, on average.
    pub fn mean_soak_gained(&self, state: &FatigueState, outcomes: &Outcomes) -> f64 {
        if !self.soaks() {
            return 0.0;
        }
        let before = self.soak_left(&state.levels);
        outcomes.mean(|after| (self.soak_left(&after.levels) - before).into())
    }

    /// The transition by which his tracks take `injury`, as far as they can. Those that he has no
    /// choice about go first.
    pub fn soaking(&self, state: &FatigueState, mut injury: i32) -> Transition {
        let mut soaking = Transition::new("soaked");
        let mut tracks: Vec<_> = self.own_tracks().filter(|(_, track)| track.soaks).collect();
        tracks.sort_by_key(|(_, track)| track.soaks_by_choice);
        for (id, track) in tracks {
            let taken = injury.min(state[id]);
            injury -= taken;
            soaking = Transition { rule: track.rule, ..soaking.lose(id, taken) };
        }
        soaking
    }
}
