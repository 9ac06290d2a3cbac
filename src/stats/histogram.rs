//! How often each whole number came up.

use std::collections::BTreeMap;

use super::estimate::Z;
use super::{Estimate, ratio::UNSEEN_BOUTS};

/// Counts of whole numbers, such as the lengths of bouts.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, value: u32, times: u64) {
        *self.0.entry(value).or_default() += times;
    }

    pub fn merge(&mut self, other: &Self) {
        for (value, times) in other.iter() {
            self.add(value, times);
        }
    }

    /// Each value that came up and how often, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> {
        self.0.iter().map(|(&value, &times)| (value, times))
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count(&self, value: u32) -> u64 {
        self.0.get(&value).copied().unwrap_or(0)
    }

    /// How many values were `limit` or less.
    pub fn count_up_to(&self, limit: u32) -> u64 {
        self.0.range(..=limit).map(|(_, times)| times).sum()
    }

    /// The value that this `share` of all values do not exceed, or 0 if there are none.
    pub fn quantile(&self, share: f64) -> u32 {
        let rank = (self.total() as f64 * share.clamp(0.0, 1.0)).ceil() as u64;
        let mut seen = 0;
        let reached = self.iter().find(|&(_, times)| {
            seen += times;
            seen >= rank
        });
        reached.map_or(0, |(value, _)| value)
    }

    /// A quantile, with the interval that the neighbouring ranks give.
    pub fn quantile_estimate(&self, share: f64) -> Estimate {
        let margin = Z * (share * (1.0 - share) / self.total().max(1) as f64).sqrt();
        let [low, value, high] =
            [share - margin, share, share + margin].map(|at| f64::from(self.quantile(at)));
        Estimate { value, low, high }
    }

    /// The standard deviation. Its interval uses the fourth moment, as lengths are far from normal.
    pub fn standard_deviation(&self) -> Estimate {
        let n = self.total().max(1) as f64;
        let moment = |about: f64, power: i32| {
            let deviation = |value: u32| libm::pow(f64::from(value) - about, f64::from(power));
            let terms = self.iter().map(|(value, times)| times as f64 * deviation(value));
            terms.sum::<f64>() / n
        };
        let mean = moment(0.0, 1);
        let variance = moment(mean, 2);
        // If every value was the same, an unseen one might be as far from it as zero is.
        let unseen = if self.0.len() == 1 { (mean * mean).max(1.0) } else { 1.0 };
        let error =
            (moment(mean, 4) - variance * variance + UNSEEN_BOUTS * unseen * unseen / n) / n;
        let Estimate { value, low, high } = Estimate::mean(variance, error, self.total());
        let [value, low, high] = [value, low, high].map(|square| square.max(0.0).sqrt());
        Estimate { value, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: &[u32]) -> Histogram {
        let mut histogram = Histogram::default();
        for &value in values {
            histogram.add(value, 1);
        }
        histogram
    }

    #[test]
    fn quantiles_are_values_that_came_up() {
        let lengths = of(&[9, 1, 5, 5, 30]);
        assert_eq!([0.0, 0.5, 0.8, 1.0].map(|share| lengths.quantile(share)), [1, 5, 9, 30]);
    }

    #[test]
    fn the_deviation_is_the_root_mean_square_about_the_mean() {
        assert!((of(&[2, 4, 4, 4, 5, 5, 7, 9]).standard_deviation().value - 2.0).abs() < 1e-12);
    }
}
