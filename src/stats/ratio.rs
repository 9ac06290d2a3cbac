//! Ratios of counts, such as rests a turn, and their paired differences.
//!
//! Turns within a bout are not independent, but bouts are. So the bout is the unit of sampling, and
//! the interval comes from the delta method over each bout's top and bottom.

use super::{Estimate, real};

/// What one bout adds to a ratio.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fraction {
    /// The things counted.
    pub top: u64,
    /// What they are counted out of: 1 for a mean over bouts.
    pub bottom: u64,
}

/// Sums of the products of two fractions' parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Products([u64; 4]);

impl Products {
    fn add(&mut self, a: Fraction, b: Fraction) {
        self.merge(Self([a.top * b.top, a.top * b.bottom, a.bottom * b.top, a.bottom * b.bottom]));
    }

    fn merge(&mut self, other: Self) {
        for (sum, more) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_add(more);
        }
    }

    /// The covariance of two ratios measured on the same bouts.
    fn covariance(self, a: &Ratio, b: &Ratio) -> f64 {
        let [tops, top_bottom, bottom_top, bottoms] = self.0.map(real);
        let (ra, rb) = (a.value(), b.value());
        let residuals = tops - rb * top_bottom - ra * bottom_top + ra * rb * bottoms;
        let bessel = real(a.bouts) / real(a.bouts.saturating_sub(1).max(1));
        bessel * residuals / (real(a.sum.bottom) * real(b.sum.bottom))
    }
}

/// A ratio of two counts, summed over bouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    bouts: u64,
    sum: Fraction,
    squares: Products,
}

impl Ratio {
    /// Counts one bout.
    pub fn add(&mut self, bout: Fraction) {
        self.bouts += 1;
        self.sum.top += bout.top;
        self.sum.bottom += bout.bottom;
        self.squares.add(bout, bout);
    }

    /// Takes in the bouts that another thread counted.
    pub fn merge(&mut self, other: &Self) {
        self.bouts += other.bouts;
        self.sum.top += other.sum.top;
        self.sum.bottom += other.sum.bottom;
        self.squares.merge(other.squares);
    }

    /// A mean over `bouts`, of which those that were never added count as zero.
    #[must_use]
    pub fn over_bouts(mut self, bouts: u64) -> Self {
        (self.bouts, self.sum.bottom, self.squares.0[3]) = (bouts, bouts, bouts);
        self
    }

    /// The totals so far.
    pub fn sum(&self) -> Fraction {
        self.sum
    }

    /// The ratio, unless there was nothing to count it out of.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.sum.bottom > 0).then(|| {
            let estimate = Estimate::student(self.value(), self.variance(), self.bouts);
            Estimate { low: estimate.low.max(0.0), ..estimate }
        })
    }

    /// The ratio as a share of bouts, for counts that are 0 or 1 in each.
    pub fn share(&self) -> Option<Estimate> {
        (self.sum.bottom > 0).then(|| Estimate::share(self.sum.top, self.sum.bottom))
    }

    fn value(&self) -> f64 {
        real(self.sum.top) / real(self.sum.bottom)
    }

    fn variance(&self) -> f64 {
        self.squares.covariance(self, self)
    }
}

/// What ties two ratios together when both were measured on the same dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paired(Products);

impl Paired {
    /// Counts one bout, as it went under each variant.
    pub fn add(&mut self, before: Fraction, after: Fraction) {
        self.0.add(before, after);
    }

    /// Takes in the bouts that another thread counted.
    pub fn merge(&mut self, other: &Self) {
        self.0.merge(other.0);
    }

    /// `after` less `before`. The luck that they share cancels, which narrows the interval.
    pub fn difference(&self, before: &Ratio, after: &Ratio) -> Option<Estimate> {
        (before.sum.bottom > 0 && after.sum.bottom > 0).then(|| {
            let shared = self.0.covariance(before, after);
            let variance = before.variance() + after.variance() - 2.0 * shared;
            Estimate::student(after.value() - before.value(), variance, before.bouts)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn each(top: u64) -> Fraction {
        Fraction { top, bottom: 1 }
    }

    fn difference(bouts: &[(Fraction, Fraction)]) -> Estimate {
        let (mut before, mut after, mut paired) = <(Ratio, Ratio, Paired)>::default();
        for &(a, b) in bouts {
            before.add(a);
            after.add(b);
            paired.add(a, b);
        }
        paired.difference(&before, &after).unwrap()
    }

    #[test]
    fn a_mean_has_the_textbook_interval() {
        let mut mean = Ratio::default();
        for value in [2, 4, 6, 8, 10] {
            mean.add(each(value));
        }
        let estimate = mean.estimate().unwrap();
        assert!((estimate.value - 6.0).abs() < 1e-12);
        assert!((estimate.margin() - 2.776 * 2f64.sqrt()).abs() < 1e-9);
    }

    #[test]
    fn a_ratio_out_of_nothing_has_no_estimate() {
        let mut ratio = Ratio::default();
        ratio.add(Fraction::default());
        assert_eq!(ratio.estimate(), None);
    }

    #[test]
    fn pairing_sees_a_small_steady_change_through_large_shared_luck() {
        let change = difference(
            &[(1, 2), (50, 51), (20, 22), (90, 91), (7, 9)].map(|(a, b)| (each(a), each(b))),
        );
        assert!((change.value - 1.4).abs() < 1e-9);
        assert!((change.margin() - 2.776 * 0.06f64.sqrt()).abs() < 1e-6);
    }

    #[test]
    fn a_variant_differs_from_itself_by_exactly_nothing() {
        let bouts = [(3, 7), (1, 9), (5, 11)].map(|(top, bottom)| Fraction { top, bottom });
        assert_eq!(difference(&bouts.map(|bout| (bout, bout))), Estimate::exact(0.0));
    }
}
