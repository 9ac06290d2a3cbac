//! One row of a table: on these events, make this test, and move these tracks.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{EventSet, FatigueState, LevelRange, Occasion, OwnRoll, TrackId};
use crate::dice::{DiceExpr, Stream, SuccessRoll};

#[derive(Debug, Clone)]
pub struct Transition {
    /// The key of the rule whose systems play it.
    pub rule: &'static str,
    /// What the log gives as its cause.
    pub name: Arc<str>,
    /// Where its dice come from.
    pub stream: Stream,
    pub events: EventSet,
    pub conditions: Vec<LevelRange>,
    pub shows: Option<Shows>,
    /// A track that counts its events down. It acts only on the one that finds the count at 0.
    pub counter: Option<TrackId>,
    pub test: Test,
    /// What happens if he fails the test, or there is none.
    pub on_failure: Vec<Change>,
    /// What happens if he passes the test, or there is none.
    pub on_success: Vec<Change>,
    /// He may not choose the act unless he can pay all that it might take.
    pub must_pay: bool,
    /// Levels on loan are spent before his own.
    pub may_borrow: bool,
}

impl Transition {
    /// One that does nothing yet.
    pub fn new(rule: &'static str, name: &str, events: EventSet) -> Self {
        Self {
            rule,
            name: name.into(),
            stream: Stream::named(name),
            events,
            conditions: Vec::new(),
            shows: None,
            counter: None,
            test: Test::None,
            on_failure: Vec::new(),
            on_success: Vec::new(),
            must_pay: false,
            may_borrow: false,
        }
    }

    /// Whether the event is one that it counts, for a fighter in `state`.
    pub fn applies(&self, state: &FatigueState, occasion: &Occasion) -> bool {
        let is_shown = |shows: Shows| match occasion.roll {
            OwnRoll::Made(roll) => shows.matches(roll),
            OwnRoll::Against(_) => true,
            OwnRoll::None => false,
        };
        LevelRange::all_hold(&self.conditions, state) && self.shows.is_none_or(is_shown)
    }

    /// The changes that follow from its test.
    pub fn changes_after(&self, result: TestResult) -> impl Iterator<Item = &Change> {
        let unless = |outcome, changes| (result.succeeded != Some(outcome)).then_some(changes);
        unless(true, &self.on_failure).into_iter().chain(unless(false, &self.on_success)).flatten()
    }

    /// Every change that it can make.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes_after(TestResult::default())
    }
}

/// What an event's own roll must show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    /// At least two equal faces.
    Double,
    Triple,
    /// Three of one face, from `lowest` to `highest`, on a roll that went this way if one is given.
    TripleOf {
        lowest: u8,
        highest: u8,
        succeeded: Option<bool>,
    },
    /// A critical success or a critical failure.
    Critical,
}

impl Shows {
    pub fn matches(self, roll: SuccessRoll) -> bool {
        match self {
            Self::Double => roll.has_double(),
            Self::Triple => roll.triple().is_some(),
            Self::TripleOf { lowest, highest, succeeded } => {
                roll.triple().is_some_and(|face| (lowest..=highest).contains(&face))
                    && succeeded.is_none_or(|wanted| wanted == roll.succeeded())
            }
            Self::Critical => roll.is_critical_success() || roll.is_critical_failure(),
        }
    }

    pub fn is_triple(self) -> bool {
        matches!(self, Self::Triple | Self::TripleOf { .. })
    }
}

#[derive(Debug, Clone)]
pub enum Test {
    None,
    /// These dice, which fail on `fails_on` or less.
    Dice {
        dice: DiceOdds,
        fails_on: i32,
    },
    /// The die that he is on. With none, nothing happens.
    OwnDie {
        track: TrackId,
        fails_on: i32,
    },
    /// The host's success roll. If `fitness` is given, it counts, and so does his condition.
    Check {
        attribute: i32,
        modifier: i32,
        fitness: Option<i32>,
    },
}

/// How a test went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct TestResult {
    /// `None` if there was no test.
    pub succeeded: Option<bool>,
    /// The margin of a check that succeeded, and otherwise 0.
    pub margin: i32,
}

impl TestResult {
    pub fn new(succeeded: bool) -> Self {
        Self { succeeded: Some(succeeded), margin: 0 }
    }

    pub fn of_check(roll: SuccessRoll) -> Self {
        let margin = if roll.succeeded() { roll.margin().max(0) } else { 0 };
        Self { margin, ..Self::new(roll.succeeded()) }
    }
}

/// A move along one track.
#[derive(Debug, Clone)]
pub struct Change {
    pub track: TrackId,
    pub is_gain: bool,
    pub amount: Amount,
}

impl Change {
    pub fn lose(track: TrackId, amount: Amount) -> Self {
        Self { track, is_gain: false, amount }
    }

    pub fn gain(track: TrackId, amount: Amount) -> Self {
        Self { track, is_gain: true, amount }
    }
}

/// How far a track moves.
#[derive(Clone)]
pub enum Amount {
    Fixed(i32),
    Rolled(DiceOdds),
    /// To the top, or down to 0.
    All,
    /// Worked out from the occasion and the test.
    Computed(Arc<dyn Fn(&Occasion, TestResult) -> i32 + Send + Sync>),
    /// For each level of `track`, the chance of a move and its mean size. It is all that is known
    /// of a rule that plays itself, and is never sampled.
    Estimated {
        track: TrackId,
        by_level: Vec<(f32, f32)>,
    },
}

impl fmt::Debug for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(levels) => levels.fmt(f),
            Self::Rolled(odds) => odds.dice.fmt(f),
            Self::All => f.write_str("all"),
            Self::Computed(_) => f.write_str("computed"),
            Self::Estimated { .. } => f.write_str("estimated"),
        }
    }
}

/// Dice, with the chance of each total worked out when it is first needed.
#[derive(Debug, Clone)]
pub struct DiceOdds {
    pub dice: DiceExpr,
    totals: OnceLock<Vec<(i32, f64)>>,
}

impl DiceOdds {
    pub fn new(dice: DiceExpr) -> Self {
        Self { dice, totals: OnceLock::new() }
    }

    /// Each total with its chance, lowest first.
    pub fn totals(&self) -> &[(i32, f64)] {
        self.totals.get_or_init(|| self.dice.distribution())
    }
}
