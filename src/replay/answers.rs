//! What a playtester is asked after a bout.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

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
