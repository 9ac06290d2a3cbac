//! A grid of shares, each cell coloured by its size.

use super::canvas::{Canvas, LEFT, RIGHT};
use super::drawing::{Ink, TextStyle};
use super::scale::label_stride;
use super::{Axis, Series};
use crate::stats::Unit;

const MAX_ROW_HEIGHT: f64 = 32.0;
const MAX_GRID_HEIGHT: f64 = 480.0;
const MAX_NAME_WIDTH: f64 = 120.0;
/// With any more colour than this, the figure on a cell would be hard to read.
const STRONGEST: f64 = 0.7;

pub fn draw(canvas: &mut Canvas, across: &Axis, down: &str, rows: &[Series]) {
    canvas.text(
        (LEFT, canvas.y + 8.0),
        &TextStyle::LABEL.truncate(down, RIGHT - LEFT),
        TextStyle::LABEL,
    );
    let top = canvas.y + 22.0;
    let widest = rows.iter().map(|row| TextStyle::SMALL.width(&row.name)).fold(0.0, f64::max);
    let left = LEFT + widest.min(MAX_NAME_WIDTH) + 8.0;
    let width = (RIGHT - left) / across.steps.len().max(1) as f64;
    let height = MAX_ROW_HEIGHT.min(MAX_GRID_HEIGHT / rows.len().max(1) as f64);
    let has_room = width >= TextStyle::LABEL.width("100%") && height >= TextStyle::LABEL.size;

    let mut last_label = f64::MIN;
    for (index, row) in rows.iter().enumerate() {
        let y = top + index as f64 * height;
        let middle = y + height / 2.0;
        if middle - last_label >= TextStyle::SMALL.size {
            canvas.text(
                (left - 8.0, middle),
                &TextStyle::SMALL.truncate(&row.name, MAX_NAME_WIDTH),
                TextStyle::SMALL.right_aligned(),
            );
            last_label = middle;
        }
        for (column, share) in row.values.iter().enumerate() {
            let Some(share) = share else { continue };
            let x = left + column as f64 * width;
            let (colour, strength) = row.colour.in_heat_map(share.value);
            canvas.rect(
                (x, y),
                (width * 0.97, height * 0.95),
                Ink::Tint(colour, strength * STRONGEST),
            );
            let step = across.steps.get(column).map_or("", String::as_str);
            let tooltip = format!(
                "{} = {step}\n{down} = {}\n{}",
                across.name,
                row.name,
                Unit::Share.show(*share)
            );
            canvas.tooltip((x, y), (width, height), tooltip);
            if has_room {
                let label = format!("{:.0}%", share.value * 100.0);
                canvas.text((x + width / 2.0, middle), &label, TextStyle::LABEL.centred());
            }
        }
    }
    let bottom = top + rows.len() as f64 * height;
    for (step, label) in across.steps.iter().enumerate().step_by(label_stride(&across.steps, width))
    {
        canvas.text(
            (left + (step as f64 + 0.5) * width, bottom + 12.0),
            label,
            TextStyle::SMALL.centred(),
        );
    }
    let name = TextStyle::LABEL.truncate(&across.name, RIGHT - left);
    canvas.text((left.midpoint(RIGHT), bottom + 34.0), &name, TextStyle::LABEL.centred());
    canvas.y = bottom + 44.0;
}
