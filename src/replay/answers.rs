//! What a playtester's result says of him, and what he is asked after a bout.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::combat::SideId;

/// Tells one player's results from another's, and names nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playtester {
    /// A random number, which is new for each fight that is shared with him.
    pub tag: u32,
    /// How many bouts of that fight he had finished, this one included.
    pub bouts_finished: u32,
}

/// A question that he passed over is not in it.
pub type Answers = BTreeMap<PlaytestQuestion, PlayerAnswer>;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum PlaytestQuestion {
    #[strum(to_string = "Was it fun?")]
    Fun,
    #[strum(to_string = "Was it fiddly?")]
    Fiddly,
    #[strum(to_string = "Did tiredness matter?")]
    TirednessMattered,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum PlayerAnswer {
    Yes,
    Partly,
    No,
}

/// What the lab counted in a finished bout. With it, a version of Winded whose engine no longer
/// plays that bout the same can still count it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoutTally {
    pub winner: Option<SideId>,
    /// Whether the AI took most of the players' turns.
    pub is_delegated: bool,
    /// The counts of everyone together, and then of each fighter.
    pub counts: Vec<Vec<u32>>,
}
