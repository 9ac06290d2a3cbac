//! The dialogue into which a stat block is pasted. It shows what was read before anyone is added.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{DragValue, ScrollArea, TextEdit, Ui};

use super::{
    d20_summary::describe_creature, fight_editor::FightEditor, fighter_files::FighterFiles,
};
use crate::combat::MAX_FIGHTERS;
use crate::content::{FighterSpec, Import, Problems};
use crate::game::ui::{PanelDrawer, Screen, theme, widgets};
use crate::table::capitalised;

/// Ten times the longest stat block. A whole book would take seconds to lay out.
const MOST_LETTERS: usize = 50_000;
const HINT: &str = "Paste one creature, from its name to its last action";

pub(super) fn plugin(app: &mut App) {
    let is_up = in_state(Screen::Edit).and_then(resource_exists::<StatBlockDialogue>);
    app.add_observer(open_dialogue)
        .add_systems(EguiPrimaryContextPass, show_dialogue.run_if(is_up));
}

/// Asks for a stat block, to add to this side.
#[derive(Event)]
pub struct PasteStatBlock {
    pub side: usize,
}

#[derive(Resource)]
struct StatBlockDialogue {
    side: usize,
    text: String,
    /// What was made of the text, unless it is blank.
    read: Option<Result<Import, Problems>>,
    count: u32,
}

fn open_dialogue(request: On<PasteStatBlock>, mut commands: Commands) {
    let side = request.side;
    commands.insert_resource(StatBlockDialogue { side, text: String::new(), read: None, count: 1 });
}

fn show_dialogue(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut dialogue: ResMut<StatBlockDialogue>,
    mut editor: FightEditor,
    mut fighter_files: ResMut<FighterFiles>,
) -> Result {
    let context = panels.context()?;
    let height = (context.content_rect().height() - 240.0).clamp(160.0, 460.0);
    // What was read and left out matters more than the text, which he knows.
    let text_height = (height / 3.0).round();
    let shown = widgets::dialogue(&context, "stat block", 640.0, |ui| {
        ui.label(theme::heading("Paste a stat block"));
        ui.label(theme::muted("From a PDF, a web page or Markdown, in either edition's layout."));
        widgets::reserve_scroll_bar(ui);
        let area = |name, height| {
            let area = ScrollArea::vertical().id_salt(name).auto_shrink(false);
            area.max_height(height).min_scrolled_height(height)
        };
        area("text", text_height).show(ui, |ui| dialogue.show_text(ui, text_height));
        area("read", height - text_height).show(ui, |ui| dialogue.show_what_was_read(ui));
        ui.horizontal(|ui| dialogue.show_buttons(ui, &mut editor, &mut fighter_files));
    });
    if shown.should_close() {
        commands.remove_resource::<StatBlockDialogue>();
        context.request_repaint();
    }
    Ok(())
}

impl StatBlockDialogue {
    fn show_text(&mut self, ui: &mut Ui, height: f32) {
        let field = TextEdit::multiline(&mut self.text).hint_text(HINT).char_limit(MOST_LETTERS);
        let field = ui.add_sized([ui.available_width(), height], field.margin(8));
        // So that a paste needs no click first.
        if ui.memory(|memory| memory.focused().is_none()) {
            widgets::focus_for_typing(&field);
        }
        if field.changed() {
            self.read = (!self.text.trim().is_empty()).then(|| Import::from_stat_block(&self.text));
        }
    }

    fn show_what_was_read(&self, ui: &mut Ui) {
        let Import { fighter, notes } = match &self.read {
            None => return,
            Some(Err(problems)) => return widgets::error_label(ui, Some(&problems.in_words())),
            Some(Ok(import)) => import,
        };
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(theme::bold(&fighter.name));
        for line in describe_creature(&fighter.sheet()) {
            ui.label(line);
        }
        if notes.is_empty() {
            ui.colored_label(theme::FRESH, "Nothing was left out.");
        } else {
            widgets::section(ui, "Left out, or played otherwise");
        }
        for note in notes {
            ui.colored_label(theme::TIRED, capitalised(note));
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, editor: &mut FightEditor, files: &mut FighterFiles) {
        let import = self.read.as_ref().and_then(|read| read.as_ref().ok());
        let add = ui.add_enabled(import.is_some(), widgets::main_button("Add to the fight"));
        if let Some(import) = import.filter(|_| add.clicked()) {
            let fighter = FighterSpec { count: self.count, ..import.fighter.clone() };
            match editor.add_to_side(self.side, fighter) {
                Ok(()) => {
                    files.remarks = import.remarks().collect();
                    editor.select(None);
                    ui.close();
                }
                Err(problems) => self.read = Some(Err(problems)),
            }
        }
        let label = ui.label("How many");
        let count = DragValue::new(&mut self.count).range(1..=MAX_FIGHTERS).speed(0.05);
        ui.add(count).labelled_by(label.id);
        widgets::right_aligned(ui, |ui| {
            if ui.add(widgets::big_button("Cancel")).clicked() {
                ui.close();
            }
            if ui.add(widgets::big_button("From a file…")).clicked() {
                files.ask_for_stat_block(self.side);
                ui.close();
            }
        });
    }
}
