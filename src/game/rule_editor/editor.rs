//! The editor's card, and the draft that it keeps in step with the tuned design.

use bevy_egui::egui::{self, Context, Rect, ScrollArea, Ui};
use serde_json::json;

use super::table_list;
use crate::content::{Design, house_rule_warnings};
use crate::fatigue::HouseRule;
use crate::game::design::DesignWriter;
use crate::game::ui::{SettingInput, theme, widgets};
use crate::lab::Variant;

/// What a new rule can start from: a label, and a built-in ruleset.
pub const TEMPLATES: [(&str, &str); 4] = [
    ("A pool of points", "house-pool"),
    ("Levels of fatigue", "house-exhaustion"),
    ("A die that falls", "house-usage-die"),
    ("A second wind", "house-second-wind"),
];

const MARGIN: f32 = 12.0;
/// The height kept for the heading, the messages and the buttons.
const FRAME_HEIGHT: f32 = 176.0;

pub enum EditorRequest {
    Save,
    Close,
}

#[derive(Default)]
pub struct RuleEditor {
    /// The rule as it is on the screen. While it has a problem, the design keeps the last good one.
    draft: HouseRule,
    /// The design that the draft was last in step with.
    design: Option<Design>,
    problem: Option<String>,
    warnings: Vec<String>,
}

impl RuleEditor {
    /// Draws it over the whole of `room`.
    pub fn show(
        &mut self,
        context: &Context,
        room: Rect,
        tuned: &mut DesignWriter,
    ) -> Option<EditorRequest> {
        self.follow(tuned.design());
        let room = room.shrink(MARGIN);
        let size = room.size();
        let before = self.draft.clone();
        let area = egui::Area::new("rule editor".into()).fade_in(false);
        let shown = area.fixed_pos(room.min).show(context, |ui| {
            let card = theme::card().fill(theme::PANEL).inner_margin(16);
            card.show(ui, |ui| {
                ui.set_width(size.x - 34.0);
                self.show_contents(ui, (size.y - FRAME_HEIGHT).max(60.0))
            })
        });
        // egui raises a card whenever it reappears, as the action bar does after a file dialogue.
        if context.memory(|it| it.top_modal_layer().is_none()) {
            context.move_to_top(shown.response.layer_id);
        }
        if self.draft != before {
            let input = SettingInput::Value(json!(self.draft));
            let refusal = tuned.edit(|tuned| {
                tuned.set(HouseRule::KEY, input);
                tuned.refusal.take()
            });
            self.problem = refusal.map(|problems| problems.to_string());
            self.note_design(tuned.design());
            context.request_repaint();
        }
        shown.inner.inner
    }

    /// Takes up a change that was made elsewhere: by a slider, by Undo, or in the file.
    fn follow(&mut self, design: &Design) {
        if self.design.as_ref().is_none_or(|known| known.rules() != design.rules()) {
            (self.draft, self.problem) = (design.rules().house_rule().unwrap_or_default(), None);
        }
        if self.design.as_ref() != Some(design) {
            self.note_design(design);
        }
    }

    fn note_design(&mut self, design: &Design) {
        (self.warnings, self.design) = (house_rule_warnings(design), Some(design.clone()));
    }

    fn show_contents(&mut self, ui: &mut Ui, list_height: f32) -> Option<EditorRequest> {
        ui.horizontal(|ui| {
            ui.label(theme::heading("House rule"));
            ui.label(theme::muted(
                "Click a boxed word to change it, or More for the rest of a sentence.",
            ));
        });
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(list_height)
            .min_scrolled_height(list_height);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        list.show(ui, |ui| table_list::show(ui, &mut self.draft));
        self.show_messages(ui);
        let buttons = ui.horizontal(|ui| {
            // All seven fit in the narrowest window.
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (7.0, 6.0);
            table_list::show_add_buttons(ui, &mut self.draft);
            widgets::right_aligned(ui, |ui| {
                let closes = ui.button("Close").clicked();
                let save = ui.add_enabled(
                    self.problem.is_none(),
                    egui::Button::new("Save").fill(theme::SELECTED),
                );
                if ui
                    .button("Copy in words")
                    .on_hover_text("For your house-rules document.")
                    .clicked()
                    && let Some(Ok(variant)) = self.design.clone().map(|it| Variant::new("", it))
                {
                    ui.ctx().copy_text(variant.rules_in_words().replace('\n', "\n\n"));
                }
                save.clicked()
                    .then_some(EditorRequest::Save)
                    .or(closes.then_some(EditorRequest::Close))
            })
        });
        buttons.inner
    }

    /// Always the same height, so that the buttons below hold still.
    fn show_messages(&self, ui: &mut Ui) {
        let (text, colour) = match &self.problem {
            Some(problem) => (format!("Not in play yet: {problem}"), theme::SPENT),
            None => (
                self.warnings.iter().map(|it| format!("Note: {it}")).collect::<Vec<_>>().join("\n"),
                theme::TIRED,
            ),
        };
        let area = ScrollArea::vertical().id_salt("messages").auto_shrink(false);
        area.max_height(50.0).min_scrolled_height(50.0).show(ui, |ui| {
            ui.label(theme::muted(text.replace('`', "")).color(colour));
        });
    }
}
