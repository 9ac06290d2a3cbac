//! Lines, each in the band of its interval.

use super::canvas::{Canvas, FAINT_COLOUR, GRID_COLOUR, LEFT, RIGHT, TextStyle};
use super::scale::{AxisScale, label_stride};
use super::{Axis, Series};
use crate::stats::{Estimate, Unit};

const HEIGHT: f64 = 220.0;
const PLOT_LEFT: f64 = LEFT + 44.0;
/// With more steps than this, dots would hide the line.
const MAX_DOTS: usize = 16;

pub fn draw(canvas: &mut Canvas, unit: Unit, axis: &Axis, series: &[Series], level: Option<f64>) {
    canvas.legend(series);
    let bottom = canvas.y + HEIGHT;
    let scale = AxisScale::fitting(series, level, bottom, canvas.y + 6.0);
    let spacing = (RIGHT - PLOT_LEFT) / axis.steps.len().max(1) as f64;
    let x = |step: usize| PLOT_LEFT + (step as f64 + 0.5) * spacing;

    for (y, label) in scale.ticks(unit) {
        canvas.line(&[(PLOT_LEFT, y), (RIGHT, y)], GRID_COLOUR, 1.0);
        canvas.text((PLOT_LEFT - 6.0, y), &label, TextStyle::SMALL.right_aligned());
    }
    if let Some(y) = level.map(|level| scale.coordinate(level)) {
        canvas.line(&[(PLOT_LEFT, y), (RIGHT, y)], FAINT_COLOUR, 1.0);
    }
    for (step, label) in axis.steps.iter().enumerate().step_by(label_stride(&axis.steps, spacing)) {
        canvas.text((x(step), bottom + 14.0), label, TextStyle::SMALL.centred());
    }
    let name = TextStyle::LABEL.truncate(&axis.name, RIGHT - PLOT_LEFT);
    canvas.text((PLOT_LEFT.midpoint(RIGHT), bottom + 36.0), &name, TextStyle::LABEL.centred());

    for series in series {
        let colour = series.colour.css();
        let trace = |part: fn(&Estimate) -> f64| -> Vec<_> {
            let figures = series.values.iter().enumerate();
            figures.map(|(step, figure)| (x(step), scale.coordinate(part(figure)))).collect()
        };
        let mut outline = trace(|figure| figure.high);
        outline.extend(trace(|figure| figure.low).into_iter().rev());
        canvas.polygon(&outline, &colour, 0.18);
        let points = trace(|figure| figure.value);
        canvas.line(&points, &colour, 2.0);
        if points.len() <= MAX_DOTS {
            for point in points {
                canvas.dot(point, 3.5, &colour);
            }
        }
    }
    canvas.y = bottom + 46.0;
}
