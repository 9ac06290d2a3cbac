//! Numbers of a table that depend on a fighter's levels, or on the event.

use super::{Expression, FatigueState, FatigueTable, Occasion, OwnRoll, TestResult, TrackId};

pub type Formula = Expression<Variable>;

/// Something that is known only when a transition acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    /// His level before the transition changes anything.
    Level(TrackId),
    Injury,
    Hexes,
    LastHexes,
    Movement,
    Minutes,
    ConditionModifier,
    /// By how much the event's own roll succeeded or failed.
    RollMargin,
    /// By how much he passed or failed the transition's test.
    TestMargin,
}

impl Formula {
    pub(super) fn reads(&self, variable: Variable) -> bool {
        self.has_name(&|&name| name == variable)
    }

    pub(super) fn tracks_read(&self) -> impl Iterator<Item = TrackId> {
        self.names().into_iter().filter_map(|name| match *name {
            Variable::Level(track) => Some(track),
            _ => None,
        })
    }
}

impl FatigueTable {
    pub(super) fn value_of(
        &self,
        formula: &Formula,
        state: &FatigueState,
        occasion: &Occasion,
        result: TestResult,
    ) -> i32 {
        formula.value(&|variable| match *variable {
            Variable::Level(track) => state[track],
            Variable::Injury => occasion.injury,
            Variable::Hexes => occasion.hexes,
            Variable::LastHexes => occasion.last_hexes,
            Variable::Movement => occasion.movement,
            Variable::Minutes => occasion.minutes,
            Variable::ConditionModifier => occasion.condition_modifier,
            Variable::RollMargin => match occasion.roll {
                OwnRoll::Made(roll) => self.result_of_check(roll).margin_either_way(),
                OwnRoll::None | OwnRoll::Against(_) => 0,
            },
            Variable::TestMargin => result.margin_either_way(),
        })
    }
}
