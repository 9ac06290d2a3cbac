//! The components of a fighter's entity, as the engine queries them.

use std::hash::{Hash, Hasher};

use bevy_ecs::{prelude::*, query::QueryData};

use super::{
    Body, Fatigue, Fighter, FighterId, FighterTable, FighterTurnState, ForcedRest, Penalties,
    Setup, Stamina, UsedItems, d20::CreatureState, fatigue::LoggedLevels,
};
use crate::dice::Streams;

/// All that a bout changes about a fighter, and from which the rest of his components follow.
#[derive(Bundle, Debug, Default)]
pub(super) struct FighterBundle {
    pub body: Body,
    pub turn_state: FighterTurnState,
    pub used_items: UsedItems,
    pub creature_state: CreatureState,
    pub stamina: Stamina,
    pub fatigue: Fatigue,
}

impl FighterBundle {
    /// Puts a fighter in this state at a stroke, with nothing for the log to say of it.
    pub fn insert_into(self, fighter: &mut EntityWorldMut) {
        let logged = LoggedLevels::of(&self.stamina, &self.fatigue);
        fighter.insert((self, logged));
    }
}

impl From<&Fighter<'_>> for FighterBundle {
    fn from(fighter: &Fighter) -> Self {
        Self {
            body: *fighter.body,
            turn_state: *fighter.turn_state,
            used_items: fighter.used_items.clone(),
            creature_state: fighter.creature_state.clone(),
            stamina: fighter.stamina.clone(),
            fatigue: fighter.fatigue.clone(),
        }
    }
}

/// Tells apart the states of one fighter of one setup.
impl Hash for Fighter<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.pose, self.body, self.turn_state, self.used_items, self.stamina, self.fatigue)
            .hash(hasher);
        if self.sheet.creature.is_some() {
            self.creature_state.hash(hasher);
        }
    }
}

/// A fighter as the host sees him. It may not write his levels or his penalties: the chain does that.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct FighterQuery {
    pub entity: Entity,
    pub id: &'static FighterId,
    pub body: &'static mut Body,
    pub turn_state: &'static mut FighterTurnState,
    pub used_items: &'static mut UsedItems,
    pub creature_state: &'static mut CreatureState,
    pub fatigue: &'static mut Fatigue,
    pub table: &'static FighterTable,
    pub stamina: &'static Stamina,
    pub penalties: &'static Penalties,
    pub must_rest: Has<ForcedRest>,
    pub streams: &'static Streams,
}

impl<'w> FighterQueryReadOnlyItem<'w, '_> {
    pub fn view(self, setup: &'w Setup) -> Fighter<'w> {
        let entrant = setup.entrant(*self.id);
        Fighter {
            id: *self.id,
            side: entrant.side,
            pose: self.body.pose,
            sheet: &entrant.sheet,
            rules: &setup.rules.host,
            body: self.body,
            turn_state: self.turn_state,
            used_items: self.used_items,
            creature_state: self.creature_state,
            table: &self.table.0,
            stamina: self.stamina,
            fatigue: self.fatigue,
            penalties: self.penalties,
            must_rest: self.must_rest,
        }
    }
}

impl FighterQueryItem<'_, '_> {
    pub fn view<'a>(&'a self, setup: &'a Setup) -> Fighter<'a> {
        let read_only = FighterQueryReadOnlyItem {
            entity: self.entity,
            id: self.id,
            body: &self.body,
            turn_state: &self.turn_state,
            used_items: &self.used_items,
            creature_state: &self.creature_state,
            fatigue: &self.fatigue,
            table: self.table,
            stamina: self.stamina,
            penalties: self.penalties,
            must_rest: self.must_rest,
            streams: self.streams,
        };
        read_only.view(setup)
    }
}
