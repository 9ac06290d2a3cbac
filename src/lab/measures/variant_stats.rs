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
    /// How many bouts lasted each number of rounds. Only the figures of everyone have it.
    lengths: Histogram,
    /// The same figures for each of the people who played these bouts, if people did.
    #[serde(skip)]
    players: Vec<Self>,
}

impl ScopeStats {
    /// A measure, unless there was nothing to count it out of.
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        let [least, most] = measure.limits();
        Some(self.across_players(|stats| stats.by_bout(measure))?.within(least, most))
    }

    /// The measure, with an interval that takes the bouts to be independent.
    fn by_bout(&self, measure: Measure) -> Option<Estimate> {
        let has_lengths = self.lengths.total() > 0;
        let quantile = |share| has_lengths.then(|| self.lengths.quantile_estimate(share));
        match measure {
            Measure::RoundsDeviation => has_lengths.then(|| self.lengths.standard_deviation()),
            Measure::RoundsP10 => quantile(0.1),
            Measure::RoundsMedian => quantile(0.5),
            Measure::RoundsP90 => quantile(0.9),
            Measure::DeathSpiral => {
                let otherwise = self.by_bout(Measure::LossesOtherwise)?;
                Some(self.by_bout(Measure::LossesIfFirst)?.minus(otherwise))
            }
            _ if measure.is_share_of_bouts() => self.ratio(measure).share(),
            _ => self.ratio(measure).estimate(),
        }
    }

    fn across_players(&self, figure: impl Fn(&Self) -> Option<Estimate>) -> Option<Estimate> {
        let own = |player: &Self| Some((figure(player)?.value, player.bouts));
        Some(figure(self)?.across_players(&self.players.iter().filter_map(own).collect::<Vec<_>>()))
    }

    /// The chance that one of them has been spent by the end of `round`.
    pub fn spent_by(&self, round: u32) -> Estimate {
        Estimate::share(self.spent_in.count_up_to(round), self.bouts)
    }

    /// Fatigue points lost in a bout to each cause, by all of them together.
    pub fn fp_by_cause(&self) -> impl Iterator<Item = (&str, Estimate)> {
        self.fp_by_cause.keys().filter_map(|cause| {
            let lost = self.across_players(|stats| {
                let lost = stats.fp_by_cause.get(cause).copied().unwrap_or_default();
                lost.over_bouts(stats.bouts).estimate()
            });
            Some((cause.as_ref(), lost?.within(0.0, f64::INFINITY)))
        })
    }

    pub(in crate::lab) fn ratio(&self, measure: Measure) -> &Ratio {
        &self.ratios[measure]
    }

    fn add(&mut self, counts: &Counts) {
        self.bouts += 1;
        for (ratio, fraction) in
            self.ratios.values_mut().zip(Measure::fractions(counts).into_values())
        {
            ratio.add(fraction);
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
        self.lengths.merge(&other.lengths);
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
    /// The earliest bout of each length and winner.
    examples: BTreeMap<(u32, Option<SideId>), u64>,
}

impl VariantStats {
    pub(in crate::lab) fn new(setup: &Setup) -> Self {
        Self {
            everyone: ScopeStats::default(),
            sides: vec![ScopeStats::default(); setup.sides.len()],
            fighters: vec![ScopeStats::default(); setup.entrants.len()],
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
        self.figure(measure).unwrap_or_default()
    }

    /// The same, unless there was nothing to count it out of. If nobody rests, there are no rounds
    /// between breathers.
    pub fn figure(&self, measure: Measure) -> Option<Estimate> {
        self.of(measure.usual_scope()).get(measure)
    }

    /// The same figure for a table, or a dash if there is none.
    pub fn show(&self, measure: Measure) -> String {
        self.figure(measure).map_or_else(|| "–".into(), |figure| measure.unit().show(figure))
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
        let rate = self.sides[side.index()].get(Measure::Wins);
        rate.unwrap_or_else(|| Estimate::share(0, 0))
    }

    pub fn draws(&self) -> u64 {
        self.everyone.ratio(Measure::Draws).sum().numerator
    }

    pub fn is_mostly_draws(&self) -> bool {
        2 * self.draws() > self.bouts()
    }

    /// How many bouts lasted each number of rounds.
    pub fn lengths(&self) -> &Histogram {
        &self.everyone.lengths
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
        let median = self.lengths().quantile(0.5);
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
        self.everyone.lengths.add(bout.rounds, 1);
        self.keep_if_earliest(ExampleBout { index, rounds: bout.rounds, winner: bout.winner });
    }

    pub(in crate::lab) fn merge(&mut self, other: &Self) {
        let more = [&other.everyone].into_iter().chain(&other.sides).chain(&other.fighters);
        for (scope, more) in self.scopes_mut().zip(more) {
            scope.merge(more);
        }
        for example in other.examples() {
            self.keep_if_earliest(example);
        }
    }

    /// Adds all of one person's bouts. The intervals then allow for his being alike.
    pub(in crate::lab) fn add_player(&mut self, player: &Self) {
        self.merge(player);
        let own = [&player.everyone].into_iter().chain(&player.sides).chain(&player.fighters);
        for (scope, own) in self.scopes_mut().zip(own) {
            scope.players.push(own.clone());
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
