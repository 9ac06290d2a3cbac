//! The switch and the slider that every setting is edited with.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Color32, Event, Key, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, lerp, pos2, remap_clamp, vec2,
};

use super::theme;

pub const SWITCH_WIDTH: f32 = 34.0;
const HEIGHT: f32 = 18.0;
const HANDLE_RADIUS: f32 = 7.0;

/// An on-off switch. `name` is what a screen reader calls it.
pub fn switch(ui: &mut Ui, name: &str, on: &mut bool, colour: Color32) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(SWITCH_WIDTH, HEIGHT), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *on, name));

    let travel = ui.ctx().animate_bool_responsive(response.id, *on);
    let x = lerp(rect.left() + HEIGHT / 2.0..=rect.right() - HEIGHT / 2.0, travel);
    ui.painter().rect_filled(rect, HEIGHT / 2.0, if *on { colour } else { theme::LINE });
    ui.painter().circle_filled(pos2(x, rect.center().y), HANDLE_RADIUS, theme::TEXT);
    outline_if_focused(ui, &response);
    response
}

/// A slider that moves in whole steps, by pointer or by arrow key.
pub struct SteppedSlider<'a> {
    pub name: &'a str,
    pub range: RangeInclusive<f64>,
    pub step: f64,
    pub colour: Color32,
    pub width: f32,
}

impl SteppedSlider<'_> {
    pub fn show(&self, ui: &mut Ui, value: &mut f64) -> Response {
        let (rect, mut response) =
            ui.allocate_exact_size(vec2(self.width, HEIGHT), Sense::click_and_drag());
        let track =
            Rect::from_center_size(rect.center(), vec2(rect.width() - 2.0 * HANDLE_RADIUS, 4.0));
        let ends = f64::from(track.left())..=f64::from(track.right());

        let pointed = response
            .interact_pointer_pos()
            .map(|at| release_position(ui).unwrap_or(at))
            .map(|at| remap_clamp(f64::from(at.x), ends.clone(), self.range.clone()));
        if let Some(wanted) = pointed.or_else(|| self.value_after_arrow_key(ui, &response, *value))
        {
            let stepped = ((wanted / self.step).round() * self.step)
                .clamp(*self.range.start(), *self.range.end());
            if (stepped - *value).abs() > self.step / 100.0 {
                *value = stepped;
                response.mark_changed();
            }
        }
        response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), *value, self.name));

        let handle = pos2(remap_clamp(*value, self.range.clone(), ends) as f32, track.center().y);
        let radius = HANDLE_RADIUS + if response.hovered() { 1.0 } else { 0.0 };
        ui.painter().rect_filled(track, 2.0, theme::LINE);
        ui.painter().rect_filled(track.with_max_x(handle.x), 2.0, self.colour);
        ui.painter().circle_filled(handle, radius, theme::TEXT);
        outline_if_focused(ui, &response);
        response
    }

    fn value_after_arrow_key(&self, ui: &Ui, response: &Response, value: f64) -> Option<f64> {
        if !response.has_focus() {
            return None;
        }
        // Otherwise the arrows would move the focus to the next control.
        let arrows = bevy_egui::egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        (pressed(Key::ArrowRight).then_some(value + self.step))
            .or(pressed(Key::ArrowLeft).then_some(value - self.step))
    }
}

/// In a slow frame the pointer may have moved on since, and must not take the handle with it.
fn release_position(ui: &Ui) -> Option<Pos2> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::PointerButton { pos, pressed: false, .. } => Some(pos),
            _ => None,
        })
    })
}

fn outline_if_focused(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let stroke = Stroke::new(1.0, theme::TEXT);
        ui.painter().rect_stroke(response.rect, HEIGHT / 2.0, stroke, StrokeKind::Outside);
    }
}
