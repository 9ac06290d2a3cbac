//! The lab's charts, drawn live so that pointing at a figure shows its interval.

use bevy_egui::egui::{Align2, Rect, Sense, Stroke, Ui, lerp, pos2, vec2};
use egui_plot::{FilledArea, HLine, HoverPosition, Legend, Line, LineStyle, uniform_grid_spacer};

use super::{board_picture, colour::colour_of};
use crate::game::ui::theme;
use crate::page::chart::{Axis, Chart, Plot, Series, round_step};
use crate::stats::{Estimate, Unit};

const NAME_WIDTH: f32 = 170.0;
const FIGURE_WIDTH: f32 = 120.0;

pub fn show(ui: &mut Ui, chart: &Chart) {
    ui.label(theme::bold(&chart.title));
    if !chart.caption.is_empty() {
        ui.label(theme::muted(&chart.caption));
    }
    match &chart.plot {
        Plot::Bars { categories, series } => bar_chart(ui, chart.unit, categories, series),
        Plot::Lines { axis, series, level } => line_chart(ui, chart.unit, axis, series, *level),
        Plot::Heat { across, down, series } => heat_map(ui, across, down, series),
        Plot::Board(board) => board_picture::show(ui, board),
    }
}

fn bar_chart(ui: &mut Ui, unit: Unit, categories: &[String], series: &[Series]) {
    let all = || series.iter().flat_map(|series| &series.values);
    let least = all().map(|value| value.low).fold(0.0, f64::min);
    let most = all().map(|value| value.high).fold(least + f64::EPSILON, f64::max);
    if series.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for series in series {
                ui.colored_label(colour_of(series.colour), format!("■ {}", series.name));
            }
        });
    }
    for (place, category) in categories.iter().enumerate() {
        let size = vec2(ui.available_width(), 20.0 * series.len() as f32);
        let (group, response) = ui.allocate_exact_size(size, Sense::hover());
        response.on_hover_text(category);
        let names = ui.painter_at(group.with_max_x(group.left() + NAME_WIDTH - 8.0));
        let font = theme::font(13.0);
        names.text(group.left_center(), Align2::LEFT_CENTER, category, font, theme::TEXT);
        let span = group.left() + NAME_WIDTH..=group.right() - FIGURE_WIDTH;
        let x = |value: f64| lerp(span.clone(), ((value - least) / (most - least)) as f32);
        for (index, series) in series.iter().enumerate() {
            let Some(&estimate) = series.values.get(place) else { continue };
            let y = group.top() + 20.0 * (index as f32 + 0.5);
            let bar = Rect::from_two_pos(pos2(x(0.0), y - 7.0), pos2(x(estimate.value), y + 7.0));
            let painter = ui.painter();
            painter.rect_filled(bar, 3, colour_of(series.colour.in_row(place)));
            painter.hline(x(estimate.low)..=x(estimate.high), y, Stroke::new(2.0, theme::TEXT));
            let after = pos2(x(estimate.high.max(0.0)) + 8.0, y);
            let figure = unit.show(estimate);
            painter.text(after, Align2::LEFT_CENTER, figure, theme::font(12.0), theme::MUTED);
        }
    }
}

