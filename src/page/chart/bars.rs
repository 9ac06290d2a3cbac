//! Horizontal bars, which leave room for long names.

use super::Series;
use super::canvas::{Canvas, FAINT, GRID, INK, LEFT, RIGHT, Type, colour, nth};
use super::scale::Scale;
use crate::lab::stats::Unit;

const BAR: f64 = 18.0;
const GAP: f64 = 10.0;
const WIDEST_NAME: f64 = 210.0;
const FIGURES: f64 = 66.0;

pub fn draw(canvas: &mut Canvas, unit: Unit, categories: &[String], series: &[Series]) {
    canvas.legend(series);
    let widest = categories.iter().map(|name| Type::LABEL.width(name)).fold(0.0, f64::max);
    let names_end = LEFT + widest.min(WIDEST_NAME);
    let scale = Scale::holding(series, None, names_end + GAP, RIGHT - FIGURES);
    let group = nth(series.len()) * BAR + GAP;
    let (top, bottom) = (canvas.y, canvas.y + nth(categories.len()) * group);
    let zero = scale.place(0.0);

    for (x, label) in scale.ticks(unit) {
        canvas.line(&[(x, top), (x, bottom)], GRID, 1.0);
        canvas.text((x, bottom + 12.0), &label, Type::SMALL.centred());
    }
    for (row, category) in categories.iter().enumerate() {
        let y = top + nth(row) * group;
        let name = Type::LABEL.fit(category, WIDEST_NAME);
        canvas.text((names_end, y + group / 2.0), &name, Type::LABEL.flush_right());
        for (index, series) in series.iter().enumerate() {
            let Some(figure) = series.values.get(row) else { continue };
            let middle = y + GAP / 2.0 + (nth(index) + 0.5) * BAR;
            let end = scale.place(figure.value);
            let corner = (end.min(zero), middle - BAR / 2.0 + 1.0);
            canvas.rect(corner, ((end - zero).abs(), BAR - 2.0), colour(index));
            canvas.line(&[figure.low, figure.high].map(|at| (scale.place(at), middle)), INK, 1.5);
            canvas.text((RIGHT, middle), &unit.plain(figure.value), Type::LABEL.flush_right());
        }
    }
    canvas.line(&[(zero, top), (zero, bottom)], FAINT, 1.0);
    canvas.y = bottom + 22.0;
}
