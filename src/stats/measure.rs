//! The names and meanings of all that the lab measures.

use enum_map::Enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::EnumIter;

use super::Unit;

/// Declares each measure once: its key, title, unit and definition.
macro_rules! measures {
    ($($name:ident $key:literal, $title:literal, $unit:ident, $meaning:literal;)*) => {
        /// A figure that the lab gives with an interval.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, Serialize, Deserialize, JsonSchema)]
        pub enum Measure {
            $(#[doc = $meaning] #[serde(rename = $key)] $name,)*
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
        }
    };
}

measures! {
    Wins "wins", "Wins", Share,
        "Bouts won, out of all bouts.";
    Draws "draws", "Draws", Share,
        "Bouts that nobody won.";
    AnyoneDown "anyone_down", "Bouts with someone down", Share,
        "Bouts in which one of a side was knocked out, was killed or collapsed. For one fighter it is his own chance.";
    Downs "downs", "Fighters down", Number,
        "How many of a side were knocked out, were killed or collapsed, in a bout.";
    AnyoneDead "anyone_dead", "Bouts with someone dead", Share,
        "Bouts in which one of a side was killed. For one fighter it is his own chance.";
    Deaths "deaths", "Deaths", Number,
        "How many of a side were killed, in a bout.";
    Quits "quits", "Fighters who quit", Number,
        "How many of a side gave up at the wound that their files name, in a bout. They do not count as down.";
    HpLeft "hp_left", "HP left", Share,
        "Hit points at the end, out of those at the start. Nobody counts for less than 0.";
    Rounds "rounds", "Rounds", Number,
        "The mean length of a bout. A last, partial round counts as one.";
    RoundsDeviation "rounds_deviation", "Standard deviation of rounds", Number,
        "How far a bout's length is from the mean, as a rule.";
    RoundsP10 "rounds_p10", "Rounds in a short bout", Number,
        "The length that one bout in ten does not pass.";
    RoundsMedian "rounds_median", "Rounds in a middling bout", Number,
        "The length that half of all bouts do not pass.";
    RoundsP90 "rounds_p90", "Rounds in a long bout", Number,
        "The length that nine bouts in ten do not pass.";
    Lulls "lulls", "Lulls, share of rounds", Share,
        "Whole rounds with no attack, feint or hostile spell, out of the rounds from first contact on. For a fighter or a side, it is the fighters' own lulls.";
    OwnLulls "own_lulls", "A fighter's own lulls", Share,
        "Rounds in which a fighter neither attacked nor was attacked, out of his rounds from first contact until he is out.";
    Pauses "pauses", "Pauses for breath", Share,
        "A fighter's own lulls in which he rested, out of his rounds from first contact.";
    StandOffs "stand_offs", "Stand-offs", Share,
        "A fighter's own lulls in which he chose to wait, guard, evaluate or do nothing with no breath to gain, out of his rounds from first contact.";
    BreatherEvery "breather_every", "Rounds between breathers", Number,
        "A fighter's turns, over the times that he stopped for breath, by choice or by force. Rests on turns in a row are one stop.";
    Flurry "flurry", "Rounds in a flurry", Number,
        "The mean length of an unbroken run of rounds with an attack in each.";
    Attacks "attacks", "Attacks a turn", Number,
        "Attacks, feints and hostile spells, over turns taken.";
    Fires "fires", "Bouts where a rule fires", Share,
        "Bouts in which a fatigue rule took anything: a die size, a point, a round of rest or an FP.";
    ChosenRests "chosen_rests", "Chosen rests per fighter", Number,
        "Turns that a fighter short of breath chose to spend on a rest, or on serving rest owed, in a bout.";
    ForcedRests "forced_rests", "Forced rests per fighter", Number,
        "Turns that a rule made a fighter rest, in a bout. A wound's stun is not one.";
    TurnsLost "turns_lost", "Turns lost", Share,
        "Forced rests, rounds of owed rest served, and turns in which fatigue kept a fighter from attacking, out of turns taken.";
    Penalised "penalised", "Turns under a penalty", Share,
        "Turns begun with a penalty or a limit from a fatigue rule or from lost FP, out of turns taken.";
    Spent "spent", "Bouts with someone spent", Share,
        "Bouts in which someone was spent: he had run out of something that he needs, or fatigue kept him from attacking as usual.";
    SpentBy5 "spent_by_5", "Spent by round 5", Share,
        "Bouts in which someone had been spent by the end of round 5.";
    SpentBy10 "spent_by_10", "Spent by round 10", Share,
        "Bouts in which someone had been spent by the end of round 10.";
    SpentBy20 "spent_by_20", "Spent by round 20", Share,
        "Bouts in which someone had been spent by the end of round 20.";
    AtD12 "at_d12", "Turns at d12", Share, "Turns begun with a d12.";
    AtD10 "at_d10", "Turns at d10", Share, "Turns begun with a d10.";
    AtD8 "at_d8", "Turns at d8", Share, "Turns begun with a d8.";
    AtD6 "at_d6", "Turns at d6", Share, "Turns begun with a d6.";
    AtD4 "at_d4", "Turns at d4", Share, "Turns begun with a d4.";
    AtSpent "at_spent", "Turns spent", Share,
        "Turns begun spent.";
    FpSpent "fp_spent", "FP spent per fighter", Number,
        "Fatigue points lost in a bout, for any cause.";
    LossesIfFirst "losses_if_first", "Losses after falling first", Share,
        "Bouts lost, out of those in which they were the first to take a penalty, owe rest or be spent.";
    LossesOtherwise "losses_otherwise", "Losses otherwise", Share,
        "Bouts lost, out of all the rest.";
    DeathSpiral "death_spiral", "Death spiral", Share,
        "How much more often they lose when they tire first. It shows no cause: whoever is pressed hardest both tires first and loses more.";
    ExtraDice "extra_dice", "Extra dice a turn", Number,
        "Bookkeeping: dice rolled only because of a fatigue rule, over turns taken. A 3d6 check is three.";
    NumbersChanged "numbers_changed", "Numbers changed a turn", Number,
        "Bookkeeping: changes to a track, a count, rest owed or FP, and to HP by a rule, over turns taken.";
    Bookkeeping "bookkeeping", "Bookkeeping a turn", Number,
        "Extra dice and numbers changed, together.";
    HeldBack "held_back", "Moves held back", Share,
        "Moves that stopped short of any foe or exit where going on would have cost breath, out of all Moves.";
    BreathOnArrival "breath_on_arrival", "Breath on arrival", Share,
        "For those who leave by an exit, the share of their breath that is left as they begin their last turn.";
}

impl Measure {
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
            Self::BreatherEvery => "the number of rounds between breathers".into(),
            Self::ExtraDice => "the number of extra dice a turn".into(),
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
}
