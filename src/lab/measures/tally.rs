//! A bout's counts as a result carries them: a row of numbers for everyone, and one for each fighter.

use super::bout_counts::BoutCounts;
use super::counts::{Count, Counts};
use crate::combat::{MAX_ROUNDS, Setup};
use crate::dice::Die;
use crate::replay::BoutTally;

impl BoutCounts {
    pub fn tally(&self, is_delegated: bool) -> BoutTally {
        let counts = [&self.everyone].into_iter().chain(&self.fighters).map(row_of).collect();
        BoutTally { winner: self.winner, is_delegated, counts }
    }

    /// `None` unless `tally` could be of a bout of `setup`.
    pub fn from_tally(tally: &BoutTally, setup: &Setup) -> Option<Self> {
        let (everyone, fighters) = tally.counts.split_first()?;
        let everyone = counts_in(everyone)?;
        let fighters = fighters.iter().map(|row| counts_in(row)).collect::<Option<Vec<_>>>()?;
        let mut sides = vec![Counts::default(); setup.sides.len()];
        for (entrant, counts) in setup.entrants.iter().zip(&fighters) {
            sides[entrant.side.index()].merge(counts);
        }
        let rounds = everyone[Count::Rounds] as u32;
        let fits = fighters.len() == setup.entrants.len()
            && tally.winner.is_none_or(|side| side.index() < sides.len())
            && rounds <= MAX_ROUNDS
            && sides.iter().all(|side| side[Count::HamperedFirst] <= 1);
        fits.then_some(Self { winner: tally.winner, rounds, everyone, sides, fighters })
    }
}

/// The round in which he was spent or else 0, his turns at each die, and then each [`Count`].
fn row_of(counts: &Counts) -> Vec<u32> {
    let numbers = counts.turns_at.iter().chain(counts.totals.values());
    [counts.spent_in.unwrap_or(0)].into_iter().chain(numbers.map(|&count| count as u32)).collect()
}

/// A count that is newer than the row is 0.
fn counts_in(row: &[u32]) -> Option<Counts> {
    /// Far above any count of one bout, and far below one whose square overflows.
    const MAX_COUNT: u32 = 10_000_000;

    let (&spent_in, numbers) = row.split_first()?;
    let mut counts = Counts { spent_in: (spent_in > 0).then_some(spent_in), ..Counts::default() };
    let places = counts.turns_at.iter_mut().chain(counts.totals.values_mut());
    places.zip(numbers).for_each(|(place, &number)| *place = number.into());
    let is_possible = numbers.len() >= Die::ALL.len()
        && numbers.iter().all(|&number| number <= MAX_COUNT)
        && spent_in <= MAX_ROUNDS
        && counts[Count::LullRounds] <= counts[Count::ContactRounds]
        && counts[Count::HamperedFirst] <= 1;
    is_possible.then_some(counts)
}
