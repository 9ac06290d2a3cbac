//! Horizontal bars, which leave room for long names.

use super::Series;
use super::canvas::{Canvas, LEFT, RIGHT};
use super::drawing::{Ink, TextStyle};
use super::scale::AxisScale;
use crate::stats::Unit;

const BAR_HEIGHT: f64 = 18.0;
const GAP: f64 = 10.0;
const MAX_NAME_WIDTH: f64 = 210.0;
const VALUE_COLUMN_WIDTH: f64 = 66.0;

pub fn draw(canvas: &mut Canvas, unit: Unit, categories: &[String], series: &[Series]) {
    canvas.legend(series.iter().map(|series| (series.name.as_str(), Ink::Data(series.colour))));
    let widest = categories.iter().map(|name| TextStyle::LABEL.width(name)).fold(0.0, f64::max);
    let names_end = LEFT + widest.min(MAX_NAME_WIDTH);
    let scale = AxisScale::fitting(series, None, names_end + GAP, RIGHT - VALUE_COLUMN_WIDTH);
    let group = series.len() as f64 * BAR_HEIGHT + GAP;
    let top = canvas.y;
    let bottom = canvas.y + categories.len() as f64 * group;
    let zero = scale.coordinate(0.0);

    for (x, label) in scale.ticks(unit) {
        canvas.line(&[(x, top), (x, bottom)], Ink::Grid, 1.0);
        canvas.text((x, bottom + 12.0), &label, TextStyle::SMALL.centred());
    }
    for (row, category) in categories.iter().enumerate() {
        let y = top + row as f64 * group;
        let name = TextStyle::LABEL.truncate(category, MAX_NAME_WIDTH);
        canvas.text((names_end, y + group / 2.0), &name, TextStyle::LABEL.right_aligned());
        for (index, series) in series.iter().enumerate() {
            let Some(Some(figure)) = series.values.get(row) else { continue };
            let middle = y + GAP / 2.0 + (index as f64 + 0.5) * BAR_HEIGHT;
            let end = scale.coordinate(figure.value);
            let corner = (end.min(zero), middle - BAR_HEIGHT / 2.0 + 1.0);
            canvas.rect(
                corner,
                ((end - zero).abs(), BAR_HEIGHT - 2.0),
                Ink::Data(series.colour.in_row(row)),
            );
            canvas.line(
                &[figure.low, figure.high].map(|at| (scale.coordinate(at), middle)),
                Ink::Text,
                1.5,
            );
            let tooltip = format!("{category}\n{}: {}", series.name, unit.show(*figure));
            canvas.tooltip((LEFT, middle - BAR_HEIGHT / 2.0), (RIGHT - LEFT, BAR_HEIGHT), tooltip);
            canvas.text(
                (RIGHT, middle),
                &unit.plain(figure.value),
                TextStyle::LABEL.right_aligned(),
            );
        }
    }
    canvas.line(&[(zero, top), (zero, bottom)], Ink::Faint, 1.0);
    canvas.y = bottom + 22.0;
}
