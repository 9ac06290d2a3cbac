//! What a sweep found, in plain sentences.

use super::varied_setting::parse_number;
use super::{BreakEven, SweepCell, SweepResults, VariedSetting};
use crate::lab::Measure;
use crate::lab::comparison::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS};
use crate::lab::styles::extremes;
use crate::stats::{Estimate, Unit};
use crate::table::capitalised;

/// Further rows are left to the tables.
const MAX_ROWS_DESCRIBED: usize = 6;

impl SweepResults {
    /// Anything that makes the sweep meaningless, then a paragraph on each row, then what a change
    /// of row is worth.
    pub fn verdict(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.describe_draws());
        sentences.extend(
            self.sweep
                .settings()
                .enumerate()
                .filter_map(|(at, varied)| self.describe_if_idle(at, varied)),
        );
        if !self.has_enough_bouts() {
            sentences.push(TOO_FEW_BOUTS.into());
            return sentences;
        }
        if let Some(undefined) = self.describe_if_undefined() {
            sentences.push(undefined);
            return sentences;
        }
        // The last ruleset is the user's own, so its rows come first.
        let mut rows: Vec<_> = self.rows().enumerate().collect();
        rows.sort_by_key(|(_, row)| std::cmp::Reverse(row[0].base));
        let rows = || rows.iter().copied().take(MAX_ROWS_DESCRIBED);
        if self.sweep.measure() != self.break_even_measure() {
            sentences.extend(rows().map(|(_, row)| {
                self.begin_with_row(row, &self.describe_range(row, self.sweep.measure()))
            }));
        }
        sentences.extend(
            rows().map(|(at, row)| self.begin_with_row(row, &self.describe_break_evens(at, row))),
        );
        sentences.extend(self.describe_break_even_shift());
        if self.rows().count() > MAX_ROWS_DESCRIBED {
            sentences.push("The tables have the other rows.".into());
        }
        sentences
    }

    pub(super) fn has_enough_bouts(&self) -> bool {
        self.cells.first().is_some_and(|cell| cell.stats.bouts() >= MIN_BOUTS_FOR_VERDICT)
    }

    fn break_even_measure(&self) -> Measure {
        self.sweep.target.map_or(Measure::Wins, |_| self.sweep.measure())
    }

    /// "under none with Orc DR = 2", if there is another row to tell it from.
    fn describe_row(&self, row: &[SweepCell]) -> Option<String> {
        let rules = (self.sweep.bases.len() > 1)
            .then(|| format!("under {}", self.sweep.bases[row[0].base].label));
        let value = self
            .sweep
            .down
            .as_ref()
            .map(|down| format!("with {} = {}", self.setting_name(down), row[0].values[1]));
        rules.into_iter().chain(value).reduce(|rules, value| format!("{rules} {value}"))
    }

    fn begin_with_row(&self, row: &[SweepCell], rest: &str) -> String {
        capitalised(
            &self.describe_row(row).map_or_else(|| rest.into(), |row| format!("{row}, {rest}")),
        )
    }

    fn describe_if_undefined(&self) -> Option<String> {
        let measure = self.sweep.measure();
        let without = self.cells.iter().filter(|cell| cell.stats.figure(measure).is_none()).count();
        (without > 0).then(|| {
            format!(
                "{} is undefined in {without} of the {} cells, where what it counts never came up. Leave those out for a verdict.",
                capitalised(&measure.in_words(self.first_side_name())),
                self.cells.len()
            )
        })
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
        let has_effect = |cell: &SweepCell| {
            let design = &cell.variant.design;
            design.setting(&setting.key).is_ok() && design.setting_has_effect(&setting.key)
        };
        if !self.cells.iter().any(has_effect) {
            let rules = &self.cells.first()?.variant.setup().rules.name;
            return Some(format!(
                "{name} changes nothing, because its rule is off under `{rules}`."
            ));
        }
        // Each cell is compared with the one that has this setting's first value.
        let width = self.sweep.across.values.len();
        let each = self.sweep.cell_count() / self.sweep.bases.len();
        let first =
            |at: usize| if index == 0 { at - at % width } else { at - at % each + at % width };
        let others: Vec<_> = (0..self.cells.len()).filter(|&at| first(at) != at).collect();
        let is_idle = others.iter().all(|&at| self.cells[at].stats == self.cells[first(at)].stats);
        (is_idle && !others.is_empty())
            .then(|| format!("{name} changed nothing: every value gave the same results."))
    }

    /// Where `measure` is least and most along `row`, if it changes at all.
    fn describe_range(&self, row: &[SweepCell], measure: Measure) -> String {
        let name = self.setting_name(&self.sweep.across);
        let [least, most] = extremes(row, |cell| cell.stats.get(measure).value);
        let words = measure.in_words(self.first_side_name());
        let finding = if changes(row, measure) { "changes" } else { "does not change detectably" };
        format!("{words} {finding} with {name}. {}", self.describe_cells(measure, [least, most]))
    }

    fn describe_break_evens(&self, at: usize, row: &[SweepCell]) -> String {
        let found = &self.break_evens[at];
        // A figure that stays near its target crosses it again and again by chance.
        let is_chance = !found.is_empty()
            && found.iter().all(|point| !point.is_certain)
            && !changes(row, self.break_even_measure());
        if is_chance {
            return self.describe_range(row, self.break_even_measure());
        }
        let each = found.iter().enumerate().map(|(index, found)| {
            let words = self.describe_break_even(self.nearest_cells(at, row, found), found);
            if index == 0 { words } else { capitalised(&words) }
        });
        let none = found.is_empty().then(|| self.describe_no_break_even(row));
        each.chain(none).chain(self.describe_standing(at)).collect::<Vec<_>>().join(" ")
    }

    fn describe_break_even(&self, either_side: [&SweepCell; 2], found: &BreakEven) -> String {
        let name = self.setting_name(&self.sweep.across);
        let place = match self.sweep.across.numbers() {
            Some(_) => format!("at {name} = {}", self.place_of(found.at)),
            None => format!("as {name} changes"),
        };
        let finding = match (self.describe_target(), found.is_certain) {
            (Some([measure, target]), true) => format!("{measure} passes {target}"),
            (Some([measure, target]), false) => format!("{measure} may pass {target}"),
            (None, true) => "there is a break-even point".into(),
            (None, false) => "there may be a break-even point".into(),
        };
        format!(
            "{finding} {place}. {}",
            self.describe_cells(self.break_even_measure(), either_side)
        )
    }

    fn describe_no_break_even(&self, row: &[SweepCell]) -> String {
        let name = self.setting_name(&self.sweep.across);
        let is_near =
            |cell: &&SweepCell| self.sweep.lead(cell).is_some_and(|lead| !lead.is_detectable());
        let near = row.iter().find(is_near).map(|cell| &cell.values[0]);
        if near.is_some() && row.len() > 1 && !changes(row, self.break_even_measure()) {
            return self.describe_range(row, self.break_even_measure());
        }
        let finding = match (self.describe_target(), near) {
            (Some([measure, target]), Some(value)) => {
                format!("{measure} is near {target} at {name} = {value}")
            }
            (Some([measure, target]), None) => {
                format!("{measure} does not meet {target} among these values of {name}")
            }
            (None, Some(value)) => {
                format!("there may be a break-even point near {name} = {value}")
            }
            (None, None) => {
                format!("there is no break-even point among these values of {name}")
            }
        };
        format!(
            "{finding}. {}",
            self.describe_cells(self.break_even_measure(), [&row[0], &row[row.len() - 1]])
        )
    }

    /// The measure and its target. Beside a second setting's value, a third figure would be one too many.
    fn describe_target(&self) -> Option<[String; 2]> {
        let measure = self.sweep.measure();
        let target = self.sweep.target?;
        let target = if self.sweep.down.is_some() {
            "the target".into()
        } else {
            measure.unit().plain(target)
        };
        Some([measure.in_words(self.first_side_name()), target])
    }

    /// "At 3 it is 41.0%. At 4 it is 62.5%."
    fn describe_cells(&self, measure: Measure, cells: [&SweepCell; 2]) -> String {
        let describe = |SweepCell { values, stats, .. }: &SweepCell| {
            let figure = measure.unit().plain(stats.get(measure).value);
            match measure {
                Measure::Wins => {
                    format!("At {}, {} won {figure}.", values[0], self.first_side_name())
                }
                _ => format!("At {} it is {figure}.", values[0]),
            }
        };
        cells.map(describe).join(" ")
    }

    /// The nearest cells either side of a break-even point, of all that were played in the row.
    fn nearest_cells<'a>(
        &'a self,
        at: usize,
        row: &'a [SweepCell],
        found: &BreakEven,
    ) -> [&'a SweepCell; 2] {
        let played = row.iter().chain(&self.extra_cells[at]);
        let numbered = played.filter_map(|cell| Some((parse_number(&cell.values[0])?, cell)));
        let order = |a: &(f64, _), b: &(f64, _)| a.0.total_cmp(&b.0);
        let below = numbered.clone().filter(|point| point.0 <= found.at.value).max_by(order);
        let above = numbered.filter(|point| point.0 > found.at.value).min_by(order);
        match below.zip(above).filter(|_| self.sweep.across.numbers().is_some()) {
            Some((below, above)) => [below.1, above.1],
            None => self.cells_either_side(row, found),
        }
    }

    /// How far the break-even point moves, from the first row that has just one certain point to the last.
    fn describe_break_even_shift(&self) -> Option<String> {
        let mut points = self
            .rows()
            .enumerate()
            .filter_map(|(at, row)| Some((at, row, self.sole_break_even(at)?)));
        let (from, first_row, before) = points.next()?;
        let (to, last_row, after) = points.last()?;
        let first = self.describe_row(first_row)?;
        let last = self.describe_row(last_row)?;
        let shift = after.minus(before);
        let finding = if shift.is_detectable() {
            let way = if shift.value > 0.0 { "higher" } else { "lower" };
            format!(
                "That point is {way} {last} than {first}. The gap is {}.",
                Unit::Number.amount(shift)
            )
        } else {
            format!("The points {first} and {last} are not detectably different.")
        };
        Some(
            [finding]
                .into_iter()
                .chain(self.describe_standing_of_shift([from, to]))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

/// Whether the highest and lowest cells of `row` are further apart than chance would put them.
fn changes(row: &[SweepCell], measure: Measure) -> bool {
    let figures: Vec<_> = row.iter().map(|cell| cell.stats.get(measure)).collect();
    Estimate::spread(&figures).is_detectable()
}
