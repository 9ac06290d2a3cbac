//! All that a fatigue rule of your own needs. Implement [`FatigueRule`], add it to a [`Rulebook`], and
//! hand that to [`run_with`](crate::run_with). `examples/tally_marks.rs` does so in one file.
//!
//! A rule's crate also depends on `bevy_ecs` 0.19, `schemars` 1 and `serde` 1, for their derives.

#[doc(inline)]
pub use crate::combat::{
    Alternative, Answered, Bout, Declared, Dilemma, Effects, Exerted, FatigueRule, FighterId,
    Gauge, HostMessage, HostRules, Label, Ladder, ManeuverKind, Outlook, Pause, Price, Purpose,
    Reactions, Reading, Recovered, Refill, Rested, Rolled, RuleEvent, Rung, Sheet, Strain, Subject,
    Telling, Toll, Tone, Travelled, TurnBegan, WaitTriggered, Wounded,
};
#[doc(inline)]
pub use crate::dice::{Dice, DiceExpr, Die, Stream, SuccessRoll};
#[doc(inline)]
pub use crate::fatigue::Rulebook;
