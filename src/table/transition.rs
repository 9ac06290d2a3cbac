//! One row of a table: on these events, make this test, and move these tracks.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{EventId, EventSet, FatigueState, Label, LevelRange, Occasion, OwnRoll, TrackId};
use crate::dice::{DiceExpr, Stream, SuccessRoll};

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
    pub(crate) shows: Option<Shows>,
    /// A track that counts its events down. It acts only on the one that finds the count at 0.
    pub(crate) counter: Option<TrackId>,
    pub(crate) test: Test,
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
            shows: None,
            counter: None,
            test: Test::None,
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

    /// Whether the event is one that it counts, for a fighter in `state`.
    pub(crate) fn applies(&self, state: &FatigueState, occasion: &Occasion) -> bool {
        LevelRange::all_hold(&self.conditions, state) && self.accepts(occasion.roll)
    }

    /// Whether `roll` shows what it asks for, or may yet do so.
    pub(crate) fn accepts(&self, roll: OwnRoll) -> bool {
        match (self.shows, roll) {
            (None, _) | (Some(_), OwnRoll::Against(_)) => true,
            (Some(shows), OwnRoll::Made(roll)) => shows.matches(roll),
            (Some(_), OwnRoll::None) => false,
        }
    }

    /// Whether its count of events, if it keeps one, has come round.
    pub(crate) fn is_due(&self, state: &FatigueState) -> bool {
        self.counter.is_none_or(|counter| state[counter] == 0)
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
        }
    }

    pub(crate) fn is_triple(self) -> bool {
        matches!(self, Self::Triple | Self::TripleOf { .. })
    }
}

/// What decides whether a transition's losses happen, or its gains.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Test {
    /// Nothing: both happen.
    None,
    /// A roll of given dice.
    Dice {
        /// The dice. A [`DiceExpr`] turns into them with `into()`.
        dice: DiceOdds,
        /// He fails on this total or less.
        fails_on: i32,
    },
    /// A roll of the die that he is on. If he has none, nothing happens.
    OwnDie {
        /// A [die track](super::Track::die).
        track: TrackId,
        /// He fails on this face or less.
        fails_on: i32,
    },
    /// The host game's own success roll.
    Check(Check),
}

/// A success roll against one of a fighter's attributes.
#[derive(Debug, Clone)]
pub struct Check {
    pub(crate) purpose: Label,
    pub(crate) attribute: i32,
    pub(crate) modifier: i32,
    pub(crate) counts_condition: bool,
}

impl Check {
    /// A plain roll against the value of an `attribute`. The log names it by its `purpose`.
    pub fn new(purpose: impl Into<Label>, attribute: i32) -> Self {
        Self { purpose: purpose.into(), attribute, modifier: 0, counts_condition: false }
    }

    /// This is added to its target.
    pub fn with_modifier(self, modifier: i32) -> Self {
        Self { modifier, ..self }
    }

    /// His fitness and his fatigue count too, as they do in the host's own checks of health.
    pub fn counting_condition(self) -> Self {
        Self { counts_condition: true, ..self }
    }
}

/// How a test went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestResult {
    /// `None` if there was no test.
    pub succeeded: Option<bool>,
    /// The margin of a check that succeeded, and otherwise 0.
    pub margin: i32,
}

impl TestResult {
    pub(crate) const UNTESTED: Self = Self { succeeded: None, margin: 0 };

    pub(crate) fn new(succeeded: bool) -> Self {
        Self { succeeded: Some(succeeded), margin: 0 }
    }
}

/// A move along one track.
#[derive(Debug, Clone)]
pub struct Change {
    pub track: TrackId,
    pub is_gain: bool,
    pub amount: Amount,
    /// In play he owes rest in place of this loss, and may choose to pay it instead. Whatever reads
    /// the table takes it that he pays.
    pub is_price_of_rest: bool,
}

impl Change {
    pub fn lose(track: TrackId, amount: impl Into<Amount>) -> Self {
        Self { track, is_gain: false, amount: amount.into(), is_price_of_rest: false }
    }

    pub fn gain(track: TrackId, amount: impl Into<Amount>) -> Self {
        Self { is_gain: true, ..Self::lose(track, amount) }
    }

    /// What he must have to afford a loss of at `most` so many levels. To lose all, he needs one.
    pub(super) fn least_to_pay(&self, most: i32) -> i32 {
        if matches!(self.amount, Amount::All) { most.max(1) } else { most }
    }
}

/// How far a track moves. A number or a [`DiceExpr`] turns into one with `into()`.
#[derive(Clone)]
#[non_exhaustive]
pub enum Amount {
    /// So many levels.
    Fixed(i32),
    /// As many as the dice show.
    Rolled(DiceOdds),
    /// To the top, or down to 0.
    All,
    /// See [`Amount::computed`].
    Computed(Arc<dyn Fn(&Occasion, TestResult) -> i32 + Send + Sync>),
}

impl Amount {
    /// As many levels as `formula` makes of the event and of the test. It must depend on nothing else.
    pub fn computed(
        formula: impl Fn(&Occasion, TestResult) -> i32 + Send + Sync + 'static,
    ) -> Self {
        Self::Computed(Arc::new(formula))
    }
}

impl From<i32> for Amount {
    fn from(levels: i32) -> Self {
        Self::Fixed(levels)
    }
}

impl From<DiceExpr> for Amount {
    fn from(dice: DiceExpr) -> Self {
        Self::Rolled(dice.into())
    }
}

impl fmt::Debug for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(levels) => levels.fmt(f),
            Self::Rolled(odds) => odds.dice.fmt(f),
            Self::All => f.write_str("all"),
            Self::Computed(_) => f.write_str("computed"),
        }
    }
}

/// Dice, with the chance of each total worked out when it is first needed.
#[derive(Debug, Clone)]
pub struct DiceOdds {
    pub(crate) dice: DiceExpr,
    totals: OnceLock<Vec<(i32, f64)>>,
}

impl From<DiceExpr> for DiceOdds {
    fn from(dice: DiceExpr) -> Self {
        Self { dice, totals: OnceLock::new() }
    }
}

impl DiceOdds {
    /// Each total with its chance, lowest first.
    pub(crate) fn totals(&self) -> &[(i32, f64)] {
        self.totals.get_or_init(|| self.dice.distribution())
    }
}
