//! The 3d6 host: its maneuvers, weapons and rolls. The steps that play them are in `resolve/gurps`.

mod action;
mod cost;
mod damage;
mod defence;
mod legality;
mod preview;
mod settings;
mod target;
mod three_d6;
mod view;
mod weapon;

pub use self::{
    action::{
        Action, AllOut, ChosenStrike, Defence, DefenceKind, IncomingBlow, Maneuver, ManeuverKind,
        MoveAllowance,
    },
    damage::{ArmourDivisor, Damage},
    preview::{AttackOdds, BlowHarm, Defenders, Preview},
    settings::{CombatRules, FpRules},
    target::{AttackStyle, landing_chance, range_penalty},
    three_d6::{ThreeD6, critical_chance, success_chance},
    weapon::{Weapon, WeaponReach},
};
