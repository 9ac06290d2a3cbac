//! How tired a fighter is now, under all the rules that apply to him.

use std::{collections::BTreeMap, hash::Hash, hash::Hasher, sync::Arc};

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{FatigueEvent, RestKind};
use crate::combat::{Bout, Event, FighterId};
use crate::table::{FatigueEffects, FatigueState, FatigueTable, Label, TrackId};

/// A fighter's table, his place in it, and what that does to him.
#[derive(Component, Debug, Clone, Default)]
pub struct FatigueStatus {
    table: Arc<FatigueTable>,
    state: FatigueState,
    /// Each of the table's effects that applies now, by its place there.
    active: SmallVec<[(usize, FatigueEffects); 2]>,
    imposed: SmallVec<[Imposed; 1]>,
    effects: FatigueEffects,
}

/// What a rule does to a fighter that does not follow from his levels.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Imposed {
    track: TrackId,
    /// It takes the place of the table's effects from the same source.
    source: Label,
    effects: FatigueEffects,
    /// Rounds of rest that he owes.
    owed: u32,
}

/// Tells apart the statuses that share one table. The rest follows from these parts.
impl Hash for FatigueStatus {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, &self.imposed).hash(hasher);
    }
}

impl FatigueStatus {
    /// A fresh fighter's status.
    pub fn new(table: Arc<FatigueTable>) -> Self {
        let mut status = Self { table, ..Self::default() };
        status.reset();
        status
    }

    pub fn table(&self) -> &Arc<FatigueTable> {
        &self.table
    }

    pub fn state(&self) -> &FatigueState {
        &self.state
    }

    /// All the effects on him, added up.
    pub fn effects(&self) -> &FatigueEffects {
        &self.effects
    }

    /// The same effects, by where they come from.
    pub fn effects_by_source(&self) -> impl Iterator<Item = (&Label, &FatigueEffects)> {
        let active = self.active.iter().map(|(at, now)| (&self.table.effects[*at].source, now));
        active.chain(self.imposed.iter().map(|imposed| (&imposed.source, &imposed.effects)))
    }

    /// Whether he owes rest, or is tired on any track.
    pub fn is_tired(&self) -> bool {
        self.owed() > 0 || self.table.is_tired(&self.state)
    }

    pub fn is_spent(&self) -> bool {
        self.table.is_spent(&self.state)
    }

    /// Whether his next turn is a forced rest.
    pub fn must_rest(&self) -> bool {
        self.effects.must_rest
    }

    /// Rounds of rest that he owes, in all.
    pub fn owed(&self) -> u32 {
        self.imposed.iter().map(|imposed| imposed.owed).sum()
    }

    pub fn owed_on(&self, track: TrackId) -> u32 {
        self.imposed.iter().filter(|it| it.track == track).map(|imposed| imposed.owed).sum()
    }

    /// Whether a turn spent on `rest` could give him a level back.
    pub fn gains_from(&self, rest: RestKind) -> bool {
        rest.tracks_raised(&self.table, &self.state).next().is_some()
    }

    /// His status were he in `state`, with nothing imposed on him.
    pub fn at(&self, state: FatigueState) -> Self {
        let mut status = Self { table: self.table.clone(), state, ..Self::default() };
        status.work_out_effects();
        status
    }

    /// His status were he in `state`, with all that is imposed on him now.
    pub fn moved_to(&self, state: FatigueState) -> Self {
        let mut status = Self { state, ..self.clone() };
        status.work_out_effects();
        status
    }

    /// The same status, but with no defence.
    pub fn defenceless(&self) -> Self {
        Self { effects: FatigueEffects { cannot_defend: true, ..self.effects }, ..self.clone() }
    }

    /// Makes a change to `track` in play: it is logged, and may put him out of the fight.
    pub fn update(
        &mut self,
        who: impl Into<FighterId>,
        track: TrackId,
        bout: &mut Bout,
        change: impl FnOnce(&mut Self),
    ) {
        let (who, before) = (who.into(), (self.state[track], self.owed_on(track)));
        change(self);
        if before != (self.state[track], self.owed_on(track)) {
            bout.log.extend(self.level_event(who, track).map(|it| bout.progress.entry(it)));
            if self.effects.out {
                bout.collapse(who);
            }
        }
    }

    pub fn set_level(&mut self, track: TrackId, level: i32) {
        if std::mem::replace(&mut self.state[track], level) != level {
            self.work_out_effects();
        }
    }

    pub fn set_lent(&mut self, levels: i32) {
        self.state.lent = levels;
    }

    /// Sets what the rule that owns `track` does to him besides its table's effects.
    pub fn impose(
        &mut self,
        track: TrackId,
        source: &'static str,
        effects: FatigueEffects,
        owed: u32,
    ) {
        let imposed = Imposed { track, source: source.into(), effects, owed };
        if !self.imposed.contains(&imposed) {
            self.imposed.retain(|old| old.track != track);
            self.imposed.push(imposed);
            self.work_out_effects();
        }
    }

    /// Takes back what was imposed through `track`.
    pub fn release(&mut self, track: TrackId) {
        if self.imposed.iter().any(|imposed| imposed.track == track) {
            self.imposed.retain(|imposed| imposed.track != track);
            self.work_out_effects();
        }
    }

    pub(in crate::combat) fn reset(&mut self) {
        self.state = self.table.fresh();
        self.imposed.clear();
        self.work_out_effects();
    }

    /// Takes the place in the table that `other` has. The two tables must be alike.
    pub(in crate::combat) fn copy_from(&mut self, other: &Self) {
        *self = Self { table: self.table.clone(), ..other.clone() };
    }

    /// How far he is below the top of each track that he has left the top of, by its key. This
    /// keeps its meaning when the table changes.
    pub(in crate::combat) fn losses(&self) -> BTreeMap<String, i32> {
        let lost = self.table.own_tracks().map(|(id, track)| (track, track.top - self.state[id]));
        lost.filter(|&(_, lost)| lost > 0).map(|(it, lost)| (it.key.to_string(), lost)).collect()
    }

    pub(in crate::combat) fn restore_losses(&mut self, losses: &BTreeMap<String, i32>) {
        for (track, level) in self.table.tracks.iter().zip(&mut self.state.levels) {
            *level = track.top - losses.get(&*track.key).map_or(0, |it| *it).clamp(0, track.top);
        }
        self.work_out_effects();
    }

    /// The log's record of where he is on one of the rules' own tracks.
    pub(in crate::combat) fn level_event(&self, who: FighterId, id: TrackId) -> Option<Event> {
        let TrackId::Own(track) = id else { return None };
        Some(Event::LevelChanged { who, track, level: self.state[id], owed: self.owed_on(id) })
    }

    fn work_out_effects(&mut self) {
        self.active.clear();
        for (at, effect) in self.table.effects.iter().enumerate() {
            if self.imposed.iter().all(|imposed| imposed.source != effect.source) {
                self.active.extend(effect.at(&self.table, &self.state).map(|now| (at, now)));
            }
        }
        let mut total = FatigueEffects::default();
        self.effects_by_source().for_each(|(_, &effects)| total += effects);
        self.effects = total;
    }
}

impl RestKind {
    /// The tracks on which a turn spent so could give a level back to a fighter in `state`.
    pub fn tracks_raised(
        self,
        table: &FatigueTable,
        state: &FatigueState,
    ) -> impl Iterator<Item = TrackId> {
        let transitions = table.on(self).chain(table.on(FatigueEvent::TurnEnd));
        transitions.flat_map(|transition| table.raised_by(transition, state))
    }
}
