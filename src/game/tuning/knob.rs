//! One setting's row: its name, and whichever control suits its type.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, DragValue, Label, Layout, PopupCloseBehavior, RichText,
    TextEdit, Ui, vec2,
};
use egui_phosphor::regular::ARROW_COUNTER_CLOCKWISE;
use serde_json::Value;

use super::controls::{self, Slider};
use crate::content::{Setting, SettingKind, value_text};
use crate::game::theme;

const CONTROL_WIDTH: f32 = 110.0;
const NUMBER_WIDTH: f32 = 30.0;
const RESET_WIDTH: f32 = 15.0;
const ROW_HEIGHT: f32 = 22.0;

/// What the user gave a setting.
pub enum Entry {
    Value(Value),
    /// Yet to be parsed.
    Text(String),
}

/// Draws `knob` under `label`. `saved` is its file's value, if it now has another.
pub fn show(ui: &mut Ui, knob: &Setting, label: &str, saved: Option<&Value>) -> Option<Entry> {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        let control_width =
            if knob.kind == SettingKind::Flag { controls::SWITCH_WIDTH } else { CONTROL_WIDTH };
        let label_width = size.x - control_width - RESET_WIDTH - 2.0;
        ui.allocate_ui(vec2(label_width, ROW_HEIGHT), |ui| {
            let text = RichText::new(label).size(13.0).color(if saved.is_some() {
                theme::TIRED
            } else {
                theme::TEXT
            });
            ui.add(Label::new(text).wrap()).on_hover_ui(|ui| explain(ui, knob, saved));
        });
        let controls =
            |ui: &mut Ui| control(ui, knob, saved).or(saved.and_then(|saved| reset(ui, saved)));
        ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
    };
    ui.push_id(&knob.key, |ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), row).inner
    })
    .inner
}

fn explain(ui: &mut Ui, knob: &Setting, saved: Option<&Value>) {
    ui.label(&knob.doc);
    if let Some(saved) = saved {
        ui.colored_label(theme::TIRED, format!("Was {}.", value_text(saved)));
    }
    ui.label(theme::muted(&knob.key).monospace());
}

fn reset(ui: &mut Ui, saved: &Value) -> Option<Entry> {
    let button = Button::new(theme::icon(ARROW_COUNTER_CLOCKWISE).size(13.0).color(theme::TIRED))
        .frame(false);
    let clicked = ui.add(button).on_hover_text(format!("Back to {}", value_text(saved))).clicked();
    clicked.then(|| Entry::Value(saved.clone()))
}

fn control(ui: &mut Ui, knob: &Setting, saved: Option<&Value>) -> Option<Entry> {
    let colour = if saved.is_some() { theme::TIRED } else { theme::ACCENT };
    let usual = saved.and_then(Value::as_f64);
    let value = match (&knob.kind, knob.value.as_f64()) {
        (SettingKind::Flag, _) => {
            let mut on = knob.value == true;
            controls::switch(ui, &knob.key, &mut on, colour).changed().then(|| on.into())
        }
        (&SettingKind::Integer { min, max }, Some(now)) => {
            let scale =
                Scale { limits: min as f64..=max as f64, usual: usual.unwrap_or(now), decimals: 0 };
            number(ui, &knob.key, now, &scale, colour).map(|value| (value as i64).into())
        }
        (&SettingKind::Number { min, max }, Some(now)) => {
            let scale = Scale { limits: min..=max, usual: usual.unwrap_or(now), decimals: 2 };
            number(ui, &knob.key, now, &scale, colour).map(Value::from)
        }
        (SettingKind::Choice(names), _) => return one_of(ui, knob, names),
        (SettingKind::Choices(names), _) => any_of(ui, knob, names),
        _ => return typed(ui, knob),
    };
    value.map(Entry::Value)
}

struct Scale {
    limits: RangeInclusive<f64>,
    /// The saved value, which holds still during a drag.
    usual: f64,
    decimals: u8,
}

impl Scale {
    /// A slider over all of 0 to 10,000 could never stop on 12, so it ends not far
    /// past the usual value. The number beside it can be typed over, up to the limits.
    fn near_usual(&self) -> RangeInclusive<f64> {
        let least: f64 = if self.decimals == 0 { 24.0 } else { 3.0 };
        let mut ends = std::iter::successors(Some(least), |end| Some(end * 2.0));
        let end = ends.find(|end| *end > self.usual.abs()).unwrap_or(least);
        (-end).max(*self.limits.start())..=end.min(*self.limits.end())
    }
}

