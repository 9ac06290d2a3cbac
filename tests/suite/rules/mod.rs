//! Each sentence of `docs/rules.md`, proved through the real engine.

mod action_points;
mod attacks;
mod defences;
mod duel;
mod endings;
mod fatigue_points;
mod hands;
mod house;
mod house_bonuses;
mod house_sums;
mod in_rust;
mod invariants;
mod long_day;
mod movement;
mod no_effect;
mod onlooker;
mod play_matches_table;
mod published;
mod random;
mod random_house_rule;
mod readying;
mod retuning;
mod settings;
mod stamina;
mod table;
mod tracks;
mod traits;
mod triples;
mod wording;
mod wounds;

/// What nearly every test of a rule needs.
mod prelude {
    pub use winded::internals::{
        board::{Facing::*, Terrain},
        combat::{
            Action, AllOut, Choice, ChosenStrike, Defence, DefenceKind::*, Event, Maneuver,
            Presence, Purpose, Question, Refusal, Undefended,
        },
    };

    pub use super::{duel::*, table::*};
}
