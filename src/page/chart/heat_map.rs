//! A grid of shares: blue above a half, orange below, pale where it is even.

use super::canvas::{Canvas, LEFT, RIGHT, Type, nth};
use super::scale::label_stride;
use super::{Axis, Series};
use crate::lab::stats::whole;

const TALLEST_ROW: f64 = 32.0;
const TALLEST_GRID: f64 = 480.0;
const WIDEST_NAME: f64 = 120.0;

pub fn draw(canvas: &mut Canvas, across: &Axis, down: &str, rows: &[Series]) {
    canvas.text((LEFT, canvas.y + 8.0), &Type::LABEL.fit(down, RIGHT - LEFT), Type::LABEL);
    let top = canvas.y + 22.0;
    let widest = rows.iter().map(|row| Type::SMALL.width(&row.name)).fold(0.0, f64::max);
    let left = LEFT + widest.min(WIDEST_NAME) + 8.0;
    let width = (RIGHT - left) / nth(across.steps.len().max(1));
    let height = TALLEST_ROW.min(TALLEST_GRID / nth(rows.len().max(1)));
    let has_room = width >= Type::LABEL.width("100%") && height >= Type::LABEL.size;

    let mut last_label = f64::MIN;
    for (index, row) in rows.iter().enumerate() {
        let y = top + nth(index) * height;
        let middle = y + height / 2.0;
        if middle - last_label >= Type::SMALL.size {
            canvas.text(
                (left - 8.0, middle),
                &Type::SMALL.fit(&row.name, WIDEST_NAME),
                Type::SMALL.flush_right(),
            );
            last_label = middle;
        }
        for (column, share) in row.values.iter().enumerate() {
            let x = left + nth(column) * width;
            canvas.rect((x, y), (width * 0.97, height * 0.95), &tint(share.value));
            if has_room {
                let label = format!("{:.0}%", share.value * 100.0);
                canvas.text((x + width / 2.0, middle), &label, Type::LABEL.centred());
            }
        }
    }
    let bottom = top + nth(rows.len()) * height;
    for (step, label) in across.steps.iter().enumerate().step_by(label_stride(&across.steps, width))
    {
        canvas.text(
            (left + (nth(step) + 0.5) * width, bottom + 12.0),
            label,
            Type::SMALL.centred(),
        );
    }
    let name = Type::LABEL.fit(&across.name, RIGHT - left);
    canvas.text((left.midpoint(RIGHT), bottom + 34.0), &name, Type::LABEL.centred());
    canvas.y = bottom + 44.0;
}

fn tint(share: f64) -> String {
    const EVEN: f64 = 244.0;
    let full = if share >= 0.5 { [86.0, 164.0, 226.0] } else { [238.0, 150.0, 60.0] };
    let strength = (share - 0.5).abs() * 2.0;
    let [red, green, blue] = full.map(|channel| whole(EVEN + (channel - EVEN) * strength));
    format!("#{red:02x}{green:02x}{blue:02x}")
}
