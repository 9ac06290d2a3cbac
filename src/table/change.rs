//! A move along one track, and how far it goes.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{Formula, Occasion, TestResult, TrackId};
use crate::dice::DiceExpr;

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
        match self.amount {
            _ if self.is_gain => 0,
            Amount::All => most.max(1),
            _ => most,
        }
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
    /// What a house rule's sum comes to.
    #[doc(hidden)]
    Formula(Formula),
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

impl From<Formula> for Amount {
    fn from(formula: Formula) -> Self {
        formula.constant().map_or(Self::Formula(formula), Self::Fixed)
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
            Self::Formula(formula) => formula.fmt(f),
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
