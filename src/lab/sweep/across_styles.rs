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
        let points: Vec<_> = self
            .by_style()
            .filter_map(|(name, style)| Some((name, style.break_even(row)?)))
            .filter_map(|(name, point)| point.is_certain.then_some((name, point.at)))
            .collect();
        let without = self.by_style().filter(|(_, style)| style.is_surely_uneven(row));
        let without: Vec<_> = without.map(|(name, _)| name).collect();
        if let (Some((with, _)), Some(without)) = (points.first(), without.first()) {
            return Some(format!(
                "That varies with the style of play: {with} finds such a point, and {without} finds none in this range."
            ));
        }
        let gap = Estimate::spread(&points.iter().map(|&(_, at)| at).collect::<Vec<_>>());
        let is_same_advice = self.sweep.has_whole_steps() && gap.value <= SAME_WHOLE_NUMBER;
        let plays_alike = |style: &Self| {
            style.cells.iter().zip(&self.cells).all(|(own, usual)| own.stats == usual.stats)
        };
        Some(if gap.is_detectable() && !is_same_advice {
            let [least, most] = extremes(&points, |(_, at)| at.value)
                .map(|(name, at)| format!("{} ({name})", self.place_of(*at)));
            format!("That point varies with the style of play, from {least} to {most}.")
        } else if points.len().max(without.len()) == self.by_style().count()
            || self.styles.iter().all(plays_alike)
        {
            "That holds for all styles of play.".into()
        } else {
            "These bouts cannot tell whether that holds for all styles of play.".into()
        })
    }

    /// Whether every cell of `row` is detectably on the same side of breaking even.
    fn is_surely_uneven(&self, row: usize) -> bool {
        let mut cells = self.rows().nth(row).into_iter().flatten();
        self.break_even(row).is_none()
            && cells.all(|cell| self.sweep.lead(cell).is_none_or(Estimate::is_detectable))
    }

    /// A sentence on how far the break-even point moves between two rows, if every style has both points.
    pub(super) fn describe_standing_of_shift(&self, [from, to]: [usize; 2]) -> Option<String> {
        self.styles.first()?;
        let shift = |(name, sweep): (_, &Self)| {
            Some((name, sweep.sole_break_even(to)?.minus(sweep.sole_break_even(from)?)))
        };
        let shifts = self.by_style().map(shift).collect::<Option<Vec<_>>>()?;
        let standing = Standing::of(&shifts.iter().map(|&(_, shift)| shift).collect::<Vec<_>>());
        let ends = extremes(&shifts, |(_, shift)| shift.value)
            .map(|(name, shift)| format!("{} ({name})", Unit::Number.change(shift.value)));
        Some(format!("That {}.", standing.in_words(ends)))
    }
}
