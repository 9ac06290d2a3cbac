//! The host game: turn order, actions, rolls, wounds, fatigue points and the log.
//!
//! An [`Engine`] plays one bout. It resolves a stack of steps until it has a [`Question`], which a
//! person, an AI or a replay answers with a [`Choice`]. It knows no fatigue rule: those plug in
//! through [`ActiveRule`], hear its messages, and are read back through each fighter's [`FatigueStatus`].

mod action;
mod bout;
mod checkpoint;
mod components;
mod cost;
mod damage;
mod defence;
mod engine;
mod fighter;
mod legality;
mod log;
mod options;
mod orders;
mod preview;
mod resolve;
mod rule;

mod settings;
mod setup;
mod sheet;
mod target;
mod view;
mod weapon;

pub use action::{
    Action, AllOut, Alternative, Choice, ChosenStrike, Defence, DefenceKind, Dilemma, IncomingBlow,
    Maneuver, ManeuverKind, MoveAllowance, OptionUse, Question,
};
pub use bout::{Bout, BoutProgress, Outcome};
pub use checkpoint::Checkpoint;
pub use cost::ActionCost;
pub use damage::{ArmourDivisor, Damage};
pub use engine::Engine;
pub use fighter::{Body, BonusAgainst, Fighter, FighterTurnState, Presence, UsedItems, is_low};
pub use legality::Refusal;
pub use log::{
    Condition, Ending, Event, LogEntry, MoveKind, Purpose, Roll, RolledWith, Undefended,
};
pub use orders::{Orders, Role};
pub use preview::{AttackOdds, Defenders, Preview};
pub use rule::messages::{
    Answered, CombatMessage, Declared, Exerted, FighterRef, Happened, OptionTaken, Recovered,
    Rested, Rolled, Travelled, TurnBegan, WaitTriggered, Wounded,
};
pub use rule::{
    ActiveRule, EventText, Exertion, FatigueEvent, FatigueStatus, Note, Played, RestKind,
    RuleEvent, RuleSystems, StateAccess, TableRoller, Tone,
};
pub use settings::{CombatRules, FpRules, HostRules};
pub use setup::{
    Entrant, FighterId, MAX_FIGHTERS, MAX_ROUNDS, Ruleset, Setup, SideId, Stage, Trial, Victory,
};
pub use sheet::{Attribute, Fitness, Pool, Potion, Sheet, Shield, Spell, SpellEffect};
pub use target::{AttackStyle, RollTarget, TargetSum, landing_chance, range_penalty};
pub use view::BoutView;
pub use weapon::{Weapon, WeaponReach};

pub use crate::table::Label;
