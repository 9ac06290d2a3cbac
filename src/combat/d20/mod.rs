//! The d20 host: its creatures, its rolls, and what one may do in a turn.
//!
//! A turn is a series of [`Act`]s, and the engine asks for each in turn. The steps that play them
//! are in `resolve/d20`. Where the two reference documents differ, this follows 5.2.

mod ability;
mod act;
mod area;
mod attack;
mod creature;
mod damage;
mod dice;
mod feature;
mod legality;
mod movement;
mod rolls;
mod settings;
mod state;
mod traits;

pub use self::{
    ability::{Ability, Size},
    act::{Act, Aim, BasicAction, Hit, ReactionOffer, ReactionTrigger, Strike, StrikeWith},
    area::AreaShape,
    attack::{Attack, Rider},
    creature::Creature,
    damage::{Damage, DamageDice, DamageType},
    dice::{D20, Edge, Versus},
    feature::{Feature, PartOfTurn},
    movement::{Reach, Route, Steps, cost_to_enter},
    rolls::{D20Test, DEATH_SAVE_DC, DEATH_SAVES},
    settings::{D20Rules, DefenceRuling},
    state::{CreatureState, TurnSoFar},
    traits::{Circumstance, Reaction, RollKind, Trait},
};

/// The target of a roll that cannot be foreseen: most attacks hit about 13 times in 20.
pub const USUAL_TARGET: i32 = 13;

pub const FEET_A_HEX: i32 = 5;

pub const TERMS: crate::table::Terms = crate::table::Terms {
    defences: "AC",
    checks: "saves",
    movement: "speed",
    units_a_hex: FEET_A_HEX,
    cannot_retreat: "cannot Disengage",
    cannot_run: "cannot Dash",
};

/// The whole hexes in so many `feet`.
pub const fn hexes(feet: i32) -> i32 {
    feet / FEET_A_HEX
}
