//! The host game: turn order, actions, rolls, wounds, fatigue points and the log.
//!
//! An [`Engine`] plays one bout. It resolves a stack of steps until it has a [`Question`], which a
//! person, an AI or a replay answers with a [`Choice`]. It names no fatigue rule: each is a
//! [`FatigueRule`] that adds to the fighters' tables, and the systems of `fatigue` play those.

mod action;
mod bonus;
mod bout;
mod checkpoint;
mod components;
mod cost;
pub mod d20;
mod damage;
mod defence;
mod engine;
mod fatigue;
mod fighter;
mod host;
mod legality;
mod log;
mod looks;
mod options;
mod orders;
mod preview;
mod resolve;
mod retune;
mod settings;
mod setup;
mod sheet;
mod soak;
mod target;
mod three_d6;
mod view;
mod weapon;

pub use action::{
    Action, AllOut, Alternative, Choice, ChosenStrike, Defence, DefenceKind, Dilemma, IncomingBlow,
    Maneuver, ManeuverKind, MoveAllowance, OptionUse, Question,
};
pub use bonus::{BonusOffer, Purchase, Stake, shortfall};
pub use bout::{Bout, BoutProgress, Outcome};
pub use checkpoint::Checkpoint;
pub use cost::ActionCost;
pub use damage::{ArmourDivisor, Damage};
pub use engine::Engine;
pub use fatigue::{
    ActiveRule, Answered, Debt, Declared, Dice, EventText, Exertion, Fatigue, FatigueEvent,
    FatigueRule, FighterRef, FighterTable, ForcedRest, Happened, Note, Penalties, RestIncurred,
    RestKind, RestOwed, RuleEvent, RuleSystems, Settings, Stamina, Tone, TrackNote, TurnBegan,
    WaitTriggered, compile_table, is_fatigue_modifier,
};
pub use fighter::{Body, BonusAgainst, Fighter, FighterTurnState, Presence, UsedItems, is_low};
pub use host::{Host, with_bonus};
pub use legality::Refusal;
pub use log::{
    Condition, Ending, Event, LogEntry, MoveKind, Purpose, Roll, RolledWith, Undefended,
};
pub use looks::{ArmourLook, Build, HeadLook, Looks, Skin, WeaponLook};
pub use orders::{Orders, Role};
pub use preview::{AttackOdds, BlowHarm, Defenders, Preview};
pub use settings::{CombatRules, FpRules, HostRules};
pub use setup::{
    Entrant, FighterId, MAX_FIGHTERS, MAX_ROUNDS, Rest, Ruleset, Setup, SideId, Stage, Trial,
    Victory,
};
pub use sheet::{Attribute, Fitness, Pool, Potion, Sheet, Shield, Spell, SpellEffect};
pub use soak::RolledDamage;
pub use target::{AttackStyle, RollTarget, TargetSum, landing_chance, range_penalty};
pub use three_d6::{ThreeD6, critical_chance, success_chance};
pub use view::BoutView;
pub use weapon::{Weapon, WeaponReach};

pub use crate::table::Label;
