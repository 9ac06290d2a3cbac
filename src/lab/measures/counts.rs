//! What is counted of a fighter, a side or a whole bout.

use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};

use crate::combat::Label;
use crate::dice::Die;

/// Something that is counted for each fighter, or for the bout as a whole. Results that players have
/// sent list these by their order, so a new one goes last.
#[derive(Clone, Copy, Debug, Enum)]
pub enum Count {
    Rounds,
    ContactRounds,
    LullRounds,
    Flurries,
    /// Each fighter's own rounds in contact and in lulls, which add up for everyone too.
    OwnContactRounds,
    OwnLullRounds,
    PauseRounds,
    StandOffRounds,
    Fighters,
    Wins,
    Losses,
    Downs,
    Deaths,
    Quits,
    HpLeft,
    FullHp,
    Turns,
    Attacks,
    ChosenRests,
    ForcedRests,
    TurnsLost,
    SpentTurns,
    PenalisedTurns,
    FpSpent,
    /// Anything that a fatigue rule took: a level, a round of rest or an FP.
    Setbacks,
    /// 1 if this was the first fighter whom fatigue hampered.
    HamperedFirst,
    ExtraDice,
    NumbersChanged,
    Moves,
    HeldBack,
    Arrivals,
    /// In hundredths of his breath.
    BreathOnArrival,
    /// Runs of turns on which he rested for breath.
    Breathers,
}

/// The counts of one fighter, one side or everyone.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub totals: EnumMap<Count, u64>,
    pub turns_at: [u64; Die::ALL.len()],
    pub fp_by_cause: Vec<(Label, u64)>,
    /// The round in which one of them was first spent.
    pub spent_in: Option<u32>,
}

impl Index<Count> for Counts {
    type Output = u64;

    fn index(&self, count: Count) -> &u64 {
        &self.totals[count]
    }
}

impl IndexMut<Count> for Counts {
    fn index_mut(&mut self, count: Count) -> &mut u64 {
        &mut self.totals[count]
    }
}

impl Counts {
    pub fn merge(&mut self, other: &Self) {
        let sums = self.totals.values_mut().chain(&mut self.turns_at);
        for (sum, more) in sums.zip(other.totals.values().chain(&other.turns_at)) {
            *sum += more;
        }
        for (cause, fp) in &other.fp_by_cause {
            self.add_fp_cost(cause, *fp);
        }
        self.spent_in = self.spent_in.into_iter().chain(other.spent_in).min();
    }

    pub fn add_fp_cost(&mut self, cause: &Label, fp: u64) {
        match self.fp_by_cause.iter_mut().find(|(known, _)| known == cause) {
            Some((_, total)) => *total += fp,
            None => self.fp_by_cause.push((cause.clone(), fp)),
        }
    }
}
