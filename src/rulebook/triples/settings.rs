//! The settings of triples. Their defaults are in `assets/rules/triples.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::dice::{DiceExpr, SuccessRoll};
use crate::table::Shows;

/// Three equal faces on a 3d6 success roll may cost rest or fatigue points.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Triples")]
pub struct TriplesRule {
    /// Whether triples cause fatigue.
    #[schemars(title = "Triples")]
    pub enabled: bool,
    /// How many rounds are owed; minutes, for a roll outside combat that is not physical.
    #[schemars(title = "Rest owed")]
    pub rest: DiceExpr,
    /// What it costs to be free of one debt of rest.
    #[schemars(title = "FP instead of rest", range(min = 0, max = 10))]
    pub fp_price: i32,
    /// Added to HT for the fatigue check.
    #[schemars(title = "Fatigue check bonus", range(min = -10, max = 10))]
    pub check_bonus: i32,
    /// When a fighter chooses between resting and paying.
    #[schemars(title = "Rest or pay is chosen")]
    pub choose: ChoiceTiming,
    /// What becomes of a round of rest served by a Wait, if it triggers.
    #[schemars(title = "A Wait that triggers")]
    pub triggered_wait: TriggeredWait,
    /// Whether a triple on the fatigue check sets the rule off again.
    #[schemars(title = "Checks can roll triples")]
    pub checks_cascade: bool,
    /// How many times in a row a fatigue check can set the rule off again.
    #[schemars(title = "Checks in a row", range(min = 1, max = 10))]
    pub cascade_depth: i32,
    /// Triples on attacks, defences, psionics, and ST, DX and HT rolls.
    #[schemars(title = "Physical rolls")]
    pub physical: TripleColumn,
    /// Triples on spells, and IQ and Will rolls.
    #[schemars(title = "Other rolls")]
    pub mental: TripleColumn,
}

impl TriplesRule {
    /// The cell of the table for `roll`, if it is a triple.
    pub fn cell(&self, roll: SuccessRoll, physical: bool) -> Option<TripleResult> {
        let column = if physical { self.physical } else { self.mental };
        column.cells().into_iter().find(|(shows, _)| shows.matches(roll)).map(|(_, cell)| cell)
    }
}

/// When a fighter chooses between resting and paying.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceTiming {
    /// He sees how much he owes, and each turn either serves a round or pays.
    AfterTheRoll,
    /// He chooses before it is rolled, and is bound by it.
    BeforeTheRoll,
}

/// What becomes of a round served by a Wait that triggers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TriggeredWait {
    /// It was no rest: he pays the FP, and is free of that debt.
    CostsFp,
    /// It still counts.
    StillServes,
}

/// What each triple does to one kind of roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TripleColumn {
    /// Three ones.
    #[schemars(title = "1-1-1")]
    pub ones: TripleResult,
    /// Three 2s, 3s, 4s or 5s on a roll that succeeded.
    #[schemars(title = "2s to 5s, a success")]
    pub success: TripleResult,
    /// Three 2s, 3s, 4s or 5s on a roll that failed.
    #[schemars(title = "2s to 5s, a failure")]
    pub failure: TripleResult,
    /// Three sixes.
    #[schemars(title = "6-6-6")]
    pub sixes: TripleResult,
}

impl TripleColumn {
    /// Each cell, with the rolls that it is for.
    pub(super) fn cells(self) -> [(Shows, TripleResult); 4] {
        let of = |lowest, highest, succeeded| Shows::TripleOf { lowest, highest, succeeded };
        [
            (of(1, 1, None), self.ones),
            (of(2, 5, Some(true)), self.success),
            (of(2, 5, Some(false)), self.failure),
            (of(6, 6, None), self.sixes),
        ]
    }
}

/// What one triple does. A fatigue check is rolled if anything hangs on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Cell")]
pub struct TripleResult {
    /// What happens with no check.
    #[schemars(title = "At once")]
    pub at_once: Effect,
    /// What happens if he passes a fatigue check.
    #[schemars(title = "If the check is passed")]
    pub if_passed: Effect,
    /// What happens if he fails a fatigue check.
    #[schemars(title = "If the check is failed")]
    pub if_failed: Effect,
}

impl TripleResult {
    /// Whether it calls for a fatigue check.
    pub fn has_check(self) -> bool {
        (self.if_passed, self.if_failed) != (Effect::Nothing, Effect::Nothing)
    }
}

/// One consequence of a triple.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Nothing.
    Nothing,
    /// He must rest, or pay FP.
    RestOwed,
    /// He loses 1 FP.
    LoseFp,
    /// He regains 1 FP, up to his maximum.
    RegainFp,
}
