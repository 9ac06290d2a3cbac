//! A figure with its interval.

use serde::Serialize;

/// Standard errors either side of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A measured figure and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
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
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }

    /// The same figure in other units. A negative factor swaps the ends of the interval.
    #[cfg(any(test, feature = "internals"))]
    pub fn scaled(self, factor: f64) -> Self {
        let (a, b) = (self.low * factor, self.high * factor);
        Self { value: self.value * factor, low: a.min(b), high: a.max(b) }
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

/// The 97.5th percentile of Student's t: tabled where Fisher's expansion is poor.
fn student_t(degrees_of_freedom: u64) -> f64 {
    match degrees_of_freedom {
        0 | 1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        4 => 2.776,
        _ => {
            let v = degrees_of_freedom as f64;
            Z + (Z.powi(3) + Z) / (4.0 * v)
                + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * v * v)
        }
    }
}

#[cfg(test)]
mod tests {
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
    fn few_samples_widen_the_interval_as_students_table_does() {
        assert!((student_t(10) - 2.228).abs() < 0.005);
        assert!(near(student_t(1000), 1.9623));
    }
}
