//! All that a fatigue rule of your own needs. Implement [`FatigueRule`], add it to a [`Rulebook`], and
//! hand that to [`run_with`](crate::run_with). `examples/tally_marks.rs` does so in one file.
//!
//! A rule's crate also depends on `bevy_ecs` 0.19, `schemars` 1 and `serde` 1, for their derives.

#[doc(inline)]
pub use crate::{
    combat::{
        Alternative, Answered, Bout, CombatMessage, Declared, Dilemma, EventText, Exerted,
        Exertion, FighterId, FighterRef, HostRules, Label, ManeuverKind, Purpose, Recovered,
        RestKind, Rested, Rolled, RuleEvent, RuleSystems, Sheet, Tone, Travelled, TurnBegan,
        WaitTriggered, Wounded,
    },
    dice::{Dice, DiceExpr, Die, Stream, SuccessRoll},
    fatigue::{
        Rulebook,
        outside::{
            FatigueRule, LevelEffects, LevelSummary, MeanChange, RuleStatus, RuleStatuses,
            TrackState, TrackSummary,
        },
    },
    table::{FpRefill, MovementCost},
};

// The names that these types were first released under, which rules may go on using.
#[doc(hidden)]
pub use self::{
    CombatMessage as HostMessage, EventText as Telling, Exertion as Strain, FighterRef as Subject,
    FpRefill as Refill, LevelEffects as Effects, LevelSummary as Rung, MeanChange as Price,
    MovementCost as Toll, RestKind as Pause, RuleStatus as Gauge, RuleStatuses as Outlook,
    RuleSystems as Reactions, TrackState as Reading, TrackSummary as Ladder,
};
