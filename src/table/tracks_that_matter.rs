//! Which of a fighter's tracks can make any difference to him.
//!
//! The lab counts a rest, or a Move held back, only for these. A track that leads to nothing is
//! bookkeeping, and must not turn a stand-off into a pause for breath.

use smallvec::{SmallVec, smallvec};

use super::{FatigueOption, FatigueTable, Formula, Scale, Test, TrackEffect, TrackId, Transition};

pub type TrackSet = SmallVec<[TrackId; 8]>;

impl FatigueTable {
    /// HP, FP, rest owed, each track that has an effect, soaks or is paid from, and each that
    /// decides what happens to one of those.
    pub fn tracks_that_matter(&self) -> &TrackSet {
        &self.tracks_that_matter
    }

    pub(super) fn find_tracks_that_matter(&self) -> TrackSet {
        let mut found: TrackSet = smallvec![TrackId::Hp, TrackId::Fp];
        let by_nature =
            self.own_tracks().filter(|(_, track)| track.scale == Scale::Debt || track.soaks);
        let with_effects = self.effects.iter().flat_map(TrackEffect::tracks_read);
        let payments = self.transitions.iter().filter(|transition| transition.must_pay);
        let paid_from = payments.flat_map(|payment| tracks_changed(payment));
        add_new(&mut found, by_nature.map(|(id, _)| id).chain(with_effects).chain(paid_from));

        loop {
            let known = found.clone();
            let changes_one =
                |transition: &Transition| tracks_changed(transition).any(|id| known.contains(&id));
            add_new(&mut found, known.iter().filter_map(|&id| self.track(id).capped_by));
            for transition in &self.transitions {
                if changes_one(transition) {
                    add_new(&mut found, tracks_read(transition));
                }
            }
            for option in &self.options {
                let moves_no_track_of_his = option.gift.is_some() || option.roll_bonus().is_some();
                if moves_no_track_of_his || changes_one(&option.transition) {
                    add_new(&mut found, tracks_needed(option));
                }
            }
            if found.len() == known.len() {
                return found;
            }
        }
    }
}

fn add_new(found: &mut TrackSet, tracks: impl Iterator<Item = TrackId>) {
    for track in tracks {
        if !found.contains(&track) {
            found.push(track);
        }
    }
}

fn tracks_changed(transition: &Transition) -> impl Iterator<Item = TrackId> {
    transition.changes().map(|change| change.track)
}

/// The tracks whose levels decide whether `transition` acts, or how much it does.
fn tracks_read(transition: &Transition) -> impl Iterator<Item = TrackId> {
    let die = match transition.test {
        Test::OwnDie { track, .. } => Some(track),
        _ => None,
    };
    let in_sums = transition.formulas().flat_map(Formula::tracks_read);
    transition.conditions.iter().map(|range| range.track).chain(die).chain(in_sums)
}

/// The tracks that decide whether he may take `option`, including those that he pays from.
fn tracks_needed(option: &FatigueOption) -> impl Iterator<Item = TrackId> {
    let costs = option.transition.on_failure.iter().map(|change| change.track);
    tracks_read(&option.transition).chain(costs)
}
