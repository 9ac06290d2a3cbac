//! Asks what a rule or a fight is to be called, to rename it or to save it for the first time.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Key, TextEdit, Ui};

use super::item_action::{ItemAction, save};
use crate::content::Problems;
use crate::game::ui::{PanelDrawer, Toast, theme, widgets};
use crate::game::workbench::{Item, Workbench, WorkbenchWriter};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NameDialogue>().add_systems(EguiPrimaryContextPass, show_name_dialogue);
}

/// One key can save both a rule and a fight, so they are asked about in turn.
#[derive(Resource, Default)]
pub struct NameDialogue(VecDeque<NameRequest>);

struct NameRequest {
    item: Item,
    name: String,
    /// What the name is wanted for.
    action: ItemAction,
    is_new: bool,
    refusal: Option<Problems>,
}

impl NameDialogue {
    pub fn ask(&mut self, item: Item, name: String, action: ItemAction) {
        self.0.push_back(NameRequest { item, name, action, is_new: true, refusal: None });
    }
}

fn show_name_dialogue(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut dialogue: ResMut<NameDialogue>,
    mut bench: WorkbenchWriter,
) -> Result {
    let Some(request) = dialogue.0.front_mut() else { return Ok(()) };
    let context = panels.context()?;
    let shown = widgets::dialogue(&context, "name", 400.0, |ui| request.show(ui));
    let mut is_over = shown.should_close();
    if shown.inner {
        match bench.edit(|bench| request.carry_out(bench)) {
            Ok(news) => {
                commands.insert_resource(Toast::good_news(news));
                is_over = true;
            }
            Err(problems) => request.refusal = Some(problems),
        }
    }
    if is_over {
        dialogue.0.pop_front();
        context.request_repaint();
    }
    Ok(())
}

impl NameRequest {
    /// Returns whether the name has been given.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let verb = if self.action == ItemAction::Rename { "Rename" } else { "Save" };
        let heading = ui.label(theme::heading(format!("{verb} your {} as", self.item.kind)));
        let field = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).margin(6);
        let mut field = field.show(ui);
        let response = field.response.response.labelled_by(heading.id);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(ui.ctx(), response.id);
        }
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && response.lost_focus();
        if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
            widgets::focus_for_typing(&response);
        }
        widgets::error_label(ui, self.refusal.as_ref().map(Problems::in_words).as_ref());
        let buttons = ui.horizontal(|ui| {
            let is_clicked = ui.add(widgets::main_button(&format!("{verb} it"))).clicked();
            if ui.add(widgets::big_button("Cancel")).clicked() {
                ui.close();
            }
            is_clicked
        });
        buttons.inner || is_entered
    }

    /// Gives what to tell him.
    fn carry_out(&self, bench: &mut Workbench) -> Result<String, Problems> {
        bench.manage(self.item.kind, |shelf| shelf.rename(&self.item.source, &self.name))?;
        match self.action {
            ItemAction::Rename => Ok(format!("It is now called “{}”.", self.name.trim())),
            action => save(bench, &self.item, action),
        }
    }
}
