//! One figure of a scorecard, and whether it meets a goal.

use serde_json::{Value, json};

use crate::content::{Goal, ScoredMeasure};
use crate::lab::{Measure, Standing, VariantStats};
use crate::stats::{Estimate, Unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Measured(Estimate),
    /// Nobody stopped for breath, so there is no end to the rounds between breathers.
    Never,
    /// The rule or the fight has nothing for it to be counted out of.
    DoesNotApply,
}

impl Score {
    /// `measure` under one variant.
    pub(super) fn of(stats: &VariantStats, measure: Measure) -> Self {
        match stats.figure(measure) {
            Some(figure) => Self::Measured(figure),
            None if measure == Measure::BreatherEvery => Self::Never,
            None => Self::DoesNotApply,
        }
    }

    pub fn estimate(self) -> Option<Estimate> {
        let Self::Measured(estimate) = self else { return None };
        Some(estimate)
    }

    /// For a table. A difference that cannot be told from none is in brackets.
    pub fn text(self, scored: &ScoredMeasure) -> String {
        let unit = scored.measure.unit();
        match self {
            Self::Measured(estimate) if scored.is_difference() => unit.difference(estimate),
            Self::Measured(estimate) => unit.show(estimate),
            Self::Never => "never".into(),
            Self::DoesNotApply => "n/a".into(),
        }
    }

    /// `value`, `low` and `high`, which are null if it is no number.
    pub(super) fn json(self) -> Value {
        self.estimate()
            .map_or(json!({ "value": null, "low": null, "high": null }), |estimate| json!(estimate))
    }

    /// Whether its whole interval is inside the target, or outside it. `None` if it is neither.
    pub fn meets(self, goal: &Goal) -> Option<bool> {
        let [least, most] = goal.bounds();
        let Self::Measured(Estimate { low, high, .. }) = self else {
            return (self == Self::Never).then_some(most.is_none());
        };
        let least = least.unwrap_or(f64::NEG_INFINITY);
        let most = most.unwrap_or(f64::INFINITY);
        if least <= low && high <= most {
            Some(true)
        } else {
            (high < least || most < low).then_some(false)
        }
    }

    /// How far it is outside the target, or below zero how far inside. Goals are in different units,
    /// so each counts in steps: five points of a share, or a fifth of any other figure. The figure is
    /// first moved towards the target by the `benefit_of_doubt`, a share of its margin.
    pub(super) fn miss(self, goal: &Goal, benefit_of_doubt: f64) -> f64 {
        /// One goal that is hopeless must not drown out the others.
        const FURTHEST: f64 = 20.0;

        let Self::Measured(estimate) = self else {
            return if self.meets(goal) == Some(true) { -FURTHEST } else { FURTHEST };
        };
        let step = |bound: f64| match goal.scored.measure.unit() {
            Unit::Share => 0.05,
            Unit::Number => (bound.abs() / 5.0).max(0.05),
        };
        let doubt = benefit_of_doubt * estimate.margin();
        let [least, most] = goal.bounds();
        let below = least.map(|least| (least - estimate.value - doubt) / step(least));
        let above = most.map(|most| (estimate.value - most - doubt) / step(most));
        // No doubt can bring it further inside than the middle of the target.
        let middle =
            least.zip(most).map(|(least, most)| (least - most) / (step(least) + step(most)));
        below.into_iter().chain(above).chain(middle).fold(-FURTHEST, f64::max).min(FURTHEST)
    }

    /// How one figure stands, as each style measured it.
    pub(super) fn standing(scores: &[Self]) -> Standing {
        match scores.iter().map(|score| score.estimate()).collect::<Option<Vec<_>>>() {
            Some(estimates) => Standing::of(&estimates),
            None if scores.iter().all(|score| *score == scores[0]) => Standing::Holds,
            None => Standing::Varies,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn goal(bounds: [Option<f64>; 2]) -> Goal {
        let measure = Measure::BreatherEvery;
        Goal::with_bounds(
            ScoredMeasure { scenario: "duel".into(), measure, change: false, effect_of: None },
            bounds,
        )
    }

    fn around(value: f64) -> Score {
        Score::Measured(Estimate { value, low: value - 0.5, high: value + 0.5 })
    }

    #[test]
    fn a_goal_is_decided_only_by_a_whole_interval() {
        let goal = goal([Some(4.0), Some(6.0)]);
        let verdicts = [3.0, 3.8, 5.0, 5.8, 7.0].map(|value| around(value).meets(&goal));
        assert_eq!(verdicts, [Some(false), None, Some(true), None, Some(false)]);
    }

    #[test]
    fn never_stopping_for_breath_meets_only_a_goal_with_no_upper_end() {
        assert_eq!(Score::Never.meets(&goal([Some(4.0), None])), Some(true));
        assert_eq!(Score::Never.meets(&goal([Some(4.0), Some(6.0)])), Some(false));
        assert_eq!(Score::DoesNotApply.meets(&goal([Some(4.0), None])), None);
    }

    #[test]
    fn a_miss_is_least_in_the_middle_of_the_target_and_above_zero_only_outside_it() {
        let goal = goal([Some(4.0), Some(6.0)]);
        let [outside, at_edge, inside] =
            [7.2, 5.9, 5.0].map(|value| around(value).miss(&goal, 0.0));
        assert!((outside - 1.0).abs() < 1e-9 && inside < at_edge && at_edge < 0.0);
    }
}
