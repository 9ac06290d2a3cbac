//! One setting's row: its name, and whichever control suits its type.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, DragValue, Label, Layout, PopupCloseBehavior, RichText,
    TextEdit, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular::{ARROW_COUNTER_CLOCKWISE, X};
use serde_json::Value;

use super::switch_and_slider::{SWITCH_WIDTH, SteppedSlider, switch};
use super::{theme, widgets};
use crate::content::{Design, Problems, Setting, SettingKind, value_in_words, without_keys};
use crate::rulebook::house::Sum;

const CONTROL_WIDTH: f32 = 124.0;
const STEPPER_WIDTH: f32 = 15.0;
/// A whole number up to this size has a button on each side, since a slider is hard to stop on one.
const LARGEST_STEPPED: f64 = 30.0;
const NUMBER_WIDTH: f32 = 26.0;
const RESET_WIDTH: f32 = 15.0;
const ROW_HEIGHT: f32 = 22.0;

/// What the user gave a setting.
pub enum SettingInput {
    Value(Value),
    /// Text as it would be typed after `--set`, yet to be parsed.
    Text(String),
}

impl SettingInput {
    pub fn apply_to(self, design: &mut Design, key: &str) -> Result<(), Problems> {
        match self {
            Self::Value(value) => design.set_value(key, value),
            Self::Text(text) => design.set(key, &text),
        }
    }
}

/// Draws `setting` under `label`. `saved` is its file's value, if it now has another.
pub fn show(
    ui: &mut Ui,
    setting: &Setting,
    label: &str,
    saved: Option<&Value>,
) -> Option<SettingInput> {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        let control_width =
            if setting.kind == SettingKind::Flag { SWITCH_WIDTH } else { CONTROL_WIDTH };
        let label_width = size.x - control_width - RESET_WIDTH - 2.0;
        ui.allocate_ui(vec2(label_width, ROW_HEIGHT), |ui| {
            let text = RichText::new(label).size(13.0).color(if saved.is_some() {
                theme::TIRED
            } else {
                theme::TEXT
            });
            ui.add(Label::new(text).wrap()).on_hover_ui(|ui| show_tooltip(ui, setting, saved));
        });
        let controls = |ui: &mut Ui| {
            let input = control(ui, setting, saved);
            if setting.is_override() {
                input.or(remove_button(ui))
            } else {
                input.or(saved.and_then(|saved| reset_button(ui, saved)))
            }
        };
        ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
    };
    ui.push_id(&setting.key, |ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), row).inner
    })
    .inner
}

fn show_tooltip(ui: &mut Ui, setting: &Setting, saved: Option<&Value>) {
    ui.label(without_keys(&setting.doc));
    if let Some(saved) = saved {
        ui.colored_label(theme::TIRED, format!("Was {}.", value_in_words(saved)));
    }
}

fn reset_button(ui: &mut Ui, saved: &Value) -> Option<SettingInput> {
    let button = Button::new(theme::icon(ARROW_COUNTER_CLOCKWISE).size(13.0).color(theme::TIRED))
        .frame(false);
    let clicked =
        ui.add(button).on_hover_text(format!("Back to {}", value_in_words(saved))).clicked();
    clicked.then(|| SettingInput::Value(saved.clone()))
}

fn remove_button(ui: &mut Ui) -> Option<SettingInput> {
    let button = Button::new(theme::icon(X).size(13.0).color(theme::MUTED)).frame(false);
    let clicked = ui.add(button).on_hover_text("Back to the rule's value").clicked();
    clicked.then_some(SettingInput::Value(Value::Null))
}

