//! What a ruleset meant in format 1, in which the host game's own fatigue was on by default.

use serde_json::{Value, json};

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

/// `move = "none"` took away a modifier to Move that a `while` table had inherited. Today it
/// would keep a fighter from moving.
pub(super) fn clear_inherited_moves(own: &mut ValueTable, inherited: &ValueTable) {
    let (Some(Value::Object(tables)), Some(inherited)) =
        (own.get_mut("while"), inherited.get("while"))
    else {
        return;
    };
    for (name, table) in tables {
        if table["move"] == "none" && inherited[name]["move"].is_number() {
            table["move"] = Value::Null;
        }
    }
}
