//! The questions after a playtest's bout, and the buttons that give the player something to send back.

use bevy_egui::egui::{Button, Context, Grid, Ui, vec2};
use strum::VariantArray;

use super::inbox::result_name;
use crate::content::Problems;
use crate::game::ui::{FileChooser, Toast, theme, widgets};
use crate::replay::{Answers, PlayerAnswer, PlaytestQuestion, Replay};

/// Returns whether an answer was changed.
pub fn show_questions(ui: &mut Ui, answers: &mut Answers) -> bool {
    let before = answers.clone();
    Grid::new("questions").spacing([6.0, 5.0]).show(ui, |ui| {
        for &question in PlaytestQuestion::VARIANTS {
            ui.label(theme::bold(question.to_string()));
            for &answer in PlayerAnswer::VARIANTS {
                let is_given = answers.get(&question) == Some(&answer);
                let button = Button::new(answer.to_string()).selected(is_given);
                if ui.add(button.min_size(vec2(76.0, 30.0))).clicked() {
                    answers.insert(question, answer);
                    answers.retain(|&other, _| other != question || !is_given);
                }
            }
            ui.end_row();
        }
    });
    *answers != before
}

/// The result that is waiting for a place to be saved, if one is.
#[derive(Default)]
pub struct SendBack(Option<(FileChooser<()>, Replay)>);

impl SendBack {
    /// `site` is the address that a link is to open.
    pub fn show_buttons(&mut self, ui: &mut Ui, site: &str, result: &Replay) {
        if ui.add(widgets::main_button("Save a file to send")).clicked() {
            self.save(result.clone());
        }
        if ui.add(widgets::big_button("Copy a link to send")).clicked() {
            copy_link(ui.ctx(), result.link(site));
        }
    }

    pub fn save(&mut self, mut result: Replay) {
        result.answers.get_or_insert_default();
        let chooser =
            FileChooser::to_send((), "Save your result", &result_name(&result), &["json"]);
        self.0 = Some((chooser, result));
    }

    pub fn is_asking(&self) -> bool {
        self.0.is_some()
    }

    pub fn show_dialogue(&mut self, context: &Context) {
        let Some((chooser, result)) = self.0.take() else { return };
        self.0 = chooser.show(context, |(), path| result.save(path)).map(|it| (it, result));
    }
}

pub fn copy_link(context: &Context, link: Result<String, Problems>) {
    match link {
        Ok(link) => {
            context.copy_text(link);
            Toast::good_news("The link is copied. Paste it into a message.").show_from(context);
        }
        Err(problems) => Toast::new(problems).show_from(context),
    }
}
