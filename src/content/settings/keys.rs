//! Reading and changing any one value of a design by a dotted key, such as `stamina.drop_on`.

use std::sync::LazyLock;

use enum_map::EnumMap;
use serde::Deserialize;
use serde_json::Value;
use strum::VariantArray;

use crate::combat::{FatigueRule, Host};
use crate::content::{
    load::Library,
    spec::{
        DOCTRINE_SCHEMA, Design, ENABLED, FIGHTER_SCHEMAS, HOST, Overrides, RULESET_SCHEMA,
        SCENARIO_SCHEMAS,
    },
    values::{
        FieldSchema, KeyPath, Problem, Problems, ValueKind, ValueSchema, from_value, into_table,
        nearest, normalized, same_name, suggest, to_value, value_from_text,
    },
};
use crate::{rulebook::HouseRule, table::key_as_words};

/// The schema of [`Design::settings_tree`].
static TREE_SCHEMAS: LazyLock<EnumMap<Host, ValueSchema>> =
    LazyLock::new(|| EnumMap::from_fn(tree_schema));

fn tree_schema(host: Host) -> ValueSchema {
    let fighters = ValueKind::List { item: Box::new(FIGHTER_SCHEMAS[host].clone()), length: None };
    let doctrines = ValueKind::Dictionary(Box::new(DOCTRINE_SCHEMA.clone()));
    let mut scenario = SCENARIO_SCHEMAS[host].clone();
    scenario.fields_at(&["sides"]).retain(|field| field.key != "fighters");
    let mut fields = [RULESET_SCHEMA.fields(), scenario.fields()].concat();
    fields.push(FieldSchema::new("fighters", fighters, ""));
    fields.push(FieldSchema::new("doctrines", doctrines, ""));
    ValueSchema::new(ValueKind::Table(fields))
}

/// A table, list item or single value in [`Design::settings_tree`].
#[derive(Clone)]
pub struct SettingNode<'a> {
    /// What a dotted key calls it.
    pub name: String,
    /// What a label calls it.
    pub title: String,
    /// Its position, if it is in a list.
    index: Option<usize>,
    pub schema: &'a ValueSchema,
    pub value: &'a Value,
}

impl<'a> SettingNode<'a> {
    fn new(name: &str, schema: &'a ValueSchema, value: &'a Value) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            index: None,
            schema: schema.narrowed_to(value),
            value,
        }
    }
}

/// The nodes just below the end of `path`. A list's items go by name, or else by number from 1.
fn children<'a>(tree: &'a Value, path: &[SettingNode<'a>]) -> Vec<SettingNode<'a>> {
    let whole = || (&TREE_SCHEMAS[Host::deserialize(&tree[HOST]).unwrap_or_default()], tree);
    let (schema, value) = path.last().map_or_else(whole, |step| (step.schema, step.value));
    match (&schema.kind, value) {
        (ValueKind::Table(fields), Value::Object(_) | Value::Null) => {
            let node = |field: &'a FieldSchema| SettingNode {
                title: field.title(),
                ..SettingNode::new(&field.key, &field.schema, &value[&field.key])
            };
            fields.iter().map(node).collect()
        }
        (ValueKind::Dictionary(entry), Value::Object(entries)) => {
            entries.iter().map(|(name, value)| SettingNode::new(name, entry, value)).collect()
        }
        (ValueKind::List { item, .. }, Value::Array(items)) if !item.fields().is_empty() => {
            let names = || items.iter().filter_map(|item| item["name"].as_str());
            let is_unique = |name: &&str| {
                !name.is_empty()
                    && names().filter(|known| known.eq_ignore_ascii_case(name)).count() == 1
            };
            let nodes = items.iter().enumerate().map(|(index, value)| {
                let number = (index + 1).to_string();
                let name = value["name"].as_str().filter(is_unique).unwrap_or(&number);
                // A house rule's further changes have no names, and are known by their tracks.
                let track =
                    value["track"].as_str().map(|track| format!("Also {}", key_as_words(track)));
                let node = SettingNode::new(name, item, value);
                SettingNode { index: Some(index), title: track.unwrap_or(node.title), ..node }
            });
            nodes.collect()
        }
        _ => Vec::new(),
    }
}

