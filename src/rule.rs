//! All that a fatigue rule of your own needs. Implement [`FatigueRule`], add it to a [`Rulebook`], and
//! hand that to [`run_with`](crate::run_with). `docs/rust-rules.md` is the guide, and
//! `examples/tally_marks.rs` does it in one file.

// The rule and its table.
#[doc(inline)]
pub use crate::{
    combat::{Exertion, FatigueEvent, FatigueRule, RestKind, Sheet},
    dice::{DiceExpr, Die, Faces, SuccessRoll},
    rulebook::Rulebook,
    table::{
        Amount, Check, DiceOdds, FatigueEffects, FatigueOption, Gift, Label, LevelRange, Occasion,
        OwnRoll, Shows, TableBuilder, Test, TestResult, Track, TrackEffect, TrackId, Transition,
    },
};

// Its words in the log.
#[doc(inline)]
pub use crate::combat::{EventText, Note, RuleEvent, Tone, TrackNote};

// Its systems, if it needs any.
#[doc(inline)]
pub use crate::combat::{
    Alternative, Answered, Bout, Declared, Dice, Dilemma, Fatigue, FighterId, FighterRef,
    FighterTable, ForcedRest, Happened, ManeuverKind, Penalties, RuleSystems, Settings, Stamina,
    TurnBegan, WaitTriggered,
};
