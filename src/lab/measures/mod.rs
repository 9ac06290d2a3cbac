//! What the lab measures. Nearly every measure is a ratio of a bout's counts.

mod bout_counts;
mod counts;
mod fighter_tracker;
mod lulls;
mod tally;
mod variant_stats;

pub(super) use bout_counts::BoutCounts;
pub use variant_stats::{ExampleBout, ScopeStats, VariantStats};

use enum_map::{Enum, EnumMap};
use strum::EnumIter;

use self::counts::{Count, Counts};
use crate::combat::{FighterId, SideId};
use crate::content::HeadlineMeasure;
use crate::dice::Die;
use crate::stats::{Fraction, Unit};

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

/// Declares each measure once: its key, title, unit, definition and formula.
macro_rules! measures {
    ($($name:ident $key:literal, $title:literal, $unit:ident, $meaning:literal, |$counts:ident| $formula:expr;)*) => {
        /// A figure that the lab gives with an interval.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, serde::Serialize, serde::Deserialize)]
        pub enum Measure {
            $(#[doc = $meaning] $name,)*
        }

        impl Measure {
            /// Its name in JSON, in CSV and for `--measure`.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key,)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title,)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning,)* }
            }

            pub fn unit(self) -> Unit {
                match self { $(Self::$name => Unit::$unit,)* }
            }

            /// What one bout adds to each measure.
            pub(super) fn fractions(counts: &Counts) -> EnumMap<Self, Fraction> {
                use Count::*;
                EnumMap::from_array([$({
                    let $counts = counts;
                    let (numerator, denominator) = $formula;
                    Fraction { numerator, denominator }
                },)*])
            }
        }
    };
}

