//! The fatigue rules, compiled for one fighter into one exact table.
//!
//! A [`FatigueTable`] lists his tracks, the transitions that move them, their effects on him, and
//! his options. The engine plays it; previews, `odds` and the AI read it. All that it knows of the
//! game in which it is played is in a [`TableHost`].

mod builder;
mod effects;
mod fatigue_table;
mod occasion;
mod option;
mod outcomes;
mod state_space;
mod track;
mod tracks_that_matter;
mod transition;
mod words;

pub use builder::{TableBuilder, TableHost};
pub use effects::{FatigueEffects, TrackEffect};
pub use fatigue_table::{FatigueTable, TrackMove};
pub use occasion::{EventId, EventSet, Occasion, OwnRoll};
pub use option::{FatigueOption, Gift};
pub use outcomes::Outcomes;
pub use state_space::StateSpace;
pub use track::{
    DIE_SIZES, FatigueState, FpRefill, LevelRange, Levels, MovementCost, Scale, Track, TrackId,
};
pub use tracks_that_matter::TrackSet;
pub use transition::{Amount, Change, Check, DiceOdds, Shows, Test, TestResult, Transition};
pub use words::{capitalised, count_with_noun, key_as_title, key_as_words, listed};

/// A short name: a rule's key, a roll's purpose, a modifier's source.
pub type Label = std::borrow::Cow<'static, str>;
