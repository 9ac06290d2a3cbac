//! Every state that a table can tell apart, numbered.

use super::{Amount, Change, FatigueState, FatigueTable, Test, TrackId, Transition};

/// A numbering of a table's states. The host's points are not numbered one by one: they count
/// only by the bands between the thresholds that the table asks about.
#[derive(Debug, Clone)]
pub struct StateSpace {
    fresh: FatigueState,
    /// For HP and FP, the highest level of each band, lowest first.
    bands: [(TrackId, Vec<i32>); 2],
}

impl StateSpace {
    pub fn of(table: &FatigueTable) -> Self {
        let options = table.options.iter().map(|option| &option.transition);
        let transitions = table.transitions().iter().chain(options).map(|it| &it.conditions);
        let ranges = transitions.chain(table.effects.iter().map(|it| &it.conditions)).flatten();
        let bands = [TrackId::Hp, TrackId::Fp].map(|id| {
            let track = table.track(id);
            let own = ranges.clone().filter(|range| range.track == id);
            let edges = own.flat_map(|it| [it.levels.start().saturating_sub(1), *it.levels.end()]);
            let inside = edges.filter(|edge| (track.bottom..track.top).contains(edge));
            let mut tops: Vec<_> = inside.chain([track.top]).collect();
            tops.sort_unstable();
            tops.dedup();
            (id, tops)
        });
        Self { fresh: table.fresh(), bands }
    }

    /// How many states there are, or `usize::MAX` if there are more.
    pub fn count(&self) -> usize {
        let own = self.fresh.levels.iter().map(|&top| top as usize + 1);
        own.chain(self.bands.iter().map(|(_, tops)| tops.len())).fold(1, usize::saturating_mul)
    }

    pub fn index(&self, state: &FatigueState) -> usize {
        let own = self.fresh.levels.iter().zip(&state.levels);
        let index =
            own.fold(0, |index, (&top, &level)| index * (top as usize + 1) + level as usize);
        self.bands.iter().fold(index, |index, (id, tops)| {
            index * tops.len() + tops.partition_point(|&top| top < state[*id])
        })
    }

    /// Every state, in the order of their numbers. The last is that of a fresh fighter.
    pub fn states(&self) -> impl Iterator<Item = FatigueState> {
        (0..self.count()).map(|index| self.state(index))
    }

    pub fn state(&self, mut index: usize) -> FatigueState {
        let mut state = self.fresh.clone();
        let mut digit = |base: usize| {
            let digit = index % base;
            index /= base;
            digit
        };
        for (id, tops) in self.bands.iter().rev() {
            state[*id] = tops[digit(tops.len())];
        }
        for level in state.levels.iter_mut().rev() {
            *level = digit(*level as usize + 1) as i32;
        }
        state
    }

    /// The number of `next`, if HP and FP are taken to stay in the bands that they had in `from`.
    /// A band is many points wide, so one loss says little about leaving it.
    pub fn index_after(&self, from: &FatigueState, next: &FatigueState) -> usize {
        self.index(&FatigueState { hp: from.hp, fp: from.fp, ..next.clone() })
    }

    /// A bound on how many outcomes must be worked out to read any one event from every state.
    pub fn most_outcomes(&self, table: &FatigueTable) -> usize {
        let sizes = |change: &Change| match &change.amount {
            Amount::Rolled(odds) => {
                let track = table.track(change.track);
                (odds.dice.highest() - odds.dice.lowest()).min(track.top - track.bottom) as usize
                    + 1
            }
            _ => 1,
        };
        let branches = |transition: &Transition| {
            let tested = usize::from(!matches!(transition.test, Test::None));
            transition.changes().map(sizes).fold(1, usize::saturating_mul).saturating_add(tested)
        };
        let span = |id| (table.track(id).top - table.track(id).bottom) as usize + 1;
        let of_event = |transitions: &[&Transition]| {
            let moves =
                |id| transitions.iter().flat_map(|it| it.changes()).any(|it| it.track == id);
            let tracks = table.own_tracks().map(|(id, _)| id).chain([TrackId::Hp, TrackId::Fp]);
            let reachable = tracks.filter(|&id| moves(id)).map(span).fold(1, usize::saturating_mul);
            let (mut width, mut outcomes) = (1_usize, 0_usize);
            for transition in transitions {
                let unmerged = width.saturating_mul(branches(transition));
                (width, outcomes) = (unmerged.min(reachable), outcomes.saturating_add(unmerged));
            }
            outcomes
        };
        let events =
            table.heard().iter().map(|event| of_event(&table.on(event).collect::<Vec<_>>()));
        let options = table.options.iter().map(|option| of_event(&[&option.transition]));
        events.chain(options).max().unwrap_or(0).saturating_mul(self.count())
    }
}
