//! A house rule in plain words, ready for a house-rules document: a paragraph for each table.

mod effects;
mod events;
mod options;
mod phrases;
mod tracks;

use super::{HouseRule, RollPattern, WhenSpec};
use crate::rulebook::house::CheckedAttribute;
use crate::table::{key_as_title, key_as_words};

pub fn paragraphs(rule: &HouseRule) -> Vec<String> {
    let titled = |name: &str, words: String| format!("{}. {words}", key_as_title(name));
    let is_on = |enabled: Option<bool>| enabled != Some(false);
    let tracks =
        rule.tracks.0.iter().map(|(name, spec)| titled(name, rule.track_in_words(name, spec)));
    let when = rule.when.0.iter().filter(|(_, spec)| is_on(spec.enabled) && !does_nothing(spec));
    let while_ = rule.while_.0.iter().filter(|(_, spec)| is_on(spec.enabled));
    let may = rule.may.0.iter().filter(|(_, spec)| is_on(spec.enabled));
    let mut paragraphs: Vec<_> = tracks
        .chain(when.map(|(name, spec)| titled(name, rule.when_in_words(spec))))
        .chain(while_.map(|(name, spec)| titled(name, rule.while_in_words(spec))))
        .chain(may.map(|(name, spec)| titled(name, rule.may_in_words(spec))))
        .collect();
    if paragraphs.iter().any(|paragraph| paragraph.contains(" ÷ ") || paragraph.contains("% of "))
    {
        paragraphs.push("Fractions round down.".to_owned());
    }
    paragraphs
}

/// Whether it rolls nothing and each of its amounts is 0, as a search may leave it.
fn does_nothing(spec: &WhenSpec) -> bool {
    let mut amounts = spec.changes().flat_map(|change| change.lose.into_iter().chain(change.gain));
    !spec.has_test() && amounts.all(|amount| serde_json::json!(amount) == 0)
}

/// What to call a track in a sentence. The built-in `stamina` is not one that `is_declared`.
pub fn track_name(key: &str, is_declared: bool) -> String {
    match key {
        "fp" | "hp" => key.to_uppercase(),
        "stamina" if !is_declared => "stamina die".to_owned(),
        _ => key_as_words(key),
    }
}

pub fn attribute_name(attribute: CheckedAttribute) -> String {
    match attribute {
        _ if let Some(ability) = attribute.as_ability() => ability.title().to_owned(),
        CheckedAttribute::Will => "Will".to_owned(),
        _ => format!("{attribute:?}").to_uppercase(),
    }
}

impl RollPattern {
    pub fn words(self) -> &'static str {
        match self {
            Self::Triple => "a triple",
            Self::Double => "a double",
            Self::Critical => "a critical",
            Self::NoCriticalSuccess => "no critical success",
        }
    }
}

fn fighter(tag: Option<&str>) -> String {
    tag.map_or_else(|| "a fighter".to_owned(), |tag| format!("a fighter tagged {tag}"))
}
