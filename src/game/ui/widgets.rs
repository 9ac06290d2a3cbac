//! Small pieces of interface that every panel shares.

use std::{f32::consts::TAU, sync::Arc};

use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Layout, Painter, Pos2, Rect, Response, RichText, Sense,
    Shape, Stroke, Ui, Vec2, WidgetText, vec2,
};

use super::theme;

/// Whether the window is laid out for a phone, where controls are higher and show no keys.
pub fn is_for_phone(ui: &Ui) -> bool {
    ui.ctx().global_style().spacing.interact_size.y >= theme::TOUCH_HEIGHT
}

/// A small capitalised title over a group of rows.
pub fn section(ui: &mut Ui, title: &str) -> Response {
    ui.label(section_text(title))
}

pub fn section_text(title: &str) -> RichText {
    RichText::new(title.to_uppercase())
        .font(theme::bold_font(12.0))
        .extra_letter_spacing(0.5)
        .color(theme::MUTED)
}

/// A label on the left and its value on the right. The label gives way if they do not fit.
pub fn row(ui: &mut Ui, label: impl Into<WidgetText>, value: impl Into<WidgetText>) -> Response {
    let size = vec2(ui.available_width(), 18.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.label(value);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(label).truncate());
        });
    })
    .response
}

/// The corners of a die's silhouette, within a unit circle, with y pointing down.
fn die_outline(sides: u8) -> Vec<Vec2> {
    let polygon = |corners: u8, turn: f32, radius: f32| {
        let angle = |corner| (f32::from(corner) / f32::from(corners) + turn) * TAU;
        (0..corners).map(|corner| Vec2::angled(angle(corner)) * radius).collect()
    };
    match sides {
        4 => vec![vec2(0.0, -1.05), vec2(1.0, 0.7), vec2(-1.0, 0.7)],
        6 => polygon(4, 0.125, 1.0),
        8 => polygon(4, 0.0, 1.05),
        10 => vec![
            vec2(0.0, -1.05),
            vec2(1.0, -0.3),
            vec2(1.0, 0.3),
            vec2(0.0, 1.05),
            vec2(-1.0, 0.3),
            vec2(-1.0, -0.3),
        ],
        12 => polygon(5, -0.25, 1.0),
        _ => polygon(6, -0.25, 1.0),
    }
}

/// A die in its own shape, with a number on it.
pub struct DieIcon {
    sides: u8,
    text: String,
    colour: Color32,
    filled: bool,
    size: f32,
}

impl DieIcon {
    pub fn new(sides: u8, colour: Color32) -> Self {
        Self { sides, text: sides.to_string(), colour, filled: true, size: 22.0 }
    }

    /// Shows this in place of the number of sides: the face rolled, say.
    pub fn showing(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub fn filled(self, filled: bool) -> Self {
        Self { filled, ..self }
    }

    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn paint(&self, painter: &Painter, centre: Pos2) {
        let place = |corner| centre + corner * self.size / 2.0;
        let corners = die_outline(self.sides).into_iter().map(place).collect();
        let fill = if self.filled { self.colour } else { Color32::TRANSPARENT };
        let ink = if self.filled { theme::INSET } else { self.colour };
        painter.add(Shape::convex_polygon(corners, fill, Stroke::new(1.3, self.colour)));
        let font = theme::bold_font((self.size * 0.42).max(12.0));
        painter.text(centre, Align2::CENTER_CENTER, &self.text, font, ink);
    }
}

impl egui::Widget for DieIcon {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(self.size), Sense::hover());
        self.paint(ui.painter(), rect.center());
        response
    }
}

/// Six-sided dice as they fell, with pips.
pub fn dice_with_pips(ui: &mut Ui, faces: &[u8], colour: Color32) -> Response {
    const SIZE: f32 = 18.0;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &face in faces {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIZE), Sense::hover());
            paint_d6(ui.painter(), rect.center(), SIZE, 0.0, face, colour);
        }
    })
    .response
}

/// A six-sided die with pips, turned by `angle` radians.
pub fn paint_d6(painter: &Painter, centre: Pos2, size: f32, angle: f32, face: u8, colour: Color32) {
    let square = Rect::from_center_size(centre, Vec2::splat(size));
    painter.add(egui::epaint::RectShape::filled(square, size * 0.2, colour).with_angle(angle));
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
    let pairs = pairs.into_iter().take(usize::from(face / 2));
    let middle = (face % 2 == 1).then_some(Vec2::ZERO);
    for pip in pairs.flat_map(|pip| [pip, -pip]).chain(middle) {
        let offset = egui::emath::Rot2::from_angle(angle) * pip * size * 0.26;
        painter.circle_filled(centre + offset, size * 0.095, theme::INSET);
    }
}

/// A full-width bar, filled to `share` (0 to 1).
pub fn bar(ui: &mut Ui, share: f32, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, theme::INSET);
    if share > 0.0 {
        let filled = rect.with_max_x(rect.left() + rect.width() * share.min(1.0));
        ui.painter().rect_filled(filled, 3, colour);
    }
    response
}

/// A bar with a notch for each point, as long as there is room to count them.
pub fn notched_bar(ui: &mut Ui, now: i32, full: i32, colour: Color32) -> Response {
    if !(1..=24).contains(&full) {
        return bar(ui, now as f32 / full.max(1) as f32, colour);
    }
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    let spacing = (rect.width() + 3.0) / full as f32;
    for point in 0..full {
        let corner = rect.min + vec2(spacing * point as f32, 0.0);
        let ink = if point < now { colour } else { theme::INSET };
        ui.painter().rect_filled(Rect::from_min_size(corner, vec2(spacing - 3.0, 7.0)), 2, ink);
    }
    response
}

