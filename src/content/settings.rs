//! Reading and changing any one value of a design by a dotted key, such as `stamina.drop_on`.

use std::sync::LazyLock;

use serde_json::Value;

use super::{
    Design, Library, Problem, Problems,
    conform::conformed,
    document::{Table, from_value, into_table, to_value},
    formats::{DOCTRINE, FIGHTER, RULES, SCENARIO},
    shape::{Field, Kind, Shape},
    spelling::{nearest, same_name, suggest},
    trail::Trail,
};

/// The shape of [`Design::tree`].
pub(super) static TREE: LazyLock<Shape> = LazyLock::new(|| {
    let fighters = Shape::new(Kind::List { item: Box::new(FIGHTER.clone()), length: None }, "");
    let doctrines = Shape::new(Kind::Dictionary(Box::new(DOCTRINE.clone())), "");
    let mut scenario = SCENARIO.clone();
    scenario
        .fields_at(&["sides"])
        .into_iter()
        .for_each(|fields| fields.retain(|field| field.key != "fighters"));
    let fields = RULES.fields().iter().chain(scenario.fields()).cloned();
    let fields =
        fields.chain([Field::new("fighters", fighters), Field::new("doctrines", doctrines)]);
    Shape::new(Kind::Table(fields.collect()), "")
});

/// One step down the tree.
#[derive(Clone)]
pub(super) struct Branch<'a> {
    /// What a key calls it.
    pub name: String,
    /// What a label calls it.
    pub title: String,
    /// Its position, if it is in a list.
    pub index: Option<usize>,
    pub shape: &'a Shape,
    pub value: &'a Value,
}

