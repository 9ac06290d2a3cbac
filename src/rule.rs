//! All that a fatigue rule of your own needs. Implement [`FatigueRule`], add it to a [`Rulebook`], and
//! hand that to [`run_with`](crate::run_with). `examples/tally_marks.rs` does so in one file.
//!
//! A rule's crate also depends on `bevy_ecs` 0.19, `schemars` 1 and `serde` 1, for their derives.

#[doc(inline)]
pub use crate::{
    combat::{
        Alternative, Answered, Bout, CombatMessage, Declared, Dilemma, EventText, Exerted,
        Exertion, FatigueEffects, FatigueRule, FatigueStatus, FighterId, FighterRef, FpRefill,
        HostRules, Label, Level, ManeuverKind, MovementCost, Purpose, Recovered, RestKind, Rested,
        Rolled, RuleEvent, RuleStatus, RuleSystems, Sheet, Tone, Track, TrackState, Transition,
        Travelled, TurnBegan, WaitTriggered, Wounded,
    },
    dice::{Dice, DiceExpr, Die, Stream, SuccessRoll},
    fatigue::Rulebook,
};

// The names that these types were first released under, which rules may go on using.
#[doc(hidden)]
pub use crate::combat::{
    CombatMessage as HostMessage, EventText as Telling, Exertion as Strain,
    FatigueEffects as Effects, FatigueStatus as Outlook, FighterRef as Subject, FpRefill as Refill,
    Level as Rung, MovementCost as Toll, RestKind as Pause, RuleStatus as Gauge,
    RuleSystems as Reactions, Track as Ladder, TrackState as Reading, Transition as Price,
};
