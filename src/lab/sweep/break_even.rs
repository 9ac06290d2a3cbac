//! Where a lead crosses zero as a setting changes: a side's over its foes, or a measure's over its target.
//!
//! The lead between two values that were played is unknown, and need not follow a straight line.
//! So an interval reaches out to values at which the lead is detectable, and is narrowed by a line
//! only between neighbouring whole numbers, where there is no other value to play.

use std::ops::RangeBounds;

use crate::stats::Estimate;

/// The lead at one value of the setting.
#[derive(Clone, Copy, Debug)]
pub struct LeadAt {
    pub value: f64,
    /// `None` if nobody ever won.
    pub lead: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BreakEven {
    pub at: Estimate,
    /// Whether the lead is below zero on one side of it and above on the other, by more than the
    /// luckiest of the values played might be.
    pub is_certain: bool,
    /// Whether the interval stops only because the sweep does.
    pub is_open_ended: bool,
}

/// The leads along one row of a sweep, from the lowest value to the highest.
pub struct LeadCurve {
    points: Vec<LeadAt>,
    whole_numbers_only: bool,
}

impl LeadCurve {
    pub fn new(points: impl Iterator<Item = LeadAt>, whole_numbers_only: bool) -> Self {
        let mut curve = Self { points: Vec::new(), whole_numbers_only };
        points.for_each(|point| curve.insert(point));
        curve
    }

    pub fn insert(&mut self, point: LeadAt) {
        self.points.insert(self.points.partition_point(|known| known.value <= point.value), point);
    }

    /// Every crossing, lowest first. Changes of sign with no detectable lead between them may be
    /// noise, so they count as one.
    pub fn break_evens(&self) -> Vec<BreakEven> {
        let known: Vec<_> =
            self.points.iter().filter_map(|point| Some((point.value, point.lead?))).collect();
        let is_end = |&at: &usize| at == 0 || at + 1 == known.len() || known[at].1.is_detectable();
        let ends: Vec<_> = (0..known.len()).filter(is_end).collect();
        ends.windows(2)
            .filter_map(|ends| self.break_even_within(&known[ends[0]..=ends[1]]))
            .collect()
    }

    /// The crossing in a stretch of leads, of which only the first and last can be detectable.
    fn break_even_within(&self, stretch: &[(f64, Estimate)]) -> Option<BreakEven> {
        let zeros = stretch
            .windows(2)
            .filter_map(|pair| zero_on_line(pair[0], pair[1], |estimate| estimate.value));
        let zeros: Vec<_> = zeros.collect();
        let value = *zeros.get(zeros.len() / 2)?;
        let limit = |outer: (f64, Estimate), inner: (f64, Estimate)| {
            let is_next = self.whole_numbers_only && (outer.0 - inner.0).abs() <= 1.0;
            let nearer_end: fn(Estimate) -> f64 =
                if outer.1.value > 0.0 { |lead| lead.low } else { |lead| lead.high };
            let narrowed = zero_on_line(outer, inner, nearer_end);
            narrowed.filter(|_| is_next && outer.1.is_detectable()).unwrap_or(outer.0)
        };
        let first = stretch[0];
        let last = stretch[stretch.len() - 1];
        let low = limit(first, stretch[1]);
        let high = limit(last, stretch[stretch.len() - 2]);
        let is_open_ended = !(first.1.is_detectable() && last.1.is_detectable());
        let is_certain = !is_open_ended
            && first.1.value * last.1.value < 0.0
            && self.has_sure_lead(..=first.0, first.1.value)
            && self.has_sure_lead(last.0.., last.1.value);
        Some(BreakEven { at: Estimate { value, low, high }, is_certain, is_open_ended })
    }

    /// Whether the lead at any of `values` has the sign of `like`, beyond what chance would give one of them.
    fn has_sure_lead(&self, values: impl RangeBounds<f64>, like: f64) -> bool {
        let leads = self.points.iter().filter(|point| values.contains(&point.value));
        let mut leads = leads.filter_map(|point| point.lead);
        leads.any(|lead| {
            lead.value * like > 0.0 && lead.picked_from(self.points.len()).is_detectable()
        })
    }

    /// The middle of the widest gap within any break-even interval, if there is a value to play.
    pub fn next_value_to_play(&self) -> Option<f64> {
        let break_evens = self.break_evens();
        let gaps = self.points.windows(2).map(|pair| (pair[0].value, pair[1].value));
        let (low, high) = gaps
            .filter(|&(low, high)| {
                break_evens
                    .iter()
                    .any(|break_even| break_even.at.low < high && low < break_even.at.high)
            })
            .max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))?;
        let middle =
            if self.whole_numbers_only { low.midpoint(high).floor() } else { low.midpoint(high) };
        (middle > low).then_some(middle)
    }
}

