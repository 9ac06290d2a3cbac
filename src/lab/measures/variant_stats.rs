//! One variant's figures, summed over its bouts in memory that does not grow with them.

use std::collections::BTreeMap;

use enum_map::EnumMap;

use super::{BoutCounts, Counts, Measure, MeasureScope};
use crate::combat::{Label, Setup, SideId};
use crate::stats::{Estimate, Fraction, Histogram, Ratio};

/// The figures of one fighter, one side or everyone.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ScopeStats {
    bouts: u64,
    ratios: EnumMap<Measure, Ratio>,
    fp_by_cause: BTreeMap<Label, Ratio>,
    spent_in: Histogram,
}

impl ScopeStats {
    /// A measure, unless there was nothing to count it out of.
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        let ratio = self.ratio(measure);
        if measure.is_share_of_bouts() {
            return ratio.share();
        }
        ratio.estimate().map(|estimate| estimate.within(0.0, measure.unit().maximum()))
    }

    /// How much being the first to tire raises the chance of losing.
    pub fn death_spiral(&self) -> Option<Estimate> {
        Some(self.get(Measure::LossesIfFirst)?.minus(self.get(Measure::LossesOtherwise)?))
    }

    /// The chance that one of them has been spent by the end of `round`.
    pub fn spent_by(&self, round: u32) -> Estimate {
        Estimate::share(self.spent_in.count_up_to(round), self.bouts)
    }

    /// Fatigue points lost in a bout to each cause, by all of them together.
    pub fn fp_by_cause(&self) -> impl Iterator<Item = (&str, Estimate)> {
        let causes = self.fp_by_cause.iter();
        causes
            .filter_map(|(cause, fp)| Some((cause.as_ref(), fp.over_bouts(self.bouts).estimate()?)))
    }

    pub(in crate::lab) fn ratio(&self, measure: Measure) -> &Ratio {
        &self.ratios[measure]
    }

    fn add(&mut self, counts: &Counts) {
        self.bouts += 1;
        for (measure, ratio) in &mut self.ratios {
            ratio.add(measure.fraction(counts));
        }
        for (cause, fp) in &counts.fp_by_cause {
            self.fp_by_cause
                .entry(cause.clone())
                .or_default()
                .add(Fraction { numerator: *fp, denominator: 1 });
        }
        if let Some(round) = counts.spent_in {
            self.spent_in.add(round, 1);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.bouts += other.bouts;
        for (ratio, more) in self.ratios.values_mut().zip(other.ratios.values()) {
            ratio.merge(more);
        }
        for (cause, more) in &other.fp_by_cause {
            self.fp_by_cause.entry(cause.clone()).or_default().merge(more);
        }
        self.spent_in.merge(&other.spent_in);
    }
}

/// A bout worth watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExampleBout {
    /// Its index under the run's seed.
    pub index: u64,
    pub rounds: u32,
    pub winner: Option<SideId>,
}

/// Everything measured for one variant.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct VariantStats {
    everyone: ScopeStats,
    sides: Vec<ScopeStats>,
    fighters: Vec<ScopeStats>,
    lengths: Histogram,
    /// The earliest bout of each length and winner.
    examples: BTreeMap<(u32, Option<SideId>), u64>,
}

impl VariantStats {
    pub(in crate::lab) fn new(setup: &Setup) -> Self {
        Self {
            everyone: ScopeStats::default(),
            sides: vec![ScopeStats::default(); setup.sides.len()],
            fighters: vec![ScopeStats::default(); setup.entrants.len()],
            lengths: Histogram::default(),
            examples: BTreeMap::new(),
        }
    }

    pub fn bouts(&self) -> u64 {
        self.everyone.bouts
    }

    pub fn of(&self, scope: MeasureScope) -> &ScopeStats {
        match scope {
            MeasureScope::Everyone => &self.everyone,
            MeasureScope::Side(side) => &self.sides[side.index()],
            MeasureScope::Fighter(fighter) => &self.fighters[fighter.index()],
        }
    }

    /// A measure for the bout as a whole or, if it needs a side, for the first. Zero if unknown.
    pub fn get(&self, measure: Measure) -> Estimate {
        self.of(measure.usual_scope()).get(measure).unwrap_or_default()
    }

    /// Every side, in file order.
    pub fn sides(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..=u8::MAX).map(SideId).take(self.sides.len())
    }

    pub fn wins(&self, side: SideId) -> u64 {
        self.sides[side.index()].ratio(Measure::Wins).sum().numerator
    }

    /// The share of all bouts that `side` won.
    pub fn win_rate(&self, side: SideId) -> Estimate {
        Estimate::share(self.wins(side), self.bouts())
    }

    pub fn draws(&self) -> u64 {
        self.everyone.ratio(Measure::Draws).sum().numerator
    }

    pub fn is_mostly_draws(&self) -> bool {
        2 * self.draws() > self.bouts()
    }

    /// How many bouts lasted each number of rounds.
    pub fn lengths(&self) -> &Histogram {
        &self.lengths
    }

    /// A bout for each length and winner that came up, shortest first.
    pub fn examples(&self) -> impl DoubleEndedIterator<Item = ExampleBout> {
        self.examples.iter().map(|(&(rounds, winner), &index)| ExampleBout {
            index,
            rounds,
            winner,
        })
    }

    /// The side that won most often.
    pub fn favourite(&self) -> SideId {
        self.sides().min_by_key(|&side| std::cmp::Reverse(self.wins(side))).unwrap_or(SideId::FIRST)
    }

    /// A bout with the commonest result, as near the median length as there is.
    pub fn typical(&self) -> Option<ExampleBout> {
        let usual = Some(self.favourite()).filter(|&side| self.wins(side) >= self.draws());
        let median = self.lengths.quantile(0.5);
        self.examples()
            .filter(|bout| bout.winner == usual)
            .min_by_key(|bout| bout.rounds.abs_diff(median))
    }

    pub fn longest(&self) -> Option<ExampleBout> {
        self.examples().next_back()
    }

    /// The quickest win by the side that wins least, if any but the favourite ever does.
    pub fn upset(&self) -> Option<ExampleBout> {
        let outsiders =
            self.sides().filter(|&side| side != self.favourite() && self.wins(side) > 0);
        let underdog = outsiders.min_by_key(|&side| self.wins(side))?;
        self.examples().find(|bout| bout.winner == Some(underdog))
    }

    pub(in crate::lab) fn add(&mut self, index: u64, bout: &BoutCounts) {
        let counts = [&bout.everyone].into_iter().chain(&bout.sides).chain(&bout.fighters);
        for (scope, counts) in self.scopes_mut().zip(counts) {
            scope.add(counts);
        }
        self.lengths.add(bout.rounds, 1);
        self.keep_if_earliest(ExampleBout { index, rounds: bout.rounds, winner: bout.winner });
    }

    pub(in crate::lab) fn merge(&mut self, other: &Self) {
        let more = [&other.everyone].into_iter().chain(&other.sides).chain(&other.fighters);
        for (scope, more) in self.scopes_mut().zip(more) {
            scope.merge(more);
        }
        self.lengths.merge(&other.lengths);
        for example in other.examples() {
            self.keep_if_earliest(example);
        }
    }

    fn scopes_mut(&mut self) -> impl Iterator<Item = &mut ScopeStats> {
        [&mut self.everyone].into_iter().chain(&mut self.sides).chain(&mut self.fighters)
    }

    fn keep_if_earliest(&mut self, ExampleBout { index, rounds, winner }: ExampleBout) {
        let earliest = self.examples.entry((rounds, winner)).or_insert(index);
        *earliest = index.min(*earliest);
    }
}
