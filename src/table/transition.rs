//! One row of a table: on these events, make this test, and move these tracks.

use super::{
    Amount, Change, EventId, EventSet, Formula, Label, LevelRange, OwnRoll, Test, TestResult,
    TrackId, Variable,
};
use crate::dice::{Stream, SuccessRoll};

/// One row of a table: on these events, make this test, and move these tracks.
#[derive(Debug, Clone)]
pub struct Transition {
    /// The key of the rule that added it.
    pub(crate) rule: &'static str,
    pub(crate) name: Label,
    /// Where its dice come from.
    pub(crate) stream: Stream,
    pub(crate) events: EventSet,
    pub(crate) conditions: Vec<LevelRange>,
    /// It acts only if each of these comes to 0 or more.
    pub(crate) comparisons: Vec<Formula>,
    pub(crate) shows: Option<Shows>,
    /// A track that counts its events down. It acts only on the one that finds the count at 0.
    pub(crate) counter: Option<TrackId>,
    /// If set, it acts on the event that finds the count at this or lower.
    pub(crate) due_at: Option<Formula>,
    pub(crate) test: Test,
    /// Its dice fail on `fails_on` or more, and not on that or less.
    pub(crate) fails_high: bool,
    /// Added to the `fails_on` of its test, or to the target of its check.
    pub(crate) test_modifier: Option<Formula>,
    /// What happens if he fails the test, or there is none.
    pub(crate) on_failure: Vec<Change>,
    /// What happens if he passes the test, or there is none.
    pub(crate) on_success: Vec<Change>,
    pub(crate) must_pay: bool,
    /// Levels on loan are spent before his own.
    pub(crate) may_borrow: bool,
    /// It gets a note about this track whenever it acts, even if it moves nothing and rolls nothing.
    pub(crate) always_noted_on: Option<TrackId>,
}

impl Transition {
    /// One that does nothing yet. The log gives `name` as its cause, and its dice are seeded by it.
    pub fn new(name: impl Into<Label>) -> Self {
        let name = name.into();
        Self {
            rule: "",
            stream: Stream::named(&name),
            name,
            events: EventSet::NONE,
            conditions: Vec::new(),
            comparisons: Vec::new(),
            shows: None,
            counter: None,
            due_at: None,
            test: Test::None,
            fails_high: false,
            test_modifier: None,
            on_failure: Vec::new(),
            on_success: Vec::new(),
            must_pay: false,
            may_borrow: false,
            always_noted_on: None,
        }
    }

    /// It acts on each of these: any [`Exertion`](crate::rule::Exertion),
    /// [`RestKind`](crate::rule::RestKind) or [`FatigueEvent`](crate::rule::FatigueEvent).
    pub fn on(self, events: impl IntoIterator<Item = impl Into<EventId>>) -> Self {
        Self { events: self.events.union(EventSet::of(events)), ..self }
    }

    /// It acts only while he is within `range`.
    pub fn only_if(mut self, range: LevelRange) -> Self {
        self.conditions.push(range);
        self
    }

    /// It acts only if the event's own roll shows this.
    pub fn showing(self, shows: Shows) -> Self {
        Self { shows: Some(shows), ..self }
    }

    /// Each event takes a level from `counter`. It acts only on one that finds none left, and then
    /// fills the counter again. So a [count](super::Track::count) of 2 makes it act every third time.
    pub fn counted_on(self, counter: TrackId) -> Self {
        Self { counter: Some(counter), ..self }
    }

    /// Its losses happen only if he fails `test`, and its gains only if he passes.
    pub fn tested_by(self, test: Test) -> Self {
        let stream = match &test {
            Test::Check(check) => Stream::named(&check.purpose),
            _ => self.stream,
        };
        Self { stream, test, ..self }
    }

    /// He loses levels from `track`, unless he passes its test.
    pub fn lose(mut self, track: TrackId, amount: impl Into<Amount>) -> Self {
        self.on_failure.push(Change::lose(track, amount));
        self
    }

    /// He gains levels on `track`, unless he fails its test.
    pub fn gain(mut self, track: TrackId, amount: impl Into<Amount>) -> Self {
        self.on_success.push(Change::gain(track, amount));
        self
    }

    /// He may not choose the act unless he has all that it might take from him.
    pub fn must_pay(self) -> Self {
        Self { must_pay: true, ..self }
    }

    /// Whether `roll` shows what it asks for, or may yet do so.
    pub(crate) fn accepts(&self, roll: OwnRoll) -> bool {
        match (self.shows, roll) {
            (None, _) | (Some(_), OwnRoll::Against(_)) => true,
            (Some(shows), OwnRoll::Made(roll)) => shows.matches(roll),
            (Some(_), OwnRoll::None) => false,
        }
    }

    /// How its test has gone, if its dice come to `total`.
    pub(crate) fn result_of(&self, total: i32, fails_on: i32) -> TestResult {
        let clear_of_failure = if self.fails_high { fails_on - total } else { total - fails_on };
        TestResult::with_lead(clear_of_failure > 0, clear_of_failure - 1)
    }

    /// The changes that follow from its test, losses first.
    pub(crate) fn changes_after(&self, result: TestResult) -> impl Iterator<Item = &Change> {
        let on_failure = if result.succeeded == Some(true) { &[][..] } else { &self.on_failure };
        let on_success = if result.succeeded == Some(false) { &[][..] } else { &self.on_success };
        on_failure.iter().chain(on_success)
    }

    /// Every change that it can make.
    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes_after(TestResult::UNTESTED)
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let amounts = self.changes().filter_map(|change| match &change.amount {
            Amount::Formula(formula) => Some(formula),
            _ => None,
        });
        amounts.chain(&self.comparisons).chain(&self.due_at).chain(&self.test_modifier)
    }

    pub(super) fn reads(&self, variable: Variable) -> bool {
        self.formulas().any(|formula| formula.reads(variable))
    }

    /// Whether what it does may depend on the margin of its test.
    pub(super) fn reads_test_margin(&self) -> bool {
        self.changes().any(|change| match &change.amount {
            Amount::Formula(formula) => formula.reads(Variable::TestMargin),
            amount => matches!(amount, Amount::Computed(_)),
        })
    }
}

/// What an event's own roll must show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shows {
    /// At least two equal faces.
    Double,
    /// Three equal faces.
    Triple,
    /// Three of one face, within a range.
    TripleOf {
        /// The lowest face that counts.
        lowest: u8,
        /// The highest face that counts.
        highest: u8,
        /// If set, the roll must also have succeeded, or have failed.
        succeeded: Option<bool>,
    },
    /// A critical success or a critical failure.
    Critical,
    /// Anything but a critical success.
    NoCriticalSuccess,
    /// A total within a range.
    Total {
        /// The lowest that counts.
        at_least: i32,
        /// The highest that counts.
        at_most: i32,
    },
}

impl Shows {
    pub(crate) fn matches(self, roll: SuccessRoll) -> bool {
        match self {
            Self::Double => roll.dice.has_double(),
            Self::Triple => roll.dice.triple().is_some(),
            Self::TripleOf { lowest, highest, succeeded } => {
                roll.dice.triple().is_some_and(|face| (lowest..=highest).contains(&face))
                    && succeeded.is_none_or(|wanted| wanted == roll.success)
            }
            Self::Critical => roll.critical,
            Self::NoCriticalSuccess => !roll.is_critical_success(),
            Self::Total { at_least, at_most } => (at_least..=at_most).contains(&roll.total()),
        }
    }

    pub(crate) fn is_triple(self) -> bool {
        matches!(self, Self::Triple | Self::TripleOf { .. })
    }
}