fn number(ui: &mut Ui, name: &str, mut value: f64, scale: &Scale, colour: Color32) -> Option<f64> {
    let step = if scale.decimals == 0 { 1.0 } else { 0.05 };
    let idle = &mut ui.visuals_mut().widgets.inactive;
    (idle.weak_bg_fill, idle.bg_stroke.color) = (Color32::TRANSPARENT, Color32::TRANSPARENT);
    ui.spacing_mut().interact_size.x = NUMBER_WIDTH;
    let field = DragValue::new(&mut value)
        .range(scale.limits.clone())
        .speed(step / 8.0)
        .max_decimals(scale.decimals.into())
        .update_while_editing(false);
    let typed = ui.add(field);
    // A range that followed the value during a drag would carry the value away with it.
    let held = ui.id().with("held range");
    let range = ui.data(|data| data.get_temp(held)).unwrap_or_else(|| scale.near_usual());
    let slider = Slider {
        name,
        range: range.clone(),
        step,
        colour,
        width: CONTROL_WIDTH - typed.rect.width(),
    };
    let slid = slider.show(ui, &mut value);
    if slid.is_pointer_button_down_on() {
        ui.data_mut(|data| _ = data.insert_temp(held, range));
    } else {
        ui.data_mut(|data| data.remove::<RangeInclusive<f64>>(held));
    }
    let changed = slid.changed() || typed.changed();
    let precision = 10_f64.powi(scale.decimals.into());
    changed.then(|| (value * precision).round() / precision)
}

fn menu(knob: &Setting, shown: &str) -> ComboBox {
    ComboBox::from_id_salt(&knob.key)
        .selected_text(RichText::new(spoken(shown)).size(13.0))
        .width(CONTROL_WIDTH)
        .height(400.0)
        .truncate()
}

/// Gives a menu no more room than a control has, so that a long choice is cut short.
fn narrow<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui(vec2(CONTROL_WIDTH, ROW_HEIGHT), contents).inner
}

fn one_of(ui: &mut Ui, knob: &Setting, names: &[String]) -> Option<Entry> {
    let mut picked = None;
    let items = |ui: &mut Ui| {
        for name in names {
            if ui.selectable_label(knob.text() == *name, spoken(name)).clicked() {
                picked = Some(Entry::Text(name.clone()));
            }
        }
    };
    narrow(ui, |ui| menu(knob, &knob.text()).show_ui(ui, items));
    picked
}

fn any_of(ui: &mut Ui, knob: &Setting, names: &[String]) -> Option<Value> {
    let before = knob.value.as_array().map_or(&[][..], Vec::as_slice);
    let mut chosen = before.to_vec();
    let items = |ui: &mut Ui| {
        for name in names {
            let mut on = chosen.iter().any(|chosen| chosen == name);
            if ui.checkbox(&mut on, spoken(name)).changed() {
                chosen.retain(|chosen| chosen != name);
                chosen.extend(on.then(|| name.as_str().into()));
            }
        }
    };
    let shown = if before.is_empty() { "none".to_owned() } else { knob.text() };
    narrow(ui, |ui| {
        menu(knob, &shown)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show_ui(ui, items)
    });
    (chosen != before).then(|| chosen.into())
}

/// A field that takes effect when it is left, since half-typed text would only be refused.
fn typed(ui: &mut Ui, knob: &Setting) -> Option<Entry> {
    let id = ui.id().with("typed");
    let present = if knob.value.is_null() { String::new() } else { knob.text() };
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| present.clone());
    let field = TextEdit::singleline(&mut text).id(id).font(theme::font(13.0)).hint_text("default");
    let response = ui.add_sized([CONTROL_WIDTH, ROW_HEIGHT], field);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response.lost_focus() && text != present).then(|| match text.trim() {
        "" if knob.optional => Entry::Value(Value::Null),
        text => Entry::Text(text.to_owned()),
    })
}

fn spoken(name: &str) -> String {
    name.replace('_', " ").replace(" fp", " FP")
}