fn line_chart(ui: &mut Ui, unit: Unit, axis: &Axis, series: &[Series], level: Option<f64>) {
    let step_at = |x: f64| axis.steps.get(x as usize).filter(|_| x >= 0.0 && x.fract() == 0.0);
    // A few lines only: labels that are any closer are drawn faint.
    let step_across = |(low, high): (f64, f64)| round_step((high - low).max(1e-6) / 6.0);
    let stride = axis.steps.len().div_ceil(12).max(1) as f64;
    let describe = |hover: &HoverPosition| {
        let HoverPosition::NearDataPoint { plot_name, index, .. } = *hover else { return None };
        let estimate = series.iter().find(|series| series.name == plot_name)?.values.get(index)?;
        let step = axis.steps.get(index)?;
        Some(format!("{} {step}\n{plot_name}: {}", axis.name, unit.show(*estimate)))
    };
    egui_plot::Plot::new(ui.next_auto_id())
        .height(240.0)
        .grid_color(theme::LINE)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .legend(Legend::default())
        .x_axis_label(&axis.name)
        .x_grid_spacer(uniform_grid_spacer(move |_| [stride; 3]))
        .x_axis_formatter(|mark, _| step_at(mark.value).cloned().unwrap_or_default())
        .y_grid_spacer(uniform_grid_spacer(|grid| [step_across(grid.bounds); 3]))
        .y_axis_formatter(|mark, _| unit.plain(mark.value))
        .label_formatter(describe)
        .show(ui, |plot| {
            if let Some(level) = level {
                let line = HLine::new("", level).color(theme::FAINT);
                plot.hline(line.style(LineStyle::dashed_loose()));
            }
            for series in series {
                let colour = colour_of(series.colour);
                let part =
                    |part: fn(&Estimate) -> f64| series.values.iter().map(part).collect::<Vec<_>>();
                let steps: Vec<_> = (0..series.values.len()).map(|step| step as f64).collect();
                let band = FilledArea::new(
                    "",
                    &steps,
                    &part(|estimate| estimate.low),
                    &part(|estimate| estimate.high),
                );
                plot.add(band.fill_color(colour.gamma_multiply(0.2)));
                let points = egui_plot::PlotPoints::from_ys_f64(&part(|estimate| estimate.value));
                plot.line(Line::new(&series.name, points).color(colour).width(2.0));
            }
        });
}

fn heat_map(ui: &mut Ui, across: &Axis, down: &str, rows: &[Series]) {
    const MARGIN: f32 = 70.0;
    ui.label(theme::muted(down));
    let width = (ui.available_width() - MARGIN) / across.steps.len().max(1) as f32;
    let cell = vec2(width.min(110.0), (440.0 / rows.len().max(1) as f32).min(36.0));
    let size = vec2(ui.available_width(), cell.y * rows.len() as f32 + 42.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let corner = rect.min + vec2(MARGIN, 0.0);
    let cell_at = |column: usize, row: usize| {
        Rect::from_min_size(corner + cell * vec2(column as f32, row as f32), cell)
    };
    let write = |at, align, text: &str, colour| {
        ui.painter().text(at, align, text, theme::font(13.0), colour)
    };

    for (row, series) in rows.iter().enumerate() {
        if row % (15.0 / cell.y).ceil() as usize == 0 {
            let at = cell_at(0, row).left_center() - vec2(8.0, 0.0);
            write(at, Align2::RIGHT_CENTER, &series.name, theme::MUTED);
        }
        for (column, &share) in series.values.iter().enumerate() {
            let cell = cell_at(column, row);
            let (colour, strength) = series.colour.in_heat_map(share.value);
            let colour = theme::RAISED.lerp_to_gamma(colour_of(colour), strength as f32 * 0.7);
            ui.painter().rect_filled(cell.scale_from_center(0.96), 3, colour);
            if cell.width() > 40.0 && cell.height() > 15.0 {
                let figure = format!("{:.0}%", share.value * 100.0);
                write(cell.center(), Align2::CENTER_CENTER, &figure, theme::TEXT);
            }
            if response.hover_pos().is_some_and(|pointer| cell.contains(pointer)) {
                let step = &across.steps[column];
                let share = Unit::Share.show(share);
                let text = format!("{} = {step}\n{down} = {}\n{share}", across.name, series.name);
                response.clone().on_hover_text_at_pointer(text);
            }
        }
    }
    for (column, step) in across.steps.iter().enumerate().step_by((36.0 / cell.x).ceil() as usize) {
        let at = cell_at(column, rows.len()).center_top() + vec2(0.0, 4.0);
        write(at, Align2::CENTER_TOP, step, theme::MUTED);
    }
    let middle = corner.x + cell.x * across.steps.len() as f32 / 2.0;
    write(pos2(middle, rect.bottom()), Align2::CENTER_BOTTOM, &across.name, theme::MUTED);
}
