//! Where a swept figure crosses a level.

use crate::stats::Estimate;

/// The place where a row of figures crosses zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BreakEven {
    /// The index of the last step before the crossing.
    pub after: usize,
    /// The crossing, by a straight line between the steps either side.
    pub at: Estimate,
}

impl BreakEven {
    /// The first crossing of `leads`, each measured at one of `steps`.
    ///
    /// The interval runs between the crossings of the leads' own bounds. Where a bound never
    /// crosses, the interval stops at the end of the sweep.
    pub fn find(steps: &[f64], leads: &[Estimate]) -> Option<Self> {
        let crossings = |part: fn(&Estimate) -> f64| {
            steps.windows(2).zip(leads.windows(2)).enumerate().filter_map(move |(after, (x, y))| {
                let (a, b) = (part(&y[0]), part(&y[1]));
                let crosses = a * b <= 0.0 && (a - b).abs() > 0.0;
                crosses.then(|| (after, x[0] + (x[1] - x[0]) * a / (a - b)))
            })
        };
        let (after, value) = crossings(|lead| lead.value).next()?;
        let bounds =
            crossings(|lead| lead.low).chain(crossings(|lead| lead.high)).map(|(_, at)| at);
        let doubtful = steps
            .iter()
            .zip(leads)
            .filter(|(_, lead)| !lead.is_detectable())
            .map(|(&step, _)| step);
        let (low, high) = bounds
            .chain(doubtful)
            .fold((value, value), |(low, high), at| (at.min(low), at.max(high)));
        Some(Self { after, at: Estimate { value, low, high } })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leads(values: [f64; 3]) -> [Estimate; 3] {
        values.map(|value| Estimate { value, low: value - 1.0, high: value + 1.0 })
    }

    #[test]
    fn the_crossing_and_its_bounds_lie_on_the_line_between_two_steps() {
        let found = BreakEven::find(&[1.0, 2.0, 4.0], &leads([9.0, 2.0, -6.0]));
        assert_eq!(
            found,
            Some(BreakEven { after: 1, at: Estimate { value: 2.5, low: 2.25, high: 2.75 } })
        );
    }

    #[test]
    fn a_side_that_always_leads_never_breaks_even() {
        assert_eq!(BreakEven::find(&[1.0, 2.0, 3.0], &leads([9.0, 5.0, 3.0])), None);
    }
}
