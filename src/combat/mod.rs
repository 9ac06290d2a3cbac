//! The engine: turn order, rolls, wounds and the log. What differs between the two host games is in
//! `gurps` and [`d20`].
//!
//! An [`Engine`] plays one bout. It resolves a stack of steps until it has a [`Question`], which a
//! person, an AI or a replay answers with a [`Choice`]. It names no fatigue rule: each is a
//! [`FatigueRule`] that adds to the fighters' tables, and the systems of `fatigue` play those.

mod bonus;
mod bout;
mod checkpoint;
mod components;
mod cost;
pub mod d20;
mod engine;
mod fatigue;
mod fighter;
mod gurps;
mod host;
mod legality;
mod log;
mod looks;
mod options;
mod orders;
mod question;
mod resolve;
mod retune;
mod setup;
mod sheet;
mod soak;
mod target_sum;
mod view;

pub use bonus::{BonusOffer, Purchase, Stake, shortfall};
pub use bout::{Bout, BoutProgress, Outcome};
pub use checkpoint::Checkpoint;
pub use cost::ActionCost;
pub use engine::Engine;
pub use fatigue::{
    ActiveRule, Answered, Debt, Declared, Dice, EventText, Exertion, Fatigue, FatigueEvent,
    FatigueRule, FighterRef, FighterTable, ForcedRest, Happened, Note, Penalties, RestIncurred,
    RestKind, RestOwed, RuleEvent, RuleSystems, Settings, Stamina, Tone, TrackNote, TurnBegan,
    WaitTriggered, compile_table, is_fatigue_modifier,
};
pub use fighter::{Body, BonusAgainst, Fighter, FighterTurnState, Presence, UsedItems, is_low};
pub use gurps::*;
pub use host::{Host, HostRules, with_bonus};
pub use legality::Refusal;
pub use log::{
    Condition, Ending, Event, LogEntry, MoveKind, Purpose, Roll, RolledWith, Undefended,
};
pub use looks::{ArmourLook, Build, HeadLook, Looks, Skin, WeaponLook};
pub use orders::{Orders, Role};
pub use question::{Alternative, Choice, Dilemma, OptionUse, Question};
pub use setup::{
    Entrant, FighterId, MAX_FIGHTERS, MAX_ROUNDS, Rest, Ruleset, Setup, SideId, Stage, Trial,
    Victory,
};
pub use sheet::{Attribute, Fitness, Pool, Potion, Sheet, Shield, Spell, SpellEffect};
pub use soak::RolledDamage;
pub use target_sum::{RollTarget, TargetSum};
pub use view::BoutView;

pub use crate::table::Label;
