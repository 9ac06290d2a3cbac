//! Ratios of counts, such as rests a turn, and their paired differences.
//!
//! Turns within a bout are not independent, but bouts are. So the bout is the unit of sampling, and
//! the interval comes from the delta method over each bout's numerator and denominator.

use super::Estimate;

/// What happens in 3 bouts of every `n` can be missed altogether in `n` bouts, 1 time in 20. So
/// every interval allows for this many bouts unlike those that were seen.
pub(super) const UNSEEN_BOUTS: f64 = 3.0;

/// What one bout adds to a ratio.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fraction {
    pub numerator: u64,
    /// 1 for a mean over bouts.
    pub denominator: u64,
}

/// The products of two fractions' parts, summed over bouts, which give their ratios' covariance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CrossProducts([u64; 4]);

impl CrossProducts {
    pub fn add(&mut self, a: Fraction, b: Fraction) {
        let [a, b] = [a, b].map(|ratio| [ratio.numerator, ratio.denominator]);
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
            let unpaired = before.variance() + after.variance();
            let seen = unpaired - 2.0 * self.covariance(before, after);
            // An unseen bout may go quite differently under the two, as if on other dice.
            let unseen = [before, after].map(|ratio| ratio.unseen_variance(seen));
            let unseen = unseen.into_iter().fold(unpaired / before.bouts as f64, f64::max);
            Estimate::mean(
                after.value() - before.value(),
                seen + UNSEEN_BOUTS * unseen,
                before.bouts,
            )
        })
    }

    /// The covariance of two ratios measured on the same bouts.
    fn covariance(self, a: &Ratio, b: &Ratio) -> f64 {
        let [tops, top_bottom, bottom_top, bottoms] = self.0.map(|count| count as f64);
        let ra = a.value();
        let rb = b.value();
        let residuals = tops - rb * top_bottom - ra * bottom_top + ra * rb * bottoms;
        let bessel = a.bouts as f64 / a.bouts.saturating_sub(1).max(1) as f64;
        bessel * residuals / (a.sum.denominator as f64 * b.sum.denominator as f64)
    }
}