/// The steps that lead down from a value. A list's items go by name, or else by number from 1.
pub(super) fn branches<'a>(shape: &'a Shape, value: &'a Value) -> Vec<Branch<'a>> {
    let branch_to = |name: String, index, shape, value| Branch {
        title: name.clone(),
        name,
        index,
        shape,
        value,
    };
    match (&shape.kind, value) {
        (Kind::Table(fields), Value::Object(_)) => {
            let branch = |field: &'a Field| Branch {
                title: field.title(),
                ..branch_to(field.key.clone(), None, &field.shape, &value[&field.key])
            };
            fields.iter().map(branch).collect()
        }
        (Kind::Dictionary(entry), Value::Object(entries)) => entries
            .iter()
            .map(|(name, value)| branch_to(name.clone(), None, entry, value))
            .collect(),
        (Kind::List { item, .. }, Value::Array(items)) if !item.fields().is_empty() => {
            let names = || items.iter().filter_map(|item| item["name"].as_str());
            let is_unique = |name: &&str| {
                !name.is_empty()
                    && names().filter(|other| other.eq_ignore_ascii_case(name)).count() == 1
            };
            let each = items.iter().enumerate().map(|(index, value)| {
                let name = value["name"]
                    .as_str()
                    .filter(is_unique)
                    .map_or_else(|| (index + 1).to_string(), str::to_owned);
                branch_to(name, Some(index), item, value)
            });
            each.collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn key_of(path: &[Branch]) -> String {
    path.iter().map(|branch| branch.name.as_str()).collect::<Vec<_>>().join(".")
}

impl Design {
    /// The value at `key`; null if it is left out.
    pub fn get(&self, key: &str) -> Result<Value, Problems> {
        let tree = self.tree();
        Ok(self.follow(&tree, key)?.last().map(|leaf| leaf.value.clone()).unwrap_or_default())
    }

    /// Changes one value to what a person typed, as `--set` does. A refusal changes nothing.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Problems> {
        if same_name(text, "none") && self.setting(key).is_ok_and(|knob| knob.optional) {
            return self.set_value(key, Value::Null);
        }
        let unquoted = ['"', '\'']
            .into_iter()
            .find_map(|quote| text.trim().strip_prefix(quote)?.strip_suffix(quote));
        self.set_value(key, unquoted.unwrap_or(text))
    }

    /// Changes one value. A refusal changes nothing.
    pub fn set_value(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Problems> {
        let before = self.tree();
        let path = self.follow(&before, key)?;
        let (top, leaf) = (&path[0], &path[path.len() - 1]);
        let mut tree = before.clone();
        let slot = path.iter().fold(&mut tree, |value, branch| match branch.index {
            Some(index) => &mut value[index],
            None => &mut value[&branch.name],
        });
        *slot = conformed(&value.into(), leaf.shape, &Trail::named(&key_of(&path)))?;

        let mut tree = into_table(tree);
        let mut changed = self.clone();
        match top.name.as_str() {
            "doctrines" => changed
                .set_doctrine(&path[1].name, from_value(tree["doctrines"][&path[1].name].take())?),
            "fighters" => {
                let index = path[1].index.unwrap_or_default();
                if let Some(fighter) = changed.scenario_mut().fighters_mut().nth(index) {
                    *fighter = from_value(tree["fighters"][index].take())?;
                }
            }
            table if RULES.field(table).is_some() => {
                changed.set_rules(self.rules().with_table(table, tree[table].take())?);
            }
            _ => {
                tree.retain(|key, _| SCENARIO.field(key).is_some());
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
        match key.split_once('.').and_then(|(table, rest)| Some((RULES.field(table)?, rest))) {
            Some((table, rest)) => same_name(rest, "enabled") || self.rules().is_on(&table.key),
            None => true,
        }
    }

    /// Everything that a key can reach, as one value.
    pub(super) fn tree(&self) -> Value {
        let mut tree: Table = self.rules().tables().clone();
        tree.extend(into_table(to_value(self.scenario())));
        tree.insert("fighters".to_owned(), self.scenario().fighters().map(to_value).collect());
        let doctrines = self.doctrines().map(|(name, doctrine)| (name, to_value(doctrine)));
        tree.insert("doctrines".to_owned(), doctrines.collect());
        tree.into()
    }

    /// The steps from the top of `tree` to the single value that `key` names. There is at least one.
    pub(super) fn follow<'a>(
        &self,
        tree: &'a Value,
        key: &str,
    ) -> Result<Vec<Branch<'a>>, Problem> {
        let mut path: Vec<Branch> = Vec::new();
        let mut rest = Some(key);
        loop {
            let (shape, value) =
                path.last().map_or((&*TREE, tree), |branch| (branch.shape, branch.value));
            let choices = branches(shape, value);
            let Some(words) = rest else {
                return if is_single(shape) { Ok(path) } else { Err(not_single(&path, &choices)) };
            };
            let Some((branch, after)) = step(words, &choices) else {
                return Err(self.unknown(key, words, &path, &choices));
            };
            path.push(branch.clone());
            rest = after;
        }
    }

    fn unknown(&self, key: &str, words: &str, path: &[Branch], choices: &[Branch]) -> Problem {
        let (word, after) = words.split_at(words.find('.').unwrap_or(words.len()));
        let names = || choices.iter().map(|branch| branch.name.as_str());
        let known = if path.is_empty() { String::new() } else { key_of(path) + "." };
        let elsewhere = self
            .settings()
            .into_iter()
            .find(|knob| knob.key.rsplit('.').next().is_some_and(|last| same_name(last, key)));
        let help = match (elsewhere, nearest(word, names())) {
            (Some(knob), _) => format!("did you mean `{}`?", knob.key),
            (_, Some(name)) => format!("did you mean `{known}{name}{after}`?"),
            _ if choices.is_empty() => format!("`{}` has no settings inside it here", key_of(path)),
            _ => suggest(word, names()),
        };
        Problem::new(format!("there is no setting `{key}`")).help(help)
    }
}

/// The branch that `words` starts with, and what follows. A name may itself have dots in it.
fn step<'a, 'b, 'c>(
    words: &'c str,
    choices: &'b [Branch<'a>],
) -> Option<(&'b Branch<'a>, Option<&'c str>)> {
    let splits = words.rmatch_indices('.').map(|(dot, _)| (&words[..dot], Some(&words[dot + 1..])));
    std::iter::once((words, None)).chain(splits).find_map(|(word, after)| {
        let word = word.trim().trim_matches(['"', '\'']);
        let by_number = || {
            choices
                .iter()
                .find(|branch| branch.index.is_some_and(|index| word.parse() == Ok(index + 1)))
        };
        let by_name = choices
            .iter()
            .find(|branch| branch.name == word)
            .or_else(|| choices.iter().find(|branch| same_name(&branch.name, word)));
        Some((by_name.or_else(by_number)?, after))
    })
}

/// Whether it is one value, and not a table of them.
pub(super) fn is_single(shape: &Shape) -> bool {
    match &shape.kind {
        Kind::Table(_) | Kind::Dictionary(_) => false,
        Kind::List { item, .. } => is_single(item),
        _ => true,
    }
}

fn not_single(path: &[Branch], choices: &[Branch]) -> Problem {
    let names: Vec<&str> = choices.iter().map(|branch| branch.name.as_str()).collect();
    let problem = Problem::new(format!("`{}` is a table, not one setting", key_of(path)));
    if names.is_empty() {
        problem
    } else {
        problem.help(format!("add one of {}", names.join(", ")))
    }
}
