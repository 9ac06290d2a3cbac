//! How an order's button is drawn: large for the main choices, and small for the rest.

use bevy_egui::egui::{self, Align2, Stroke, Ui, vec2};

use super::button::OrderButton;
use crate::game::ui::{theme, widgets, wording};

/// Its key and label, its chance in large type, and two lines on what it gives and costs.
pub fn large_button(ui: &mut Ui, key: &str, button: &OrderButton) -> egui::Response {
    let is_enabled = button.refusal.is_none();
    let is_for_phone = widgets::is_for_phone(ui);
    let chance = button.chance_in_words();
    let height = if is_for_phone { 58.0 } else { 74.0 };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::CLICK);
    response.widget_info(|| {
        // The chance and the lines are painted, so a screen reader must be told of them.
        let lines = button.lines.iter().map(|line| line.text.as_str());
        let details: Vec<_> = lines.chain([chance.as_str()]).collect();
        egui::WidgetInfo {
            current_text_value: Some(details.join("\n")),
            ..egui::WidgetInfo::labeled(egui::WidgetType::Button, is_enabled, &button.label)
        }
    });
    let (fill, outline) = match (button.is_lit, is_enabled && response.hovered()) {
        (true, _) => (theme::SELECTED, theme::ACCENT),
        (false, true) => (theme::RAISED, theme::FAINT),
        (false, false) => (theme::RAISED, theme::LINE),
    };
    let painter = ui.painter();
    let inside = rect.shrink2(vec2(10.0, if is_for_phone { 3.0 } else { 8.0 }));
    painter.rect(rect, theme::CORNER, fill, Stroke::new(1.0, outline), egui::StrokeKind::Inside);
    let ink = if is_enabled { theme::TEXT } else { theme::FAINT };
    let mut title = inside.with_max_y(inside.top() + 20.0);
    if !is_for_phone {
        let cap = title.with_max_x(title.left() + 20.0);
        painter.rect_filled(cap, 4, theme::INSET);
        painter.text(
            cap.center(),
            Align2::CENTER_CENTER,
            key,
            theme::bold_font(11.0),
            theme::MUTED,
        );
        title.min.x = cap.right() + 7.0;
    }

    // On a phone the chance goes beside the label, which leaves the lines their whole width.
    let mut lines = inside.with_min_y(title.bottom());
    let (place, size, beside) = if is_for_phone {
        (Align2::RIGHT_TOP, 18.0, &mut title)
    } else {
        (Align2::RIGHT_BOTTOM, 24.0, &mut lines)
    };
    let figure =
        painter.text(place.pos_in_rect(&inside), place, chance, theme::bold_font(size), ink);
    beside.max.x = figure.left() - 4.0;
    let label =
        widgets::truncated_text(painter, &button.label, theme::bold_font(14.0), ink, title.width());
    painter.galley(title.left_center() - vec2(0.0, label.size().y / 2.0), label, ink);
    let line_height = lines.height() / 2.0;
    let mut corner = lines.min + vec2(0.0, line_height - 16.0);
    let rows_each = if button.lines.len() > 1 { 1 } else { 2 };
    for line in button.lines.iter().take(2) {
        let width = lines.width();
        // A phone has no room for what is in brackets. Holding the button shows it.
        let text = if is_for_phone { wording::without_brackets(&line.text) } else { &line.text }
            .to_owned();
        let mut job = egui::text::LayoutJob::simple(text, theme::font(12.5), line.colour, width);
        job.wrap.max_rows = rows_each;
        painter.galley(corner, painter.layout_job(job), line.colour);
        corner.y += line_height.min(17.0);
    }
    response
}

/// One that `is_choice` is set brighter than a switch.
pub fn small_button(
    ui: &mut Ui,
    key: &str,
    button: &OrderButton,
    width: f32,
    is_choice: bool,
) -> egui::Response {
    let ink = match button.refusal {
        Some(_) => theme::FAINT,
        None if button.is_lit || is_choice || widgets::is_for_phone(ui) => theme::TEXT,
        None => theme::MUTED,
    };
    let painter = ui.painter().clone();
    let is_for_phone = widgets::is_for_phone(ui);
    let key = if is_for_phone { "" } else { key };
    let key = painter.layout_no_wrap(key.to_owned(), theme::bold_font(11.0), theme::MUTED);
    let label = painter.layout_no_wrap(button.label.clone(), theme::font(13.0), ink);
    let indent = if is_for_phone { 8.0 } else { key.size().x.max(8.0) + 14.0 };
    let usual_height: f32 = if ui.input(egui::InputState::has_touch_screen) { 32.0 } else { 22.0 };
    let height = usual_height.max(ui.spacing().interact_size.y);
    let size = vec2((indent + label.size().x + 8.0).max(width), height);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, button.refusal.is_none(), &button.label)
    });
    if button.is_lit || response.hovered() || is_for_phone {
        painter.rect_filled(rect, 5, if button.is_lit { theme::SELECTED } else { theme::RAISED });
    }
    painter.galley(rect.left_center() + vec2(8.0, -key.size().y / 2.0), key, ink);
    painter.galley(rect.left_center() + vec2(indent, -label.size().y / 2.0), label, ink);
    response
}
