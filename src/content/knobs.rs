//! A design's settings, described well enough to draw a control for each.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    Design, Problems,
    formats::RULES,
    settings::{Branch, TREE, branches, is_single, key_of},
    shape::{Kind, Shape},
};

/// One setting that [`Design::set`] can change.
#[derive(Debug, Clone, PartialEq)]
pub struct Setting {
    /// Its dotted key.
    pub key: String,
    /// The part of the design that it belongs to.
    pub section: SettingSection,
    /// Whose it is: the key of a table, or the name of a fighter or a doctrine.
    pub group: String,
    /// The group's heading.
    pub group_title: String,
    /// Its label within the group.
    pub title: String,
    /// What it does.
    pub doc: String,
    /// What it may be.
    pub kind: SettingKind,
    /// Whether it may be left out, by setting it to null.
    pub optional: bool,
    /// What it is now; null if it is left out.
    pub value: Value,
}

/// The parts of a design.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SettingSection {
    /// A table of the ruleset.
    Rules,
    /// The map, the ending, the stages and the sides.
    Scenario,
    /// One fighter's numbers.
    Fighter,
    /// One doctrine's weights.
    Doctrine,
}

/// The values that a knob may take.
#[derive(Debug, Clone, PartialEq)]
pub enum SettingKind {
    /// On or off.
    Flag,
    /// A whole number.
    Integer { min: i64, max: i64 },
    /// Any number.
    Number { min: f64, max: f64 },
    /// One of these.
    Choice(Vec<String>),
    /// A list of any of these.
    Choices(Vec<String>),
    /// Text, which [`Design::set`] checks.
    Text,
}

/// A setting on which two designs disagree.
#[derive(Debug, Clone, PartialEq)]
pub struct SettingDifference {
    /// Its dotted key.
    pub key: String,
    /// Its value in the first; null if it has none.
    pub from: Value,
    /// Its value in the second; null if it has none.
    pub to: Value,
}

impl Setting {
    /// Its value as [`Design::set`] would take it.
    pub fn text(&self) -> String {
        match (&self.value, &self.kind) {
            (Value::Null, SettingKind::Text) => String::new(),
            (value, _) => value_text(value),
        }
    }

    fn at(path: &[Branch]) -> Self {
        let (top, leaf) = (&path[0], &path[path.len() - 1]);
        let (section, depth) = match top.name.as_str() {
            "fighters" => (SettingSection::Fighter, 1),
            "doctrines" => (SettingSection::Doctrine, 1),
            table if RULES.field(table).is_some() => (SettingSection::Rules, 0),
            _ => (SettingSection::Scenario, 0),
        };
        // "Axe: Skill" says enough without the "Attacks" that the axe is listed under.
        let below = path[depth + 1..]
            .iter()
            .filter(|branch| is_single(branch.shape) || !branch.value.is_array());
        let titles: Vec<&str> = below.map(|branch| branch.title.as_str()).collect();
        Self {
            key: key_of(path),
            section,
            group: path[depth].name.clone(),
            group_title: path[depth].title.clone(),
            title: if titles.is_empty() { leaf.title.clone() } else { titles.join(": ") },
            doc: leaf.shape.doc.clone(),
            kind: SettingKind::of(leaf.shape),
            optional: leaf.shape.optional,
            value: leaf.value.clone(),
        }
    }
}

/// A setting's value as a person would type it after `--set KEY=`.
pub fn value_text(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(value_text).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

impl SettingKind {
    fn of(shape: &Shape) -> Self {
        match &shape.kind {
            Kind::Flag => Self::Flag,
            &Kind::Integer { min, max } => Self::Integer { min, max },
            &Kind::Number { min, max } => Self::Number { min, max },
            Kind::Choice(names) => Self::Choice(names.clone()),
            Kind::List { item, length: None } => match Self::of(item) {
                Self::Choice(names) => Self::Choices(names),
                _ => Self::Text,
            },
            _ => Self::Text,
        }
    }
}

impl Design {
    /// The setting at `key`, however that is spelt.
    pub fn setting(&self, key: &str) -> Result<Setting, Problems> {
        Ok(Setting::at(&self.follow(&self.tree(), key)?))
    }

    /// Every setting that bears on play: the ruleset's, the scenario's, each fighter's and each doctrine's.
    pub fn settings(&self) -> Vec<Setting> {
        let mut knobs = Vec::new();
        gather(&TREE, &self.tree(), &mut Vec::new(), &mut knobs);
        knobs
    }

    /// The settings that `other` has differently.
    pub fn differences(&self, other: &Self) -> Vec<SettingDifference> {
        let theirs = other.settings();
        let mut unmatched: HashMap<&str, &Value> =
            theirs.iter().map(|knob| (knob.key.as_str(), &knob.value)).collect();
        let mut differences = Vec::new();
        for Setting { key, value: from, .. } in self.settings() {
            let to = unmatched.remove(key.as_str()).cloned().unwrap_or_default();
            differences.push(SettingDifference { key, from, to });
        }
        for knob in theirs.iter().filter(|knob| unmatched.contains_key(knob.key.as_str())) {
            differences.push(SettingDifference {
                key: knob.key.clone(),
                from: Value::Null,
                to: knob.value.clone(),
            });
        }
        differences.retain(|difference| difference.from != difference.to);
        differences
    }
}

fn gather<'a>(
    shape: &'a Shape,
    value: &'a Value,
    path: &mut Vec<Branch<'a>>,
    knobs: &mut Vec<Setting>,
) {
    const ONLY_WORDS: [&str; 4] = ["name", "question", "notes", "description"];

    for branch in branches(shape, value) {
        let (shape, value, is_words) =
            (branch.shape, branch.value, ONLY_WORDS.contains(&branch.name.as_str()));
        path.push(branch);
        if !is_single(shape) {
            gather(shape, value, path, knobs);
        } else if !is_words {
            knobs.push(Setting::at(path));
        }
        path.pop();
    }
}
