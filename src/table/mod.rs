//! The fatigue rules, compiled for one fighter into one exact table.
//!
//! A [`FatigueTable`] lists his tracks, the transitions that move them, their effects on him, and
//! his options. The engine plays it; previews, `odds` and the AI read it. All that it knows of the
//! game in which it is played is in a [`TableHost`].

mod builder;
mod change;
mod effects;
mod expression;
mod fatigue_table;
mod formula;
mod hearing;
mod linked_tracks;
mod occasion;
mod option;
mod outcomes;
mod recovery;
mod state_space;
mod terms;
mod test_roll;
mod tiredness;
mod track;
mod tracks_that_matter;
mod transition;
mod words;

pub use builder::{TableBuilder, TableHost};
pub use change::{Amount, Change, DiceOdds};
pub use effects::{FatigueEffects, TrackEffect};
pub use expression::{Expression, Operator};
pub use fatigue_table::{FatigueTable, TrackMove};
pub use formula::{Formula, Variable};
pub use hearing::FinerEvent;
pub use occasion::{EventId, EventSet, Occasion, OwnRoll};
pub use option::{FatigueOption, Gift, RollBonus, Timing};
pub use outcomes::Outcomes;
pub use state_space::StateSpace;
pub use terms::Terms;
pub use test_roll::{Check, Test, TestResult};
pub use track::{DIE_SIZES, FatigueState, FpRefill, LevelRange, Levels, Scale, Track, TrackId};
pub use tracks_that_matter::TrackSet;
pub use transition::{Shows, Transition};
pub use words::{capitalised, count_with_noun, key_as_title, key_as_words, listed};

/// A short name: a rule's key, a roll's purpose, a modifier's source.
pub type Label = std::borrow::Cow<'static, str>;
