//! Charts: described as data, drawn as SVG, and saved as PNG for forums.

mod bars;
mod canvas;
mod heat;
mod lines;
mod png;
mod scale;

pub use png::PngError;

use self::canvas::Canvas;
use super::stats::{Estimate, Unit};

/// A chart, ready to draw.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What the chart shows.
    pub title: String,
    /// What the figures are, in smaller type.
    pub caption: String,
    /// How the figures are printed.
    pub unit: Unit,
    /// The figures.
    pub plot: Plot,
}

/// The shapes a chart can take.
#[derive(Clone, Debug)]
pub enum Plot {
    /// Horizontal bars with whiskers: a group for each category, a bar in it for each series.
    Bars {
        /// The groups, top to bottom.
        categories: Vec<String>,
        /// A value for each category.
        series: Vec<Series>,
    },
    /// Lines, each in the band of its interval.
    Lines {
        /// What runs along the bottom.
        axis: Axis,
        /// A value for each step of the axis.
        series: Vec<Series>,
        /// A level to rule across the chart, such as even odds.
        level: Option<f64>,
    },
    /// A grid of shares, coloured by which side of a half they fall.
    Heat {
        /// The columns.
        across: Axis,
        /// What the rows are.
        down: String,
        /// A row each.
        series: Vec<Series>,
    },
}

/// Evenly spaced steps.
#[derive(Clone, Debug)]
pub struct Axis {
    /// What is stepped through.
    pub name: String,
    /// Each step's label.
    pub steps: Vec<String>,
}

impl Axis {
    /// An axis with a step for each of `steps`.
    pub fn new(name: impl Into<String>, steps: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { name: name.into(), steps: steps.into_iter().map(|step| step.to_string()).collect() }
    }
}

/// A named run of figures.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// The figures, in order.
    pub values: Vec<Estimate>,
}

impl Series {
    /// A series of `values`.
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = Estimate>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect() }
    }
}

impl Chart {
    /// A chart of `plot`.
    pub fn new(
        title: impl Into<String>,
        caption: impl Into<String>,
        unit: Unit,
        plot: Plot,
    ) -> Self {
        Self { title: title.into(), caption: caption.into(), unit, plot }
    }

    /// The chart as an SVG image that needs no other file.
    pub fn svg(&self) -> String {
        let mut canvas = Canvas::titled(&self.title, &self.caption);
        match &self.plot {
            Plot::Bars { categories, series } => {
                bars::draw(&mut canvas, self.unit, categories, series);
            }
            Plot::Lines { axis, series, level } => {
                lines::draw(&mut canvas, self.unit, axis, series, *level);
            }
            Plot::Heat { across, down, series } => heat::draw(&mut canvas, across, down, series),
        }
        canvas.finish()
    }

    /// The chart as a PNG image, at twice its natural size.
    pub fn png(&self) -> Result<Vec<u8>, PngError> {
        png::rasterise(&self.svg())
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
        let series = vec![Series::new(name, values.iter().copied().map(Estimate::exact)); 2];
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
            assert!(chart.png().unwrap().starts_with(b"\x89PNG"));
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
    fn a_title_cannot_steer_its_file_out_of_the_folder() {
        assert_eq!(plots("../Who wins?", &[])[0].file_stem(), "who-wins");
    }
}
