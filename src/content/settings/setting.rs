//! A design's settings, described well enough to draw a control for each.

use std::{collections::HashMap, fmt};

use serde_json::Value;

use super::keys::{SettingNode, dotted_key, find_path, leaf_paths};
use crate::combat::FatigueRule;
use crate::content::{
    spec::{Design, Numbers, Overrides, RULESET_SCHEMA},
    values::{Problems, ValueKind, ValueSchema, value_text},
};
use crate::rulebook::{HouseRule, house::Sum};
use crate::table::key_as_title;

/// One setting that [`Design::set`] can change.
#[derive(Debug, Clone, PartialEq)]
pub struct Setting {
    /// Its dotted key.
    pub key: String,
    /// The part of the design that it belongs to.
    pub section: SettingSection,
    /// What it is listed under: the key of a table, or the name of a fighter or a doctrine.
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

/// The part of a design that a setting belongs to.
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

/// The values that a setting may take.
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
    /// A house rule's sum, which is set as text.
    Sum,
    /// Text, which [`Design::set`] checks.
    Text,
}

/// A setting on which two designs disagree.
#[derive(Debug, Clone, PartialEq)]
pub struct SettingDifference {
    /// Its dotted key.
    pub key: String,
    /// Its [`Setting::full_title`].
    pub title: String,
    /// Its value in the first; null if it has none.
    pub from: Value,
    /// Its value in the second; null if it has none.
    pub to: Value,
}

impl fmt::Display for SettingDifference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.key == HouseRule::KEY {
            return f.write_str("the tables of the house rule");
        }
        write!(f, "{} from {} to {}", self.key, value_text(&self.from), value_text(&self.to))
    }
}

/// Whether a dotted key is that of a house rule, or of a part of one.
pub fn is_house_rule_key(key: &str) -> bool {
    let top = key.split('.').next().unwrap_or_default();
    top == HouseRule::KEY || HouseRule::TABLES.contains(&top)
}

impl Setting {
    pub fn is_of_house_rule(&self) -> bool {
        is_house_rule_key(&self.key)
    }

    /// An amount of a house rule is a number to its designer, even while it is written as `HT` or `1d6`.
    pub fn is_number(&self) -> bool {
        let last_word = self.key.rsplit('.').next().unwrap_or_default();
        self.value.is_number()
            || self.kind == SettingKind::Sum
            || (self.is_of_house_rule() && ["max", "lose", "gain"].contains(&last_word))
    }

    /// What to call it away from its group: "Stamina die: Drops on".
    pub fn full_title(&self) -> String {
        if self.is_of_house_rule() || self.group_title == self.title {
            self.title.clone()
        } else {
            format!("{}: {}", self.group_title, self.title)
        }
    }

    /// Whether a fighter can have his own value for it.
    pub fn can_be_overridden(&self) -> bool {
        self.section == SettingSection::Rules
            && self.key.split('.').next().is_some_and(Overrides::has_key)
    }

    /// Whether it is one fighter's own value for a rule's setting.
    pub fn is_override(&self) -> bool {
        let own = self.key.strip_prefix("fighters.").and_then(|key| key.strip_prefix(&self.group));
        let table = own.and_then(|key| key.split('.').nth(1));
        self.section == SettingSection::Fighter && table.is_some_and(Overrides::has_key)
    }

    /// Its value as [`Design::set`] would take it.
    pub fn text(&self) -> String {
        match (&self.value, &self.kind) {
            (Value::Null, SettingKind::Text) => String::new(),
            (value, _) => value_text(value),
        }
    }

    fn at(path: &[SettingNode]) -> Self {
        let top = &path[0];
        let leaf = &path[path.len() - 1];
        let (section, depth) = match top.name.as_str() {
            "fighters" => (SettingSection::Fighter, 1),
            "doctrines" => (SettingSection::Doctrine, 1),
            table if RULESET_SCHEMA.field(table).is_some() => (SettingSection::Rules, 0),
            _ => (SettingSection::Scenario, 0),
        };
        // "Axe: Skill" says enough without the "Attacks" that the axe is listed under.
        let below = path[depth + 1..]
            .iter()
            .filter(|node| node.schema.is_single_value() || !node.value.is_array());
        let mut titles: Vec<String> = below.map(title_of).collect();
        let mut group = path[depth].name.clone();
        let mut group_title = path[depth].title.clone();
        // A house rule is one group, in which each table has its own name.
        if is_house_rule_key(&top.name) {
            HouseRule::KEY.clone_into(&mut group);
            HouseRule::TITLE.clone_into(&mut group_title);
            titles[0] = key_as_title(&titles[0]);
        }
        Self {
            key: dotted_key(path),
            section,
            group,
            group_title,
            title: if titles.is_empty() { leaf.title.clone() } else { titles.join(": ") },
            doc: leaf.schema.doc.clone(),
            kind: SettingKind::of(leaf.schema, leaf.value),
            optional: leaf.schema.optional,
            value: leaf.value.clone(),
        }
    }
}

