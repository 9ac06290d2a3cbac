//! The third and fourth links of the chain: what a fighter's levels do to him.

use bevy_ecs::prelude::*;

use super::{Fatigue, FighterTable, ForcedRest, Penalties, Stamina};
use crate::combat::Body;
use crate::table::{FatigueState, FatigueTable};

/// Gives each fighter the effects that his table has for the state that he is now in.
pub(super) fn apply_penalties(
    mut fighters: Query<
        (&mut Penalties, &FighterTable, &Stamina, &Fatigue, &Body),
        Or<(Changed<Stamina>, Changed<Fatigue>, Changed<Body>)>,
    >,
) {
    for (mut penalties, table, stamina, fatigue, body) in &mut fighters {
        let state = stamina.state(table, body, fatigue);
        penalties.set_if_neq(Penalties::at(table, &state, stamina, fatigue));
    }
}

/// Marks those who must lose their next turn, and unmarks those who need not any more.
pub(super) fn schedule_forced_rests(
    fighters: Query<(Entity, &Penalties, Has<ForcedRest>), Changed<Penalties>>,
    mut commands: Commands,
) {
    for (fighter, penalties, is_scheduled) in &fighters {
        match (penalties.total.must_rest, is_scheduled) {
            (true, false) => _ = commands.entity(fighter).insert(ForcedRest),
            (false, true) => _ = commands.entity(fighter).remove::<ForcedRest>(),
            _ => {}
        }
    }
}

impl Penalties {
    /// The effects of `state`, and those of a rest that he has just had or is now serving.
    pub(super) fn at(
        table: &FatigueTable,
        state: &FatigueState,
        stamina: &Stamina,
        fatigue: &Fatigue,
    ) -> Self {
        let mut penalties = Self::default();
        for (place, effect) in table.effects.iter().enumerate() {
            if let Some(effects) = effect.at(table, state) {
                penalties.active.push((place, effects));
                penalties.total += effects;
            }
        }
        if let Some(lingering) = table.lingering_effects.filter(|_| stamina.just_rested) {
            penalties.total += lingering;
        }
        penalties.total.must_idle |= fatigue.rest.serving;
        penalties
    }
}
