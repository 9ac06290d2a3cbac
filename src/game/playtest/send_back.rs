//! The questions after a playtest's bout, and the buttons that give the player something to send back.

use std::path::Path;

use bevy_egui::egui::{Button, Context, Ui, vec2};
use strum::VariantArray;

use super::inbox::result_name;
use crate::content::Problems;
use crate::game::ui::{FileChooser, Toast, theme, widgets};
use crate::replay::{Answers, PlayerAnswer, PlaytestQuestion, Replay};

/// Returns whether an answer was changed.
pub fn show_questions(ui: &mut Ui, answers: &mut Answers) -> bool {
    let before = answers.clone();
    for &question in PlaytestQuestion::VARIANTS {
        ui.label(theme::bold(question.to_string()));
        ui.horizontal(|ui| {
            for &answer in PlayerAnswer::VARIANTS {
                let is_given = answers.get(&question) == Some(&answer);
                let button = Button::new(answer.to_string()).selected(is_given);
                if ui.add(button.min_size(vec2(76.0, 30.0))).clicked() {
                    answers.insert(question, answer);
                    answers.retain(|&other, _| other != question || !is_given);
                }
            }
        });
    }
    *answers != before
}

/// The result that is waiting for a place to be saved, if one is.
#[derive(Default)]
pub struct SendBack(Option<(FileChooser<()>, Replay)>);

impl SendBack {
    /// `site` is the address that a link is to open. The way that is sure to arrive whole comes
    /// first. Returns whether the link was copied.
    pub fn show_buttons(
        &mut self,
        ui: &mut Ui,
        site: &str,
        result: &Replay,
        fits_chat: bool,
    ) -> bool {
        const LINK: &str = "Copy a link to send";
        const FILE: &str = "Save a file to send";
        const TOO_LONG: &str = "It is too long for some chat programs, but will go by mail.";

        let (link, file) = if fits_chat {
            (ui.add(widgets::main_button(LINK)), ui.add(widgets::big_button(FILE)))
        } else {
            let file = ui.add(widgets::main_button(FILE));
            (ui.add(widgets::big_button(LINK)).on_hover_text(TOO_LONG), file)
        };
        if file.clicked() {
            self.save(result.clone());
        }
        link.clicked() && copy_link(ui.ctx(), result.link(site))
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

    /// Returns whether the file has just been saved.
    pub fn show_dialogue(&mut self, context: &Context) -> bool {
        let Some((chooser, result)) = self.0.take() else { return false };
        let mut is_saved = false;
        let save = |(), path: &Path| result.save(path).inspect(|()| is_saved = true);
        self.0 = chooser.show(context, save).map(|chooser| (chooser, result));
        is_saved
    }
}

/// Returns whether there was a link to copy.
pub fn copy_link(context: &Context, link: Result<String, Problems>) -> bool {
    match &link {
        Ok(link) => {
            context.copy_text(link.clone());
            Toast::good_news("The link is copied. Paste it into a message.").show_from(context);
        }
        Err(problems) => Toast::new(problems).show_from(context),
    }
    link.is_ok()
}
