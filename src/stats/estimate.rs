//! A figure with its interval.

use serde::{Deserialize, Serialize};

/// Standard errors either side of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A measured figure and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A figure that was calculated, not sampled.
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// Wilson's interval for a share, which stays honest at 0% and 100%.
    pub fn share(hits: u64, trials: u64) -> Self {
        if trials == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let n = trials as f64;
        let value = hits as f64 / n;
        let shrink = 1.0 + Z * Z / n;
        let centre = (value + Z * Z / (2.0 * n)) / shrink;
        let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / shrink;
        Self {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
        }
    }

    /// Student's interval for a mean of `samples`, given the variance of that mean.
    pub(super) fn mean(value: f64, variance: f64, samples: u64) -> Self {
        let margin = student_t(samples.saturating_sub(1)) * variance.max(0.0).sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// Newcombe's interval for the gap between two independent figures.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - libm::hypot(self.value - self.low, other.high - other.value),
            high: value + libm::hypot(self.high - self.value, other.value - other.low),
        }
    }

    /// The same figure in other units. A negative factor swaps the ends of the interval.
    pub fn scaled(self, factor: f64) -> Self {
        let a = self.low * factor;
        let b = self.high * factor;
        Self { value: self.value * factor, low: a.min(b), high: a.max(b) }
    }

    /// The same figure, with its interval cut to what is possible.
    pub fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }

    /// Widens an interval from this many `samples`, so that it can be looked at after every sample
    /// and will ever miss the truth in only 7 runs in 1,000. The seven figures of a verdict together
    /// then miss in at most 5 runs in 100.
    ///
    /// This is Robbins's normal-mixture confidence sequence (1970), with the sample's own variance.
    pub fn for_repeated_looks(self, samples: u64) -> Self {
        const MISS_RATE: f64 = 0.007;
        /// The mixture's weight in samples. It makes the bound tightest at about a thousand.
        const PRIOR_SAMPLES: f64 = 100.0;

        let n = samples.max(1) as f64;
        let evidence = libm::log(1.0 + n / PRIOR_SAMPLES) - 2.0 * libm::log(MISS_RATE);
        self.widened(((1.0 + PRIOR_SAMPLES / n) * evidence).sqrt() / Z)
    }

    /// Widens the interval of a figure that was picked from `count` for being the most striking.
    /// All of them together then miss the truth at most 1 time in 20 (Bonferroni's correction).
    pub fn picked_from(self, count: usize) -> Self {
        if count <= 1 { self } else { self.widened(standard_errors_for(0.05 / count as f64) / Z) }
    }

    /// The gap from the lowest of `figures` to the highest, allowing for every other pair that might
    /// have been the widest.
    pub fn spread(figures: &[Self]) -> Self {
        let order = |a: &&Self, b: &&Self| a.value.total_cmp(&b.value);
        let ends = figures.iter().max_by(order).zip(figures.iter().min_by(order));
        let pairs = figures.len() * figures.len().saturating_sub(1) / 2;
        ends.map_or_else(Self::default, |(most, least)| most.minus(*least).picked_from(pairs))
    }

    /// Widens an interval that took every bout for a new player's, as far as the players differ.
    /// `players` has each one's own figure and his number of bouts.
    pub fn across_players(self, players: &[(f64, u64)]) -> Self {
        let count = players.len() as f64;
        let bouts = players.iter().map(|&(_, bouts)| bouts as f64).sum::<f64>();
        if players.len() < 2 || bouts <= count {
            return self;
        }
        let shares =
            players.iter().map(|&(own, played)| (own - self.value) * played as f64 / bouts);
        let variance = count / (count - 1.0) * shares.map(|share| share * share).sum::<f64>();
        let by_player = Self::mean(self.value, variance, players.len() as u64);
        Self { low: self.low.min(by_player.low), high: self.high.max(by_player.high), ..self }
    }

    fn widened(self, factor: f64) -> Self {
        let widen = |end: f64| self.value + (end - self.value) * factor;
        Self { low: widen(self.low), high: widen(self.high), ..self }
    }

    /// The longer arm of the interval. Near 0% and 100% the other is much shorter.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub fn covers(self, truth: f64) -> bool {
        (self.low..=self.high).contains(&truth)
    }

    /// Whether a difference can be told from none.
    pub fn is_detectable(self) -> bool {
        !self.covers(0.0)
    }
}

