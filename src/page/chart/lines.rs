//! Lines, each in the band of its interval.

use super::canvas::{Canvas, LEFT, RIGHT};
use super::drawing::{Ink, TextStyle};
use super::scale::{AxisScale, label_stride};
use super::{Axis, Series};
use crate::stats::Unit;

const HEIGHT: f64 = 220.0;
const PLOT_LEFT: f64 = LEFT + 44.0;
/// With more steps than this, dots would hide the line.
const MAX_DOTS: usize = 16;

pub fn draw(canvas: &mut Canvas, unit: Unit, axis: &Axis, series: &[Series], level: Option<f64>) {
    canvas.legend(series.iter().map(|series| (series.name.as_str(), Ink::Data(series.colour))));
    let bottom = canvas.y + HEIGHT;
    let scale = AxisScale::fitting(series, level, bottom, canvas.y + 6.0);
    let spacing = (RIGHT - PLOT_LEFT) / axis.steps.len().max(1) as f64;
    let x = |step: usize| PLOT_LEFT + (step as f64 + 0.5) * spacing;

    for (y, label) in scale.ticks(unit) {
        canvas.line(&[(PLOT_LEFT, y), (RIGHT, y)], Ink::Grid, 1.0);
        canvas.text((PLOT_LEFT - 6.0, y), &label, TextStyle::SMALL.right_aligned());
    }
    if let Some(y) = level.map(|level| scale.coordinate(level)) {
        canvas.line(&[(PLOT_LEFT, y), (RIGHT, y)], Ink::Faint, 1.0);
    }
    for (step, label) in axis.steps.iter().enumerate().step_by(label_stride(&axis.steps, spacing)) {
        canvas.text((x(step), bottom + 14.0), label, TextStyle::SMALL.centred());
    }
    let name = TextStyle::LABEL.truncate(&axis.name, RIGHT - PLOT_LEFT);
    canvas.text((PLOT_LEFT.midpoint(RIGHT), bottom + 36.0), &name, TextStyle::LABEL.centred());

    for series in series {
        let ink = Ink::Data(series.colour);
        let figures = series.values.iter().enumerate();
        let figures: Vec<_> = figures.map(|(step, figure)| Some((x(step), (*figure)?))).collect();
        // The line breaks wherever a figure is undefined.
        for stretch in figures.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
            let figures = || stretch.iter().flatten();
            let point = |x, value| (x, scale.coordinate(value));
            let uprights =
                figures().map(|&(x, figure)| [point(x, figure.high), point(x, figure.low)]);
            canvas.band(uprights.collect(), ink);
            let points: Vec<_> = figures().map(|&(x, figure)| point(x, figure.value)).collect();
            canvas.line(&points, ink, 2.0);
            if series.values.len() <= MAX_DOTS || points.len() == 1 {
                for point in points {
                    canvas.dot(point, 3.5, ink);
                }
            }
        }
    }
    for (step, label) in axis.steps.iter().enumerate() {
        let figure = |series: &Series| {
            Some(format!("\n{}: {}", series.name, unit.show((*series.values.get(step)?)?)))
        };
        let figures: String = series.iter().filter_map(figure).collect();
        let corner = (x(step) - spacing / 2.0, bottom - HEIGHT);
        canvas.tooltip(corner, (spacing, HEIGHT), format!("{} {label}{figures}", axis.name));
    }
    canvas.y = bottom + 46.0;
}
