//! Ratios of counts, such as rests a turn, and their paired differences.
//!
//! Turns within a bout are not independent, but bouts are. So the bout is the unit of sampling, and
//! the interval comes from the delta method over each bout's numerator and denominator.

use super::Estimate;

/// What one bout adds to a ratio.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: u64,
    /// 1 for a mean over bouts.
    pub denominator: u64,
}

/// The products of two fractions' parts, summed over bouts, which give their ratios' covariance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrossProducts([u64; 4]);

impl CrossProducts {
    pub fn add(&mut self, a: Fraction, b: Fraction) {
        let [a, b] = [a, b].map(|it| [it.numerator, it.denominator]);
        self.merge(&Self([a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]]));
    }

    pub fn merge(&mut self, other: &Self) {
        for (sum, more) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_add(more);
        }
    }

    /// `after` less `before`. The luck that they share cancels, which narrows the interval.
    pub fn paired_difference(self, before: &Ratio, after: &Ratio) -> Option<Estimate> {
        (before.sum.denominator > 0 && after.sum.denominator > 0).then(|| {
            let shared = self.covariance(before, after);
            let variance = before.variance() + after.variance() - 2.0 * shared;
            Estimate::mean(after.value() - before.value(), variance, before.bouts)
        })
    }

    /// The covariance of two ratios measured on the same bouts.
    fn covariance(self, a: &Ratio, b: &Ratio) -> f64 {
        let [tops, top_bottom, bottom_top, bottoms] = self.0.map(|count| count as f64);
        let (ra, rb) = (a.value(), b.value());
        let residuals = tops - rb * top_bottom - ra * bottom_top + ra * rb * bottoms;
        let bessel = a.bouts as f64 / a.bouts.saturating_sub(1).max(1) as f64;
        bessel * residuals / (a.sum.denominator as f64 * b.sum.denominator as f64)
    }
}

/// A ratio of two counts, summed over bouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    bouts: u64,
    sum: Fraction,
    squares: CrossProducts,
}

impl Ratio {
    pub fn add(&mut self, bout: Fraction) {
        self.bouts += 1;
        self.sum.numerator += bout.numerator;
        self.sum.denominator += bout.denominator;
        self.squares.add(bout, bout);
    }

    pub fn merge(&mut self, other: &Self) {
        self.bouts += other.bouts;
        self.sum.numerator += other.sum.numerator;
        self.sum.denominator += other.sum.denominator;
        self.squares.merge(&other.squares);
    }

    /// A mean over `bouts`, of which those that were never added count as zero.
    pub fn over_bouts(mut self, bouts: u64) -> Self {
        (self.bouts, self.sum.denominator, self.squares.0[3]) = (bouts, bouts, bouts);
        self
    }

    pub fn sum(&self) -> Fraction {
        self.sum
    }

    /// The ratio, unless there was nothing to count it out of.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.sum.denominator > 0).then(|| {
            let estimate = Estimate::mean(self.value(), self.variance(), self.bouts);
            Estimate { low: estimate.low.max(0.0), ..estimate }
        })
    }

    /// The ratio as a share of bouts, for counts that are 0 or 1 in each.
    pub fn share(&self) -> Option<Estimate> {
        (self.sum.denominator > 0)
            .then(|| Estimate::share(self.sum.numerator, self.sum.denominator))
    }

    fn value(&self) -> f64 {
        self.sum.numerator as f64 / self.sum.denominator as f64
    }

    fn variance(&self) -> f64 {
        self.squares.covariance(self, self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn out_of_one(numerator: u64) -> Fraction {
        Fraction { numerator, denominator: 1 }
    }

    fn difference(bouts: &[(Fraction, Fraction)]) -> Estimate {
        let (mut before, mut after, mut paired) = <(Ratio, Ratio, CrossProducts)>::default();
        for &(a, b) in bouts {
            before.add(a);
            after.add(b);
            paired.add(a, b);
        }
        paired.paired_difference(&before, &after).unwrap()
    }

    #[test]
    fn a_mean_has_the_textbook_interval() {
        let mut mean = Ratio::default();
        for value in [2, 4, 6, 8, 10] {
            mean.add(out_of_one(value));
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
            &[(1, 2), (50, 51), (20, 22), (90, 91), (7, 9)]
                .map(|(a, b)| (out_of_one(a), out_of_one(b))),
        );
        assert!((change.value - 1.4).abs() < 1e-9);
        assert!((change.margin() - 2.776 * 0.06f64.sqrt()).abs() < 1e-6);
    }

    #[test]
    fn a_variant_differs_from_itself_by_exactly_nothing() {
        let bouts = [(3, 7), (1, 9), (5, 11)]
            .map(|(numerator, denominator)| Fraction { numerator, denominator });
        assert_eq!(difference(&bouts.map(|bout| (bout, bout))), Estimate::exact(0.0));
    }
}
