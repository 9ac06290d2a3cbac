//! Finds what is wrong with a house rule whose keys are each valid.

use super::house_size::{MAX_TABLES, MAX_TRACKS};
use crate::content::values::{KeyPath, Problem, Problems, same_name, suggest};
use crate::rulebook::house::{
    ConditionSpec, HouseRule, LevelSpec, MaySpec, NamedTables, NumberOr, Takes, TestDice,
    TrackKind, TrackSpec, WhenSpec, WhileSpec,
};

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
        checker.track(path, spec);
    });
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

struct Checker<'a> {
    declared: &'a HouseRule,
    problems: Problems,
}

impl Checker<'_> {
    fn refuse(&mut self, path: &KeyPath, message: impl Into<String>, help: &str) {
        self.problems.add(path, Problem::new(message).help(help));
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

    fn track(&mut self, path: &KeyPath, spec: &TrackSpec) {
        if [spec.max.is_some(), spec.levels.is_some(), spec.die.is_some()]
            .map(u8::from)
            .iter()
            .sum::<u8>()
            != 1
        {
            let help = "`max` makes a pool, `levels` named levels, and `die` a die that falls";
            self.refuse(path, "a track needs exactly one of `max`, `levels` and `die`", help);
        }
        let Some(levels) = &spec.levels else { return };
        if levels.len() < 2 {
            let help = "list them best first, as in levels = [\"fresh\", \"tired\"]";
            self.refuse(&path.key("levels"), "a track needs at least two levels", help);
        }
        for (at, level) in levels.iter().enumerate() {
            self.name(&path.key("levels").item(at), level, &levels[..at]);
        }
    }

    /// Respells the `track` of the table at `path`, and says whether there is such a track.
    fn find_track(&mut self, path: &KeyPath, name: &mut String) -> bool {
        let names = self.declared.track_names();
        let Some(known) = names.clone().find(|known| same_name(known, name)) else {
            self.refuse(
                &path.key("track"),
                format!("there is no track called `{name}`"),
                &suggest(name, names),
            );
            return false;
        };
        known.clone_into(name);
        true
    }

    /// Respells a level of `track`, and gives its height.
    fn find_level(&mut self, path: &KeyPath, track: &str, level: &mut LevelSpec) -> Option<i32> {
        let kind = self.declared.kind_of(track);
        let names = kind.level_names();
        if let NumberOr::Text(name) = level
            && let Some(known) = names.iter().find(|known| same_name(known, name))
        {
            name.clone_from(known);
        }
        let found = kind.level(level).filter(|&place| place >= 0 || matches!(track, "fp" | "hp"));
        if found.is_none() {
            let help = match kind {
                TrackKind::Pool => "it is a pool, so give a number from 0 up".to_owned(),
                _ => suggest(&level.to_string(), names.iter().map(String::as_str)),
            };
            self.refuse(path, format!("`{track}` has no level `{level}`"), &help);
        }
        found
    }

    fn range(&mut self, path: &KeyPath, track: &mut String, ends: [&mut Option<LevelSpec>; 2]) {
        if !self.find_track(path, track) {
            return;
        }
        let [least, most] = ends;
        let least =
            least.as_mut().and_then(|level| self.find_level(&path.key("at_least"), track, level));
        let most =
            most.as_mut().and_then(|level| self.find_level(&path.key("at_most"), track, level));
        if least.zip(most).is_some_and(|(least, most)| least > most) {
            let message = "no level is within both `at_least` and `at_most`";
            self.refuse(
                &path.key("at_least"),
                message,
                "lower is worse, so `at_most` names the better end",
            );
        }
    }

    fn condition(&mut self, table: &KeyPath, condition: &mut Option<ConditionSpec>) {
        let Some(ConditionSpec { track, at_least, at_most }) = condition else { return };
        if at_least.is_none() && at_most.is_none() {
            let help = "as in if = { track = \"wind\", at_most = 3 }";
            self.refuse(&table.key("if"), "`if` needs `at_most` or `at_least`", help);
        }
        self.range(&table.key("if"), track, [at_least, at_most]);
    }

    fn when(&mut self, path: &KeyPath, spec: &mut WhenSpec) {
        let is_known = self.find_track(path, &mut spec.track);
        self.condition(path, &mut spec.condition);
        let WhenSpec { on, track, lose, roll, check, .. } = &*spec;
        let is_own_of_no_die = is_known
            && *roll == Some(TestDice::Own)
            && self.declared.kind_of(track) != TrackKind::Die;
        let must_pay = spec.must_pay == Some(true);
        let faults = [
            (on.is_empty(), "on", "`on` names no event", "name one, as in on = \"attack\""),
            (
                lose.is_none() && spec.gain.is_none(),
                "track",
                "this table moves nothing",
                "add `lose` or `gain`",
            ),
            (
                roll.is_some() && check.is_some(),
                "check",
                "a table can have one test, and this has both `roll` and `check`",
                "take one out, or make two tables",
            ),
            (
                is_own_of_no_die,
                "roll",
                &*format!("`own` rolls the die that he is on, and `{track}` is not a die"),
                "name a die, as in roll = \"d20\"",
            ),
            (
                spec.fails_on.is_some() && roll.is_none(),
                "fails_on",
                "`fails_on` needs a `roll`",
                "add one, as in roll = \"d20\"",
            ),
            (
                spec.modifier.is_some() && check.is_none(),
                "modifier",
                "`modifier` needs a `check`",
                "add one, as in check = \"HT\"",
            ),
            (
                spec.shows.is_some() && !on.iter().any(|event| event.has_roll()),
                "shows",
                "`shows` needs an event with a roll, and none of these has one",
                "attack, defence and hit are some that do",
            ),
            (
                must_pay && lose.is_none(),
                "must_pay",
                "`must_pay` needs a `lose`",
                "say what the act costs",
            ),
            (
                must_pay && !on.iter().any(|event| event.is_chosen()),
                "must_pay",
                "`must_pay` needs an act that he chooses, and none of these is one",
                "attack, defence and run are some that are",
            ),
        ];
        for (_, key, message, help) in faults.into_iter().filter(|fault| fault.0) {
            self.refuse(&path.key(key), message, help);
        }
    }

    fn while_(&mut self, path: &KeyPath, spec: &mut WhileSpec) {
        self.condition(path, &mut spec.condition);
        let has_levels = spec.at_most.is_some() || spec.at_least.is_some() || spec.each.is_some();
        match &mut spec.track {
            Some(track) if has_levels || spec.condition.is_some() => {
                self.range(path, track, [&mut spec.at_least, &mut spec.at_most]);
            }
            Some(_) => {
                let message = "this table does not say at which levels it applies";
                self.refuse(&path.key("track"), message, "add `at_most`, `at_least` or `each`");
            }
            None if has_levels => self.refuse(
                path,
                "this table gives levels, but no `track`",
                "add the `track` that they are of",
            ),
            None => {}
        }
    }

    fn may(&mut self, path: &KeyPath, spec: &mut MaySpec) {
        self.find_track(path, &mut spec.track);
        self.condition(path, &mut spec.condition);
        if let Some(pay) = &mut spec.pay {
            self.find_track(&path.key("pay"), &mut pay.track);
        }
        let has_a_price = spec.pay.as_ref().is_some_and(|pay| {
            let comes_back = pay.track == spec.track && spec.ally_within.is_none();
            match (&pay.lose, &spec.gain) {
                (NumberOr::Number(0), _) => false,
                (NumberOr::Number(lose), NumberOr::Number(gain)) => !comes_back || lose > gain,
                _ => !comes_back,
            }
        });
        if spec.takes == Takes::Nothing && spec.uses.is_none() && !has_a_price {
            let message = "this is free and has no limit, so it could be taken for ever";
            let help = "add `uses`, make him `pay` from another track, or have it take a \"turn\"";
            self.refuse(&path.key("takes"), message, help);
        }
    }
}
