//! What a verdict is measured against.

use serde::{Deserialize, Serialize};

use super::document::Source;
use crate::content::RulesetSpec;

/// The rule that the open one is measured against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Baseline {
    /// Its saved version or, if it has none, what it was made from.
    Saved,
    Rule(Source),
    /// As it was when he pinned it.
    Pinned(RulesetSpec),
}
