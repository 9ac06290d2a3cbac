//! Putting a fighter's table together, one rule after another.

use std::sync::Arc;

use super::{
    EventId, EventSet, FatigueEffects, FatigueOption, FatigueTable, Occasion, Track, TrackEffect,
    TrackId, Transition,
};
use crate::dice::SuccessDice;

/// All that a table knows of the game in which it is played.
#[derive(Debug, Clone)]
pub struct TableHost {
    pub hp: Track,
    pub fp: Track,
    pub dice: &'static dyn SuccessDice,
    /// The event of a plain attack. One who cannot pay for it is spent.
    pub attack: EventId,
    /// Each event that is a success roll, and the acts that come with such a roll.
    pub rolls: Vec<(EventId, EventSet)>,
}

/// One fighter's table, while his rules are adding to it.
#[derive(Debug)]
pub struct TableBuilder {
    table: FatigueTable,
    /// The key of the rule whose turn it is to add.
    rule: &'static str,
}

impl TableBuilder {
    pub(crate) fn new(host: TableHost) -> Self {
        Self { table: FatigueTable::empty(host), rule: "" }
    }

    /// What is added from now on belongs to the rule with this key.
    pub(crate) fn begin_rule(&mut self, key: &'static str) {
        self.rule = key;
    }

    /// Gives him something to keep count of. He starts at its top.
    pub fn add_track(&mut self, track: Track) -> TrackId {
        self.table.tracks.push(Track { rule: self.rule, ..track });
        TrackId::Own(self.table.tracks.len() - 1)
    }

    /// Has some events move his tracks. Transitions on one event act in the order that they are added.
    pub fn add_transition(&mut self, transition: Transition) {
        self.table.transitions.push(Arc::new(Transition { rule: self.rule, ..transition }));
    }

    /// Has his levels do something to him.
    pub fn add_effect(&mut self, effect: TrackEffect) {
        self.table.effects.push(effect);
    }

    /// Gives him something that he may choose to do. Any past the 64th is left out.
    pub fn add_option(&mut self, mut option: FatigueOption) {
        Arc::make_mut(&mut option.transition).rule = self.rule;
        if self.table.options.len() < u64::BITS as usize {
            self.table.options.push(option);
        }
    }

    /// The track with this key, if he has it: `hp`, `fp`, or one that an earlier rule has added.
    pub fn track_named(&self, key: &str) -> Option<TrackId> {
        self.table.track_named(key)
    }

    /// Has these effects stay with a spent fighter from his forced rest until his next turn.
    pub(crate) fn set_lingering_effects(&mut self, effects: FatigueEffects) {
        self.table.lingering_effects = Some(effects);
    }

    pub(crate) fn set_loan(&mut self, levels: i32) {
        self.table.loan = levels;
    }

    pub(crate) fn set_most_checks_in_a_row(&mut self, checks: i32) {
        self.table.most_checks_in_a_row = checks;
    }

    pub(crate) fn finish(self) -> FatigueTable {
        let mut table = self.table;
        table.index_transitions();
        for index in 0..table.tracks.len() {
            mark_tired_and_spent(&mut table, index);
        }
        table.tracks_that_matter = table.find_tracks_that_matter();
        table
    }
}

/// He is tired from the first level at which a track harms him. He is spent from the first at which
/// it stops him attacking, or else once it is empty and harms him.
fn mark_tired_and_spent(table: &mut FatigueTable, index: usize) {
    if !table.tracks[index].is_shown() {
        return;
    }
    let id = TrackId::Own(index);
    let harmed_at = highest_level_with(table, id, FatigueEffects::harm);
    let stopped_at = highest_level_with(table, id, FatigueEffects::stop_attacks);
    let cannot_pay_at = highest_level_short_of_an_attack(table, id);
    let empty_at = table.effects_of(id, 0).harm().then_some(0);

    let track = &mut table.tracks[index];
    track.tired_at = track.tired_at.max(harmed_at);
    track.spent_at = track.spent_at.max(stopped_at).max(cannot_pay_at).max(empty_at);
}

/// The highest level below the top at which a track has an effect of the `wanted` kind.
fn highest_level_with(
    table: &FatigueTable,
    id: TrackId,
    wanted: fn(&FatigueEffects) -> bool,
) -> Option<i32> {
    let first_level_of = |effect: &TrackEffect| {
        let steps_down = effect.each.map_or(1, |(_, steps)| steps);
        let highest = effect.conditions.first().map_or(i32::MAX, |range| *range.levels.end());
        let mut state = table.fresh();
        state[id] = (table.track(id).top - steps_down).min(highest);
        effect.at(table, &state).map(|_| state[id])
    };
    let effects = table.effects.iter();
    let effects = effects.filter(|effect| effect.track() == Some(id) && wanted(&effect.effects));
    effects.filter_map(first_level_of).filter(|&level| level >= 0).max()
}

/// `None` if he can always pay for an attack from this track, or never can.
fn highest_level_short_of_an_attack(table: &FatigueTable, id: TrackId) -> Option<i32> {
    let cannot_pay = |&level: &i32| {
        let mut state = table.fresh();
        state[id] = level;
        !table.pay(&mut state, table.host.attack, &Occasion::default())
    };
    let top = table.track(id).top;
    (0..top).take_while(cannot_pay).last().filter(|_| !cannot_pay(&top))
}
