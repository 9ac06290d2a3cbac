//! The phrases that several kinds of table share: a sum, a change, some levels.

use super::track_name;
use crate::rulebook::house::{
    AmountSpec, AmountText, ConditionSpec, HouseRule, LevelSpec, Meaning, NumberOr, Sum, SumScope,
    Term, TrackKind,
};
use crate::table::{Expression, Operator};

/// Whom a change happens to.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    he: &'static str,
    his: &'static str,
}

impl Subject {
    pub const HE: Self = Self { he: "he", his: "his" };
    pub const THAT_ALLY: Self = Self { he: "that ally", his: "that ally's" };
}

impl HouseRule {
    pub fn track_name(&self, key: &str) -> String {
        track_name(key, self.declares(key))
    }

    /// A share in it is of the top of `track`.
    pub(super) fn sum_in_words(&self, sum: &Sum, track: &str, scope: SumScope) -> String {
        sum.in_words(&|term| match term {
            Term::Share(percent) => format!("{percent}% of his full {}", self.track_name(track)),
            Term::Name(name) => match self.meaning_of(name, scope) {
                Some(Meaning::Track(track @ ("fp" | "hp"))) => {
                    format!("his present {}", self.track_name(track))
                }
                Some(Meaning::Track(track)) => format!("his {}", self.track_name(track)),
                Some(Meaning::OfTheEvent { words, .. }) => words.to_owned(),
                _ if matches!(name.as_str(), "FP" | "HP") => format!("his full {name}"),
                _ => name.clone(),
            },
        })
    }

    /// "he loses 4 wind".
    pub(super) fn change_in_words(
        &self,
        Subject { he, his }: Subject,
        track: &str,
        (amount, is_gain): (&AmountSpec, bool),
        scope: SumScope,
    ) -> String {
        let name = self.track_name(track);
        let kind = self.kind_of(track);
        let starts_low = self.has_a_start(track);
        let verb = match (kind, is_gain) {
            (TrackKind::Pool, false) => "loses",
            (TrackKind::Pool, true) if starts_low => "gains",
            (TrackKind::Pool, true) => "regains",
            (TrackKind::Levels(_), false) => "worse",
            (TrackKind::Levels(_), true) => "better",
            (TrackKind::Die, false) => "falls",
            (TrackKind::Die, true) => "rises",
        };
        let plural = if *amount == NumberOr::Number(1) { "" } else { "s" };
        let amount = match amount {
            NumberOr::Text(AmountText::All) => {
                return match (kind, is_gain) {
                    (TrackKind::Pool, true) if starts_low => {
                        format!("{his} {name} goes to its top")
                    }
                    (TrackKind::Pool, _) => format!("{he} {verb} all {name}"),
                    (TrackKind::Levels(_), false) => {
                        format!("{his} {name} goes to the worst level")
                    }
                    (TrackKind::Levels(_), true) => {
                        format!("{his} {name} goes back to the best level")
                    }
                    (TrackKind::Die, false) => format!("{his} {name} is spent"),
                    (TrackKind::Die, true) => format!("{his} {name} goes back to its full size"),
                };
            }
            NumberOr::Text(AmountText::Sum(sum)) => {
                let mut words = self.sum_in_words(sum, track, scope);
                if matches!(sum.0, Expression::Operation(Operator::Subtract, _)) {
                    words += " (if that is above 0)";
                }
                return match kind {
                    TrackKind::Pool if matches!(sum.0, Expression::Name(Term::Share(_))) => {
                        format!("{he} {verb} {words}")
                    }
                    TrackKind::Pool => format!("{he} {verb} {name} equal to {words}"),
                    TrackKind::Levels(_) => {
                        format!("{his} {name} gets {verb} by as many levels as {words}")
                    }
                    TrackKind::Die => format!("{his} {name} {verb} by as many sizes as {words}"),
                };
            }
            NumberOr::Text(AmountText::DiceAndSum(..)) => {
                let plain = amount.to_string();
                format!("({})", plain.replace('*', "×").replace('/', "÷").replace('-', "−"))
            }
            amount => amount.to_string(),
        };
        match kind {
            TrackKind::Pool => format!("{he} {verb} {amount} {name}"),
            TrackKind::Levels(_) => format!("{his} {name} gets {amount} level{plural} {verb}"),
            TrackKind::Die => format!("{his} {name} {verb} {amount} size{plural}"),
        }
    }

    pub(super) fn level_in_words(&self, track: &str, named: &LevelSpec, scope: SumScope) -> String {
        let kind = self.kind_of(track);
        if let Some(sum) = kind.level_as_sum(named) {
            return self.sum_in_words(&sum, track, scope);
        }
        let labels = kind.level_names();
        let label = kind.level(named).and_then(|level| labels.iter().rev().nth(level as usize));
        label.cloned().unwrap_or_else(|| named.to_string().replace('-', "−"))
    }

    /// "his wind is 2 or less"; `None` for every level.
    pub(super) fn levels_in_words(
        &self,
        track: &str,
        [least, most]: [Option<&LevelSpec>; 2],
        scope: SumScope,
    ) -> Option<String> {
        let kind = self.kind_of(track);
        let label = |named| self.level_in_words(track, named, scope);
        let is_sum = |named| kind.level_as_sum(named).is_some();
        let (below, above) =
            if kind == TrackKind::Pool { ("less", "more") } else { ("worse", "better") };
        let is_bottom = |named| kind.level(named) == Some(0) && !matches!(track, "fp" | "hp");
        let levels = match (least, most) {
            (None, None) => return None,
            (None, Some(most)) if is_bottom(most) => label(most),
            (None, Some(most)) if is_sum(most) => format!("at most {}", label(most)),
            (None, Some(most)) => format!("{} or {below}", label(most)),
            (Some(least), None) if is_sum(least) => format!("at least {}", label(least)),
            (Some(least), None) => format!("{} or {above}", label(least)),
            (Some(least), Some(most)) if least == most => label(most),
            (Some(least), Some(most)) => format!("from {} to {}", label(least), label(most)),
        };
        Some(format!("his {} is {levels}", self.track_name(track)))
    }

    pub(super) fn condition_in_words(
        &self,
        condition: Option<&ConditionSpec>,
        scope: SumScope,
    ) -> Option<String> {
        let ConditionSpec { track, at_least, at_most } = condition?;
        self.levels_in_words(track, [at_least.as_ref(), at_most.as_ref()], scope)
    }
}
