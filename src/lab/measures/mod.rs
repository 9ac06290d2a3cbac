//! What the lab measures. Nearly every measure is a ratio of a bout's counts.

mod bout_counts;
mod counts;
mod fighter_tracker;
mod lulls;
mod tally;
mod variant_stats;

pub(super) use bout_counts::BoutCounts;
pub use variant_stats::{ExampleBout, ScopeStats, VariantStats};

use enum_map::EnumMap;

use self::counts::{Count, Counts};
use crate::combat::{FighterId, SideId};
use crate::content::HeadlineMeasure;
use crate::dice::Die;
use crate::stats::Fraction;
pub use crate::stats::Measure;

/// Whom a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasureScope {
    /// The bout as a whole.
    Everyone,
    Side(SideId),
    Fighter(FighterId),
}

impl MeasureScope {
    /// The side that figures are quoted for.
    pub const FIRST_SIDE: Self = Self::Side(SideId::FIRST);
}

impl Measure {
    /// What one bout adds to each measure.
    pub(super) fn fractions(counts: &Counts) -> EnumMap<Self, Fraction> {
        EnumMap::from_fn(|measure: Self| {
            let (numerator, denominator) = measure.fraction(counts);
            Fraction { numerator, denominator }
        })
    }

    fn fraction(self, counts: &Counts) -> (u64, u64) {
        #[allow(clippy::enum_glob_use, reason = "the formulas name nearly every count")]
        use Count::*;

        match self {
            Self::Wins => (counts[Wins].min(1), 1),
            Self::Draws => (u64::from(counts[Wins] + counts[Losses] == 0), 1),
            Self::AnyoneDown => (counts[Downs].min(1), 1),
            Self::Downs => (counts[Downs], 1),
            Self::AnyoneDead => (counts[Deaths].min(1), 1),
            Self::Deaths => (counts[Deaths], 1),
            Self::Quits => (counts[Quits], 1),
            Self::HpLeft => (counts[HpLeft], counts[FullHp]),
            Self::Rounds => (counts[Rounds], 1),
            Self::Lulls => (counts[LullRounds], counts[ContactRounds]),
            Self::OwnLulls => (counts[OwnLullRounds], counts[OwnContactRounds]),
            Self::Pauses => (counts[PauseRounds], counts[OwnContactRounds]),
            Self::StandOffs => (counts[StandOffRounds], counts[OwnContactRounds]),
            Self::BreatherEvery => (counts[Turns], counts[Breathers]),
            Self::Flurry => (counts[ContactRounds] - counts[LullRounds], counts[Flurries]),
            Self::Attacks => (counts[Attacks], counts[Turns]),
            Self::Fires => (counts[Setbacks].min(1), 1),
            Self::ChosenRests => (counts[ChosenRests], counts[Fighters]),
            Self::ForcedRests => (counts[ForcedRests], counts[Fighters]),
            Self::TurnsLost => (counts[TurnsLost], counts[Turns]),
            Self::Penalised => (counts[PenalisedTurns], counts[Turns]),
            Self::Spent => spent_by(u32::MAX, counts),
            Self::SpentBy5 => spent_by(5, counts),
            Self::SpentBy10 => spent_by(10, counts),
            Self::SpentBy20 => spent_by(20, counts),
            Self::AtD12 => turns_at(Die::D12, counts),
            Self::AtD10 => turns_at(Die::D10, counts),
            Self::AtD8 => turns_at(Die::D8, counts),
            Self::AtD6 => turns_at(Die::D6, counts),
            Self::AtD4 => turns_at(Die::D4, counts),
            Self::AtSpent => (counts[SpentTurns], counts[Turns]),
            Self::FpSpent => (counts[FpSpent], counts[Fighters]),
            Self::LossesIfFirst => {
                (counts[Losses].min(counts[HamperedFirst]), counts[HamperedFirst])
            }
            Self::LossesOtherwise => {
                (counts[Losses].min(1 - counts[HamperedFirst]), 1 - counts[HamperedFirst])
            }
            Self::ExtraDice => (counts[ExtraDice], counts[Turns]),
            Self::NumbersChanged => (counts[NumbersChanged], counts[Turns]),
            Self::Bookkeeping => (counts[ExtraDice] + counts[NumbersChanged], counts[Turns]),
            Self::HeldBack => (counts[HeldBack], counts[Moves]),
            Self::BreathOnArrival => (counts[BreathOnArrival], 100 * counts[Arrivals]),
            // These are worked out from all the bouts together.
            Self::RoundsDeviation
            | Self::RoundsP10
            | Self::RoundsMedian
            | Self::RoundsP90
            | Self::DeathSpiral => (0, 0),
        }
    }
}

