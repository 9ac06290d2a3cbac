//! A chart in the window. Pointing at a figure shows its interval.

use bevy_egui::egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::game::ui::Paper;
use crate::page::chart::{Chart, Drawing};

const LARGEST_ZOOM: f32 = 1.15;

/// Leaves so much `room_at_right`, and returns where each of the chart's tooltips is.
pub fn show(ui: &mut Ui, chart: &Chart, room_at_right: f32) -> Vec<Rect> {
    let drawing = chart.drawing();
    let size = vec2(Drawing::WIDTH as f32, drawing.height as f32);
    let zoom = ((ui.available_width() - room_at_right) / size.x).clamp(0.3, LARGEST_ZOOM);
    let (rect, response) = ui.allocate_exact_size(size * zoom, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &chart.title));

    let paper = Paper { painter: ui.painter(), corner: rect.min, zoom };
    if ui.is_rect_visible(rect) {
        drawing.shapes.iter().for_each(|shape| paper.paint(shape));
    }
    let places: Vec<_> =
        drawing.tooltips.iter().map(|tooltip| paper.rect(tooltip.corner, tooltip.size)).collect();
    let pointed_at = response
        .hover_pos()
        .and_then(|pointer| places.iter().position(|place| place.contains(pointer)));
    if let Some(index) = pointed_at {
        response.on_hover_text_at_pointer(&drawing.tooltips[index].text);
    }
    places
}