pub fn dotted_key(path: &[SettingNode]) -> String {
    path.iter().map(|node| node.name.as_str()).collect::<Vec<_>>().join(".")
}

/// The path to each single value below `path` that bears on play. Of a house rule, and of a
/// fighter's own settings for a rule, only those that are given count.
pub fn leaf_paths<'a>(tree: &'a Value, path: &[SettingNode<'a>]) -> Vec<Vec<SettingNode<'a>>> {
    // What only describes, and a correction, which may be thousands of weights.
    const UNLISTED_KEYS: [&str; 7] =
        ["name", HOST, "question", "measure", "notes", "description", "correction"];

    let lists_only_given = match path {
        [top, _, table, ..] if top.name == "fighters" => Overrides::has_key(&table.name),
        [top, ..] => HouseRule::TABLES.contains(&top.name.as_str()),
        [] => false,
    };
    let paths_through = |node: SettingNode<'a>| match node.schema.is_single_value() {
        is_single if node.value.is_null() && (lists_only_given || !is_single) => Vec::new(),
        true if UNLISTED_KEYS.contains(&node.name.as_str()) => Vec::new(),
        true => vec![[path, &[node]].concat()],
        false => leaf_paths(tree, &[path, &[node]].concat()),
    };
    children(tree, path).into_iter().flat_map(paths_through).collect()
}

/// The nodes from the top of `tree` down to the single value that `key` names.
pub fn find_path<'a>(tree: &'a Value, key: &str) -> Result<Vec<SettingNode<'a>>, Problem> {
    let mut path = Vec::new();
    let mut unread = Some(key);
    while let Some(rest) = unread {
        let (node, after) = match_child(rest, &children(tree, &path))
            .ok_or_else(|| unknown_key(tree, key, rest, &path))?;
        path.push(node);
        unread = after;
    }
    if path[path.len() - 1].schema.is_single_value() {
        return Ok(path);
    }
    let names: Vec<String> = children(tree, &path).into_iter().map(|node| node.name).collect();
    let problem = Problem::new(format!("`{}` is a table, not one setting", dotted_key(&path)));
    let help = format!("add one of {}", names.join(", "));
    Err(if names.is_empty() { problem } else { problem.help(help) })
}

