//! What a sweep found, in plain sentences.

use super::{BreakEven, SweepCell, SweepResults, VariedSetting};
use crate::lab::Measure;
use crate::lab::comparison::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS};
use crate::stats::Unit;

/// Further rows are left to the table.
const MAX_ROWS_DESCRIBED: usize = 12;

impl SweepResults {
    /// Anything that makes the sweep meaningless, then what a change of row is worth, then each
    /// row's break-even points.
    pub fn verdict(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.describe_draws());
        sentences.extend(
            self.sweep.settings().enumerate().filter_map(|(at, it)| self.describe_if_idle(at, it)),
        );
        if self.cells.first().is_none_or(|cell| cell.stats.bouts() < MIN_BOUTS_FOR_VERDICT) {
            sentences.push(TOO_FEW_BOUTS.into());
            return sentences;
        }
        sentences.extend(self.describe_break_even_shift());
        for (row, break_evens) in self.rows().zip(&self.break_evens).take(MAX_ROWS_DESCRIBED) {
            let lead_in = self.sweep.down.as_ref().map_or_else(
                || "There".to_owned(),
                |down| format!("With {} = {}, there", self.setting_name(down), row[0].values[1]),
            );
            let none = break_evens.is_empty().then(|| self.describe_no_break_even(row));
            let each = break_evens.iter().map(|it| self.describe_break_even(row, it));
            sentences.extend(each.chain(none).map(|rest| format!("{lead_in} {rest}")));
        }
        if self.rows().count() > MAX_ROWS_DESCRIBED {
            sentences.push("`--json` has the break-even points of the other rows.".into());
        }
        sentences
    }

    fn describe_draws(&self) -> Option<String> {
        let drawn = self.cells.iter().filter(|cell| cell.stats.is_mostly_draws()).count();
        let cells = match self.cells.len() {
            all if all == drawn => "every cell".to_owned(),
            all => format!("{drawn} of the {all} cells"),
        };
        (drawn > 0).then(|| {
            format!("Most bouts were draws in {cells}, so the win rates there say little.")
        })
    }

    /// Says so if the `setting` with this `index` does nothing, and why if that is known.
    fn describe_if_idle(&self, index: usize, setting: &VariedSetting) -> Option<String> {
        let name = self.setting_name(setting);
        let has_effect = |cell: &SweepCell| cell.variant.design.setting_has_effect(&setting.key);
        if !self.cells.iter().any(has_effect) {
            let rules = &self.cells.first()?.variant.setup().rules.name;
            return Some(format!(
                "{name} changes nothing, because its rule is off under `{rules}`."
            ));
        }
        // Each cell is compared with the one that has this setting's first value.
        let width = self.sweep.across.values.len();
        let first = |at: usize| if index == 0 { at - at % width } else { at % width };
        let others: Vec<_> = (0..self.cells.len()).filter(|&at| first(at) != at).collect();
        let is_idle = others.iter().all(|&at| self.cells[at].stats == self.cells[first(at)].stats);
        (is_idle && !others.is_empty())
            .then(|| format!("{name} changed nothing: every value gave the same results."))
    }

    /// The rest of a sentence that begins "There".
    fn describe_break_even(&self, row: &[SweepCell], found: &BreakEven) -> String {
        let (side, name) = (self.first_side_name(), self.setting_name(&self.sweep.across));
        let place = if self.sweep.across.numbers().is_some() {
            let [value, low, high] =
                [found.at.value, found.at.low, found.at.high].map(|at| Unit::Number.plain(at));
            let open = if found.is_open_ended { ", or outside this range" } else { "" };
            format!("at {name} = {value} ({low} to {high}{open})")
        } else {
            format!("as {name} changes")
        };
        let [before, after] = self.cells_either_side(row, found).map(describe_wins);
        let is = if found.is_certain { "is" } else { "may be" };
        format!("{is} a break-even point {place}: {side} won {before} and {after}.")
    }

    /// The rest of a sentence that begins "There".
    fn describe_no_break_even(&self, row: &[SweepCell]) -> String {
        let (side, name) = (self.first_side_name(), self.setting_name(&self.sweep.across));
        let [first, last] = [&row[0], &row[row.len() - 1]].map(describe_wins);
        let even = row.iter().find(|cell| cell.lead().is_some_and(|lead| !lead.is_detectable()));
        let finding = even.map_or_else(
            || format!("is no break-even point among these values of {name}"),
            |cell| format!("may be a break-even point near {name} = {}", cell.values[0]),
        );
        format!("{finding}: {side} won {first} and {last}.")
    }

    /// How far the second setting moves the break-even point, from the first row that has just one
    /// certain point to the last.
    fn describe_break_even_shift(&self) -> Option<String> {
        let down = self.setting_name(self.sweep.down.as_ref()?);
        self.sweep.across.numbers()?;
        let mut points =
            self.rows().zip(&self.break_evens).filter_map(|(row, found)| match found[..] {
                [BreakEven { at, is_certain: true, .. }] => Some((&row[0].values[1], at)),
                _ => None,
            });
        let ((from, before), (to, after)) = (points.next()?, points.last()?);
        let (shift, across) = (after.minus(before), self.setting_name(&self.sweep.across));
        let amount = Unit::Number.signed(shift);
        Some(if shift.is_detectable() {
            format!(
                "Changing {down} from {from} to {to} moves the break-even {across} by {amount}."
            )
        } else {
            format!(
                "The break-even points with {down} = {from} and with {to} are not detectably different ({amount})."
            )
        })
    }
}

/// "41.0% at 3".
fn describe_wins(cell: &SweepCell) -> String {
    format!("{} at {}", Unit::Share.plain(cell.stats.get(Measure::Wins).value), cell.values[0])
}
