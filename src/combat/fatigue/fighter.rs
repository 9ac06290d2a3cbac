//! Reading a fighter's fatigue, and supposing that it were otherwise.

use super::{Fatigue, FatigueEvent, Penalties, RestKind, Stamina};
use crate::combat::Fighter;
use crate::table::{FatigueEffects, FatigueState, FatigueTable, TrackId};

/// The source that a roll gives for the graded penalty of lost FP.
pub(in crate::combat) const FROM_LOST_FP: &str = "fatigue";
/// The source that a roll gives for the penalty on a spent fighter's defence.
pub(in crate::combat) const FROM_BEING_SPENT: &str = "spent";

/// Whether a modifier from `source` is fatigue's doing, on a roll of the fighter who has `table`.
pub fn is_fatigue_modifier(source: &str, table: &FatigueTable) -> bool {
    matches!(source, FROM_LOST_FP | FROM_BEING_SPENT)
        || table.effects.iter().any(|effect| effect.source == source)
}

impl<'a> Fighter<'a> {
    /// All that fatigue is doing to him, added up.
    pub fn effects(&self) -> &'a FatigueEffects {
        &self.penalties.total
    }

    /// Where he is in his table.
    pub fn fatigue_state(&self) -> FatigueState {
        self.stamina.state(self.table, self.body, self.fatigue)
    }

    /// Whether he owes rest, or is tired on any track.
    pub fn is_tired(&self) -> bool {
        self.fatigue.owed() > 0 || self.table.is_tired(&self.fatigue_state())
    }

    pub fn is_spent(&self) -> bool {
        self.table.is_spent(&self.fatigue_state())
    }

    /// Whether a turn spent on `rest` could give him a level back.
    pub fn gains_from(&self, rest: RestKind) -> bool {
        rest.tracks_improved(self.table, &self.fatigue_state()).next().is_some()
    }

    /// How much injury his tracks can take before his HP do.
    pub fn soak_left(&self) -> i32 {
        self.table.soak_left(&self.stamina.levels)
    }

    /// The components that he would have in `state`. His wounds are left for the caller to suppose.
    pub fn fatigue_at(&self, state: &FatigueState) -> SupposedFatigue {
        let stamina = Stamina { just_rested: self.stamina.just_rested, ..Stamina::at(state) };
        let fatigue = Fatigue { fp_lost: self.sheet.fp - state.fp, ..self.fatigue.clone() };
        let penalties = Penalties::at(self.table, state, &stamina, &fatigue);
        SupposedFatigue { stamina, fatigue, penalties }
    }

    /// The same fighter, with the fatigue that is `supposed`.
    pub fn with_fatigue(&self, supposed: &'a SupposedFatigue) -> Self {
        let SupposedFatigue { stamina, fatigue, penalties } = supposed;
        Self { stamina, fatigue, penalties, must_rest: penalties.total.must_rest, ..*self }
    }
}

/// Components that a fighter does not have, for asking what he could do if he had.
pub struct SupposedFatigue {
    stamina: Stamina,
    fatigue: Fatigue,
    penalties: Penalties,
}

impl RestKind {
    /// The tracks on which a turn spent so could give a level back to a fighter in `state`.
    pub(crate) fn tracks_improved(
        self,
        table: &FatigueTable,
        state: &FatigueState,
    ) -> impl Iterator<Item = TrackId> {
        let transitions = table.on(self).chain(table.on(FatigueEvent::TurnEnd));
        transitions.flat_map(|transition| table.improved_by(transition, state))
    }
}