/// The child whose name `key` starts with, and the rest of the key. A name may have dots in it.
fn match_child<'a, 'k>(
    key: &'k str,
    children: &[SettingNode<'a>],
) -> Option<(SettingNode<'a>, Option<&'k str>)> {
    let splits = key.rmatch_indices('.').map(|(dot, _)| (&key[..dot], Some(&key[dot + 1..])));
    std::iter::once((key, None)).chain(splits).find_map(|(word, after)| {
        let word = word.trim().trim_matches(['"', '\'']);
        let is_numbered = |index: usize| word.parse() == Ok(index + 1);
        let child = (children.iter().find(|node| node.name == word))
            .or_else(|| children.iter().find(|node| same_name(&node.name, word)))
            .or_else(|| children.iter().find(|node| node.index.is_some_and(is_numbered)))?;
        Some((child.clone(), after))
    })
}

/// Refuses `key`, which matched as far as `path`, leaving `rest`.
fn unknown_key<'a>(tree: &'a Value, key: &str, rest: &str, path: &[SettingNode<'a>]) -> Problem {
    let (word, after) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    let children = children(tree, path);
    let known = dotted_key(path);
    let names = || children.iter().map(|node| node.name.as_str());
    let mut leaves = leaf_paths(tree, &[]).into_iter();
    let elsewhere = leaves.find(|path| path.last().is_some_and(|leaf| same_name(&leaf.name, key)));
    let help = match (elsewhere, nearest(word, names())) {
        (Some(path), _) => format!("did you mean `{}`?", dotted_key(&path)),
        (_, Some(name)) if path.is_empty() => format!("did you mean `{name}{after}`?"),
        (_, Some(name)) => format!("did you mean `{known}.{name}{after}`?"),
        _ if children.is_empty() => format!("`{known}` has no settings inside it here"),
        _ => suggest(word, names()),
    };
    Problem::new(format!("there is no setting `{key}`")).help(help)
}

impl Design {
    /// Changes one value to what a person typed, as `--set` does. A refusal changes nothing.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Problems> {
        if key == HouseRule::KEY {
            let tables = serde_json::from_str::<Value>(text);
            return self.set_value(
                key,
                tables.map_err(|error| Problems::new(format!("`{key}` must be JSON: {error}")))?,
            );
        }
        let tree = self.settings_tree();
        let path = find_path(&tree, key)?;
        self.set_value(key, value_from_text(text, path[path.len() - 1].schema))
    }

    /// Changes one value, or under [`HouseRule::KEY`] the whole house rule. A refusal changes nothing.
    pub fn set_value(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Problems> {
        if key == HouseRule::KEY {
            return self
                .rules()
                .with_house_tables(&value.into())
                .map(|rules| self.set_rules(rules));
        }
        let before = self.settings_tree();
        let path = find_path(&before, key)?;
        let top = &path[0];
        let leaf = &path[path.len() - 1];
        let mut tree = before.clone();
        let slot = path.iter().fold(&mut tree, |value, node| match node.index {
            Some(index) => &mut value[index],
            None => &mut value[&node.name],
        });
        *slot = normalized(&value.into(), leaf.schema, &KeyPath::named(&dotted_key(&path)))?;

        let mut tree = into_table(tree);
        let mut changed = self.clone();
        match top.name.as_str() {
            "doctrines" => {
                let name = &path[1].name;
                changed.set_doctrine(name, from_value(tree["doctrines"][name].take())?);
            }
            "fighters" => {
                let index = path[1].index.unwrap_or_default();
                if let Some(fighter) = changed.scenario_mut().fighters_mut().nth(index) {
                    // The tree has what his class gives him too, and only what has changed becomes his own.
                    let key = &path[2].name;
                    let new = tree["fighters"][index][key].take();
                    if new != before["fighters"][index][key] {
                        let mut own = to_value(fighter);
                        own[key] = new;
                        *fighter = from_value(own)?;
                    }
                }
            }
            table if RULESET_SCHEMA.field(table).is_some() => {
                changed.set_rules(self.rules().with_table(table, tree[table].take())?);
            }
            _ => {
                tree.retain(|key, _| SCENARIO_SCHEMAS[self.host()].field(key).is_some());
                *changed.scenario_mut() = from_value(tree)?;
            }
        }
        if leaf.name == "ai" {
            changed.load_missing_doctrines(&Library::standard())?;
        }
        *self = changed;
        Ok(())
    }

    /// Whether changing `key` could matter: a rule's settings do nothing while the rule is off.
    pub fn setting_has_effect(&self, key: &str) -> bool {
        let tree = self.settings_tree();
        let path = find_path(&tree, key).unwrap_or_default();
        let path = if path.first().is_some_and(|top| top.name == "fighters") {
            &path[2..]
        } else {
            &path[..]
        };
        let [table, .., leaf] = path else { return true };
        let table = &table.name;
        let rest = &leaf.name;
        let is_on = |table: &FieldSchema| self.rules().is_on(&table.key);
        !self.is_of_another_host(table)
            && (same_name(rest, ENABLED) || RULESET_SCHEMA.field(table).is_none_or(is_on))
    }

    /// Whether the ruleset's `table` holds the settings of a host that this fight is not played in.
    pub(super) fn is_of_another_host(&self, table: &str) -> bool {
        Host::VARIANTS.iter().any(|&host| host != self.host() && host.tables().contains(&table))
    }

    /// Everything that a dotted key can reach, as one value.
    pub(super) fn settings_tree(&self) -> Value {
        let mut tree = self.rules().tables.clone();
        tree.extend(into_table(to_value(self.scenario())));
        let with_house_tables = |mut fighter: Value| {
            // He can have his own values for any table that the house rule has.
            for (kind, name) in self.rules().house_table_names() {
                let own = fighter[kind].as_object().into_iter().flatten();
                if !own.into_iter().any(|(known, _)| same_name(known, name)) {
                    fighter[kind][name] = Value::Null;
                }
            }
            fighter
        };
        let fighters = self.scenario().fighters().map(|fighter| to_value(&fighter.filled_in()));
        let fighters = fighters.map(with_house_tables);
        tree.insert("fighters".to_owned(), fighters.collect());
        let doctrines = self.doctrines().map(|(name, doctrine)| (name, to_value(doctrine)));
        tree.insert("doctrines".to_owned(), doctrines.collect());
        tree.into()
    }
}
