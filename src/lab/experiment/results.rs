//! What an experiment found: each variant's statistics, and how each pair of them differs.

use std::sync::Arc;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::combat::SideId;
use crate::lab::{Measure, MeasureScope, Variant, VariantStats, measures::BoutCounts};
use crate::stats::{CrossProducts, Estimate};

/// The same bouts, played under each variant.
#[derive(Clone, Debug)]
pub struct Results {
    pub seed: u64,
    /// The index of the first bout.
    pub first: u64,
    variants: Arc<[Variant]>,
    sums: ResultSums,
    /// For each variant, the first that has its very design, and so cannot differ from it.
    first_alike: Arc<[usize]>,
    /// The same comparison in each other style of play, if that was asked for.
    pub(in crate::lab) styles: Vec<Self>,
    /// Whether the differences are watched as they come in, and so need wider intervals.
    is_looked_at_repeatedly: bool,
}

/// All that the bouts have added up to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ResultSums {
    stats: Vec<VariantStats>,
    /// In the order of [`Pair::slot`].
    pairs: Vec<PairedStats>,
}

/// Two variants, by their places in a comparison. Differences are from `base`, which comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub base: usize,
    pub variant: usize,
}

impl Pair {
    pub fn with_first(variant: usize) -> Self {
        Self { base: 0, variant }
    }

    fn all(variants: usize) -> impl Iterator<Item = Self> {
        (0..variants)
            .flat_map(move |base| (base + 1..variants).map(move |variant| Self { base, variant }))
    }

    fn slot(self) -> usize {
        self.variant * (self.variant - 1) / 2 + self.base
    }
}

impl Results {
    pub(super) fn new(variants: impl Into<Arc<[Variant]>>, seed: u64, first: u64) -> Self {
        let variants: Arc<[Variant]> = variants.into();
        let first_alike = |variant: &Variant| {
            variants.iter().take_while(|earlier| earlier.design != variant.design).count()
        };
        Self {
            seed,
            first,
            sums: ResultSums {
                stats: variants.iter().map(|variant| VariantStats::new(variant.setup())).collect(),
                pairs: Pair::all(variants.len()).map(|_| PairedStats::default()).collect(),
            },
            first_alike: variants.iter().map(first_alike).collect(),
            variants,
            styles: Vec::new(),
            is_looked_at_repeatedly: false,
        }
    }

    /// The same results, with intervals on the differences that hold however often they are read
    /// during a run. A fixed 95% interval, read often enough, will leave out zero by chance.
    pub fn for_repeated_looks(self) -> Self {
        Self { is_looked_at_repeatedly: true, ..self }
    }

    pub(super) fn without_bouts(&self) -> Self {
        Self::new(self.variants.clone(), self.seed, self.first)
    }

    /// How many bouts of each variant were played.
    pub fn bouts(&self) -> u64 {
        self.sums.stats.first().map_or(0, VariantStats::bouts)
    }

    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    pub fn stats(&self) -> &[VariantStats] {
        &self.sums.stats
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Variant, &VariantStats)> {
        self.variants.iter().zip(&self.sums.stats)
    }