/// A button that shows its key. One that is not `enabled` still answers to hovering, to say why.
pub fn key_button(ui: &mut Ui, key: &str, label: &str, selected: bool, enabled: bool) -> Response {
    if is_for_phone(ui) {
        return ui.add_enabled(enabled, egui::Button::new(label).selected(selected));
    }
    let ink = if enabled { theme::TEXT } else { theme::FAINT };
    let painter = ui.painter().clone();
    let text = painter.layout_no_wrap(label.to_owned(), theme::font(14.0), ink);
    let has_key = !key.is_empty();
    let key = painter.layout_no_wrap(key.to_owned(), theme::bold_font(11.0), theme::MUTED);
    let cap = vec2(if has_key { (key.size().x + 8.0).max(20.0) } else { 0.0 }, 20.0);
    let size = vec2(cap.x + text.size().x + 26.0, 36.0);
    let (rect, response) = ui.allocate_at_least(size, Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, enabled, label));
    let (fill, outline) = match (selected, enabled && response.hovered()) {
        (true, _) => (theme::SELECTED, theme::ACCENT),
        (false, true) => (theme::RAISED, theme::FAINT),
        (false, false) => (theme::PANEL, theme::LINE),
    };
    painter.rect(rect, theme::CORNER, fill, Stroke::new(1.0, outline), egui::StrokeKind::Inside);
    let cap = Rect::from_min_size(rect.left_center() + vec2(8.0, -10.0), cap);
    painter.rect_filled(cap, 4, theme::INSET);
    painter.galley(cap.center() - key.size() / 2.0, key, ink);
    painter.galley(cap.right_center() + vec2(7.0, -text.size().y / 2.0), text, ink);
    response
}

/// A chance as a whole percentage, never rounded to a certainty that it is not.
pub fn percent(chance: f64) -> String {
    match chance {
        chance if chance > 1e-9 && chance < 0.005 => "<1%".to_owned(),
        chance if (0.995..1.0 - 1e-9).contains(&chance) => ">99%".to_owned(),
        chance => format!("{:.0}%", chance.abs() * 100.0),
    }
}

/// With the usual corners, a checkbox would look like a radio button.
pub fn square_checkboxes(ui: &mut Ui) {
    ui.visuals_mut().widgets.inactive.corner_radius = 3.into();
}

/// Shows why something failed, if it did.
pub fn error_label(ui: &mut Ui, error: Option<&impl ToString>) {
    if let Some(error) = error {
        ui.colored_label(theme::SPENT, error.to_string());
    }
}

/// The one button on a page that most people want.
pub fn main_button(label: &str) -> egui::Button<'_> {
    let text = theme::bold(label).color(theme::INSET);
    egui::Button::new(text).fill(theme::ACCENT).min_size(vec2(120.0, 36.0))
}

pub fn big_button(label: &str) -> egui::Button<'_> {
    egui::Button::new(label).min_size(vec2(0.0, 36.0))
}

/// Lays `contents` out from the right-hand end of the row.
pub fn right_aligned<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// One line of text, cut short with an ellipsis if it is wider than `width`.
pub fn truncated_text(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// A closed list of this width that shows `current`, cut short if need be.
pub fn drop_down(id: &str, current: impl Into<WidgetText>, width: f32) -> egui::ComboBox {
    egui::ComboBox::from_id_salt(id).selected_text(current).width(width).truncate()
}

/// Keeps a scroll bar in view, beside the controls and not over them.
pub fn reserve_scroll_bar(ui: &mut Ui) {
    let scroll = &mut ui.spacing_mut().scroll;
    scroll.floating_allocated_width = 10.0;
    scroll.bar_width = 6.0;
    scroll.dormant_handle_opacity = 0.6;
    scroll.floating_width = 4.0;
}

/// Gives a text field the keyboard, except on a tablet, where that would bring up a box to type in.
pub fn focus_for_typing(field: &Response) {
    if !field.ctx.input(egui::InputState::has_touch_screen) {
        field.request_focus();
    }
}

/// A dialogue of this width, or less on a phone, which has every key and click until it is closed.
pub fn dialogue<T>(
    context: &egui::Context,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    let room = context.content_rect().width();
    let margin: i8 = if width + 60.0 > room { 14 } else { 22 };
    egui::Modal::new(egui::Id::new(name)).frame(theme::card().inner_margin(margin)).show(
        context,
        |ui| {
            ui.set_width(width.min(room - 46.0));
            contents(ui)
        },
    )
}

/// Gives a list in a row no more room than `width`, so that a long choice is cut short.
pub fn within_width<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), contents).inner
}

/// A row of a menu that opens another. The font has no glyph for egui's own arrow.
pub fn submenu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let button = egui::Button::new(title).right_text("›");
    egui::containers::menu::SubMenuButton::from_button(button).ui(ui, contents);
}

/// A field whose text is handed over when it is left, since half-typed text would only be refused.
pub fn name_field(ui: &mut Ui, present: &str, width: f32) -> Option<String> {
    let id = ui.next_auto_id().with("field");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| present.to_owned());
    let field = egui::TextEdit::singleline(&mut text).id(id).font(theme::bold_font(13.0)).margin(4);
    let field = ui.add(field.desired_width(width));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != present).then_some(text)
}

/// Gives a control that shows only a value or an icon the name by which a screen reader knows it.
pub fn name_control(control: &Response, name: &str) {
    let is_enabled = control.enabled();
    control.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, is_enabled, name));
}