measures! {
    Wins "wins", "Wins", Share,
        "Bouts won, out of all bouts.",
        |n| (n[Wins].min(1), 1);
    Draws "draws", "Draws", Share,
        "Bouts that nobody won.",
        |n| (u64::from(n[Wins] + n[Losses] == 0), 1);
    AnyoneDown "anyone_down", "Bouts with someone down", Share,
        "Bouts in which one of a side was knocked out, was killed or collapsed. For one fighter it is his own chance.",
        |n| (n[Downs].min(1), 1);
    Downs "downs", "Fighters down", Number,
        "How many of a side were knocked out, were killed or collapsed, in a bout.",
        |n| (n[Downs], 1);
    AnyoneDead "anyone_dead", "Bouts with someone dead", Share,
        "Bouts in which one of a side was killed. For one fighter it is his own chance.",
        |n| (n[Deaths].min(1), 1);
    Deaths "deaths", "Deaths", Number,
        "How many of a side were killed, in a bout.",
        |n| (n[Deaths], 1);
    Quits "quits", "Fighters who quit", Number,
        "How many of a side gave up at the wound that their files name, in a bout. They do not count as down.",
        |n| (n[Quits], 1);
    HpLeft "hp_left", "HP left", Share,
        "Hit points at the end, out of those at the start. Nobody counts for less than 0.",
        |n| (n[HpLeft], n[FullHp]);
    Rounds "rounds", "Rounds", Number,
        "The mean length of a bout. A last, partial round counts as one.",
        |n| (n[Rounds], 1);
    RoundsDeviation "rounds_deviation", "Standard deviation of rounds", Number,
        "How far a bout's length is from the mean, as a rule.",
        |_n| NO_RATIO;
    RoundsP10 "rounds_p10", "Rounds in a short bout", Number,
        "The length that one bout in ten does not pass.",
        |_n| NO_RATIO;
    RoundsMedian "rounds_median", "Rounds in a middling bout", Number,
        "The length that half of all bouts do not pass.",
        |_n| NO_RATIO;
    RoundsP90 "rounds_p90", "Rounds in a long bout", Number,
        "The length that nine bouts in ten do not pass.",
        |_n| NO_RATIO;
    Lulls "lulls", "Lulls, share of rounds", Share,
        "Whole rounds with no attack, feint or hostile spell, out of the rounds from first contact on. For a fighter or a side, it is the fighters' own lulls.",
        |n| (n[LullRounds], n[ContactRounds]);
    OwnLulls "own_lulls", "A fighter's own lulls", Share,
        "Rounds in which a fighter neither attacked nor was attacked, out of his rounds from first contact until he is out.",
        |n| (n[OwnLullRounds], n[OwnContactRounds]);
    Pauses "pauses", "Pauses for breath", Share,
        "A fighter's own lulls in which he rested, out of his rounds from first contact.",
        |n| (n[PauseRounds], n[OwnContactRounds]);
    StandOffs "stand_offs", "Stand-offs", Share,
        "A fighter's own lulls in which he chose to wait, guard, evaluate or do nothing with no breath to gain, out of his rounds from first contact.",
        |n| (n[StandOffRounds], n[OwnContactRounds]);
    Flurry "flurry", "Rounds in a flurry", Number,
        "The mean length of an unbroken run of rounds with an attack in each.",
        |n| (n[ContactRounds] - n[LullRounds], n[Flurries]);
    Attacks "attacks", "Attacks a turn", Number,
        "Attacks, feints and hostile spells, over turns taken.",
        |n| (n[Attacks], n[Turns]);
    Fires "fires", "Bouts where a rule fires", Share,
        "Bouts in which a fatigue rule took anything: a die size, a point, a round of rest or an FP.",
        |n| (n[Setbacks].min(1), 1);
    ChosenRests "chosen_rests", "Chosen rests per fighter", Number,
        "Turns that a fighter short of breath chose to spend on a rest, or on serving rest owed, in a bout.",
        |n| (n[ChosenRests], n[Fighters]);
    ForcedRests "forced_rests", "Forced rests per fighter", Number,
        "Turns that a rule made a fighter rest, in a bout. A wound's stun is not one.",
        |n| (n[ForcedRests], n[Fighters]);
    TurnsLost "turns_lost", "Turns lost", Share,
        "Forced rests, rounds of owed rest served, and turns in which fatigue kept a fighter from attacking, out of turns taken.",
        |n| (n[TurnsLost], n[Turns]);
    Penalised "penalised", "Turns under a penalty", Share,
        "Turns begun with a penalty or a limit from a fatigue rule or from lost FP, out of turns taken.",
        |n| (n[PenalisedTurns], n[Turns]);
    Spent "spent", "Bouts with someone spent", Share,
        "Bouts in which someone was spent: he had run out of something that he needs, or fatigue kept him from attacking as usual.",
        |n| spent_by(u32::MAX, n);
    SpentBy5 "spent_by_5", "Spent by round 5", Share,
        "Bouts in which someone had been spent by the end of round 5.", |n| spent_by(5, n);
    SpentBy10 "spent_by_10", "Spent by round 10", Share,
        "Bouts in which someone had been spent by the end of round 10.", |n| spent_by(10, n);
    SpentBy20 "spent_by_20", "Spent by round 20", Share,
        "Bouts in which someone had been spent by the end of round 20.", |n| spent_by(20, n);
    AtD12 "at_d12", "Turns at d12", Share, "Turns begun with a d12.", |n| turns_at(Die::D12, n);
    AtD10 "at_d10", "Turns at d10", Share, "Turns begun with a d10.", |n| turns_at(Die::D10, n);
    AtD8 "at_d8", "Turns at d8", Share, "Turns begun with a d8.", |n| turns_at(Die::D8, n);
    AtD6 "at_d6", "Turns at d6", Share, "Turns begun with a d6.", |n| turns_at(Die::D6, n);
    AtD4 "at_d4", "Turns at d4", Share, "Turns begun with a d4.", |n| turns_at(Die::D4, n);
    AtSpent "at_spent", "Turns spent", Share,
        "Turns begun spent.",
        |n| (n[SpentTurns], n[Turns]);
    FpSpent "fp_spent", "FP spent per fighter", Number,
        "Fatigue points lost in a bout, for any cause.",
        |n| (n[FpSpent], n[Fighters]);
    LossesIfFirst "losses_if_first", "Losses after falling first", Share,
        "Bouts lost, out of those in which they were the first to take a penalty, owe rest or be spent.",
        |n| (n[Losses].min(n[HamperedFirst]), n[HamperedFirst]);
    LossesOtherwise "losses_otherwise", "Losses otherwise", Share,
        "Bouts lost, out of all the rest.",
        |n| (n[Losses].min(1 - n[HamperedFirst]), 1 - n[HamperedFirst]);
    DeathSpiral "death_spiral", "Death spiral", Share,
        "How much more often they lose when they tire first. It shows no cause: whoever is pressed hardest both tires first and loses more.",
        |_n| NO_RATIO;
    ExtraDice "extra_dice", "Extra dice a turn", Number,
        "Bookkeeping: dice rolled only because of a fatigue rule, over turns taken. A 3d6 check is three.",
        |n| (n[ExtraDice], n[Turns]);
    NumbersChanged "numbers_changed", "Numbers changed a turn", Number,
        "Bookkeeping: changes to a track, a count, rest owed or FP, and to HP by a rule, over turns taken.",
        |n| (n[NumbersChanged], n[Turns]);
    Bookkeeping "bookkeeping", "Bookkeeping a turn", Number,
        "Extra dice and numbers changed, together.",
        |n| (n[ExtraDice] + n[NumbersChanged], n[Turns]);
    HeldBack "held_back", "Moves held back", Share,
        "Moves that stopped short of any foe or exit where going on would have cost breath, out of all Moves.",
        |n| (n[HeldBack], n[Moves]);
    BreathOnArrival "breath_on_arrival", "Breath on arrival", Share,
        "For those who leave by an exit, the share of their breath that is left as they begin their last turn.",
        |n| (n[BreathOnArrival], 100 * n[Arrivals]);
}

/// The formula of a measure that is worked out from all the bouts together.
const NO_RATIO: (u64, u64) = (0, 0);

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

    /// What a sentence calls it, where the first side has this name. It takes a singular verb.
    pub fn in_words(self, side: &str) -> String {
        match self {
            Self::Wins => format!("the chance of a win for {side}"),
            Self::AnyoneDown => format!("the chance of someone in {side} going down"),
            Self::AnyoneDead => format!("the chance of someone in {side} dying"),
            Self::Downs => format!("the number in {side} who go down"),
            Self::Deaths => format!("the number in {side} who die"),
            Self::HpLeft => format!("the share of HP left to {side}"),
            Self::Rounds => "the number of rounds in a bout".into(),
            Self::Lulls => "the share of rounds with no attack".into(),
            Self::OwnLulls => "the share of a fighter's rounds that are lulls".into(),
            Self::Pauses => "the share of a fighter's rounds spent catching breath".into(),
            Self::TurnsLost => "the share of turns lost to fatigue".into(),
            Self::Penalised => "the share of turns begun under a penalty".into(),
            Self::DeathSpiral => format!("the death spiral of {side}"),
            Self::FpSpent => "the FP that a fighter spends".into(),
            Self::Draws => "the share of bouts that are drawn".into(),
            Self::Bookkeeping => "the count of extra dice and numbers a turn".into(),
            Self::HeldBack => {
                "the share of Moves that stop where going on would cost breath".into()
            }
            Self::BreathOnArrival => "the share of breath left on reaching the exit".into(),
            _ => format!("the figure for “{}”", self.title()),
        }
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
