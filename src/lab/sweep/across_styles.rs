//! How a sweep's break-even points stand across styles of play.

use super::{Sweep, SweepResults};
use crate::lab::styles::{extremes, play_other_styles, style_names};
use crate::lab::{RunProgress, Standing};
use crate::stats::{Estimate, Unit};

/// Break-even points of a whole-number setting that are this close give the same advice.
const SAME_WHOLE_NUMBER: f64 = 0.5;

impl SweepResults {
    /// These results, with the same sweep played in each other style.
    pub async fn with_styles(mut self, progress: &RunProgress) -> Self {
        let play =
            async |bases| Sweep { bases, ..self.sweep.clone() }.play(self.batch, progress).await;
        self.styles = play_other_styles(&self.sweep.bases, progress, play).await;
        self
    }

    /// These results, then each other style's, by name.
    pub(super) fn by_style(&self) -> impl Iterator<Item = (&'static str, &Self)> {
        style_names().zip([self].into_iter().chain(&self.styles))
    }

    /// A sentence on the break-even point of `row`, if the other styles were played.
    pub(super) fn describe_standing(&self, row: usize) -> Option<String> {
        self.styles.first()?;
        let has_point = |it: &Self| it.break_even(row).is_some();
        if let Some((name, other)) =
            self.by_style().find(|(_, it)| has_point(it) != has_point(self))
        {
            let finds = if has_point(other) { "such a point" } else { "none in this range" };
            return Some(format!("That varies with the style of play: {name} finds {finds}."));
        }
        let points: Vec<_> =
            self.by_style().filter_map(|(name, it)| Some((name, it.break_even(row)?.at))).collect();
        let ends = (!points.is_empty()).then(|| extremes(&points, |(_, at)| at.value));
        let differ = |[least, most]: &[&(_, Estimate); 2]| {
            let gap = most.1.minus(least.1);
            gap.is_detectable() && !(self.sweep.has_whole_steps() && gap.value <= SAME_WHOLE_NUMBER)
        };
        Some(match ends.filter(differ) {
            None => "That holds for all styles of play.".into(),
            Some(ends) => {
                let [least, most] =
                    ends.map(|(name, at)| format!("{} ({name})", self.place_of(*at)));
                format!("That point varies with the style of play, from {least} to {most}.")
            }
        })
    }

    /// A sentence on how far the break-even point moves between two rows, if every style has both points.
    pub(super) fn describe_standing_of_shift(&self, [from, to]: [usize; 2]) -> Option<String> {
        self.styles.first()?;
        let shift = |(name, it): (_, &Self)| {
            Some((name, it.sole_break_even(to)?.minus(it.sole_break_even(from)?)))
        };
        let shifts = self.by_style().map(shift).collect::<Option<Vec<_>>>()?;
        let standing = Standing::of(&shifts.iter().map(|&(_, shift)| shift).collect::<Vec<_>>());
        let ends = extremes(&shifts, |(_, shift)| shift.value)
            .map(|(name, shift)| format!("{} ({name})", Unit::Number.change(shift.value)));
        Some(format!("That {}.", standing.in_words(ends)))
    }
}
