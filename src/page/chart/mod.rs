//! Charts: described as data, drawn once as shapes, and painted as SVG, as PNG or in the window.

mod bars;
mod board;
mod canvas;
mod colour;
mod drawing;
mod heat_map;
mod lines;
mod png;
mod scale;
mod scores;
mod svg;

pub use board::{BoardPicture, Token};
pub use colour::Colour;
pub use drawing::Drawing;
#[cfg(feature = "window")]
pub use drawing::{Anchor, Ink, Point, Shape, TextStyle};
pub use scores::{ScorePicture, ScoreRow, ShownFigure};

use self::canvas::Canvas;
use crate::content::Problems;
use crate::stats::{Estimate, Unit};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Chart {
    pub title: String,
    /// What the figures are, in smaller type.
    pub caption: String,
    pub unit: Unit,
    pub plot: Plot,
}

/// The shapes a chart can take.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Plot {
    /// Horizontal bars with whiskers: a group for each category, a bar in it for each series.
    Bars {
        categories: Vec<String>,
        series: Vec<Series>,
    },
    /// Lines, each in the band of its interval.
    Lines {
        axis: Axis,
        series: Vec<Series>,
        /// Where to draw a horizontal line, such as at even odds.
        level: Option<f64>,
    },
    /// A grid of shares.
    Heat {
        /// The columns.
        across: Axis,
        /// What the rows are.
        down: String,
        /// A row each.
        series: Vec<Series>,
    },
    Board(BoardPicture),
    Scores(ScorePicture),
}

/// Evenly spaced steps.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Axis {
    pub name: String,
    pub steps: Vec<String>,
}

impl Axis {
    pub fn new(name: impl Into<String>, steps: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { name: name.into(), steps: steps.into_iter().map(|step| step.to_string()).collect() }
    }
}

/// A figure for each category, step or column.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// One that is undefined is not drawn.
    pub values: Vec<Option<Estimate>>,
}

impl Series {
    pub fn new(
        name: impl Into<String>,
        colour: Colour,
        values: impl IntoIterator<Item = impl Into<Option<Estimate>>>,
    ) -> Self {
        Self { name: name.into(), colour, values: values.into_iter().map(Into::into).collect() }
    }
}

impl Chart {
    pub fn new(
        title: impl Into<String>,
        caption: impl Into<String>,
        unit: Unit,
        plot: Plot,
    ) -> Self {
        Self { title: title.into(), caption: caption.into(), unit, plot }
    }

    pub fn of_board(
        title: impl Into<String>,
        caption: impl Into<String>,
        board: BoardPicture,
    ) -> Self {
        Self::new(title, caption, Unit::Number, Plot::Board(board))
    }

    /// The chart as an SVG image that needs no other file.
    pub fn svg(&self) -> String {
        svg::to_svg(&self.title, &self.drawing())
    }

    /// Its figures as a table, if they are too important to leave out where it cannot be drawn.
    pub fn table(&self) -> Option<super::TextTable> {
        let Plot::Scores(scores) = &self.plot else { return None };
        Some(scores.table())
    }

    pub fn drawing(&self) -> Drawing {
        let mut canvas = Canvas::titled(&self.title, &self.caption);
        match &self.plot {
            Plot::Bars { categories, series } => {
                bars::draw(&mut canvas, self.unit, categories, series);
            }
            Plot::Lines { axis, series, level } => {
                lines::draw(&mut canvas, self.unit, axis, series, *level);
            }
            Plot::Heat { across, down, series } => {
                heat_map::draw(&mut canvas, across, down, series);
            }
            Plot::Board(board) => board.draw(&mut canvas),
            Plot::Scores(scores) => scores.draw(&mut canvas),
        }
        canvas.finish()
    }

    /// The chart as a PNG image, at twice its natural size.
    pub fn png(&self) -> Result<png::Png, Problems> {
        png::svg_to_png(&self.svg())
    }

    /// The title as a file name, without its extension.
    pub fn file_stem(&self) -> String {
        let words =
            self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plots(name: &str, values: &[f64]) -> [Chart; 3] {
        let series =
            vec![Series::new(name, Colour::Plain, values.iter().copied().map(Estimate::exact)); 2];
        let axis = Axis::new(name, values.iter().map(|_| name));
        [
            Plot::Bars { categories: axis.steps.clone(), series: series.clone() },
            Plot::Lines { axis: axis.clone(), series: series.clone(), level: None },
            Plot::Heat { across: axis, down: name.into(), series },
        ]
        .map(|plot| Chart::new(name, name, Unit::Share, plot))
    }

    #[test]
    fn names_with_markup_are_drawn_as_text() {
        for chart in plots("<b>&\u{1b}\"", &[0.2, 0.7]) {
            assert!(!chart.svg().contains("<b>"));
            assert!(chart.png().unwrap().bytes.starts_with(b"\x89PNG"));
        }
    }

    #[test]
    fn empty_flat_and_lone_figures_still_make_a_chart() {
        for values in [&[][..], &[0.0, 0.0], &[0.5]] {
            for chart in plots("Red", values) {
                let svg = chart.svg();
                assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
            }
        }
    }

    #[test]
    fn a_line_breaks_at_an_undefined_figure_and_does_not_dip_to_zero() {
        let values =
            [Some(3.0), Some(4.0), None, Some(5.0)].map(|value| value.map(Estimate::exact));
        let series = vec![Series::new("Red", Colour::Plain, values)];
        let plot = Plot::Lines { axis: Axis::new("Cost", 1..=4), series, level: None };
        let shapes = Chart::new("Breathers", "", Unit::Number, plot).drawing().shapes;
        let points_of_lines = shapes.iter().filter_map(|shape| match shape {
            drawing::Shape::Line { points, ink: drawing::Ink::Data(_), .. } => Some(points.len()),
            _ => None,
        });
        assert_eq!(points_of_lines.collect::<Vec<_>>(), [2, 1]);
    }

    #[test]
    fn a_title_cannot_steer_its_file_out_of_the_folder() {
        assert_eq!(plots("../Who wins?", &[])[0].file_stem(), "who-wins");
    }
}
