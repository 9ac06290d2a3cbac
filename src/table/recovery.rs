//! Whether a transition has anything to give a fighter.

use super::{Change, FatigueState, FatigueTable, Occasion, Scale, TestResult, TrackId, Transition};

/// A test that has gone as well as one plausibly does.
const GOOD_RESULT: TestResult = TestResult { succeeded: Some(true), margin: 10, shortfall: 0 };

impl FatigueTable {
    /// The tracks that `transition` could bring nearer to their best.
    pub fn improved_by(
        &self,
        transition: &Transition,
        state: &FatigueState,
    ) -> impl Iterator<Item = TrackId> {
        let applies = self.conditions_hold(transition, state, &Occasion::default());
        let improves = move |change: &&Change| {
            applies
                && change.is_gain != self.track(change.track).counts_up
                && self.could_move(change, state)
        };
        transition.changes().filter(improves).map(|change| change.track)
    }

    /// Whether the `transition` of an option could do anything for him, besides taking its price.
    pub fn has_something_to_give(&self, transition: &Transition, state: &FatigueState) -> bool {
        self.conditions_hold(transition, state, &Occasion::default())
            && transition.on_success.iter().any(|change| {
                self.track(change.track).scale != Scale::Count && self.could_move(change, state)
            })
    }

    fn could_move(&self, change: &Change, state: &FatigueState) -> bool {
        let track = self.track(change.track);
        let level = state[change.track];
        let has_room = if change.is_gain && track.scale == Scale::Count {
            level < track.start
        } else if change.is_gain {
            level < self.ceiling(change.track, state)
        } else {
            level > track.bottom
        };
        has_room && self.most_levels(change, state, &Occasion::default(), GOOD_RESULT) > 0
    }
}
