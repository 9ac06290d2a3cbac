//! A scorecard: a line for each figure, beside the same figure under other rules.

use serde::{Deserialize, Serialize};

use super::Colour;
use super::canvas::{Canvas, LEFT, RIGHT};
use super::drawing::{Ink, TextStyle};
use crate::content::Goal;
use crate::page::{PageBout, TextTable};
use crate::stats::{Estimate, Unit};

const ROW_HEIGHT: f64 = 22.0;
const NAME_WIDTH: f64 = 204.0;
const FIGURE_END: f64 = 306.0;
const STRIP: [f64; 2] = [318.0, 464.0];
const GOAL_INK: Ink = Ink::Tint(Colour::Side(0), 0.25);
const NAME: TextStyle = TextStyle { ink: Ink::Text, ..TextStyle::SMALL };
const SCALE: TextStyle = TextStyle { size: 10.0, ..TextStyle::SMALL };
const GROUP: TextStyle = TextStyle { is_bold: true, ..NAME };

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScorePicture {
    /// The rule that is scored, and then those that it is set beside.
    pub rules: Vec<String>,
    pub rows: Vec<ScoreRow>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreRow {
    /// The question that it helps to answer.
    pub question: String,
    pub name: String,
    /// How it is measured, in a sentence.
    pub meaning: String,
    /// What it measures, with a target to start a goal from.
    pub suggested_goal: Goal,
    /// One for each rule.
    pub figures: Vec<ShownFigure>,
    /// A word for how it stands across styles of play, and whether that word is a reason for doubt.
    pub standing: Option<(String, bool)>,
    /// The ends of the range that a goal asks for.
    pub target: Option<[Option<f64>; 2]>,
    pub bout: Option<PageBout>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShownFigure {
    pub text: String,
    /// Absent if it is no number.
    pub estimate: Option<Estimate>,
}

impl ScorePicture {
    pub fn table(&self) -> TextTable {
        let has_standings = self.rows.iter().any(|row| row.standing.is_some());
        let mut header = self.rules.clone();
        header.splice(1..1, has_standings.then(|| "Styles".to_owned()));
        let mut table = TextTable::new("", header);
        for row in &self.rows {
            let mut cells: Vec<_> = row.figures.iter().map(|figure| figure.text.clone()).collect();
            let standing = row.standing.clone().unwrap_or_default().0;
            cells.splice(1..1, has_standings.then_some(standing));
            table.row(&row.name, cells);
        }
        table
    }

    /// Gives each row one tooltip, in order.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let rules = self.rules.iter().enumerate();
        let mut entries: Vec<_> =
            rules.map(|(at, name)| (name.as_str(), Ink::Data(colour_of_rule(at)))).collect();
        entries.extend(
            self.rows.iter().any(|row| row.target.is_some()).then_some(("a goal", GOAL_INK)),
        );
        canvas.legend(entries.into_iter());
        for rows in self.rows.chunk_by(|one, next| one.question == next.question) {
            canvas.line(&[(LEFT, canvas.y), (RIGHT, canvas.y)], Ink::Grid, 1.0);
            canvas.text((LEFT, canvas.y + 13.0), &rows[0].question, GROUP);
            canvas.y += ROW_HEIGHT;
            for row in rows {
                self.draw_row(canvas, row);
                canvas.y += ROW_HEIGHT;
            }
            canvas.y += 4.0;
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, row: &ScoreRow) {
        let middle = canvas.y + ROW_HEIGHT / 2.0;
        canvas.text((LEFT, middle), &NAME.truncate(&row.name, NAME_WIDTH), NAME);
        canvas.text((FIGURE_END, middle), &row.figures[0].text, GROUP.right_aligned());
        if let Some((word, is_doubtful)) = &row.standing {
            let ink = if *is_doubtful { Ink::Doubt } else { Ink::Faint };
            canvas.text((RIGHT, middle), word, TextStyle { ink, ..NAME.right_aligned() });
        }
        self.draw_strip(canvas, row, middle);

        let figures = self.rules.iter().zip(&row.figures);
        let figures = figures.map(|(rule, figure)| format!("{rule}: {}", figure.text));
        let lines = [row.name.clone(), row.meaning.clone()].into_iter().chain(figures);
        canvas.tooltip(
            (LEFT, canvas.y),
            (RIGHT - LEFT, ROW_HEIGHT),
            lines.collect::<Vec<_>>().join("\n"),
        );
    }

    fn draw_strip(&self, canvas: &mut Canvas, row: &ScoreRow, middle: f64) {
        let [low, high] = self.range_of(row);
        let [left, right] = STRIP;
        let x = |value: f64| left + (right - left) * ((value - low) / (high - low)).clamp(0.0, 1.0);
        if let Some([least, most]) = row.target {
            let from = least.map_or(left, x);
            let width = (most.map_or(right, x) - from).max(2.0);
            canvas.rect((from, middle - 8.0), (width, 16.0), GOAL_INK);
        }
        canvas.line(&[(left, middle), (right, middle)], Ink::Grid, 2.0);
        canvas.line(&[(x(0.0), middle - 8.0), (x(0.0), middle + 8.0)], Ink::Faint, 1.0);
        canvas.text((right + 4.0, middle), &row.label_for_end(high), SCALE);
        // His own goes on top.
        for (at, figure) in row.figures.iter().enumerate().rev() {
            let Some(Estimate { value, low, high }) = figure.estimate else { continue };
            let ink = Ink::Data(colour_of_rule(at));
            if at == 0 {
                canvas.line(&[(x(low), middle), (x(high), middle)], ink, 3.0);
                canvas.dot((x(value), middle), 5.0, ink);
            } else {
                canvas.rect((x(value) - 1.5, middle - 7.0), (3.0, 14.0), ink);
            }
        }
    }

    /// The ends of a row's strip. All changes in a share have one scale, so that they can be compared.
    fn range_of(&self, row: &ScoreRow) -> [f64; 2] {
        /// Another rule's figure that is further out than this many times his own is drawn at the end.
        const FURTHEST: f64 = 4.0;

        if row.is_in_points() {
            let rows = self.rows.iter().filter(|row| row.is_in_points());
            let largest = round_up(rows.flat_map(ScoreRow::sizes).fold(0.1, f64::max));
            return [-largest, largest];
        }
        let own = row.figures[0].estimate.map(|own| own.value).filter(|&own| own > 0.0);
        let limit = own.filter(|_| row.unit() == Unit::Number).map(|own| own * FURTHEST);
        [0.0, round_up(row.sizes().fold(0.01, f64::max).min(limit.unwrap_or(f64::MAX)))]
    }
}

/// The least number from `size` up that has one significant digit.
fn round_up(size: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(size).floor());
    (size / power - 1e-9).ceil() * power
}

impl ScoreRow {
    fn unit(&self) -> Unit {
        self.suggested_goal.scored.measure.unit()
    }

    fn is_in_points(&self) -> bool {
        self.suggested_goal.scored.is_difference() && self.unit() == Unit::Share
    }

    /// What is written at the right of its strip, which ends at `value`.
    fn label_for_end(&self, value: f64) -> String {
        match self.unit() {
            Unit::Share if self.is_in_points() => format!("+{:.0}", value * 100.0),
            Unit::Share => format!("{:.0}%", value * 100.0),
            Unit::Number => ((value * 100.0).round() / 100.0).to_string(),
        }
    }

    /// How far each of its figures, and each end of its target, is from zero.
    fn sizes(&self) -> impl Iterator<Item = f64> {
        let values = self.figures.iter().filter_map(|figure| Some(figure.estimate?.value));
        values.chain(self.target.into_iter().flatten().flatten()).map(f64::abs)
    }
}

fn colour_of_rule(place: usize) -> Colour {
    place.checked_sub(1).map_or(Colour::Side(0), Colour::Variant)
}
