//! The host game: turn order, actions, rolls, wounds, fatigue points and the log.
//!
//! An [`Engine`] plays one bout. It resolves a stack of steps until it has a [`Question`], which a
//! person, an AI or a replay answers with a [`Choice`]. It knows no fatigue rule: those plug in
//! through [`FatigueRule`], hear its messages, and are read back through each fighter's [`Outlook`].

mod action;
mod bill;
mod bout;
mod checkpoint;
mod damage;
mod defence;
mod engine;
mod fighter;
mod legality;
mod log;
mod messages;
mod note;
mod outlook;
mod preview;
mod resolve;
mod rule;
mod scene;
mod settings;
mod setup;
mod sheet;
mod target;

pub use action::{
    Action, AllOut, Allowance, Alternative, Blow, Choice, Defence, DefenceKind, Dilemma, Maneuver,
    ManeuverKind, Question, Strike,
};
pub use bill::{Bill, Quote};
pub use bout::{Bout, Outcome, Progress};
pub use checkpoint::{Checkpoint, CheckpointError};
pub use damage::{Damage, DamageType};
pub use engine::Engine;
pub use fighter::{Body, Edge, Fighter, Kit, Presence, Stance};
pub use legality::Refusal;
pub use log::{Condition, Ending, Entry, Event, Motion, Purpose, Roll, Undefended, Using};
pub use messages::{
    Answered, Declared, Exerted, HostMessage, Recovered, Rested, Rolled, Subject, Travelled,
    TurnBegan, WaitTriggered, Wounded,
};
pub use note::{Note, RuleEvent, Telling, Tone};
pub use outlook::{
    Effects, Gauge, Label, Ladder, Outlook, Pause, Price, Reading, Refill, Rung, Strain, Toll,
};
pub use preview::{AttackOdds, Preview};
pub use rule::{ActiveRule, FatigueRule, Reactions};
pub use scene::Scene;
pub use settings::{CombatRules, FpRules, HostRules};
pub use setup::{
    Entrant, FighterId, MAX_FIGHTERS, MAX_ROUNDS, Ruleset, Setup, SideId, Stage, Trial, Victory,
};
pub use sheet::{
    Attribute, Fitness, Pool, Potion, Sheet, Shield, Spell, SpellEffect, Weapon, WeaponReach,
};
pub use target::{Modifier, Style, Tally, Target, landing_chance, range_penalty};
