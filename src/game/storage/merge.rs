//! Puts together two sets of changes that were made to the same thing.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

/// `base` with the changes of both. Where they changed one value, `winner` has its way. `None` if
/// the two do not make a whole.
pub fn merge<T: Serialize + DeserializeOwned>(base: &T, loser: &T, winner: &T) -> Option<T> {
    serde_json::from_value(merge_values(&json!(base), &json!(loser), &json!(winner))).ok()
}

fn merge_values(base: &Value, loser: &Value, winner: &Value) -> Value {
    match (base, loser, winner) {
        (Value::Object(base), Value::Object(loser), Value::Object(winner)) => {
            merge_tables(base, loser, winner).into()
        }
        _ if winner == base => loser.clone(),
        _ if loser == base => winner.clone(),
        (Value::Array(base), Value::Array(loser), Value::Array(winner))
            if base.iter().all(|item| item["name"].is_string()) =>
        {
            merge_named_lists(base, loser, winner).into()
        }
        _ => winner.clone(),
    }
}

fn merge_tables(
    base: &Map<String, Value>,
    loser: &Map<String, Value>,
    winner: &Map<String, Value>,
) -> Map<String, Value> {
    // A house rule's tables act in their order, so whoever changed that sets it.
    let [first, second] =
        if winner.keys().eq(base.keys()) { [loser, winner] } else { [winner, loser] };
    let keys = first.keys().chain(second.keys().filter(|&key| !first.contains_key(key)));
    let merged = keys.filter_map(|key| {
        let value = merge_entry(base.get(key), loser.get(key), winner.get(key))?;
        Some((key.clone(), value))
    });
    merged.collect()
}

/// Each is `None` where it is absent.
fn merge_entry(
    base: Option<&Value>,
    loser: Option<&Value>,
    winner: Option<&Value>,
) -> Option<Value> {
    match (base, loser, winner) {
        (Some(base), Some(loser), Some(winner)) => Some(merge_values(base, loser, winner)),
        _ if winner == base => loser.cloned(),
        _ => winner.cloned(),
    }
}

/// Sides, fighters and attacks. They go by place while none is added or removed, so that one who is
/// renamed is still himself, and otherwise by name.
fn merge_named_lists(base: &[Value], loser: &[Value], winner: &[Value]) -> Vec<Value> {
    if base.len() == loser.len() && base.len() == winner.len() {
        return (0..base.len())
            .map(|at| merge_values(&base[at], &loser[at], &winner[at]))
            .collect();
    }
    let by_name = |items: &[Value]| -> Map<String, Value> {
        items.iter().map(|item| (item["name"].to_string(), item.clone())).collect()
    };
    let tables = [base, loser, winner].map(by_name);
    let has_namesakes = tables.iter().map(Map::len).ne([base, loser, winner].map(<[_]>::len));
    if has_namesakes {
        return winner.to_vec();
    }
    merge_tables(&tables[0], &tables[1], &tables[2]).into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_to_different_values_are_both_kept_and_the_winner_has_a_value_that_both_changed() {
        let base = json!({ "a": 1, "b": 1, "c": 1, "gone": 1 });
        let loser = json!({ "a": 2, "b": 1, "c": 2, "new": 2 });
        let winner = json!({ "a": 1, "b": 3, "c": 3, "gone": 1 });
        assert_eq!(
            merge(&base, &loser, &winner),
            Some(json!({ "a": 2, "b": 3, "c": 3, "new": 2 }))
        );
    }

    #[test]
    fn a_fighter_keeps_his_change_when_another_is_added_before_him() {
        let base = json!([{ "name": "Orc", "st": 10 }]);
        let tuned = json!([{ "name": "Orc", "st": 14 }]);
        let joined = json!([{ "name": "Imp", "st": 6 }, { "name": "Orc", "st": 10 }]);
        let both = json!([{ "name": "Imp", "st": 6 }, { "name": "Orc", "st": 14 }]);
        assert_eq!(merge(&base, &tuned, &joined), Some(both));
    }
}
