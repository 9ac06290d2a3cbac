//! Changes and values as a designer would say them, with no keys.

use serde_json::Value;

use super::SettingDifference;
use crate::combat::FatigueRule;
use crate::content::values::value_text;
use crate::rulebook::HouseRule;
use crate::table::key_as_words;

impl SettingDifference {
    /// One line, or for a house rule that was rewritten, a line for each sentence that differs.
    pub fn in_words(&self) -> Vec<String> {
        let Self { key, title, from, to } = self;
        if key == HouseRule::KEY {
            return changed_sentences(from, to);
        }
        let [from_words, to_words] = [from, to].map(value_in_words);
        // A drawing of a map is no use in a line of text.
        let is_drawing = from_words.contains('\n') || to_words.contains('\n');
        vec![match to {
            Value::Bool(_) => format!("{}: {to_words}", title.trim_end_matches(": Enabled")),
            _ if is_drawing => format!("{title}: redrawn"),
            _ => format!("{title}: from {from_words} to {to_words}"),
        }]
    }
}

/// A setting's value: "on", "all out", "not set".
pub fn value_in_words(value: &Value) -> String {
    match value {
        Value::Null => "not set".to_owned(),
        Value::Bool(true) => "on".to_owned(),
        Value::Bool(false) => "off".to_owned(),
        Value::Number(_) => value_text(value).replace('-', "−"),
        _ => value_text(value).replace('_', " "),
    }
}

/// `from` and `to` are the tables of two house rules.
fn changed_sentences(from: &Value, to: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for kind in HouseRule::TABLES {
        let before = &from[kind];
        let after = &to[kind];
        for (name, table) in after.as_object().into_iter().flatten() {
            let verb = match before.get(name) {
                None => "added",
                Some(old) if old != table => "rewritten",
                Some(_) => continue,
            };
            lines.push(format!("“{}” {verb}", key_as_words(name)));
        }
        let names = before.as_object().into_iter().flatten().map(|(name, _)| name);
        let removed = names.filter(|name| after.get(name).is_none());
        lines.extend(removed.map(|name| format!("“{}” removed", key_as_words(name))));
    }
    if lines.is_empty() {
        lines.push("Put the sentences in another order".to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use crate::content::Library;

    #[test]
    fn changes_are_told_without_keys_and_each_sentence_counts() {
        let library = Library::standard();
        let pool = library.scenario("duel").unwrap().with_rules(&library, "house-pool").unwrap();
        let mut changed = pool.clone();
        for (key, value) in [
            ("when.attacking.lose", "1d6"),
            ("when.resting.gain", "2"),
            ("triples.enabled", "true"),
            ("fighters.Fi Tor.attacks.Axe.skill", "15"),
        ] {
            changed.set(key, value).unwrap();
        }
        let differences = pool.differences(&changed);
        let lines: Vec<_> =
            differences.iter().flat_map(super::SettingDifference::in_words).collect();
        assert_eq!(lines[..2], ["“attacking” rewritten", "“resting” rewritten"]);
        assert!(lines[2].ends_with("riples: on"), "{}", lines[2]);
        assert_eq!(lines[3], "Fi Tor: Axe: Skill: from 14 to 15");
    }
}
