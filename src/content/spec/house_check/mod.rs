//! Finds what is wrong with a house rule whose keys are each valid.

mod numbers;
mod options;
mod tables;
mod tracks;

use super::house_size::{MAX_TABLES, MAX_TRACKS};
use crate::content::values::{KeyPath, Problem, Problems, same_name, suggest};
use crate::rulebook::house::{HouseRule, NamedTables};

const MAX_NAME: usize = 40;

/// The rule with each track and level that it names spelt as that is declared. `rule_keys` are the
/// keys of the other rules that are on, which a track cannot be called.
pub(super) fn check_house_rule(rule: HouseRule, rule_keys: &[&str]) -> Result<HouseRule, Problems> {
    let mut checker = Checker { declared: &rule, problems: Problems::default() };
    let mut spelt = rule.clone();
    checker.each("tracks", &mut spelt.tracks, |checker, path, name, spec| {
        if ["fp", "hp"].iter().any(|key| same_name(key, name)) {
            let help = "a table can use a built-in track without declaring it";
            checker.refuse(path, format!("`{name}` is the name of something built in"), help);
        } else if rule_keys.iter().any(|key| same_name(key, name)) {
            let help = "switch that rule off, or give the track another name";
            checker.refuse(path, format!("`{name}` is built in, and its rule is on"), help);
        }
        checker.track(path, name, spec);
    });
    checker.refuse_circle_of_caps(&spelt.tracks);
    checker.each("when", &mut spelt.when, |checker, path, _, spec| checker.when(path, spec));
    checker.each("while", &mut spelt.while_, |checker, path, _, spec| checker.while_(path, spec));
    checker.each("may", &mut spelt.may, |checker, path, _, spec| checker.may(path, spec));

    if let Some((name, _)) = rule.tracks.0.get(MAX_TRACKS) {
        let message = format!("there are more tracks than the limit of {MAX_TRACKS}");
        checker.problems.add(&KeyPath::of("tracks").key(name), message);
    }
    let mut tables = paths("when", &rule.when)
        .chain(paths("while", &rule.while_))
        .chain(paths("may", &rule.may));
    if let Some(path) = tables.nth(MAX_TABLES) {
        let message = format!(
            "there are more `when`, `while` and `may` tables than the limit of {MAX_TABLES}"
        );
        checker.problems.add(&path, message);
    }
    checker.problems.into_result(spelt)
}

fn paths<T>(kind: &str, tables: &NamedTables<T>) -> impl Iterator<Item = KeyPath> {
    tables.0.iter().map(|(name, _)| KeyPath::of(kind).key(name))
}

/// If `is_so`, the table has a fault at `key`.
struct Fault<'a> {
    is_so: bool,
    key: &'a str,
    message: &'a str,
    help: &'a str,
}

struct Checker<'a> {
    declared: &'a HouseRule,
    problems: Problems,
}

impl Checker<'_> {
    fn refuse(&mut self, path: &KeyPath, message: impl Into<String>, help: &str) {
        self.problems.add(path, Problem::new(message).help(help));
    }

    fn refuse_faults<'a>(&mut self, table: &KeyPath, faults: impl IntoIterator<Item = Fault<'a>>) {
        for Fault { key, message, help, .. } in faults.into_iter().filter(|fault| fault.is_so) {
            self.refuse(&table.key(key), message, help);
        }
    }

    fn each<T>(
        &mut self,
        kind: &str,
        tables: &mut NamedTables<T>,
        check: impl Fn(&mut Self, &KeyPath, &str, &mut T),
    ) {
        let names: Vec<_> = tables.0.iter().map(|(name, _)| name.clone()).collect();
        for (at, (name, spec)) in tables.0.iter_mut().enumerate() {
            let path = KeyPath::of(kind).key(name);
            self.name(&path, name, &names[..at]);
            check(self, &path, name, spec);
        }
    }

    fn name(&mut self, path: &KeyPath, name: &str, earlier: &[String]) {
        let is_plain = |letter: char| !letter.is_control() && !matches!(letter, '.' | ',' | '=');
        if !(1..=MAX_NAME).contains(&name.trim().chars().count()) || !name.chars().all(is_plain) {
            let help = format!("use 1 to {MAX_NAME} characters, with no full stop, comma or =");
            self.refuse(path, format!("{name:?} cannot be a name"), &help);
        } else if earlier.iter().any(|other| same_name(other, name)) {
            self.refuse(path, format!("`{name}` is named twice"), "give each a name of its own");
        }
    }

    /// Respells the name of a track, which is at `path`, and says whether there is such a track.
    fn find_track(&mut self, path: &KeyPath, name: &mut String) -> bool {
        let names = self.declared.track_names();
        let Some(known) = names.clone().find(|known| same_name(known, name)) else {
            self.refuse(path, format!("there is no track called `{name}`"), &suggest(name, names));
            return false;
        };
        known.clone_into(name);
        true
    }
}
