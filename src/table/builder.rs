//! Putting a fighter's table together, one rule after another.

use std::sync::Arc;

use super::{
    EventId, EventSet, FatigueEffects, FatigueOption, FatigueTable, FinerEvent, Terms, Track,
    TrackEffect, TrackId, Transition, tiredness::mark_tired_and_spent,
};
use crate::dice::SuccessDice;

/// All that a table knows of the game in which it is played.
#[derive(Debug, Clone)]
pub struct TableHost {
    pub hp: Track,
    pub fp: Track,
    pub terms: &'static Terms,
    pub dice: &'static dyn SuccessDice,
    /// The event of a plain attack. One who cannot pay for it is spent.
    pub attack: EventId,
    /// Each event that is a success roll, and the acts that come with such a roll.
    pub rolls: Vec<(EventId, EventSet)>,
    pub rests: EventSet,
    pub finer_events: Vec<FinerEvent>,
}

/// One fighter's table, while his rules are adding to it.
#[derive(Debug)]
pub struct TableBuilder {
    table: FatigueTable,
    /// The key of the rule whose turn it is to add.
    rule: &'static str,
}

impl FatigueTable {
    /// The gist of `effects` in the host game's own terms, if there is any effect at all.
    pub fn summary_of(&self, effects: &FatigueEffects) -> Option<String> {
        effects.summary_in(self.host.terms)
    }
}

impl TableBuilder {
    pub(crate) fn new(host: TableHost) -> Self {
        Self { table: FatigueTable::empty(host), rule: "" }
    }

    /// What is added from now on belongs to the rule with this key.
    pub(crate) fn begin_rule(&mut self, key: &'static str) {
        self.rule = key;
    }

    /// Gives him something to keep count of.
    pub fn add_track(&mut self, track: Track) -> TrackId {
        self.table.tracks.push(Track { rule: self.rule, ..track });
        TrackId::Own(self.table.tracks.len() - 1)
    }

    /// Keeps one of his own tracks from ever being above `cap`.
    pub fn cap_track(&mut self, track: TrackId, cap: TrackId) {
        if let TrackId::Own(index) = track {
            self.table.tracks[index].capped_by = Some(cap);
        }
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

    pub(crate) fn track(&self, id: TrackId) -> &Track {
        self.table.track(id)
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
        table.build_index();
        for index in 0..table.tracks.len() {
            mark_tired_and_spent(&mut table, index);
        }
        table.tracks_that_matter = table.find_tracks_that_matter();
        table
    }
}