fn control(ui: &mut Ui, setting: &Setting, saved: Option<&Value>) -> Option<SettingInput> {
    let colour = if saved.is_some() { theme::TIRED } else { theme::ACCENT };
    let anchor = saved.and_then(Value::as_f64);
    let value = match (&setting.kind, setting.value.as_f64()) {
        (SettingKind::Flag, _) => {
            let mut on = setting.value == true;
            switch(ui, &setting.key, &mut on, colour).changed().then(|| on.into())
        }
        (&SettingKind::Integer { min, max }, Some(now)) => {
            let limits = min as f64..=max as f64;
            let scale = SliderScale { limits, anchor: anchor.unwrap_or(now), decimals: 0 };
            number_control(ui, &setting.key, now, &scale, colour).map(|value| (value as i64).into())
        }
        (&SettingKind::Number { min, max }, Some(now)) => {
            let scale =
                SliderScale { limits: min..=max, anchor: anchor.unwrap_or(now), decimals: 2 };
            number_control(ui, &setting.key, now, &scale, colour).map(Value::from)
        }
        (SettingKind::Choice(names), _) => return single_choice(ui, setting, names),
        (SettingKind::Choices(names), _) => multiple_choice(ui, setting, names),
        (SettingKind::Sum, _) => return sum_control(ui, setting),
        _ => return text_field(ui, setting, CONTROL_WIDTH),
    };
    value.map(SettingInput::Value)
}

struct SliderScale {
    limits: RangeInclusive<f64>,
    /// The value in the file, or else the present one.
    anchor: f64,
    decimals: u8,
}

impl SliderScale {
    /// A slider over all of 0 to 10,000 could never stop on 12, so it ends not far
    /// past the usual value. The number beside it can be typed over, up to the limits.
    fn slider_range(&self) -> RangeInclusive<f64> {
        let least: f64 = if self.decimals == 0 { 24.0 } else { 3.0 };
        let mut ends = std::iter::successors(Some(least), |end| Some(end * 2.0));
        let end = ends.find(|end| *end > self.anchor.abs()).unwrap_or(least);
        (-end).max(*self.limits.start())..=end.min(*self.limits.end())
    }
}

fn number_control(
    ui: &mut Ui,
    name: &str,
    mut value: f64,
    scale: &SliderScale,
    colour: Color32,
) -> Option<f64> {
    let step = if scale.decimals == 0 { 1.0 } else { 0.05 };
    let idle = &mut ui.visuals_mut().widgets.inactive;
    idle.weak_bg_fill = Color32::TRANSPARENT;
    idle.bg_stroke.color = Color32::TRANSPARENT;
    ui.spacing_mut().interact_size.x = NUMBER_WIDTH;
    let right = ui.cursor().right();
    let before = value;
    let has_steppers = scale.decimals == 0 && scale.anchor.abs() <= LARGEST_STEPPED;
    let stepper = |ui: &mut Ui, value: &mut f64, by: f64| {
        if has_steppers && step_button(ui, name, by, scale.limits.contains(&(*value + by))) {
            *value += by;
        }
    };
    stepper(ui, &mut value, 1.0);
    let field = DragValue::new(&mut value)
        .range(scale.limits.clone())
        .speed(step / 8.0)
        .max_decimals(scale.decimals.into())
        .update_while_editing(false);
    ui.add(field);
    stepper(ui, &mut value, -1.0);
    // The range is held during a drag: if it grew with the value, the value would keep growing.
    let held = ui.id().with("held range");
    let range = ui.data(|data| data.get_temp(held)).unwrap_or_else(|| scale.slider_range());
    let width = CONTROL_WIDTH - (right - ui.cursor().right());
    let slider = SteppedSlider { name, range: range.clone(), step, colour, width };
    let slid = slider.show(ui, &mut value);
    if slid.is_pointer_button_down_on() {
        ui.data_mut(|data| _ = data.insert_temp(held, range));
    } else {
        ui.data_mut(|data| data.remove::<RangeInclusive<f64>>(held));
    }
    let changed = (value - before).abs() > 0.0;
    let precision = f64::from(10_u32.pow(scale.decimals.into()));
    changed.then(|| (value * precision).round() / precision)
}

