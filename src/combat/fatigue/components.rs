//! The components that hold a fighter's fatigue.
//!
//! [`Stamina`] and [`Fatigue`] are the truth. [`Penalties`] and [`ForcedRest`] follow from them.

use std::{ops::Deref, sync::Arc};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::combat::Body;
use crate::table::{FatigueEffects, FatigueState, FatigueTable, Label, Levels, Scale, TrackId};

/// All that the rules can do to this fighter. It changes only when the settings do.
#[derive(Component, Debug, Clone)]
pub struct FighterTable(pub(crate) Arc<FatigueTable>);

impl FighterTable {
    /// The track with this key, if he has it.
    pub fn track_named(&self, key: &str) -> Option<TrackId> {
        self.0.track_named(key)
    }
}

#[doc(hidden)]
impl Deref for FighterTable {
    type Target = FatigueTable;

    fn deref(&self) -> &FatigueTable {
        &self.0
    }
}

/// His level on each track that the rules have given him: the size of his die, his pool of points.
#[derive(Component, Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Stamina {
    pub(crate) levels: Levels,
    /// Levels on loan, which he may spend on defences.
    pub(crate) lent: i32,
    /// He has had a forced rest, and the table's lingering effects are on him.
    pub(crate) just_rested: bool,
}

impl Stamina {
    /// Where he starts on every track.
    pub(crate) fn fresh(table: &FatigueTable) -> Self {
        Self::at(&table.fresh())
    }

    pub(crate) fn at(state: &FatigueState) -> Self {
        Self { levels: Levels::from_slice(&state.levels), lent: state.lent, just_rested: false }
    }

    /// His level on one of the rules' own tracks. `None` for HP and FP, which the host keeps.
    pub fn level(&self, track: TrackId) -> Option<i32> {
        let TrackId::Own(index) = track else { return None };
        self.levels.get(index).copied()
    }

    /// Puts him at `level` on one of the rules' own tracks, or as near to it as the track goes.
    pub fn set_level(&mut self, table: &FighterTable, track: TrackId, level: i32) {
        if let TrackId::Own(index) = track
            && let Some(details) = table.tracks.get(index)
        {
            self.levels[index] = level.clamp(0, details.top);
        }
    }

    /// His levels together with his HP and FP, which is what a table goes by.
    pub(crate) fn state(
        &self,
        table: &FatigueTable,
        body: &Body,
        fatigue: &Fatigue,
    ) -> FatigueState {
        FatigueState {
            levels: Levels::from_slice(&self.levels),
            hp: table.track(TrackId::Hp).top - body.injury,
            fp: table.track(TrackId::Fp).top - fatigue.fp_lost,
            lent: self.lent,
        }
    }

    /// What is left of it when his table changes from `old` to `new`.
    pub(crate) fn carried_over(&self, old: &FatigueTable, new: &FatigueTable) -> Self {
        let levels = new.tracks.iter().map(|track| {
            let mut old_levels = old.tracks.iter().zip(&self.levels);
            match old_levels.find(|(old, _)| old.rule == track.rule && old.key == track.key) {
                Some((old, &level)) => track.level_after_resizing(old.start, level),
                None => track.start,
            }
        });
        Self {
            levels: levels.collect(),
            lent: self.lent.clamp(0, new.loan),
            just_rested: self.just_rested && new.lingering_effects.is_some(),
        }
    }
}

/// The fatigue points that he has lost, and the rest that he owes.
#[derive(Component, Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Fatigue {
    /// The loss is kept, and not what is left, so that changing his FP in mid-bout keeps it.
    pub(crate) fp_lost: i32,
    pub(crate) rest: RestOwed,
}

/// Rounds of rest that he must serve or pay off.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RestOwed {
    /// Oldest first.
    pub debts: SmallVec<[Debt; 2]>,
    /// He has chosen, or is bound, to serve a round this turn.
    pub serving: bool,
    /// What was left of the debt that his present Wait served.
    pub wait_left: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Debt {
    pub rounds: u32,
    /// He chose to rest before its length was rolled, and may not pay it off.
    pub bound: bool,
}

impl Fatigue {
    /// The fatigue points that he has lost.
    pub fn fp_lost(&self) -> i32 {
        self.fp_lost
    }

    /// Rounds of rest that he owes, in all.
    pub fn owed(&self) -> u32 {
        self.rest.debts.iter().fold(0, |sum, debt| sum.saturating_add(debt.rounds))
    }

    /// The same rounds if `track` is the one that shows them, and otherwise 0.
    #[doc(hidden)]
    pub fn owed_on(&self, table: &FatigueTable, track: TrackId) -> u32 {
        if table.track(track).scale == Scale::Debt { self.owed() } else { 0 }
    }

    /// What is left of it under a new table.
    pub(crate) fn carried_over(&self, new: &FatigueTable, has_fallen: bool) -> Self {
        // Lowering his FP must not knock him out with points that he had already lost.
        let most_lost = 2 * new.track(TrackId::Fp).top - i32::from(!has_fallen);
        Self {
            fp_lost: self.fp_lost.min(most_lost).max(0),
            rest: if new.can_owe_rest() { self.rest.clone() } else { RestOwed::default() },
        }
    }
}

/// What his fatigue is doing to him now.
#[derive(Component, Debug, Clone, PartialEq, Eq, Default)]
pub struct Penalties {
    /// Each of his table's effects that applies, with its place there.
    pub(crate) active: SmallVec<[(usize, FatigueEffects); 2]>,
    pub(crate) total: FatigueEffects,
}

impl Penalties {
    /// All the effects on him, added up.
    pub fn total(&self) -> &FatigueEffects {
        &self.total
    }

    /// Those that his table has for him, each with the name that a roll gives it.
    pub(crate) fn by_source<'a>(
        &'a self,
        table: &'a FatigueTable,
    ) -> impl Iterator<Item = (&'a Label, &'a FatigueEffects)> {
        self.active.iter().map(|(place, effects)| (&table.effects[*place].source, effects))
    }
}

/// He will lose his next turn to a rest.
#[derive(Component, Debug, Clone, Copy)]
#[component(storage = "SparseSet")]
pub struct ForcedRest;