/// An entry of an `also` list has only a number, and is better known by its track.
fn title_of(node: &SettingNode) -> String {
    let track = node.value["track"].as_str().filter(|_| node.title.parse::<usize>().is_ok());
    track.map_or_else(|| node.title.clone(), key_as_title)
}

impl SettingKind {
    fn of(schema: &ValueSchema, value: &Value) -> Self {
        match &schema.kind {
            ValueKind::Flag => Self::Flag,
            &ValueKind::Integer { min, max } => Self::Integer { min, max },
            &ValueKind::Number { min, max } => Self::Number { min, max },
            ValueKind::Choice(names) => Self::Choice(names.clone()),
            // A value that may be a number or text gets a slider while it is a number.
            ValueKind::Either(options) if value.is_number() => Self::of(&options[0], value),
            ValueKind::Either(options) if is_sum(options, value) => Self::Sum,
            ValueKind::List { item, length: None } => match Self::of(item, value) {
                Self::Choice(names) => Self::Choices(names),
                _ => Self::Text,
            },
            _ => Self::Text,
        }
    }
}

/// Whether `value`, which may be a number or text, is a sum with a number in it.
fn is_sum(options: &[ValueSchema], value: &Value) -> bool {
    let sum = value.as_str().and_then(|text| text.parse::<Sum>().ok());
    matches!(options[0].kind, ValueKind::Integer { .. })
        && sum.is_some_and(|sum| sum.stepped(0).is_some())
}

impl Design {
    /// The setting at `key`, however that is spelt.
    pub fn setting(&self, key: &str) -> Result<Setting, Problems> {
        Ok(Setting::at(&find_path(&self.settings_tree(), key)?))
    }

    /// The value of the setting at `key`; null if it is left out.
    pub fn get(&self, key: &str) -> Result<Value, Problems> {
        Ok(self.setting(key)?.value)
    }

    /// Every setting that bears on play: of the ruleset, the scenario, the fighters and the doctrines.
    pub fn settings(&self) -> Vec<Setting> {
        let mut settings = self.settings_of_every_host();
        settings.retain(|setting| {
            setting.section != SettingSection::Rules || !self.is_of_another_host(&setting.group)
        });
        settings
    }

    fn settings_of_every_host(&self) -> Vec<Setting> {
        leaf_paths(&self.settings_tree(), &[]).iter().map(|path| Setting::at(path)).collect()
    }

    /// The settings that `other` has differently. Where its house rule differs in more than
    /// numbers, that is one difference, since its keys could not be changed one at a time.
    pub fn differences(&self, other: &Self) -> Vec<SettingDifference> {
        // A new class or level changes much else, which is not listed as well.
        let mut alike = self.clone();
        let mut of_classes = Vec::new();
        for (own, same) in alike.scenario_mut().fighters_mut().zip(other.scenario().fighters()) {
            if let (Numbers::D20(numbers), Some(theirs)) = (&mut own.numbers, same.numbers.d20())
                && own.name == same.name
            {
                numbers.class = theirs.class;
                numbers.level = theirs.level;
                of_classes
                    .extend(["class", "level"].map(|key| format!("fighters.{}.{key}", own.name)));
            }
        }
        let mut differences = Vec::new();
        if alike.scenario() != self.scenario() {
            differences = self.differences_by_key(&alike);
            differences.retain(|difference| of_classes.contains(&difference.key));
        }
        let mut others = alike.differences_by_key(other);
        // The house rule stays first.
        let at = usize::from(others.first().is_some_and(|first| first.key == HouseRule::KEY));
        others.splice(at..at, differences);
        others
    }

    fn differences_by_key(&self, other: &Self) -> Vec<SettingDifference> {
        let ours = self.settings_of_every_host();
        let theirs = other.settings_of_every_host();
        let [mut before, mut after] = [&ours, &theirs].map(|settings| {
            settings
                .iter()
                .map(|setting| (&setting.key, setting.value.clone()))
                .collect::<HashMap<_, _>>()
        });
        // Values are taken out as they are compared, so a key that both have is compared once.
        let compared = ours.iter().chain(&theirs).map(|setting @ Setting { key, .. }| {
            let [from, to] =
                [&mut before, &mut after].map(|values| values.remove(key).unwrap_or_default());
            SettingDifference { key: key.clone(), title: setting.full_title(), from, to }
        });
        let mut differences: Vec<_> =
            compared.filter(|difference| difference.from != difference.to).collect();
        let is_rewritten = |difference: &SettingDifference| {
            is_house_rule_key(&difference.key)
                && !(difference.from.is_number() && difference.to.is_number())
        };
        if differences.iter().any(is_rewritten)
            || !self.rules().house_table_names().eq(other.rules().house_table_names())
        {
            differences.retain(|difference| !is_house_rule_key(&difference.key));
            let [from, to] = [self, other].map(|design| design.rules().house_tables().into());
            // It comes first, because a fighter's own settings may be for its tables.
            let key = HouseRule::KEY.to_owned();
            differences.insert(0, SettingDifference { key, title: "House rule".into(), from, to });
        }
        differences
    }
}