fn spent_by(round: u32, counts: &Counts) -> (u64, u64) {
    (counts.spent_in.is_some_and(|spent_in| spent_in <= round).into(), 1)
}

fn turns_at(die: Die, counts: &Counts) -> (u64, u64) {
    (counts.turns_at[die as usize], counts[Count::Turns])
}

impl Measure {
    /// Whether it says anything about `scope`: a side has no length, and a bout cannot lose.
    pub fn applies_to(self, scope: MeasureScope) -> bool {
        match self {
            Self::Draws
            | Self::Rounds
            | Self::RoundsDeviation
            | Self::RoundsP10
            | Self::RoundsMedian
            | Self::RoundsP90
            | Self::OwnLulls
            | Self::Flurry => scope == MeasureScope::Everyone,
            Self::Wins
            | Self::AnyoneDown
            | Self::Downs
            | Self::Deaths
            | Self::AnyoneDead
            | Self::Quits
            | Self::HpLeft
            | Self::LossesIfFirst
            | Self::LossesOtherwise
            | Self::DeathSpiral => scope != MeasureScope::Everyone,
            _ => true,
        }
    }

    /// Whom it is quoted for when nobody is named.
    pub fn usual_scope(self) -> MeasureScope {
        if self.applies_to(MeasureScope::Everyone) {
            MeasureScope::Everyone
        } else {
            MeasureScope::FIRST_SIDE
        }
    }

    /// Whether each bout adds 0 or 1 to it, which allows Wilson's interval.
    pub(super) fn is_share_of_bouts(self) -> bool {
        matches!(
            self,
            Self::Wins
                | Self::Draws
                | Self::AnyoneDown
                | Self::AnyoneDead
                | Self::Fires
                | Self::Spent
                | Self::SpentBy5
                | Self::SpentBy10
                | Self::SpentBy20
                | Self::LossesIfFirst
                | Self::LossesOtherwise
        )
    }

    /// Whether it is a ratio of counts, whose differences can be paired bout by bout.
    pub(super) fn is_ratio(self) -> bool {
        !matches!(
            self,
            Self::RoundsDeviation
                | Self::RoundsP10
                | Self::RoundsMedian
                | Self::RoundsP90
                | Self::DeathSpiral
        )
    }

    /// The least and the most that it can be.
    pub(super) fn limits(self) -> [f64; 2] {
        [if self == Self::DeathSpiral { -1.0 } else { 0.0 }, self.unit().maximum()]
    }

    /// Its title in a table or a chart, with the side that it is about if it needs one.
    pub fn title_for(self, side: &str) -> String {
        match self.usual_scope() {
            MeasureScope::Everyone => self.title().into(),
            _ if self == Self::Wins => format!("Wins for {side}"),
            _ => format!("{}: {side}", self.title()),
        }
    }
}

impl From<HeadlineMeasure> for Measure {
    fn from(headline: HeadlineMeasure) -> Self {
        match headline {
            HeadlineMeasure::Wins => Self::Wins,
            HeadlineMeasure::AnyoneDown => Self::AnyoneDown,
            HeadlineMeasure::AnyoneDead => Self::AnyoneDead,
            HeadlineMeasure::HpLeft => Self::HpLeft,
            HeadlineMeasure::Rounds => Self::Rounds,
            HeadlineMeasure::Lulls => Self::Lulls,
            HeadlineMeasure::Pauses => Self::Pauses,
            HeadlineMeasure::TurnsLost => Self::TurnsLost,
            HeadlineMeasure::FpSpent => Self::FpSpent,
            HeadlineMeasure::HeldBack => Self::HeldBack,
            HeadlineMeasure::BreathOnArrival => Self::BreathOnArrival,
        }
    }
}