/// How many standard errors a normal figure is out by, either way, with the chance `miss_rate`.
fn standard_errors_for(miss_rate: f64) -> f64 {
    let mut low = 0.0_f64;
    let mut high = 10.0;
    while high - low > 1e-9 {
        let middle = low.midpoint(high);
        if libm::erfc(middle / std::f64::consts::SQRT_2) > miss_rate {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// The 97.5th percentile of Student's t: tabled where Fisher's expansion is poor.
fn student_t(degrees_of_freedom: u64) -> f64 {
    match degrees_of_freedom {
        0 | 1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        4 => 2.776,
        _ => {
            let v = degrees_of_freedom as f64;
            let cube = Z * Z * Z;
            Z + (cube + Z) / (4.0 * v)
                + (5.0 * cube * Z * Z + 16.0 * cube + 3.0 * Z) / (96.0 * v * v)
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_prng::WyRand;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::stats::Unit;

    fn near(a: f64, b: f64) -> bool {
        (a - b).abs() < 5e-4
    }

    #[test]
    fn a_share_matches_wilsons_published_interval() {
        let share = Estimate::share(81, 263);
        assert!(near(share.low, 0.2553) && near(share.high, 0.3662), "{share:?}");
    }

    #[test]
    fn never_winning_twenty_bouts_leaves_room_for_doubt() {
        assert!(near(Estimate::share(0, 20).high, 0.1611));
        assert_eq!(Unit::Share.show(Estimate::share(0, 20)), "0.0% ±16.1");
    }

    #[test]
    fn a_gap_between_shares_matches_newcombes_published_interval() {
        let gap = Estimate::share(56, 70).minus(Estimate::share(48, 80));
        assert!(near(gap.low, 0.0524) && near(gap.high, 0.3339), "{gap:?}");
    }

    #[test]
    fn one_of_five_figures_gets_the_99_percent_interval() {
        let figure = Estimate { value: 0.0, low: -Z, high: Z };
        assert!(near(figure.picked_from(5).high, 2.5758));
        assert_eq!(figure.picked_from(1), figure);
    }

    #[test]
    fn the_spread_of_equal_figures_is_detectable_at_most_one_time_in_twenty() {
        let mut rng = WyRand::seed_from_u64(1);
        for count in [2, 5, 10, 40] {
            let mut share =
                || Estimate::share((0..100).filter(|_| rng.random_bool(0.4)).count() as u64, 100);
            let mut is_detectable = || {
                Estimate::spread(&(0..count).map(|_| share()).collect::<Vec<_>>()).is_detectable()
            };
            let found = (0..1000).filter(|_| is_detectable()).count();
            assert!(found <= 65, "{count} figures: {found} times in 1,000");
        }
    }

    #[test]
    fn with_five_unlike_players_the_truth_is_covered_nine_times_in_ten_and_not_seven() {
        let mut rng = WyRand::seed_from_u64(2);
        let mut by_bout = 0;
        let mut by_player = 0;
        for _ in 0..1000 {
            let wins = [(); 5].map(|()| {
                let skill = rng.random_range(0.1..0.9);
                (0..12).filter(|_| rng.random_bool(skill)).count() as u64
            });
            let pooled = Estimate::share(wins.iter().sum(), 60);
            by_bout += u32::from(pooled.covers(0.5));
            let players = wins.map(|wins| (wins as f64 / 12.0, 12));
            by_player += u32::from(pooled.across_players(&players).covers(0.5));
        }
        assert!(by_bout < 750 && by_player >= 900, "{by_bout} and {by_player} of 1,000");
    }

    #[test]
    fn few_samples_widen_the_interval_as_students_table_does() {
        assert!((student_t(10) - 2.228).abs() < 0.005);
        assert!(near(student_t(1000), 1.9623));
    }
}