/// A ratio of two counts, summed over bouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
        self.bouts = bouts;
        self.sum.denominator = bouts;
        self.squares.0[3] = bouts;
        self
    }

    pub fn sum(&self) -> Fraction {
        self.sum
    }

    /// The ratio, unless there was nothing to count it out of.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.sum.denominator > 0).then(|| {
            let variance = self.variance() + UNSEEN_BOUTS * self.unseen_variance(self.variance());
            Estimate::mean(self.value(), variance, self.bouts).within(0.0, f64::INFINITY)
        })
    }

    /// The ratio as a share of bouts, for counts that are 0 or 1 in each.
    pub fn share(&self) -> Option<Estimate> {
        (self.sum.denominator > 0)
            .then(|| Estimate::share(self.sum.numerator, self.sum.denominator))
    }

    /// What one unseen bout adds to a variance that was `seen`. It differs from the others by at
    /// least one count. If they never differed, nothing says how far it might, so it is taken to
    /// differ by the whole figure, or by 1 if that is more.
    fn unseen_variance(&self, seen: f64) -> f64 {
        let one_count = (self.sum.denominator as f64).recip();
        let never_varied = seen < 0.1 * one_count * one_count;
        let shift =
            if never_varied { self.value().max(1.0) / self.bouts as f64 } else { one_count };
        shift * shift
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
    use bevy_prng::WyRand;
    use rand::{RngExt, SeedableRng};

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
    fn a_mean_has_the_textbook_interval_with_three_unseen_counts() {
        let mut mean = Ratio::default();
        for value in [2, 4, 6, 8, 10] {
            mean.add(out_of_one(value));
        }
        let estimate = mean.estimate().unwrap();
        assert!((estimate.value - 6.0).abs() < 1e-12);
        assert!((estimate.margin() - 2.776 * (2.0_f64 + 3.0 / 25.0).sqrt()).abs() < 1e-9);
    }

    #[test]
    fn a_ratio_out_of_nothing_has_no_estimate() {
        let mut ratio = Ratio::default();
        ratio.add(Fraction::default());
        assert_eq!(ratio.estimate(), None);
    }

    #[test]
    fn pairing_sees_a_small_steady_change_through_large_shared_luck() {
        let bouts = [(1, 2), (50, 51), (20, 22), (90, 91), (7, 9)]
            .map(|(a, b)| (out_of_one(a), out_of_one(b)));
        let change = difference(&bouts.repeat(200));
        assert!((change.value - 1.4).abs() < 1e-9);
        // Separate runs would give a margin of 2.9.
        assert!(change.margin() < 0.2, "{change:?}");
    }

    #[test]
    fn with_no_discordant_pair_a_difference_is_about_as_uncertain_as_a_share_of_none() {
        let change =
            difference(&[0, 1, 1].map(|wins| (out_of_one(wins), out_of_one(wins))).repeat(10));
        assert!(change.value.abs() < 1e-12);
        assert!((change.margin() - Estimate::share(0, 30).high).abs() < 0.01, "{change:?}");
    }

    #[test]
    fn a_figure_that_never_varied_still_has_an_interval() {
        for (numerator, denominator, least_margin) in [(0, 20, 0.1), (100, 1, 10.0)] {
            let mut ratio = Ratio::default();
            (0..30).for_each(|_| ratio.add(Fraction { numerator, denominator }));
            assert!(ratio.estimate().unwrap().margin() > least_margin);
        }
    }

    /// A bout that is won half the time, and that a change turns into a win or a loss this often.
    fn random_pair(rng: &mut WyRand, gained: f64, lost: f64) -> (Fraction, Fraction) {
        let (before, after) = match rng.random::<f64>() {
            roll if roll < gained => (0, 1),
            roll if roll < gained + lost => (1, 0),
            _ if rng.random_bool(0.5) => (1, 1),
            _ => (0, 0),
        };
        (out_of_one(before), out_of_one(after))
    }

    #[test]
    fn a_difference_in_wins_is_covered_at_least_94_times_in_100_however_rarely_bouts_change() {
        let mut rng = WyRand::seed_from_u64(1);
        for bouts in [30, 100, 400] {
            for (gained, lost) in [(0.0, 0.005), (0.01, 0.03), (0.0, 0.1), (0.2, 0.1)] {
                let covers = |_: &u32| {
                    let pairs: Vec<_> =
                        (0..bouts).map(|_| random_pair(&mut rng, gained, lost)).collect();
                    difference(&pairs).covers(gained - lost)
                };
                let covered = (0..2000).filter(covers).count();
                println!("{bouts} bouts, +{gained} -{lost}: covered {covered} times in 2,000");
                assert!(covered >= 1880, "{bouts} bouts, +{gained} -{lost}: {covered}");
            }
        }
    }

    #[test]
    fn a_rare_count_is_covered_at_least_90_times_in_100() {
        let mut rng = WyRand::seed_from_u64(2);
        for (chance, most) in [(0.005, 1), (0.02, 1), (0.1, 1), (0.005, 3), (0.03, 3), (0.3, 3)] {
            let covers = |_: &u32| {
                let mut ratio = Ratio::default();
                for _ in 0..100 {
                    let count =
                        if rng.random_bool(chance) { rng.random_range(1..=most) } else { 0 };
                    ratio.add(Fraction { numerator: count, denominator: 20 });
                }
                ratio.estimate().unwrap().covers(chance * (1 + most) as f64 / 40.0)
            };
            let covered = (0..2000).filter(covers).count();
            println!("up to {most} in {chance} of bouts: covered {covered} times in 2,000");
            assert!(covered >= 1800, "up to {most} in {chance} of bouts: {covered}");
        }
    }

    /// The window's batches are multiples of 20 pairs, up to 10,000 in all. However fast the
    /// computer, it therefore looks at no count that this test does not.
    #[test]
    fn a_change_that_does_nothing_is_rarely_announced_at_any_of_the_windows_looks() {
        let mut rng = WyRand::seed_from_u64(3);
        for changed in [0.01, 0.1, 0.25] {
            let mut fixed = 0;
            let mut widened = 0;
            for _ in 0..500 {
                let (mut before, mut after, mut paired) =
                    <(Ratio, Ratio, CrossProducts)>::default();
                let mut announced = [false; 2];
                for bouts in 1..=10_000 {
                    let (a, b) = random_pair(&mut rng, changed, changed);
                    before.add(a);
                    after.add(b);
                    paired.add(a, b);
                    if bouts % 20 == 0 {
                        let change = paired.paired_difference(&before, &after).unwrap();
                        announced[0] |= change.is_detectable();
                        announced[1] |= change.for_repeated_looks(bouts).is_detectable();
                    }
                }
                fixed += u32::from(announced[0]);
                widened += u32::from(announced[1]);
            }
            println!("{changed}: announced in {fixed} runs of 500, or {widened} once widened");
            assert!(fixed > 100 && widened <= 10, "{changed}: {fixed} and {widened} of 500");
        }
    }
}
