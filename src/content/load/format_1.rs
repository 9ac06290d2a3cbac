//! What a ruleset meant in format 1, in which the host game's own fatigue was on by default.

use serde_json::json;

use crate::content::values::{ValueTable, into_table, merge};

/// What a ruleset that extends nothing started from.
pub(super) fn defaults() -> ValueTable {
    into_table(json!({
        "fp": { "graded": true, "effort_defence": 2, "effort_damage": 2 },
        "combat": { "sprint_turns": 15 },
    }))
}

/// What the name of a built-in ruleset stood for, given the values of its file today. Each had the
/// graded FP penalty, unless it said otherwise.
pub(super) fn built_in(today: ValueTable) -> ValueTable {
    let mut values = into_table(json!({ "fp": { "graded": true } }));
    merge(&mut values, today);
    values
}