/// Where the line from one lead to another crosses zero, taking this `part` of each.
fn zero_on_line(
    from: (f64, Estimate),
    to: (f64, Estimate),
    part: fn(Estimate) -> f64,
) -> Option<f64> {
    let a = part(from.1);
    let b = part(to.1);
    (a * b <= 0.0 && (a - b).abs() > 0.0).then(|| from.0 + (to.0 - from.0) * a / (a - b))
}

#[cfg(test)]
mod tests {
    use bevy_prng::WyRand;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Each lead is known to within 1.
    fn curve(points: &[(f64, f64)]) -> LeadCurve {
        let points = points.iter().map(|&(value, lead)| LeadAt {
            value,
            lead: Some(Estimate { value: lead, low: lead - 1.0, high: lead + 1.0 }),
        });
        LeadCurve::new(points, true)
    }

    fn intervals(points: &[(f64, f64)]) -> Vec<[f64; 3]> {
        curve(points)
            .break_evens()
            .iter()
            .map(|break_even| [break_even.at.low, break_even.at.value, break_even.at.high])
            .collect()
    }

    #[test]
    fn between_neighbouring_whole_numbers_the_crossing_and_its_bounds_lie_on_a_line() {
        assert_eq!(intervals(&[(1.0, 9.0), (2.0, 2.0), (3.0, -6.0)]), [[2.125, 2.25, 2.375]]);
    }

    #[test]
    fn across_a_gap_the_interval_is_the_whole_gap_and_its_middle_is_played_next() {
        let points = [(1.0, 9.0), (2.0, 2.0), (6.0, -6.0)];
        assert_eq!(intervals(&points), [[2.0, 3.0, 6.0]]);
        assert_eq!(curve(&points).next_value_to_play(), Some(4.0));
    }

    #[test]
    fn a_side_that_always_leads_never_breaks_even() {
        assert!(intervals(&[(1.0, 9.0), (2.0, 5.0), (3.0, 3.0)]).is_empty());
    }

    #[test]
    fn every_crossing_is_found_but_noise_about_zero_is_only_one() {
        let leads = [-4.0, 4.0, 0.5, -0.5, 0.5, -4.0];
        let points: Vec<_> = (1..).map(f64::from).zip(leads).collect();
        let found = curve(&points).break_evens();
        assert_eq!(
            found.iter().map(|break_even| break_even.at.value).collect::<Vec<_>>(),
            [1.5, 4.5]
        );
        assert!(found.iter().all(|break_even| break_even.is_certain));
    }

    #[test]
    fn a_lead_that_only_dips_to_about_zero_is_no_certain_crossing() {
        let found = curve(&[(1.0, 4.0), (2.0, -0.5), (3.0, 4.0)]).break_evens();
        assert!(matches!(found[..], [BreakEven { is_certain: false, is_open_ended: false, .. }]));
    }

    #[test]
    fn two_lucky_values_among_many_are_no_certain_crossing() {
        let mut points: Vec<_> = (1..=20).map(|value| (f64::from(value), 0.2)).collect();
        points[4].1 = 1.2;
        points[5].1 = -1.2;
        assert!(curve(&points).break_evens().iter().all(|found| !found.is_certain));
    }

    #[test]
    fn the_interval_covers_the_crossing_of_a_bent_curve_at_least_93_times_in_100() {
        const BOUTS: u64 = 400;
        let mut rng = WyRand::seed_from_u64(1);
        for (truth, whole_numbers_only) in [(14.0, true), (13.5, true), (13.3, false)] {
            let mut play = |value: f64| {
                let chance = 1.0 / (1.0 + libm::exp((truth - value) * 0.45));
                let wins = (0..BOUTS).filter(|_| rng.random_bool(chance)).count() as u64;
                LeadAt {
                    value,
                    lead: Some(Estimate::share(wins, BOUTS).minus(Estimate::exact(0.5))),
                }
            };
            let covers = |_: &u32| {
                let mut curve =
                    LeadCurve::new([play(6.0), play(16.0)].into_iter(), whole_numbers_only);
                for _ in 0..super::super::MAX_EXTRA_CELLS_A_ROW {
                    let Some(value) = curve.next_value_to_play() else { break };
                    curve.insert(play(value));
                }
                curve
                    .break_evens()
                    .iter()
                    .any(|break_even| break_even.at.covers(truth) && break_even.at.margin() < 2.0)
            };
            let covered = (0..1000).filter(covers).count();
            println!("crossing at {truth}: covered {covered} times in 1,000");
            assert!(covered >= 930, "{truth}: {covered}");
        }
    }
}
