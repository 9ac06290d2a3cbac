//! What an experiment found: each variant's tally, and how it differs from the first's.

use std::sync::Arc;

use super::scorecard::Scorecard;
use super::stats::{Estimate, Paired};
use super::{Measure, Scope, Tally, Variant};
use crate::combat::SideId;

/// The same bouts, played under each variant.
#[derive(Clone, Debug)]
pub struct Results {
    /// The seed of the dice.
    pub seed: u64,
    /// The index of the first bout.
    pub first: u64,
    variants: Arc<[Variant]>,
    tallies: Vec<Tally>,
    /// One for each variant after the first.
    contrasts: Vec<Contrast>,
}

impl Results {
    pub(super) fn new(variants: impl Into<Arc<[Variant]>>, seed: u64, first: u64) -> Self {
        let variants = variants.into();
        let tallies = variants.iter().map(|variant| Tally::new(variant.setup())).collect();
        let contrasts = variants.iter().skip(1).map(|_| Contrast::default()).collect();
        Self { seed, first, variants, tallies, contrasts }
    }

    pub(super) fn emptied(&self) -> Self {
        Self::new(self.variants.clone(), self.seed, self.first)
    }

    /// How many bouts of each variant were played.
    pub fn bouts(&self) -> u64 {
        self.tallies.first().map_or(0, Tally::bouts)
    }

    /// What was played.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// Each variant's figures.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Each variant with its figures.
    pub fn iter(&self) -> impl Iterator<Item = (&Variant, &Tally)> {
        self.variants.iter().zip(&self.tallies)
    }

    /// How far a measure is above the first variant's: for the bout as a whole or the first side.
    pub fn difference(&self, variant: usize, measure: Measure) -> Estimate {
        self.difference_for(variant, measure, measure.usual_scope()).unwrap_or_default()
    }

    /// The paired difference for everyone or a side. Fighters are not paired, as they may differ.
    pub fn difference_for(
        &self,
        variant: usize,
        measure: Measure,
        scope: Scope,
    ) -> Option<Estimate> {
        let Some(contrast) = variant.checked_sub(1) else {
            return Some(Estimate::exact(0.0));
        };
        let slot = match scope {
            Scope::Everyone => 0,
            Scope::Side(side) => side.index() + 1,
            Scope::Fighter(_) => return None,
        };
        let paired = self.contrasts[contrast].scopes.get(slot)?[measure as usize];
        let [before, after] = [0, variant].map(|at| self.tallies[at].of(scope).ratio(measure));
        paired.difference(before, after)
    }

    /// The earliest bout that this variant turns into a win for the first side, or out of one,
    /// whichever it does more often.
    pub fn turned_bout(&self, variant: usize) -> Option<u64> {
        let gains = self.difference(variant, Measure::Wins).value > 0.0;
        self.contrasts[variant.checked_sub(1)?].turned[usize::from(gains)]
    }

    /// The margin of the least certain win rate, or difference in one.
    pub fn widest_margin(&self) -> f64 {
        let rates =
            self.tallies.iter().flat_map(|tally| tally.sides().map(|side| tally.win_rate(side)));
        let differences =
            (1..self.variants.len()).map(|variant| self.difference(variant, Measure::Wins));
        rates.chain(differences).map(Estimate::margin).fold(0.0, f64::max)
    }

    pub(super) fn add(&mut self, index: u64, cards: &[Scorecard]) {
        for (tally, card) in self.tallies.iter_mut().zip(cards) {
            tally.add(index, card);
        }
        for (contrast, card) in self.contrasts.iter_mut().zip(cards.iter().skip(1)) {
            contrast.add(index, &cards[0], card);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (tally, more) in self.tallies.iter_mut().zip(&other.tallies) {
            tally.merge(more);
        }
        for (contrast, more) in self.contrasts.iter_mut().zip(&other.contrasts) {
            contrast.merge(more);
        }
    }
}

/// What ties a variant's bouts to the first variant's.
#[derive(Clone, Debug, Default)]
struct Contrast {
    /// For everyone, then each side.
    scopes: Vec<[Paired; Measure::ALL.len()]>,
    /// The earliest bout in which the first side's win was lost, and in which one was gained.
    turned: [Option<u64>; 2],
}

impl Contrast {
    fn add(&mut self, index: u64, before: &Scorecard, after: &Scorecard) {
        self.make_room(1 + before.sides.len().min(after.sides.len()));
        let counts = [(&before.everyone, &after.everyone)]
            .into_iter()
            .chain(before.sides.iter().zip(&after.sides));
        for (scope, (before, after)) in self.scopes.iter_mut().zip(counts) {
            let fractions = Measure::fractions(before).into_iter().zip(Measure::fractions(after));
            for (paired, (before, after)) in scope.iter_mut().zip(fractions) {
                paired.add(before, after);
            }
        }
        let [won, wins] = [before, after].map(|card| card.winner == Some(SideId::FIRST));
        if won != wins {
            // A thread's bouts come in order, so the first that it sees is its earliest.
            self.turned[usize::from(wins)].get_or_insert(index);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.make_room(other.scopes.len());
        for (paired, more) in self.scopes.iter_mut().flatten().zip(other.scopes.iter().flatten()) {
            paired.merge(more);
        }
        for (earliest, other) in self.turned.iter_mut().zip(other.turned) {
            *earliest = earliest.iter().copied().chain(other).min();
        }
    }

    fn make_room(&mut self, scopes: usize) {
        self.scopes.resize_with(scopes.max(self.scopes.len()), Default::default);
    }
}