fn step_button(ui: &mut Ui, name: &str, by: f64, is_enabled: bool) -> bool {
    let (sign, verb) = if by > 0.0 { ("+", "Raise") } else { ("−", "Lower") };
    let button = Button::new(theme::muted(sign).size(15.0))
        .frame(false)
        .min_size(vec2(STEPPER_WIDTH, ROW_HEIGHT));
    let response = ui.add_enabled(is_enabled, button);
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, is_enabled, format!("{verb} {name}"))
    });
    response.clicked()
}

fn drop_down(setting: &Setting, shown: &str) -> ComboBox {
    let current = RichText::new(key_as_words(shown)).size(13.0);
    widgets::drop_down(&setting.key, current, CONTROL_WIDTH).height(400.0)
}

fn single_choice(ui: &mut Ui, setting: &Setting, names: &[String]) -> Option<SettingInput> {
    let mut picked = None;
    let items = |ui: &mut Ui| {
        for name in names {
            if ui.selectable_label(setting.text() == *name, key_as_words(name)).clicked() {
                picked = Some(SettingInput::Text(name.clone()));
            }
        }
        if setting.optional && !setting.value.is_null() && ui.button("Leave it out").clicked() {
            picked = Some(SettingInput::Value(Value::Null));
        }
    };
    widgets::within_width(ui, CONTROL_WIDTH, |ui| {
        drop_down(setting, &setting.text()).show_ui(ui, items)
    });
    picked
}

fn multiple_choice(ui: &mut Ui, setting: &Setting, names: &[String]) -> Option<Value> {
    let before = setting.value.as_array().map_or(&[][..], Vec::as_slice);
    let mut chosen = before.to_vec();
    let items = |ui: &mut Ui| {
        for name in names {
            let mut on = chosen.iter().any(|chosen| chosen == name);
            if ui.checkbox(&mut on, key_as_words(name)).changed() {
                chosen.retain(|chosen| chosen != name);
                chosen.extend(on.then(|| name.as_str().into()));
            }
        }
    };
    let shown = if before.is_empty() { "none".to_owned() } else { setting.text() };
    widgets::within_width(ui, CONTROL_WIDTH, |ui| {
        drop_down(setting, &shown)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show_ui(ui, items)
    });
    (chosen != before).then(|| chosen.into())
}

/// A sum's text, between buttons that step the last number in it.
fn sum_control(ui: &mut Ui, setting: &Setting) -> Option<SettingInput> {
    let sum = setting.text().parse::<Sum>().ok();
    let stepper = |ui: &mut Ui, steps: i32| {
        let stepped = sum.as_ref().and_then(|sum| sum.stepped(steps));
        let is_clicked = step_button(ui, &setting.key, steps.into(), stepped.is_some());
        stepped.filter(|_| is_clicked).map(|sum| SettingInput::Text(sum.to_string()))
    };
    let raised = stepper(ui, 1);
    let steppers = 2.0 * (STEPPER_WIDTH + ui.spacing().item_spacing.x);
    let typed = text_field(ui, setting, CONTROL_WIDTH - steppers);
    raised.or(typed).or(stepper(ui, -1))
}

/// A field that takes effect when it is left, since half-typed text would only be refused.
fn text_field(ui: &mut Ui, setting: &Setting, width: f32) -> Option<SettingInput> {
    let id = ui.id().with("typed");
    let present = if setting.value.is_null() { String::new() } else { setting.text() };
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| present.clone());
    let field =
        TextEdit::singleline(&mut text).id(id).font(theme::font(13.0)).hint_text("automatic");
    let response = ui.add_sized([width, ROW_HEIGHT], field);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response.lost_focus() && text != present).then(|| match text.trim() {
        "" if setting.optional => SettingInput::Value(Value::Null),
        text => SettingInput::Text(text.to_owned()),
    })
}

fn key_as_words(name: &str) -> String {
    name.replace('_', " ").replace(" fp", " FP")
}
