//! Every state that a table can tell apart, numbered.

use std::sync::Arc;

use super::{Amount, Change, FatigueState, FatigueTable, Test, TrackId, Transition, Variable};
use crate::dice::DiceExpr;

/// A numbering of a table's states. The host's points are not numbered one by one: they count
/// only by the bands between the thresholds that the table asks about.
#[derive(Debug, Clone)]
pub struct StateSpace {
    /// The state at the top of every track.
    tops: FatigueState,
    /// For HP and FP, the highest level of each band, lowest first.
    bands: [(TrackId, Vec<i32>); 2],
}

impl StateSpace {
    pub fn of(table: &FatigueTable) -> Self {
        let bands = [TrackId::Hp, TrackId::Fp].map(|id| (id, tops_of_bands(table, id)));
        let levels = table.tracks.iter().map(|track| track.top).collect();
        Self { tops: FatigueState { levels, ..table.fresh() }, bands }
    }

    /// How many states there are, or `usize::MAX` if there are more.
    pub fn count(&self) -> usize {
        let own = self.tops.levels.iter().map(|&top| top as usize + 1);
        own.chain(self.bands.iter().map(|(_, tops)| tops.len())).fold(1, usize::saturating_mul)
    }

    pub fn index(&self, state: &FatigueState) -> usize {
        let own = self.tops.levels.iter().zip(&state.levels);
        let index =
            own.fold(0, |index, (&top, &level)| index * (top as usize + 1) + level as usize);
        self.bands.iter().fold(index, |index, (id, tops)| {
            index * tops.len() + tops.partition_point(|&top| top < state[*id])
        })
    }

    /// Every state, in the order of their numbers.
    pub fn states(&self) -> impl Iterator<Item = FatigueState> {
        (0..self.count()).map(|index| self.state(index))
    }

    pub fn state(&self, mut index: usize) -> FatigueState {
        let mut state = self.tops.clone();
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
        let of_events = table.heard().iter().map(|event| {
            let by_margin =
                table.on(event).any(|transition| transition.reads(Variable::RollMargin));
            let rolls = if by_margin { totals_of(table.host.dice.dice()) } else { 1 };
            most_outcomes_of(table, table.on(event)).saturating_mul(rolls)
        });
        let options = table.options.iter().map(|option| std::iter::once(&option.transition));
        let of_options = options.map(|transition| most_outcomes_of(table, transition));
        of_events.chain(of_options).max().unwrap_or(0).saturating_mul(self.count())
    }
}

/// The highest level of each band of HP or FP within which no condition of the table changes.
fn tops_of_bands(table: &FatigueTable, id: TrackId) -> Vec<i32> {
    let options = table.options.iter().map(|option| &option.transition);
    let transitions = table.transitions().iter().chain(options);
    let of_transitions = transitions.flat_map(|transition| &transition.conditions);
    let of_effects = table.effects.iter().flat_map(|effect| &effect.conditions);
    let ranges = of_transitions.chain(of_effects).filter(|range| range.track == id);

    let track = table.track(id);
    let edges =
        ranges.flat_map(|range| [range.levels.start().saturating_sub(1), *range.levels.end()]);
    let inside = edges.filter(|edge| (track.bottom..track.top).contains(edge));
    let mut tops: Vec<_> = inside.chain([track.top]).collect();
    tops.sort_unstable();
    tops.dedup();
    tops
}

/// A bound on the outcomes worked out in following these transitions from one state.
fn most_outcomes_of<'a>(
    table: &FatigueTable,
    transitions: impl Iterator<Item = &'a Arc<Transition>> + Clone,
) -> usize {
    let levels_of = |id| table.track(id).span() as usize + 1;
    let is_moved = |&id: &TrackId| {
        let mut changes = transitions.clone().flat_map(|transition| transition.changes());
        changes.any(|change| change.track == id)
    };
    let tracks = table.own_tracks().map(|(id, _)| id).chain([TrackId::Hp, TrackId::Fp]);
    let reachable = tracks.filter(is_moved).map(levels_of).fold(1, usize::saturating_mul);

    let mut states = 1_usize;
    let mut outcomes = 0_usize;
    for transition in transitions.clone() {
        let before_merging = states.saturating_mul(branches_of(table, transition));
        outcomes = outcomes.saturating_add(before_merging);
        states = before_merging.min(reachable);
    }
    outcomes
}

/// In how many ways one transition can go.
fn branches_of(table: &FatigueTable, transition: &Transition) -> usize {
    let sizes_of = |change: &Change| {
        let Amount::Rolled(odds) = &change.amount else { return 1 };
        let track = table.track(change.track);
        (odds.dice.highest() - odds.dice.lowest()).min(track.span()) as usize + 1
    };
    let sizes = transition.changes().map(sizes_of).fold(1, usize::saturating_mul);
    let margins = match &transition.test {
        Test::None => return sizes,
        _ if !transition.reads(Variable::TestMargin) => return sizes.saturating_add(1),
        Test::Dice { dice, .. } => totals_of(dice.dice),
        Test::OwnDie { track, .. } => {
            let die = table.track(*track);
            die.die_at(die.top).map_or(1, usize::from)
        }
        Test::Check(_) => totals_of(table.host.dice.dice()),
    };
    sizes.saturating_mul(margins)
}

/// How many different totals `dice` can come to.
fn totals_of(dice: DiceExpr) -> usize {
    (dice.highest() - dice.lowest()) as usize + 1
}
