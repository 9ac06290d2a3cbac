//! A tablet shows its keyboard only for a field of the page's own. So a text field that is tapped is
//! edited in one of those, and then given the whole of the new text.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers, WidgetType, output::OutputEvent};
use bevy_egui::{EguiInput, EguiOutput, EguiPreUpdateSet};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./text_box.js")]
extern "C" {
    #[wasm_bindgen(js_name = editIfTapped)]
    fn edit_if_tapped(text: &str);
    #[wasm_bindgen(js_name = takeEditedText)]
    fn take_edited_text() -> Option<String>;
}

pub fn plugin(app: &mut App) {
    let replace = replace_text_of_field.after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, replace.before(EguiPreUpdateSet::BeginPass))
        .add_systems(Last, edit_tapped_field);
}

fn edit_tapped_field(output: Single<&EguiOutput>) {
    let widgets = output.platform_output.events.iter().map(OutputEvent::widget_info);
    for field in widgets.filter(|widget| widget.typ == WidgetType::TextEdit) {
        edit_if_tapped(field.current_text_value.as_deref().unwrap_or_default());
    }
}

fn replace_text_of_field(mut input: Single<&mut EguiInput>) {
    let Some(text) = take_edited_text() else { return };
    let tap = |key, modifiers| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    input.events.extend(tap(Key::A, Modifiers::COMMAND));
    input.events.extend(tap(Key::Backspace, Modifiers::NONE));
    input.events.push(Event::Paste(text));
}
