//! Paints a chart's shapes in the window's colours. Pointing at a figure shows its interval.

use bevy_egui::egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, epaint,
    vec2,
};

use crate::game::ui::theme;
use crate::page::chart::{
    Anchor, BoardPicture, Chart, Colour, Drawing, Ink, Point, Shape, TextStyle,
};

const LARGEST_ZOOM: f32 = 1.15;

/// Leaves so much `room_at_right`, and returns where each of the chart's tips is.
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
    let places: Vec<_> = drawing.tips.iter().map(|tip| paper.rect(tip.corner, tip.size)).collect();
    let pointed_at = response
        .hover_pos()
        .and_then(|pointer| places.iter().position(|place| place.contains(pointer)));
    if let Some(index) = pointed_at {
        response.on_hover_text_at_pointer(&drawing.tips[index].text);
    }
    places
}

struct Paper<'a> {
    painter: &'a Painter,
    corner: Pos2,
    zoom: f32,
}

impl Paper<'_> {
    fn point(&self, (x, y): Point) -> Pos2 {
        self.corner + vec2(x as f32, y as f32) * self.zoom
    }

    fn length(&self, length: f64) -> f32 {
        length as f32 * self.zoom
    }

    fn rect(&self, corner: Point, (width, height): Point) -> Rect {
        Rect::from_min_size(self.point(corner), vec2(self.length(width), self.length(height)))
    }

    fn paint(&self, shape: &Shape) {
        let painter = self.painter;
        let on_paper = |points: &[Point]| points.iter().map(|&point| self.point(point)).collect();
        match *shape {
            Shape::Text { at, ref text, style: TextStyle { size, ink, anchor, is_bold } } => {
                let align = match anchor {
                    Anchor::Start => Align2::LEFT_CENTER,
                    Anchor::Middle => Align2::CENTER_CENTER,
                    Anchor::End => Align2::RIGHT_CENTER,
                };
                // Every size of a font takes room in its texture, so sizes are whole.
                let size = self.length(size).floor().max(1.0);
                let font = if is_bold { theme::bold_font(size) } else { theme::font(size) };
                painter.text(self.point(at), align, text, font, colour_of(ink));
            }
            Shape::Rect { corner, size, ink } => {
                painter.rect_filled(self.rect(corner, size), 2, colour_of(ink));
            }
            Shape::Dot { centre, radius, ink } => {
                painter.circle_filled(self.point(centre), self.length(radius), colour_of(ink));
            }
            Shape::Line { ref points, ink, width } => {
                painter.line(on_paper(points), Stroke::new(self.length(width), colour_of(ink)));
            }
            Shape::Polygon { ref outline, ink } => {
                painter.add(epaint::Shape::convex_polygon(
                    on_paper(outline),
                    colour_of(ink),
                    Stroke::NONE,
                ));
            }
            Shape::Band { ref uprights, ink } => {
                let mut mesh = Mesh::default();
                for &end in uprights.iter().flatten() {
                    mesh.colored_vertex(self.point(end), colour_of(ink).gamma_multiply(0.2));
                }
                for last in 2..mesh.vertices.len() as u32 {
                    mesh.add_triangle(last - 2, last - 1, last);
                }
                painter.add(mesh);
            }
        }
    }
}

fn colour_of(ink: Ink) -> Color32 {
    let from_rgb = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
    match ink {
        Ink::Text => theme::TEXT,
        Ink::Faint => theme::MUTED,
        Ink::Grid => theme::LINE,
        Ink::Paper => theme::INSET,
        Ink::Doubt => theme::TIRED,
        // A side has the colour that it has on the board. Others are lightened for the dark panel.
        Ink::Data(Colour::Side(index)) => theme::side(index),
        Ink::Data(colour) => from_rgb(colour.rgb()).lerp_to_gamma(Color32::WHITE, 0.2),
        Ink::Tint(colour, share) => {
            theme::RAISED.lerp_to_gamma(colour_of(Ink::Data(colour)), share as f32)
        }
        Ink::Ground(terrain) => from_rgb(BoardPicture::ground_colour(terrain)),
    }
}
