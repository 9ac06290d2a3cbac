//! A `when` table in words.

use super::{attribute_name, fighter, phrases::Subject};
use crate::dice::signed;
use crate::rulebook::house::{
    HouseRule, NumberOr, RollTotals, ShowsSpec, Sum, SumScope, TestDice, TestOutcome, WhenSpec,
};
use crate::table::listed;

/// A table's test: what he rolls, and what counts as failing and as passing.
struct TestWords {
    roll: String,
    failure: String,
    success: String,
}

impl HouseRule {
    pub fn when_in_words(&self, spec: &WhenSpec) -> String {
        let opening = match &spec.every {
            None | Some(NumberOr::Number(..=1)) => "When".to_owned(),
            Some(NumberOr::Number(every)) => format!("Every {} time that", ordinal(*every)),
            Some(NumberOr::Text(every)) => {
                format!("Once in every {} times that", self.number_in_words(every))
            }
        };
        let events = listed(spec.on.iter().map(|event| event.words()), "or");
        let condition = self.condition_in_words(spec.condition.as_ref(), SumScope::Event);
        let condition =
            condition.map(|condition| format!(" while {condition}")).unwrap_or_default();
        let unrested = spec.turns_without_rest.as_ref().map(|turns| {
            let turns = self.sum_in_words(&turns.to_sum(), "", SumScope::Sheet);
            format!(" after {turns} or more turns in a row with no rest")
        });
        let condition = unrested.unwrap_or_default() + &condition;
        let shows = spec.shows.map(|shows| format!(" and the roll is {}", shows_in_words(shows)));
        let price = if spec.must_pay == Some(true) {
            " He cannot do it unless he can pay in full."
        } else {
            ""
        };
        format!(
            "{opening} {} {events}{condition}{}, {}{price}",
            fighter(spec.who.as_deref()),
            shows.unwrap_or_default(),
            self.outcome_in_words(spec),
        )
    }

    fn number_in_words(&self, sum: &Sum) -> String {
        self.sum_in_words(sum, "", SumScope::Event)
    }

    fn outcome_in_words(&self, spec: &WhenSpec) -> String {
        let [on_failure, on_success] = [TestOutcome::Failure, TestOutcome::Success]
            .map(|outcome| self.changes_after(spec, outcome));
        let Some(TestWords { roll, failure, success }) = self.test_in_words(spec) else {
            // The order matters only where he loses and gains on one track.
            let last_word = if spec.also.is_some() { "and" } else { "and then" };
            return format!("{}.", listed(on_failure.into_iter().chain(on_success), last_word));
        };
        let results = [(failure, on_failure), (success, on_success)].into_iter();
        let results = results.filter(|(_, changes)| !changes.is_empty());
        let results =
            results.map(|(result, changes)| format!(" {result}, {}.", listed(changes, "and")));
        format!("he rolls {roll}.{}", results.collect::<String>())
    }

    fn changes_after(&self, spec: &WhenSpec, outcome: TestOutcome) -> Vec<String> {
        let mut phrases = Vec::new();
        for change in spec.changes() {
            let amounts =
                change.amounts().filter(|&(_, is_gain)| change.outcome_of(is_gain) == outcome);
            phrases.extend(amounts.map(|amount| {
                self.change_in_words(Subject::HE, &change.track, amount, SumScope::Event)
            }));
        }
        phrases
    }

    fn test_in_words(&self, spec: &WhenSpec) -> Option<TestWords> {
        let Some(dice) = spec.roll else {
            let modifier = match &spec.modifier {
                None | Some(NumberOr::Number(0)) => String::new(),
                Some(NumberOr::Number(modifier)) => signed(*modifier),
                Some(NumberOr::Text(sum)) => {
                    format!(", with a modifier of {}", self.number_in_words(sum))
                }
            };
            let attribute = attribute_name(spec.check?);
            let roll = match spec.dc {
                Some(dc) if modifier.starts_with(',') || modifier.is_empty() => {
                    format!("a DC {dc} {attribute} save{modifier}")
                }
                Some(dc) => format!("a DC {dc} {attribute} save at {modifier}"),
                None => format!("against {attribute}{modifier}"),
            };
            return Some(TestWords {
                roll,
                failure: "On a failure".into(),
                success: "On a success".into(),
            });
        };
        let roll = match dice {
            TestDice::Own => format!("his {}", self.track_name(&spec.track)),
            TestDice::Dice(_) => dice.to_string(),
        };
        let (failure, success) = match spec.fails_on.clone().unwrap_or_default() {
            NumberOr::Number(least) if spec.fails_high == Some(true) => {
                (format!("On {least} or more"), format!("On {} or less", least - 1))
            }
            NumberOr::Text(least) if spec.fails_high == Some(true) => {
                let least = self.number_in_words(&least);
                (format!("If it is at least {least}"), format!("If it is under {least}"))
            }
            NumberOr::Number(1) => ("On a 1".into(), "On 2 or more".into()),
            NumberOr::Number(most) => {
                (format!("On {most} or less"), format!("On {} or more", most + 1))
            }
            NumberOr::Text(most) => {
                let most = self.number_in_words(&most);
                (format!("If it is at most {most}"), format!("If it is over {most}"))
            }
        };
        Some(TestWords { roll, failure, success })
    }
}

fn shows_in_words(shows: ShowsSpec) -> String {
    let RollTotals { at_least, at_most } = match shows {
        ShowsSpec::Pattern(pattern) => return pattern.words().to_owned(),
        ShowsSpec::Totals(totals) => totals,
    };
    match (at_least, at_most) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("from {least} to {most}"),
        (Some(least), None) => format!("{least} or more"),
        (None, Some(most)) => format!("{most} or less"),
        (None, None) => "anything".to_owned(),
    }
}

fn ordinal(number: i32) -> String {
    const WORDS: [&str; 5] = ["second", "third", "fourth", "fifth", "sixth"];
    let ending = match number % 10 {
        1..=3 if number % 100 / 10 != 1 => ["st", "nd", "rd"][number as usize % 10 - 1],
        _ => "th",
    };
    WORDS
        .get((number - 2) as usize)
        .map_or_else(|| format!("{number}{ending}"), |&word| word.into())
}
