//! The sums, amounts and levels of a house rule.

use strum::VariantArray;

use super::Checker;
use crate::content::values::{KeyPath, nearest, same_name, suggest};
use crate::rulebook::house::{
    AlsoSpec, AmountSpec, AmountText, ConditionSpec, HouseEvent, LevelSpec, Meaning, NumberOr, Sum,
    SumScope, TrackKind,
};
use crate::table::{Variable, listed};

/// What a sum may use, where it stands.
#[derive(Clone, Copy)]
pub(super) struct Allowed<'a> {
    pub scope: SumScope,
    pub shares: bool,
    /// The events that it is worked out on.
    pub events: &'a [HouseEvent],
    /// It is worked out after a test, whose margin it can name.
    pub test_margin: bool,
}

impl Allowed<'_> {
    pub const SHEET: Self =
        Self { scope: SumScope::Sheet, shares: true, events: &[], test_margin: false };
}

impl Checker<'_> {
    /// Respells the names in a sum.
    pub(super) fn sum(&mut self, path: &KeyPath, sum: &mut Sum, allowed: Allowed) {
        if sum.has_share() && !allowed.shares {
            let help = "give a number, or a sum such as \"HT / 2\"";
            self.refuse(path, "a share is of a track's top, and cannot be used here", help);
        }
        let known = self.declared.names_in_sums(allowed.scope);
        for name in sum.names_mut() {
            let exact = known.iter().find(|(known, _)| known == name);
            let alike = || known.iter().find(|(known, _)| same_name(known, name));
            let Some((spelling, meaning)) = exact.or_else(alike) else {
                self.refuse_unknown_name(path, name, allowed.scope);
                continue;
            };
            spelling.clone_into(name);
            if let Meaning::OfTheEvent { variable, .. } = *meaning {
                self.fact_of_the_event(path, name, variable, allowed);
            }
        }
    }

    fn refuse_unknown_name(&mut self, path: &KeyPath, name: &str, scope: SumScope) {
        let in_a_when = self.declared.names_in_sums(SumScope::Event);
        if in_a_when.iter().any(|(known, _)| same_name(known, name)) {
            let message = format!(
                "`{name}` changes during a fight, so only a `when` table's sums can name it, and not beside dice"
            );
            return self.refuse(
                path,
                message,
                "use a number, a share, or numbers of his sheet such as HT",
            );
        }
        let known = self.declared.names_in_sums(scope);
        let names = known.iter().map(|(name, _)| name.as_str());
        // The short names of a sheet are near to almost any word, so they are all listed.
        let help = match nearest(name, names.clone().filter(|known| known.len() > 2)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("a sum may use {}", listed(names, "and")),
        };
        self.refuse(path, format!("there is no number called `{name}`"), &help);
    }

    fn fact_of_the_event(
        &mut self,
        path: &KeyPath,
        name: &str,
        variable: Variable,
        allowed: Allowed,
    ) {
        let is_of_the_test = variable == Variable::RollMargin && allowed.test_margin;
        if is_of_the_test || allowed.events.iter().any(|event| event.tells(variable)) {
            return;
        }
        if allowed.events.is_empty() {
            let message =
                format!("`{name}` differs from one event to the next, so it cannot be used here");
            return self.refuse(path, message, "use numbers of his sheet, and tracks");
        }
        let telling = HouseEvent::VARIANTS.iter().filter(|event| event.tells(variable));
        let help = match variable {
            Variable::RollMargin => {
                "add a `check` or a `roll`, or an event that has a roll".to_owned()
            }
            _ => format!(
                "it goes with an event in which he {}",
                listed(telling.map(|event| event.words()), "or")
            ),
        };
        self.refuse(path, format!("`{name}` would always be 0 on these events"), &help);
    }

    pub(super) fn amount(
        &mut self,
        path: &KeyPath,
        amount: Option<&mut AmountSpec>,
        allowed: Allowed,
    ) {
        match amount.and_then(NumberOr::text_mut) {
            Some(AmountText::Sum(sum)) => self.sum(path, sum, allowed),
            Some(AmountText::DiceAndSum(_, sum)) => {
                self.sum(path, sum, Allowed { shares: allowed.shares, ..Allowed::SHEET });
            }
            _ => {}
        }
    }

    pub(super) fn also(
        &mut self,
        table: &KeyPath,
        also: &mut Option<Vec<AlsoSpec>>,
        allowed: Allowed,
        has_test: bool,
    ) {
        for (place, change) in also.iter_mut().flatten().enumerate() {
            let path = table.key("also").item(place);
            self.find_track(&path.key("track"), &mut change.track);
            self.amount(&path.key("lose"), change.lose.as_mut(), allowed);
            self.amount(&path.key("gain"), change.gain.as_mut(), allowed);
            if change.amounts().next().is_none() {
                self.refuse(
                    &path.key("track"),
                    "this change moves nothing",
                    "add `lose` or `gain`",
                );
            }
            if change.only_on.is_some() && !has_test {
                let help = "take it out, or give the table a `check` or a `roll`";
                self.refuse(&path.key("only_on"), "`only_on` needs a test", help);
            }
        }
    }

    /// Respells a level of `track`, and gives its height unless it is a sum.
    pub(super) fn find_level(
        &mut self,
        path: &KeyPath,
        track: &str,
        level: &mut LevelSpec,
        allowed: Allowed,
    ) -> Option<i32> {
        let kind = self.declared.kind_of(track);
        let names = kind.level_names();
        if let NumberOr::Text(name) = level
            && let Some(known) = names.iter().find(|known| same_name(known, name))
        {
            name.clone_from(known);
        }
        if let Some(mut sum) = kind.level_as_sum(level) {
            self.sum(path, &mut sum, allowed);
            *level = NumberOr::Text(sum.to_string());
            return None;
        }
        let found = kind.level(level).filter(|&place| place >= 0 || matches!(track, "fp" | "hp"));
        if found.is_none() {
            let help = match (kind, &level) {
                (TrackKind::Pool, NumberOr::Text(text)) if let Err(fault) = text.parse::<Sum>() => {
                    fault.to_string()
                }
                (TrackKind::Pool, _) => "it is a pool, so give a number from 0 up".to_owned(),
                _ => suggest(&level.to_string(), names.iter().map(String::as_str)),
            };
            self.refuse(path, format!("`{track}` has no level `{level}`"), &help);
        }
        found
    }

    pub(super) fn range(
        &mut self,
        path: &KeyPath,
        track: &mut String,
        ends: [&mut Option<LevelSpec>; 2],
        allowed: Allowed,
    ) {
        if !self.find_track(&path.key("track"), track) {
            return;
        }
        let [least, most] = ends;
        let least = least
            .as_mut()
            .and_then(|level| self.find_level(&path.key("at_least"), track, level, allowed));
        let most = most
            .as_mut()
            .and_then(|level| self.find_level(&path.key("at_most"), track, level, allowed));
        if least.zip(most).is_some_and(|(least, most)| least > most) {
            let message = "no level is within both `at_least` and `at_most`";
            self.refuse(
                &path.key("at_least"),
                message,
                "lower is worse, so `at_most` names the better end",
            );
        }
    }

    pub(super) fn condition(
        &mut self,
        table: &KeyPath,
        condition: &mut Option<ConditionSpec>,
        allowed: Allowed,
    ) {
        let Some(ConditionSpec { track, at_least, at_most }) = condition else { return };
        if at_least.is_none() && at_most.is_none() {
            let help = "as in if = { track = \"wind\", at_most = 3 }";
            self.refuse(&table.key("if"), "`if` needs `at_most` or `at_least`", help);
        }
        self.range(&table.key("if"), track, [at_least, at_most], allowed);
    }
}
