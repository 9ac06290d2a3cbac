//! What the lab measures. Each measure is a ratio of a bout's counts.

mod bout_counts;
mod variant_stats;

pub(super) use bout_counts::{BoutCounter, BoutCounts};
pub use variant_stats::{ExampleBout, ScopeStats, VariantStats};

use enum_map::Enum;
use strum::EnumIter;

use self::bout_counts::{Count, Counts};
use crate::combat::{FighterId, SideId};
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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter)]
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

            /// What one bout adds to it.
            pub(super) fn fraction(self, counts: &Counts) -> Fraction {
                use Count::*;
                let (numerator, denominator) = match self {
                    $(Self::$name => { let $counts = counts; $formula })*
                };
                Fraction { numerator, denominator }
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
    Rounds "rounds", "Rounds", Number,
        "The mean length of a bout. A last, partial round counts as one.",
        |n| (n[Rounds], 1);
    Lulls "lulls", "Lulls, share of rounds", Share,
        "Whole rounds with no attack, feint or hostile spell, out of the rounds from first contact on.",
        |n| (n[LullRounds], n[ContactRounds]);
    Flurry "flurry", "Rounds in a flurry", Number,
        "The mean length of an unbroken run of rounds with an attack in each.",
        |n| (n[ContactRounds] - n[LullRounds], n[Flurries]);
    Attacks "attacks", "Attacks a turn", Number,
        "Attacks, feints and hostile spells, over turns taken.",
        |n| (n[Attacks], n[Turns]);
    Fires "fires", "Bouts where a rule fires", Share,
        "Bouts in which a fatigue rule took anything: a die size, a point, a round of rest or an FP.",
        |n| (n[Setbacks].min(1), 1);
    ChosenRests "chosen_rests", "Chosen rests a fighter", Number,
        "Turns that a fighter short of breath chose to spend on a rest, or on serving rest owed, in a bout.",
        |n| (n[ChosenRests], n[Fighters]);
    ForcedRests "forced_rests", "Forced rests a fighter", Number,
        "Turns that a rule made a fighter rest, in a bout. A wound's stun is not one.",
        |n| (n[ForcedRests], n[Fighters]);
    TurnsLost "turns_lost", "Turns lost", Share,
        "Forced rests and rounds of owed rest served, out of turns taken.",
        |n| (n[TurnsLost], n[Turns]);
    Spent "spent", "Bouts with someone spent", Share,
        "Bouts in which someone was spent: his die was gone, or fatigue kept him from attacking as usual.",
        |n| (u64::from(n.spent_in.is_some()), 1);
    AtD12 "at_d12", "Turns at d12", Share, "Turns begun with a d12.", |n| turns_at(Die::D12, n);
    AtD10 "at_d10", "Turns at d10", Share, "Turns begun with a d10.", |n| turns_at(Die::D10, n);
    AtD8 "at_d8", "Turns at d8", Share, "Turns begun with a d8.", |n| turns_at(Die::D8, n);
    AtD6 "at_d6", "Turns at d6", Share, "Turns begun with a d6.", |n| turns_at(Die::D6, n);
    AtD4 "at_d4", "Turns at d4", Share, "Turns begun with a d4.", |n| turns_at(Die::D4, n);
    AtSpent "at_spent", "Turns spent", Share,
        "Turns begun spent.",
        |n| (n[SpentTurns], n[Turns]);
    FpSpent "fp_spent", "FP spent a fighter", Number,
        "Fatigue points lost in a bout, for any cause.",
        |n| (n[FpSpent], n[Fighters]);
    LossesIfFirst "losses_if_first", "Losses after falling first", Share,
        "Bouts lost, out of those in which they were the first to take a penalty, owe rest or be spent.",
        |n| (n[Losses].min(n[HamperedFirst]), n[HamperedFirst]);
    LossesOtherwise "losses_otherwise", "Losses otherwise", Share,
        "Bouts lost, out of all the rest. The gap between these two is the death spiral.",
        |n| (n[Losses].min(1 - n[HamperedFirst]), 1 - n[HamperedFirst]);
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
}

fn turns_at(die: Die, counts: &Counts) -> (u64, u64) {
    (counts.turns_at[die as usize], counts[Count::Turns])
}

impl Measure {
    /// Whether it says anything about `scope`: a side has no length, and a bout cannot lose.
    pub fn applies_to(self, scope: MeasureScope) -> bool {
        match self {
            Self::Draws | Self::Rounds | Self::Lulls | Self::Flurry => {
                scope == MeasureScope::Everyone
            }
            Self::Wins | Self::LossesIfFirst | Self::LossesOtherwise => {
                scope != MeasureScope::Everyone
            }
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
        use Measure::{Draws, Fires, LossesIfFirst, LossesOtherwise, Spent, Wins};
        matches!(self, Wins | Draws | Fires | Spent | LossesIfFirst | LossesOtherwise)
    }
}