    /// Every pair of variants, those with the first coming first.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        Pair::all(self.variants.len())
    }

    /// The pair that a verdict is about: the last variant, which is the user's own, and the first.
    /// A lone variant is paired with itself.
    pub fn main_pair(&self) -> Pair {
        Pair::with_first(self.variants.len() - 1)
    }

    /// The measure that the verdict gives first.
    pub fn headline_measure(&self) -> Measure {
        self.variants[0].headline_measure
    }

    /// How far a measure is above the first variant's: for the bout as a whole or the first side.
    pub fn difference(&self, variant: usize, measure: Measure) -> Estimate {
        self.pair_difference(Pair::with_first(variant), measure)
    }

    pub fn pair_difference(&self, pair: Pair, measure: Measure) -> Estimate {
        self.difference_for(pair, measure, measure.usual_scope()).unwrap_or_default()
    }

    /// The paired difference for everyone or a side. Fighters are not paired, as they may differ.
    pub fn difference_for(
        &self,
        pair: Pair,
        measure: Measure,
        scope: MeasureScope,
    ) -> Option<Estimate> {
        if self.first_alike[pair.base] == self.first_alike[pair.variant] {
            return Some(Estimate::exact(0.0));
        }
        let slot = match scope {
            MeasureScope::Everyone => 0,
            MeasureScope::Side(side) => side.index() + 1,
            MeasureScope::Fighter(_) => return None,
        };
        let paired = self.sums.pairs[pair.slot()].scopes.get(slot)?[measure];
        let [before, after] = [pair.base, pair.variant].map(|at| self.sums.stats[at].of(scope));
        let mut change = if measure.is_ratio() {
            paired.paired_difference(before.ratio(measure), after.ratio(measure))?
        } else {
            after.get(measure)?.minus(before.get(measure)?)
        };
        if self.is_looked_at_repeatedly {
            change = change.for_repeated_looks(self.bouts());
        }
        let [least, most] = measure.limits();
        Some(change.within(least - most, most - least))
    }

    /// The earliest bout that the first side wins under only one of `pair`. It is one that changes
    /// in the same direction as the win rate.
    pub fn bout_with_changed_result(&self, pair: Pair) -> Option<u64> {
        let gains = self.pair_difference(pair, Measure::Wins).value > 0.0;
        let slot = (pair.base < pair.variant).then(|| pair.slot())?;
        self.sums.pairs[slot].first_changed[usize::from(gains)]
    }

    /// The margin of the least certain win rate, or difference in one.
    pub fn widest_margin(&self) -> f64 {
        let rates =
            self.sums.stats.iter().flat_map(|stats| stats.sides().map(|side| stats.win_rate(side)));
        let differences =
            (1..self.variants.len()).map(|variant| self.difference(variant, Measure::Wins));
        rates.chain(differences).map(Estimate::margin).fold(0.0, f64::max)
    }

    pub(super) fn add(&mut self, index: u64, bouts: &[BoutCounts]) {
        for (stats, bout) in self.sums.stats.iter_mut().zip(bouts) {
            stats.add(index, bout);
        }
        for pair in self.pairs() {
            self.sums.pairs[pair.slot()].add(index, &bouts[pair.base], &bouts[pair.variant]);
        }
    }

    pub(super) fn sums(&self) -> &ResultSums {
        &self.sums
    }

    pub(super) fn add_sums(&mut self, other: &ResultSums) {
        for (stats, more) in self.sums.stats.iter_mut().zip(&other.stats) {
            stats.merge(more);
        }
        for (pair, more) in self.sums.pairs.iter_mut().zip(&other.pairs) {
            pair.merge(more);
        }
    }
}

/// How a variant's bouts go together with the same bouts of an earlier variant.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct PairedStats {
    /// For everyone, then each side.
    scopes: Vec<EnumMap<Measure, CrossProducts>>,
    /// The earliest bout in which the first side's win was lost, and in which one was gained.
    first_changed: [Option<u64>; 2],
}

impl PairedStats {
    fn add(&mut self, index: u64, before: &BoutCounts, after: &BoutCounts) {
        self.grow_to(1 + before.sides.len().min(after.sides.len()));
        let counts = [(&before.everyone, &after.everyone)]
            .into_iter()
            .chain(before.sides.iter().zip(&after.sides));
        for (scope, (before, after)) in self.scopes.iter_mut().zip(counts) {
            let before = Measure::fractions(before);
            let after = Measure::fractions(after);
            for (measure, products) in scope {
                products.add(before[measure], after[measure]);
            }
        }
        let [won, wins] = [before, after].map(|bout| bout.winner == Some(SideId::FIRST));
        if won != wins {
            // A thread's bouts come in order, so the first that it sees is its earliest.
            self.first_changed[usize::from(wins)].get_or_insert(index);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.grow_to(other.scopes.len());
        for (scope, more) in self.scopes.iter_mut().zip(&other.scopes) {
            scope.iter_mut().for_each(|(measure, products)| products.merge(&more[measure]));
        }
        for (earliest, other) in self.first_changed.iter_mut().zip(other.first_changed) {
            *earliest = earliest.iter().copied().chain(other).min();
        }
    }

    fn grow_to(&mut self, scopes: usize) {
        self.scopes.resize_with(scopes.max(self.scopes.len()), Default::default);
    }
}
